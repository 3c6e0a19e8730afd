//! Runs other people's programs where they can do no harm. It needs Linux, but no root and no other
//! program.
//!
//! A [`Sandbox`] knows what programs may read. It makes a [`Workplace`] for each of them, which is a
//! private copy of its folder. A command that runs there is three processes in a row:
//!
//! 1. The *warden* is our own executable, started again. It traces all that follows, and ends it
//!    when it passes a [`Limit`].
//! 2. The *gate* is our executable once more. It gives up its rights for good.
//! 3. The program takes the gate's place, and so never had those rights.
//!
//! That is why `main` must begin with [`act_as_helper_if_asked`].

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[path = "linux/mod.rs"]
mod system;

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
#[path = "unsupported.rs"]
mod system;

mod temporary;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

pub use system::{Sandbox, Workplace, give_up_the_network, variables_passed_on};
pub use temporary::TemporaryFiles;

/// If this process was started as one of this crate's helpers, does that job and never returns.
pub fn act_as_helper_if_asked() {
    temporary::act_as_sweeper_if_asked();
    system::act_as_helper_if_asked();
}

/// The most processes and threads that a program may have at one time.
pub const MAX_TASKS: usize = 256;

/// The most that a program's files may take, with those that it came with.
pub const MAX_DISK_MEGABYTES: u64 = 500;

/// The most files and folders that a program may have.
pub const MAX_FILES: u64 = 50_000;

/// How deep a program's folders may lie within each other.
pub const MAX_DEPTH: usize = 64;

/// What runs in a sandbox, and what it may use.
#[derive(Clone, Debug)]
pub struct SandboxOptions {
    /// The program and its arguments. A file outside the folder that they name may be read.
    pub command: Vec<OsString>,
    /// The memory that all of a program's processes may use together.
    pub memory_megabytes: u64,
    /// Files and folders that may be read, besides the system and the toolchains.
    pub readable: Vec<PathBuf>,
    /// Files and folders that may not be read, even if they lie within something that may. Their
    /// links must be resolved.
    pub private: Vec<PathBuf>,
    /// The least time between two measurements of memory and disk.
    pub pause: std::time::Duration,
}

/// A limit that a program has passed.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, thiserror::Error,
)]
pub enum Limit {
    /// It used more than this many megabytes.
    #[error("the memory limit of {0} MB")]
    Memory(u64),
    /// It passed [`MAX_TASKS`].
    #[error("the limit of {MAX_TASKS} processes and threads")]
    Processes,
    /// It passed [`MAX_DISK_MEGABYTES`].
    #[error("the disk limit of {MAX_DISK_MEGABYTES} MB")]
    Disk,
    /// It passed [`MAX_FILES`] or [`MAX_DEPTH`].
    #[error("the disk limit of {MAX_FILES} files, at most {MAX_DEPTH} folders deep")]
    Files,
}

/// What happened in a workplace, and can't be seen from a program's output or exit status.
#[derive(Debug, Default)]
pub struct Incidents {
    /// The first limit at which the program was ended, with SIGKILL.
    pub limit: Option<Limit>,
    /// Why the program could not be started.
    pub start_error: Option<io::Error>,
    /// The program ended, and other processes of it were still running. They were ended too.
    pub left_children: bool,
}

/// Why a program can't be run in a sandbox. The program is not to blame.
#[derive(Debug, thiserror::Error)]
pub enum SandboxError {
    /// This system can't make one.
    #[error("there is no sandbox on this system, because {0}")]
    Unavailable(String),
    /// The folder passes a limit as it is.
    #[error("its folder is over {0}")]
    TooLarge(Limit),
    /// A file or a folder can't be copied.
    #[error("can't copy {} to the temporary files: {cause}", path.display())]
    Copy {
        /// The original.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The machine has too little of something that the sandbox would allow.
    #[error("{0}")]
    Shortage(&'static str),
    /// The system has refused something else.
    #[error("the sandbox has failed: {0}")]
    Failed(#[from] io::Error),
}
