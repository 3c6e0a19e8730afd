//! What can be wrong with a class, and with one hand-in.

use std::io;
use std::path::PathBuf;

use crate::{MAX_DEPTH, MAX_FILES, MAX_MEGABYTES, MAX_NESTED_ZIPS};

/// Why there is no list of the class.
#[derive(Debug, thiserror::Error)]
pub enum ClassError {
    /// A path leads nowhere.
    #[error("there is no folder or file {}", .0.display())]
    Missing(PathBuf),
}

/// Why a hand-in can't be opened. Names that a student chose are quoted, and cut short.
#[derive(Debug, thiserror::Error)]
pub enum HandInError {
    /// It has no file at all.
    #[error("nothing was handed in")]
    Empty,
    /// Two downloads hold different work of the same student.
    #[error("{0} and {1} hold different hand-ins of this student")]
    Twice(String, String),
    /// A zip is damaged, has a password, or is no zip.
    #[error("\"{name:.100}\" can't be unpacked: {cause}")]
    Archive {
        /// The zip, or the file in it.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A name in a zip starts at the root, or has `..` in it.
    #[error("it holds the name \"{0:.100}\", which leads out of its folder")]
    LeadsOut(String),
    /// It holds a link.
    #[error("\"{0:.100}\" is a link, which may lead to another's work")]
    Link(String),
    /// It passes [`MAX_MEGABYTES`].
    #[error("it is over the limit of {MAX_MEGABYTES} MB when unpacked")]
    TooLarge,
    /// It passes [`MAX_FILES`] or [`MAX_DEPTH`].
    #[error("it is over the limit of {MAX_FILES} files, at most {MAX_DEPTH} folders deep")]
    TooManyFiles,
    /// It passes [`MAX_NESTED_ZIPS`].
    #[error("it has more than {MAX_NESTED_ZIPS} zips within each other")]
    TooNested,
    /// The system refuses to read it.
    #[error("its folder can't be read: {0}")]
    Unreadable(io::Error),
    /// The system refuses to write its copy.
    #[error("it can't be copied to the temporary files: {0}")]
    NoCopy(io::Error),
}

impl From<walkdir::Error> for HandInError {
    fn from(error: walkdir::Error) -> HandInError {
        let cause = error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into());
        HandInError::Unreadable(cause)
    }
}
