use std::error::Error;
use std::fmt;
use std::str::FromStr;

use crate::key::excerpt;
use crate::{KeyEvent, UnknownKey};

/// One tick as a line of text: its number, then the key events since the last tick.
///
/// ```
/// let line: gifcast_kit::TickLine = "3 -up Space 2:S".parse()?;
/// assert_eq!(line.to_string(), "3 -up space 2:down");
/// # Ok::<(), gifcast_kit::TickLineError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TickLine {
    /// The tick's number, counted from 1.
    pub tick: u64,
    /// The key events, in their order.
    pub events: Vec<KeyEvent>,
}

impl FromStr for TickLine {
    type Err = TickLineError;

    fn from_str(line: &str) -> Result<TickLine, TickLineError> {
        let line = line.trim();
        let (number, words) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let Ok(tick @ 1..) = number.parse() else {
            return Err(TickLineError::Number(excerpt(number)));
        };
        Ok(TickLine { tick, events: KeyEvent::parse_all(words).map_err(TickLineError::Key)? })
    }
}

impl fmt::Display for TickLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.tick)?;
        self.events.iter().try_for_each(|event| write!(f, " {event}"))
    }
}

/// Why a line is no tick line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TickLineError {
    /// The line starts with this instead of a tick's number.
    Number(String),
    /// A word names no key.
    Key(UnknownKey),
}

impl fmt::Display for TickLineError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            TickLineError::Number(word) => write!(
                f,
                "{word:?} is not a tick number; start the line with a number from 1 up, \
                 as in \"12 up\""
            ),
            TickLineError::Key(unknown) => unknown.fmt(f),
        }
    }
}

impl Error for TickLineError {}
