//! Life.
//!
//! A judge draws patterns with the pointer in a [`Lab`](lab::Lab), and reads both the next
//! generation and the program's own counts of neighbours. So each task is judged on top of the
//! others as they are, right or wrong. A soup tells the kind of a mistake, and the smallest pattern
//! that has it is what the student gets to see.

mod edges;
mod grid;
mod lab;
mod neighbourhood;
mod neighbours;
mod player;
mod rule;
mod rule_mistakes;

use gifcast_kit::Board;

use crate::{Driver, Exercise, Layout, Outcome, Task};

/// Away from the edges, each cell counts the eight around it.
const NEIGHBOURS: &str = "neighbours";
/// All cells there follow the rule at the same moment.
const RULE: &str = "rule";
/// Both also hold at the edges, which are joined.
const EDGES: &str = "edges";

/// The grid, and below it a row for the scale of colours.
const FRAME: Board = Board { width: grid::BOARD.width, height: grid::BOARD.height + 1 };

pub fn exercise() -> Exercise {
    Exercise {
        name: "life".into(),
        title: "Life".into(),
        own_skeletons: Vec::new(),
        given_files: Default::default(),
        layout: Layout { board: Some(FRAME), least_frames: 100, ..Layout::default() },
        player: player::player(),
        tasks: vec![
            Task::new(NEIGHBOURS, 1.0, neighbours::judge),
            Task::new(RULE, 1.0, rule::judge).needing(NEIGHBOURS),
            Task::new(EDGES, 1.0, edges::judge).needing(NEIGHBOURS),
        ],
    }
}

/// Leaves a task unchecked, because the counts are too wrong to build on.
fn wait_for_neighbours(driver: &Driver) -> Outcome {
    driver.failure_of(NEIGHBOURS).map_or(Ok(()), Err)
}

/// Such as "a, b or c".
fn listed(items: impl IntoIterator<Item = impl ToString>, last_joint: &str) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &words[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {last_joint} {last}", others.join(", "))
        }
        _ => words.concat(),
    }
}
