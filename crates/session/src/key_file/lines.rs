//! The tick lines of a key file.

use std::fmt::{self, Display, Write};

use gifcast_kit::{Event, Senses, TickLine};

/// Tick lines in rising order. They are kept as text, because as events they would take from ten to
/// forty times the file's size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TickLines {
    /// Each line is as gifcast writes it, so it reads the same with any senses that allow it.
    text: String,
}

impl TickLines {
    /// Adds a `line` that is later than all others.
    pub(super) fn push(&mut self, line: &TickLine) {
        // Writing to a string can't fail.
        let _ = writeln!(self.text, "{line}");
    }

    /// Are there none?
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// All of them.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = TickLine> {
        self.text.lines().filter_map(|line| TickLine::parse(line, Senses::ALL).ok())
    }

    /// The events of this `tick`.
    pub fn events_at(&self, tick: u64) -> Vec<Event> {
        let line = self.find(tick).and_then(|line| TickLine::parse(line, Senses::ALL).ok());
        line.map(|line| line.events).unwrap_or_default()
    }

    /// A binary search, which goes on to the line around the middle of what is left.
    fn find(&self, wanted: u64) -> Option<&str> {
        let mut rest = self.text.as_str();
        while !rest.is_empty() {
            let middle = rest.floor_char_boundary(rest.len() / 2);
            let start = rest[..middle].rfind('\n').map_or(0, |end| end + 1);
            let (line, later) = rest[start..].split_once('\n')?;
            let tick: u64 = line.split(' ').next()?.parse().ok()?;
            if tick == wanted {
                return Some(line);
            }
            rest = if tick < wanted { later } else { &rest[..start] };
        }
        None
    }
}

impl Display for TickLines {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
