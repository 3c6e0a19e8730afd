use std::error::Error;
use std::fmt;
use std::str::FromStr;

use crate::unknown_key::excerpt;
use crate::{Event, Senses, UnknownKey};

/// One tick as a line of text: its number, then the events since the last tick.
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
    /// The events, in their order.
    pub events: Vec<Event>,
}

impl TickLine {
    /// The most bytes that the words of one line take. With the tick's number and the end of the
    /// line, that fits a buffer of 4096.
    pub const MAX_WORD_BYTES: usize = 4064;

    /// Reads a line for a screen with these `senses`.
    pub fn parse(line: &str, senses: Senses) -> Result<TickLine, TickLineError> {
        let line = line.trim();
        let (number, words) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let Ok(tick @ 1..) = number.parse() else {
            return Err(TickLineError::Number(excerpt(number)));
        };
        Ok(TickLine { tick, events: Event::parse_all(words, senses).map_err(TickLineError::Key)? })
    }

    /// How many of the `events`, counted from the first, fit into one line.
    pub fn room_for(events: &[Event]) -> usize {
        let mut bytes = 0;
        let fits = |event: &&Event| {
            bytes += " ".len() + event.to_string().len();
            bytes <= TickLine::MAX_WORD_BYTES
        };
        events.iter().take_while(fits).count()
    }
}

impl FromStr for TickLine {
    type Err = TickLineError;

    /// Reads a line that holds only game keys.
    fn from_str(line: &str) -> Result<TickLine, TickLineError> {
        TickLine::parse(line, Senses::NONE)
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
