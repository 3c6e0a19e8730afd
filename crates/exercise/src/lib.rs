//! Exercises, their checker, and programs for students to start from.

mod build;
mod built_in;
mod check;
mod given_files;
mod own;
mod player;
mod starter;

pub use build::{BuildError, FindError, Source, Toolchain};
pub use check::{
    Breakdown, CheckError, CheckOptions, Diagnosis, Driver, Exercise, Failure, Heading, Layout,
    Outcome, Pictures, Printed, Report, Run, Symbol, Task, TaskReport, Verdict,
};
pub use given_files::GivenFiles;
pub use own::{OtherKeys, OwnError, OwnExercise, Packed, Place};
pub use player::{Audience, Mishap, Player};
pub use starter::{Language, Skeletons, Starter, StarterError};
