//! Where frames and keys come from, and the clock that joins them. There are no sockets here.
//!
//! A [`Session`] hands out ticks with their keys and takes frames in return. It records both, and
//! passes each frame on as a [`Moment`] to whoever shows it.

mod clock;
mod frames;
mod game;
mod key_file;
mod key_queue;
mod live_keys;
mod notice;
mod output;
mod pipe;
mod program;
mod record;
mod session;
mod signals;
mod status;
mod stop;
mod stopwatch;
mod terminal;
mod text_file;
mod watch;

pub use clock::{Fps, FpsError, Pace};
pub use game::{GameSource, frame_of};
pub use key_file::{KeyFile, KeyFileError, KeyFileHeader};
pub use key_queue::{KeyQueue, TooManyKeys};
pub use output::{FileKind, OutputError, OutputFile, OutputProblem, real_place};
pub use pipe::{PipeError, PipeSource};
pub use program::{Fault, Program, ProgramSource, Reply, RunError};
pub use session::{Moment, Session, SessionError, SessionOptions};
pub use status::{About, Status};
pub use stop::Stop;
pub use terminal::Terminal;
pub use text_file::{TextFileError, read_text, read_text_file};
pub use watch::{Watch, WatchError};
