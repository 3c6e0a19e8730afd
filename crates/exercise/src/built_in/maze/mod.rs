//! The maze.
//!
//! A [`Referee`](referee::Referee) follows the mole through a whole maze, and keeps the stack that
//! its calls must have. Only properties are judged, so any start and any order will do. Each of the
//! first three tasks watches a maze of its own, and what is wrong in it counts against the task that
//! it belongs to.

mod blocks;
mod chance;
mod mistake;
mod perfect;
mod player;
mod referee;
mod sight;
mod verdict;
mod walk;

use crate::{Driver, Exercise, Layout, Outcome, Task};

/// The mole breaks through to an untouched neighbour, and goes there.
const DIGGING: &str = "digging";
/// It goes back only when it is stuck, and one step at a time.
const BACKTRACKING: &str = "backtracking";
/// In the end there is exactly one way between any two cells.
const PERFECT: &str = "perfect";
/// It chooses anew at each step, and by the seed.
const RANDOM: &str = "random";

pub fn exercise() -> Exercise {
    let watching = |task: &'static str, maze: u64| {
        Task::new(task, 1.0, move |driver| judge(driver, task, driver.seed().wrapping_add(maze)))
    };
    Exercise {
        name: "maze".into(),
        title: "The maze".into(),
        own_skeletons: Vec::new(),
        given_files: Default::default(),
        layout: Layout { board: Some(blocks::BLOCKS), least_frames: 1000, ..Layout::default() },
        player: player::player(),
        tasks: vec![
            watching(DIGGING, 0),
            watching(BACKTRACKING, 1),
            watching(PERFECT, 2),
            Task::new(RANDOM, 1.0, chance::judge),
        ],
    }
}

fn judge(driver: &Driver, task: &str, seed: u64) -> Outcome {
    let mut referee = referee::Referee::start(driver, seed)?;
    let ending = referee.watch();
    verdict::hand_in(driver, task, referee, ending)
}
