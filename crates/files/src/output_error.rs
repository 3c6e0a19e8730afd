use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// A file can't be written.
#[derive(Debug, thiserror::Error)]
#[error("can't write {}: {problem}", path.display())]
pub struct OutputError {
    /// The file.
    pub path: PathBuf,
    /// What stands in the way.
    pub problem: OutputProblem,
}

/// Why a file can't be written. Each message names the cure.
#[derive(Debug, thiserror::Error)]
pub enum OutputProblem {
    /// The system has refused.
    #[error("{0}; {cure}", cure = cure(.0))]
    System(#[from] io::Error),
    /// The file holds something else than what would be written.
    #[error("it exists and is no {kind}, so it is left alone; choose another name")]
    OtherKind {
        /// What would be written.
        kind: &'static str,
    },
    /// The file's name ends as those of another format do.
    #[error("its name promises another format than a {kind}; let it end in .{extension}")]
    OtherFormat {
        /// What would be written.
        kind: &'static str,
        /// The usual ending for that.
        extension: &'static str,
    },
    /// Another process has claimed the file.
    #[error("another run is writing it; choose another name")]
    Busy,
    /// The file takes nothing, or much less than there is to write.
    #[error("it doesn't take what is written; if it is a pipe, start a program that reads it")]
    Blocked,
}

impl OutputError {
    /// There is a `problem` with the file at `path`.
    pub fn new(path: &Path, problem: impl Into<OutputProblem>) -> OutputError {
        OutputError { path: path.to_owned(), problem: problem.into() }
    }

    /// Did the reader of a pipe go away? That is no fault worth a message.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(&self.problem, OutputProblem::System(cause) if cause.kind() == ErrorKind::BrokenPipe)
    }

    /// Has the user named a file that must not be written?
    pub fn is_wrong_name(&self) -> bool {
        matches!(self.problem, OutputProblem::OtherKind { .. } | OutputProblem::OtherFormat { .. })
    }
}

fn cure(cause: &io::Error) -> &'static str {
    const SHARING_VIOLATION: i32 = 32;
    match cause.kind() {
        _ if cfg!(windows) && cause.raw_os_error() == Some(SHARING_VIOLATION) => {
            "close it in the program that has it open, such as Excel, or choose another name"
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "make room or choose another disk"
        }
        ErrorKind::NotFound => "create its folder first",
        ErrorKind::IsADirectory => "name a file, not a folder",
        _ => "choose a place where you may write",
    }
}
