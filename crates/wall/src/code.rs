//! The short secret that lets somebody join.

use std::str::FromStr;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

/// No two of these look alike from the back of a hall, and without vowels they spell no word.
const ALPHABET: &[u8] = b"34679cdfhjkmnprtvwxy";
const LENGTH: usize = 6;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Code(String);

/// The text doesn't even have a code's shape.
pub(crate) struct NoCode;

impl Code {
    pub fn random() -> io::Result<Code> {
        let character = |_| {
            let index = getrandom::u32()? as usize % ALPHABET.len();
            Ok(char::from(ALPHABET[index]))
        };
        (0..LENGTH).map(character).collect::<io::Result<_>>().map(Code)
    }
}

impl FromStr for Code {
    type Err = NoCode;

    /// Letter case, spaces and hyphens don't matter.
    fn from_str(text: &str) -> Result<Code, NoCode> {
        let code = text.replace([' ', '-'], "").to_lowercase();
        let has_shape = code.len() == LENGTH && code.bytes().all(|c| c.is_ascii_alphanumeric());
        has_shape.then_some(Code(code)).ok_or(NoCode)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
