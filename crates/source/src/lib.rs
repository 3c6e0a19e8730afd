//! Other programs as sources of frames: one that answers each tick, and one that fills a pipe.

mod frames;
mod pipe;
mod program;
mod stopwatch;
mod watch;

pub use pipe::{PipeError, PipeSource};
pub use program::{Fault, Program, ProgramSource, Reply, RunError};
pub use watch::{Watch, WatchError};
