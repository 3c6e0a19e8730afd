//! Tells that `2(b)`, `Exercise 2b` and a `(b)` under a `2.` are the same problem.

use crate::read::{Label, LabelKind};

/// A label that counts.
pub struct Count {
    /// Such as `2b`.
    pub key: String,
    /// It has digits alone, so it may count steps.
    pub may_be_step: bool,
}

/// The label with which `line` begins, if it counts, and the rest of the line.
pub fn split(line: &str) -> (Option<Count>, &str) {
    let Some(label) = Label::starting(line, 0..line.len()) else { return (None, line) };
    if label.kind < LabelKind::Number {
        return (None, line);
    }
    let count = Count { key: key_of(label.text), may_be_step: label.kind == LabelKind::Number };
    (Some(count), line[label.place.end..].trim_start())
}

/// A label's numbers and letters, without words such as `Exercise`.
pub fn key_of(label: &str) -> String {
    let label = label.to_lowercase();
    let is_count = |word: &&str| word.len() == 1 || word.chars().all(|c| "ivx".contains(c));
    let pieces = label.split(|c: char| !c.is_alphanumeric() && c != '.').map(|piece| {
        let piece = piece.trim_matches('.');
        match piece.find(|c: char| c.is_ascii_digit()) {
            Some(digit) => &piece[digit..],
            None => Some(piece).filter(is_count).unwrap_or_default(),
        }
    });
    let key: String = pieces.collect();
    let is_short_for_question = key.starts_with('q') && key.len() > 1;
    key[usize::from(is_short_for_question)..].to_owned()
}

/// Remembers the number that letters stand under.
#[derive(Default)]
pub struct Heading(String);

impl Heading {
    /// The whole key of a label.
    pub fn complete(&mut self, key: &str) -> String {
        let number = key.trim_end_matches(char::is_alphabetic);
        if number.is_empty() {
            return format!("{}{key}", self.0);
        }
        self.0 = number.to_owned();
        key.to_owned()
    }
}
