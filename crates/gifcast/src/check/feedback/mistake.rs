//! Tells which failures are the same mistake, whatever their ticks, cells and colours.

use gifcast_exercise::{Breakdown, Failure};

use crate::marks::feedback::Mistake;

/// A mistake is the same in each direction.
const DIRECTIONS: [&str; 12] =
    ["up", "down", "left", "right", "top", "bottom", "north", "east", "south", "west", "x", "y"];

pub fn of(failure: &Failure) -> Mistake {
    let mut diagnosis = failure.diagnosis.clone();
    let kind = match (failure.breakdown, exception(failure)) {
        (Some(Breakdown::NotCompiled), _) => "it doesn't compile".to_owned(),
        (Some(Breakdown::Crashed(_)), Some(name)) => {
            diagnosis.what = format!("the program crashed with `{name}`");
            name.to_owned()
        }
        _ => without_particulars(&diagnosis.to_string()),
    };
    Mistake { task: failure.task.clone(), diagnosis, kind }
}

/// Such as Python's `IndexError`, or Java's `NullPointerException`.
fn exception(failure: &Failure) -> Option<&str> {
    let mut words = failure.last_words.rsplit(|c: char| !c.is_alphanumeric());
    let ends_so = |word: &str, end| word.strip_suffix(end).is_some_and(|start| !start.is_empty());
    words.find(|word| word.len() < 60 && (ends_so(word, "Error") || ends_so(word, "Exception")))
}

/// The words of a `sentence`, without quotations, numbers, colours, directions and plurals.
fn without_particulars(sentence: &str) -> String {
    let unquoted = sentence.split('"').step_by(2).collect::<Vec<_>>().join(" ");
    let words = unquoted.split(|c: char| !c.is_alphanumeric() && c != '#');
    let is_particular = |word: &str| {
        word.contains(|c: char| c.is_numeric() || c == '#') || DIRECTIONS.contains(&word)
    };
    let general = words.filter(|word| !is_particular(word)).map(|word| word.trim_end_matches('s'));
    general.collect()
}
