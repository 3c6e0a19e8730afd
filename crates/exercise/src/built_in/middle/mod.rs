//! Hit The Middle.
//!
//! The dice take thousands of jumps to judge, and some languages are slow to start. So the
//! [`referee`] tries the first four tasks in one long run, and a short second run is for the
//! [`list`]. Each jump is judged by the frame before it, so that one mistake costs one task.

mod advice;
mod dice;
mod display;
mod fields;
mod list;
mod player;
mod printout;
mod referee;
mod situation;
mod table;

use gifcast_middle::{Rules, SAMPLE};

use crate::{Driver, Exercise, Layout, Outcome, Task};

const RULES: Rules = Rules::USUAL;

/// Each kind of field has its colour.
const FIELDS: &str = "fields";
/// A jump goes to any field, each as likely as the others.
const DICE: &str = "dice";
/// Each kind of field pays what it should.
const BALANCE: &str = "balance";
/// The game ends when it should, and in the right way.
const ENDINGS: &str = "endings";
/// A game's jumps are printed at its end.
const LIST: &str = "list";

pub fn exercise() -> Exercise {
    Exercise {
        name: "middle".into(),
        title: "Hit The Middle".into(),
        own_skeletons: Vec::new(),
        given_files: Default::default(),
        layout: Layout {
            board: Some(display::PICTURE),
            least_frames: SAMPLE as u32,
            ..Layout::default()
        },
        player: player::player(),
        tasks: vec![
            Task::new(FIELDS, 1.0, referee::judge),
            Task::new(DICE, 1.0, left_to_the_referee).needing(FIELDS),
            Task::new(BALANCE, 1.0, left_to_the_referee).needing(FIELDS),
            Task::new(ENDINGS, 1.0, left_to_the_referee).needing(FIELDS),
            Task::new(LIST, 1.0, list::judge).needing(FIELDS),
        ],
    }
}

/// The referee has noted this task's failure, or held it up, unless it works.
fn left_to_the_referee(_: &Driver) -> Outcome {
    Ok(())
}
