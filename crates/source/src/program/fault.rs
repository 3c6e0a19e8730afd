use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use gifcast_codec::ReadError;
use gifcast_port::Condition;

use crate::conditions;

const HOW_TO_FLUSH: &str = "flush standard output after each frame (Python: print(..., flush=True); \
                            C: fflush(stdout); Haskell: hFlush stdout)";

/// What a program did wrong. Each message names the cure.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// It can't be started.
    #[error("can't start {program:?}: {cause}; {}", self.start_cure())]
    Start {
        /// Its name.
        program: String,
        /// What the system said.
        cause: io::Error,
    },
    /// It has ended with a failure.
    #[error("the program crashed {} ({status}); {}", when(*tick), crash_cure(*status, *tick))]
    Crashed {
        /// The tick whose frame was due; 0 for the first frame.
        tick: u64,
        /// How it ended.
        status: ExitStatus,
    },
    /// It has ended well, but without a frame.
    #[error(
        "the program ended without a frame; it must write one at the start, before it reads a line"
    )]
    NoFrame,
    /// What it wrote is no frame.
    #[error("the program's output is wrong at {0}")]
    BadFrame(#[from] ReadError),
    /// Its first frame has not begun.
    #[error(
        "no first frame after {waited:.0?}. If the program prints one, it must {HOW_TO_FLUSH}. \
         Otherwise it hangs, is slow to start, or reads a line before its first frame"
    )]
    Silent {
        /// How long the frame has been due.
        waited: Duration,
    },
    /// A frame has begun, but does not end.
    #[error(
        "frame {} is still incomplete after {waited:.0?}. The program must write all the values \
         that the header announces, end a text frame with a newline, and {HOW_TO_FLUSH}",
        tick + 1
    )]
    Incomplete {
        /// The tick whose frame was due; 0 for the first frame.
        tick: u64,
        /// How long the frame has been due.
        waited: Duration,
    },
    /// A later frame has not begun.
    #[error(
        "the program hangs: no frame for tick {tick} after {waited:.0?}. Look for an endless loop, \
         or for code that reads more than one line. It must write one frame for each line, and flush it"
    )]
    Hangs {
        /// The tick whose frame was due; 0 for the first frame.
        tick: u64,
        /// How long the frame has been due.
        waited: Duration,
    },
}

impl Fault {
    /// A few words for the picture. Viewers get nothing of the program's own output.
    pub(super) fn headline(&self) -> &'static str {
        match self {
            Fault::Start { .. } => "The program won't start",
            Fault::Crashed { tick: 0, .. } => "It failed at its start",
            Fault::Crashed { .. } => "The program crashed",
            Fault::NoFrame => "The program drew nothing",
            Fault::BadFrame(_) => "That was not a frame",
            Fault::Silent { .. } | Fault::Incomplete { .. } | Fault::Hangs { .. } => {
                "Waiting for the program"
            }
        }
    }

    /// What the status says about it.
    pub(super) fn condition(&self) -> Condition {
        match self {
            Fault::Start { .. } => conditions::PROGRAM_WONT_START,
            Fault::Crashed { tick: 0, .. } => conditions::PROGRAM_FAILED_AT_START,
            Fault::Crashed { .. } => conditions::PROGRAM_CRASHED,
            Fault::NoFrame => conditions::PROGRAM_DREW_NOTHING,
            Fault::BadFrame(_) => conditions::PROGRAM_WROTE_NO_FRAME,
            Fault::Silent { .. } | Fault::Incomplete { tick: 0, .. } => {
                conditions::PROGRAM_IS_SLOW_TO_START
            }
            Fault::Incomplete { .. } | Fault::Hangs { .. } => conditions::PROGRAM_HANGS,
        }
    }

    /// Has the machine failed, such as by running out of descriptors? Then the program may be right.
    pub fn is_the_machines(&self) -> bool {
        use io::ErrorKind::{IsADirectory, NotADirectory, NotFound, PermissionDenied};
        const NOT_AN_EXECUTABLE: i32 = if cfg!(windows) { 193 } else { 8 };
        match self {
            Fault::Start { cause, .. } => {
                !matches!(cause.kind(), NotFound | PermissionDenied | NotADirectory | IsADirectory)
                    && cause.raw_os_error() != Some(NOT_AN_EXECUTABLE)
            }
            _ => false,
        }
    }

    fn start_cure(&self) -> &'static str {
        match self {
            _ if self.is_the_machines() && cfg!(windows) => "end other programs",
            _ if self.is_the_machines() => "end other programs, or raise the limits of `ulimit`",
            Fault::Start { cause, .. } if cause.kind() == io::ErrorKind::NotFound => {
                "check the name, write ./NAME for a program in this folder or `python3 NAME` for a script, and give each argument as a word of its own"
            }
            _ if cfg!(windows) => "name its interpreter, as in `-- py game.py`",
            _ => "name its interpreter, as in `-- python3 game.py`, or make it executable",
        }
    }

    /// Could the end of the program be the cause of this?
    pub(super) fn is_truncation(&self) -> bool {
        matches!(self, Fault::BadFrame(error) if error.problem.is_truncation())
    }
}

fn when(tick: u64) -> String {
    if tick == 0 { "before its first frame".into() } else { format!("at tick {tick}") }
}

fn crash_cure(status: ExitStatus, tick: u64) -> &'static str {
    match status.code() {
        Some(0..) if tick == 0 => {
            "look for its own message above. A program that opens a window needs `gifcast window`"
        }
        Some(0..) => "look for its own message above",
        // Where Unix has a signal, Windows has a negative code.
        _ => {
            "look for an index out of range or a bad pointer; in C, build with -g -fsanitize=address"
        }
    }
}
