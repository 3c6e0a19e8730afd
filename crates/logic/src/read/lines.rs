//! Cuts a text into lines, and sets aside their comments and the marks under them.

use std::ops::Range;

use super::tokens::is_blank;
use super::{Mistake, ReadError};

const MAX_LINES: usize = 1_000_000;

/// The most bytes in a line, and in an expression that runs over several.
pub const MAX_BYTES: usize = 100_000;

/// In a comment, this settles how a derivation's names are read.
pub const NAMES_ARE_WORDS: &str = "names are words";

/// A line that is not blank. Its places are bytes of the whole text.
pub struct TextLine<'a> {
    pub number: usize,
    pub place: Range<usize>,
    /// What stands before the comment. It is empty if the line only marks the one above.
    pub body: Range<usize>,
    pub comment: &'a str,
    pub blank_lines_before: usize,
}

pub struct Text<'a> {
    pub whole: &'a str,
    pub lines: Vec<TextLine<'a>>,
}

impl<'a> Text<'a> {
    pub fn new(whole: &'a str) -> Result<Text<'a>, ReadError> {
        let whole = whole.trim_start_matches('\u{feff}');
        let mut lines = Vec::new();
        let mut blank_lines_before = 0;
        for (number, place) in (1..).zip(line_places(whole)) {
            if number > MAX_LINES {
                let message = format!("this text has more than {MAX_LINES} lines; take it apart");
                return Err(ReadError::new(
                    number,
                    &whole[place],
                    Mistake { place: 0..0, message },
                ));
            }
            let line = &whole[place.clone()];
            if line.chars().all(is_blank) {
                blank_lines_before += 1;
                continue;
            }
            let (body, comment) = body_and_comment(line);
            lines.push(TextLine {
                number,
                body: place.start + body.start..place.start + body.end,
                place,
                comment,
                blank_lines_before: std::mem::take(&mut blank_lines_before),
            });
        }
        Ok(Text { whole, lines })
    }

    /// How many blank lines are only the writer's line spacing, and set nothing apart.
    pub fn line_spacing(&self) -> usize {
        self.lines.iter().skip(1).map(|line| line.blank_lines_before).min().unwrap_or(0)
    }

    fn line_at(&self, byte: usize) -> Option<&TextLine<'a>> {
        let begun = self.lines.partition_point(|line| line.place.start <= byte);
        self.lines.get(begun.saturating_sub(1))
    }

    pub fn line_number_at(&self, byte: usize) -> usize {
        self.line_at(byte).map_or(1, |line| line.number)
    }

    pub fn error(&self, Mistake { place, message }: Mistake) -> ReadError {
        let (number, line) =
            self.line_at(place.start).map_or((1, 0..0), |line| (line.number, line.place.clone()));
        let in_line = |byte: usize| byte.clamp(line.start, line.end) - line.start;
        let place = in_line(place.start)..in_line(place.end);
        ReadError::new(number, &self.whole[line], Mistake { place, message })
    }
}

impl TextLine<'_> {
    /// Is this the summary with which a printed answer ends? A student's own remark is none.
    pub fn closes_an_answer(&self) -> bool {
        let words = self.comment.split([' ', ',', ';']).filter(|word| !word.is_empty());
        self.body.is_empty()
            && matches!(
                words.take(5).collect::<Vec<_>>()[..],
                [
                    _,
                    "step" | "steps" | "term" | "terms",
                    _,
                    "literal" | "literals",
                    "minimal" | "not"
                ]
            )
    }
}

/// A line ends with LF, CRLF or CR.
fn line_places(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    text.split_inclusive(['\n', '\r']).filter_map(move |line| {
        let is_rest_of_crlf = line == "\n" && text[..start].ends_with('\r');
        let place = start..start + line.trim_end_matches(['\n', '\r']).len();
        start += line.len();
        (!is_rest_of_crlf).then_some(place)
    })
}

/// Is the `//` between these Python's, as in `n // 2 > k`?
fn is_division(before: &str, after: &str) -> bool {
    let compares = |word: &str| ["<", ">", "<=", ">=", "==", "!="].contains(&word);
    let mut words = after.split_whitespace().map(|word| word.trim_end_matches([')', ':']));
    let (divisor, next) = (words.next().unwrap_or_default(), words.next());
    let ends_a_side = match next {
        Some(next) => ["and", "or", "+", "-"].contains(&next),
        None => divisor.parse::<u64>().is_ok() || divisor.len() == 1 || after.ends_with([')', ':']),
    };
    next.is_some_and(compares)
        || (ends_a_side && before.split_whitespace().rev().take(8).any(compares))
}

pub fn body_and_comment(line: &str) -> (Range<usize>, &str) {
    let starts_comment = |&(at, sign): &(usize, &str)| {
        line[..at].chars().next_back().is_none_or(is_blank)
            && !line[at + sign.len()..].starts_with('>')
            && !(sign == "//" && is_division(&line[..at], &line[at + 2..]))
    };
    // Word processors turn -- into a dash.
    let signs = ["--", "–", "—", "//"].into_iter().flat_map(|sign| line.match_indices(sign));
    let (end, sign) = signs.filter(starts_comment).min().unwrap_or((line.len(), ""));
    let comment = line[end + sign.len()..].trim();

    let body = line[..end].trim_end_matches(is_blank);
    let is_marks = body.chars().all(|c| is_blank(c) || c == '^');
    let is_underline = body.contains("===") && body.chars().all(|c| is_blank(c) || c == '=');
    if is_marks || is_underline {
        return (0..0, comment);
    }
    let indent = body.len() - body.trim_start_matches(is_blank).len();
    (indent..body.len(), comment)
}
