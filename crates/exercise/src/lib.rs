//! Programs for students to start from, and the checker of the Snake exercise.

mod check;
mod starter;

pub use check::{
    Breakdown, CheckError, CheckOptions, Failure, Report, Sight, Task, Tile, Verdict, check_snake,
};
pub use starter::{Language, Skeletons, Starter, StarterError};
