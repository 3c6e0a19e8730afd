use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Why a text file can't be read.
#[derive(Debug, thiserror::Error)]
pub enum TextFileError {
    /// The system can't read it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It has more than this many megabytes.
    #[error("it is larger than {0} MB; is it the right file?")]
    TooLarge(u64),
    /// It has zero bytes, as archives do, and UTF-16 without a byte order mark.
    #[error("it is no plain text; unpack it, or save it as UTF-8")]
    Binary,
}

/// [`read_text`] from the file at `path`.
pub fn read_text_file(path: &Path, max_megabytes: u64) -> Result<String, TextFileError> {
    read_text(File::open(path)?, max_megabytes)
}

/// Reads UTF-8, or UTF-16 with a byte order mark as PowerShell writes it.
pub fn read_text(input: impl Read, max_megabytes: u64) -> Result<String, TextFileError> {
    let (mut bytes, limit) = (Vec::new(), max_megabytes << 20);
    if input.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(TextFileError::TooLarge(max_megabytes));
    }
    let text = decode(bytes);
    if text.contains('\0') { Err(TextFileError::Binary) } else { Ok(text) }
}

/// Plain UTF-8 is not copied, because a file may be large.
fn decode(bytes: Vec<u8>) -> String {
    match String::from_utf8(bytes) {
        Ok(mut text) => {
            if text.starts_with('\u{feff}') {
                text.remove(0);
            }
            text
        }
        Err(other) => encoding_rs::UTF_8.decode(other.as_bytes()).0.into_owned(),
    }
}
