//! What a tile is called.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

const MAX_LENGTH: usize = 60;

/// A screen's name on a wall: one short line of text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

/// The text can't be a name.
#[derive(Debug, thiserror::Error)]
#[error("a name has 1 to {MAX_LENGTH} characters, and not only dots")]
pub struct NameError;

impl Name {
    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name that is closest to any `text`.
    pub(crate) fn closest_to(text: &str) -> Name {
        let start: String = one_line(text).chars().take(MAX_LENGTH).collect();
        start.parse().unwrap_or_else(|_| Name("Picture".into()))
    }

    /// The same for all names that differ only in their letter case, or in a letter's style.
    pub(crate) fn folded(&self) -> String {
        self.0.nfkc().collect::<String>().to_lowercase()
    }

    /// The name for the `number`th one who wants this name.
    pub(crate) fn numbered(&self, number: usize) -> Name {
        if number == 1 {
            return self.clone();
        }
        let suffix = format!(" {number}");
        let start: String = self.0.chars().take(MAX_LENGTH - suffix.len()).collect();
        Name(format!("{}{suffix}", start.trim_end()))
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Name, NameError> {
        let name = one_line(text);
        // In an address, one or two dots would mean a folder.
        let is_valid = name.chars().count() <= MAX_LENGTH && name.contains(|c| c != '.');
        is_valid.then_some(Name(name)).ok_or(NameError)
    }
}

impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(text: String) -> Result<Name, NameError> {
        text.parse()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The words of `text`, with one space between them, and with nothing that acts instead of showing.
pub(crate) fn one_line(text: &str) -> String {
    let visible: String = text.chars().filter(|&c| !is_invisible(c)).nfc().collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Such characters steer a terminal, turn text around, or make two names look the same.
fn is_invisible(character: char) -> bool {
    (character.is_control() && !character.is_whitespace())
        || matches!(
            character,
            '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}' | '\u{feff}'
        )
}
