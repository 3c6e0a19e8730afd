//! Why a teacher's exercise can't be opened, checked or packed.

use std::fmt;
use std::path::PathBuf;

use gifcast_files::OutputError;

use super::MANIFEST;
use crate::{BuildError, CheckError, Failure};

/// A file, and perhaps a line in it.
#[derive(Clone, Debug)]
pub struct Place {
    /// The file.
    pub file: PathBuf,
    /// Counted from 1.
    pub line: Option<usize>,
}

impl Place {
    pub(super) fn refusal(&self, problem: impl Into<String>) -> OwnError {
        OwnError::Invalid { place: self.clone(), problem: printable(&problem.into()) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.file.display())?;
        self.line.map_or(Ok(()), |line| write!(formatter, ", line {line}"))
    }
}

/// Why a teacher's exercise can't be used. Each message names the cure.
#[derive(Debug, thiserror::Error)]
pub enum OwnError {
    /// The path leads to no exercise.
    #[error("{} is no folder with an {MANIFEST}", .0.display())]
    NoExercise(PathBuf),
    /// One of its files is wrong.
    #[error("{place}: {problem}")]
    Invalid {
        /// Where the mistake is.
        place: Place,
        /// What it is.
        problem: String,
    },
    /// The solution doesn't get through a task.
    #[error("the solution fails in task {}. {}{}", .0.task, .0.detail(), indented(&.0.last_words))]
    SolutionFails(Box<Failure>),
    /// The solution's frames don't follow from its seed and its keys.
    #[error(
        "the solution differs between two runs of task {task}, first at tick {tick} in pixel \
         ({x},{y}); take its random numbers from GIFCAST_SEED and its time from the ticks, or let \
         the task `ignore` that region"
    )]
    Unsteady {
        /// The task's name.
        task: String,
        /// The first tick that differs.
        tick: u64,
        /// The column of the first pixel that differs.
        x: usize,
        /// Its row.
        y: usize,
    },
    /// Students would get points for nothing.
    #[error(
        "{skeleton} already passes task {task}; take that part out of the skeleton, or play the \
         task again so that the part shows. If only a colour tells them apart, give the task \
         colors = \"exact\""
    )]
    NothingToDo {
        /// The skeleton's file.
        skeleton: String,
        /// The task's name.
        task: String,
    },
    /// A skeleton can't be built.
    #[error("{skeleton} can't be handed out: {cause}{}", compilers_words(.cause))]
    BrokenSkeleton {
        /// The skeleton's file.
        skeleton: String,
        /// What went wrong.
        cause: BuildError,
    },
    /// There is no solution to make a pack from.
    #[error("{} is packed already; pack the folder that has the solution", .0.display())]
    PackedAlready(PathBuf),
    /// Something is where the pack should go.
    #[error("{} exists and is no earlier pack, so it is left alone; choose another name", .0.display())]
    InTheWay(PathBuf),
    /// Somebody has put this file into an earlier pack.
    #[error(
        "{} is no part of the earlier pack, so nothing was changed; move it away, or choose \
         another folder", .0.display()
    )]
    Foreign(PathBuf),
    /// A task was recorded again since the earlier pack.
    #[error(
        "task {task} has other keys than in {}, so nothing was changed. Keys for marking must not \
         be handed out; if students are to get these, add --new-keys", pack.display()
    )]
    OtherKeys {
        /// The task's name.
        task: String,
        /// The earlier pack.
        pack: PathBuf,
    },
    /// The machine can't run a program.
    #[error(transparent)]
    Check(#[from] CheckError),
    /// A file can't be written.
    #[error(transparent)]
    Output(#[from] OutputError),
}

/// Somebody else's `text` as one line that can't steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn indented(text: &str) -> String {
    const MAX_LINES: usize = 20;
    text.lines().take(MAX_LINES).flat_map(|line| ["\n    ", line]).collect()
}

fn compilers_words(error: &BuildError) -> String {
    match error {
        BuildError::Refused { messages } => indented(messages),
        _ => String::new(),
    }
}
