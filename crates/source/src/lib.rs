//! Other programs as sources of frames: one that answers each tick, one that fills a pipe, and one
//! that writes a file over and over.

mod conditions;
mod frames;
mod open;
mod pipe;
mod program;
mod remarks;
mod stopwatch;
mod watch;
mod watched_file;

pub use pipe::{PipeError, PipeSource};
pub use program::{
    Family, Fault, Program, ProgramSource, Reply, RunError, command_in, command_of, is_installed,
    python, run_to_its_end,
};
pub use remarks::ShowOptions;
pub use watch::{Change, Watch, WatchError};
pub use watched_file::{WatchedFile, last_frame_in};
