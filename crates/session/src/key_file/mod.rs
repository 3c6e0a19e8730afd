//! Key files: tick lines, under a header of comments that says what a replay needs.

mod header;
mod lines;
mod reader;

use std::fmt::{self, Display};
use std::path::Path;
use std::str::FromStr;

use gifcast_files::{TextFileError, read_text_file};
use gifcast_kit::Senses;

use header::FORMAT_NAME;
pub use header::KeyFileHeader;
pub use lines::TickLines;

/// A day of play takes about five megabytes.
const MAX_MEGABYTES: u64 = 64;

/// The contents of a key file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyFile {
    /// What the header says.
    pub header: KeyFileHeader,
    /// The ticks that have keys, in rising order.
    pub lines: TickLines,
    /// The last tick that the file names, with or without keys.
    pub last_tick: u64,
}

/// Why a key file can't be read.
#[derive(Debug, thiserror::Error)]
pub enum KeyFileError {
    /// The system can't read it, or it is too large.
    #[error(transparent)]
    File(#[from] TextFileError),
    /// A line is wrong.
    #[error("line {number}: {problem}")]
    Line {
        /// Counted from 1.
        number: usize,
        /// What is wrong, and the cure.
        problem: String,
    },
    /// A word is for a screen with more senses, and no header speaks of them.
    #[error("line {number}: {problem}")]
    NotAskedFor {
        /// Counted from 1.
        number: usize,
        /// Which word it is.
        problem: String,
        /// What the word needs.
        needed: Senses,
    },
}

impl KeyFile {
    /// Reads the file at `path`, for a screen that has `asked` for these senses. The header may
    /// name more.
    pub fn read(path: &Path, asked: Senses) -> Result<KeyFile, KeyFileError> {
        reader::read(&read_text_file(path, MAX_MEGABYTES)?, asked)
    }

    /// Is `text` the start of a key file? Comments and numbers alone could be any file's.
    pub(crate) fn is_start(text: &str) -> bool {
        let whole_lines = text.rsplit_once(['\n', '\r']).map_or(text, |(lines, _cut_off)| lines);
        let has_keys =
            reader::read(whole_lines, Senses::ALL).is_ok_and(|file| !file.lines.is_empty());
        has_keys || text.starts_with(&format!("# {FORMAT_NAME}"))
    }
}

impl FromStr for KeyFile {
    type Err = KeyFileError;

    fn from_str(text: &str) -> Result<KeyFile, KeyFileError> {
        reader::read(text, Senses::NONE)
    }
}

impl Display for KeyFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.header.fmt(f)?;
        self.lines.fmt(f)?;
        // The last line is the last tick, so that a replay ends where the game did.
        if self.last_tick > self.lines.iter().next_back().map_or(0, |line| line.tick) {
            writeln!(f, "{}", self.last_tick)?;
        }
        Ok(())
    }
}
