//! Finds a compiler's first error among its messages. The later ones often only follow from it.

use super::messages::{QUOTED, printable};
use super::trouble::Trouble;
use super::{Breakdown, Diagnosis};

/// An error is quoted with at most this many lines.
const MAX_LINES: usize = 12;

/// The most characters of an error that go into the diagnosis.
const MAX_SUMMARY: usize = 200;

/// The trouble of a build that is known to have failed, whatever its `messages` look like.
pub fn refusal(messages: &str) -> Trouble {
    find_refusal(messages).unwrap_or_else(|| {
        let messages = printable(messages);
        let lines: Vec<&str> = messages.trim().lines().take(MAX_LINES).collect();
        trouble(lines.first().unwrap_or(&"its compiler gave no reason"), &lines)
    })
}

/// The trouble, if `messages` are those of a compiler that has refused the program.
pub fn find_refusal(messages: &str) -> Option<Trouble> {
    let messages = printable(messages);
    let lines: Vec<&str> = messages.lines().collect();
    python_error(&lines).or_else(|| (0..lines.len()).find_map(|at| error_at(&lines[at..])))
}

/// Python names the place first, and the error last.
fn python_error(lines: &[&str]) -> Option<Trouble> {
    const ERRORS: [&str; 3] = ["SyntaxError:", "IndentationError:", "TabError:"];
    let end = lines.iter().position(|line| ERRORS.iter().any(|error| line.starts_with(error)))?;
    let start = lines[..end].iter().rposition(|line| line.trim_start().starts_with("File \""));
    let place = start.and_then(|start| lines[start].rsplit(", ").next());
    let summary = match place {
        Some(place) => format!("{place}: {}", lines[end]),
        None => lines[end].to_owned(),
    };
    Some(trouble(&summary, &lines[start.unwrap_or(end)..=end]))
}

/// The error that begins with the first of `lines`, if one does.
fn error_at(lines: &[&str]) -> Option<Trouble> {
    let first = lines[0];
    let next = lines.get(1).map_or("", |line| line.trim());
    let summary = match next.strip_prefix("--> ") {
        // Rust names the place in the next line.
        Some(place) if first.starts_with("error") => format!("{place}: {first}"),
        // GHC explains in the next line.
        _ if is_error(first) && first.contains("hs:") => format!("{first} {next}"),
        _ if is_error(first) => first.to_owned(),
        _ => return None,
    };
    let belongs = |line: &&&str| !line.is_empty() && !is_error(line) && !line.starts_with("error");
    let length = 1 + lines[1..].iter().take_while(belongs).count();
    Some(trouble(&summary, &lines[..length]))
}

/// Such as `snake.c:54:21: error: …`, which is also how Java's and Haskell's compilers write.
fn is_error(line: &str) -> bool {
    const LINKERS: [&str; 2] = ["undefined reference to", "Undefined symbols for"];
    let place = [": error", ": fatal error"].iter().find_map(|word| line.split_once(word));
    let has_line =
        |place: &str| place.trim_end_matches(')').ends_with(|c: char| c.is_ascii_digit());
    place.is_some_and(|(place, _)| has_line(place))
        || LINKERS.iter().any(|words| line.contains(words))
}

fn trouble(summary: &str, lines: &[&str]) -> Trouble {
    let what = format!("the program doesn't compile: {:.MAX_SUMMARY$}", summary.trim());
    let diagnosis = Diagnosis::new(what, "mend this error first, since others may follow from it");
    let quote = lines[..lines.len().min(MAX_LINES)].join("\n");
    let last_words = format!("{quote:.QUOTED$}");
    Trouble { breakdown: Breakdown::NotCompiled, diagnosis, last_words }
}
