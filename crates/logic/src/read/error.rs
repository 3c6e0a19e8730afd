use std::fmt;
use std::ops::Range;

use super::tokens::Spelled;

/// What is wrong at some bytes of the text.
#[derive(Clone, Debug)]
pub(super) struct Mistake {
    pub place: Range<usize>,
    pub message: String,
}

impl Mistake {
    pub fn at(spelled: &Spelled, message: impl Into<String>) -> Mistake {
        Mistake { place: spelled.place.clone(), message: message.into() }
    }
}

/// A line can't be read. It is displayed with a pointer to the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    /// The line's number, from 1.
    pub line: usize,
    /// The place's column, from 1.
    pub column: usize,
    /// What is wrong, and the cure.
    pub message: String,
    /// The text before the place, at it, and after it, each cut to a readable length.
    pub excerpt: [String; 3],
}

impl ReadError {
    /// The mistake's place counts from the start of `line`.
    pub(super) fn new(number: usize, line: &str, Mistake { place, message }: Mistake) -> ReadError {
        let column = line[..place.start].chars().count();
        let cut = |text: &str, skipped: usize| {
            text.chars()
                .skip(skipped)
                .take(40)
                .map(|c| if c.is_control() { ' ' } else { c })
                .collect()
        };
        let excerpt = [
            cut(&line[..place.start], column.saturating_sub(40)),
            cut(&line[place.clone()], 0),
            cut(&line[place.end..], 0),
        ];
        ReadError { line: number, column: column + 1, message, excerpt }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [before, at, after] = &self.excerpt;
        writeln!(f, "line {}, column {}: {}", self.line, self.column, self.message)?;
        write!(
            f,
            "  {before}{at}{after}\n  {}{}",
            " ".repeat(before.chars().count()),
            "^".repeat(at.chars().count().max(1))
        )
    }
}
