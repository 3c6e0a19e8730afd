//! Finds the expressions among a text's labels, comments and marks.

use std::ops::Range;

use super::tokens::tokens;

/// A line's number, from 1, and its text.
pub(super) type Numbered<'a> = (usize, &'a str);

/// A line's number and text, where its expression stands, and its comment.
pub(super) struct Source<'a> {
    pub number: usize,
    pub text: &'a str,
    pub label: Range<usize>,
    pub expression: Range<usize>,
    pub comment: &'a str,
}

pub(super) fn numbered(text: &str) -> impl Iterator<Item = Numbered<'_>> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// Cuts `text` wherever a comment that `is_closing` stands between two expressions, unless the
/// second goes on with a `=`.
pub(super) fn derivations(text: &str, is_closing: fn(&str) -> bool) -> Vec<Vec<Numbered<'_>>> {
    let (mut done, mut lines) = (Vec::new(), Vec::new());
    let (mut has_begun, mut is_closed) = (false, false);
    for line in numbered(text).filter(|(_, text)| !text.is_empty()) {
        match sources([line], true).next() {
            Some(Source { label, expression, .. }) => {
                if is_closed && label.end == expression.start {
                    done.push(std::mem::take(&mut lines));
                }
                (has_begun, is_closed) = (true, false);
            }
            None => is_closed |= has_begun && is_closing(line.1),
        }
        lines.push(line);
    }
    done.push(lines);
    done
}

/// The lines that are more than blanks, a comment, or marks under the line before. In a derivation
/// whose first line has no label, a later `(a)` is no label either.
pub(super) fn sources<'a>(
    lines: impl IntoIterator<Item = Numbered<'a>>,
    is_derivation: bool,
) -> impl Iterator<Item = Source<'a>> {
    let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}';
    let mut may_have_label = None;
    lines.into_iter().filter_map(move |(number, text)| {
        // Word processors turn -- into a dash.
        let dashes = text.match_indices("--").chain(text.match_indices(['–', '—']));
        let starts_comment = |&(at, dash): &(usize, &str)| {
            text[..at].chars().next_back().is_none_or(is_blank)
                && !text[at + dash.len()..].starts_with('>')
        };
        let (end, dash) = dashes.filter(starts_comment).min().unwrap_or((text.len(), ""));
        let body = text[..end].trim_end_matches(|c| is_blank(c) || ";,.=".contains(c));
        let whole = body.trim_start_matches(is_blank);
        if whole.chars().all(|c| is_blank(c) || c == '^') {
            return None;
        }
        let rest = if may_have_label == Some(false) && whole.starts_with('(') {
            whole
        } else {
            without_label(whole)
        };
        if is_derivation {
            may_have_label.get_or_insert(rest != whole);
        }
        let label = body.len() - whole.len()..body.len() - rest.len();
        let equals =
            ["<=>", "<->", "=", "≡", "⇔"].into_iter().find_map(|sign| rest.strip_prefix(sign));
        let rest = equals.filter(|rest| !rest.starts_with(['=', '>'])).unwrap_or(rest);
        Some(Source {
            number,
            text,
            label,
            expression: body.len() - rest.len()..body.len(),
            comment: text[end + dash.len()..].trim(),
        })
    })
}

/// Takes off a worksheet's `(a)`, `b)` or `3.`, if an expression starts after it.
fn without_label(text: &str) -> &str {
    let Some((label, rest)) = text.split_once(char::is_whitespace) else { return text };
    let name =
        label.strip_prefix('(').unwrap_or(label).strip_suffix([')', '.', ':']).unwrap_or_default();
    let is_number = !name.is_empty() && name.chars().all(|c| c.is_ascii_digit());
    let is_letter = (name.len() == 1 || name.chars().all(|c| "ivx".contains(c)))
        && name.starts_with(char::is_alphabetic)
        && !label.ends_with('.');
    let is_balanced = !label.starts_with('(') || label.ends_with(')');
    let rest = rest.trim_start();
    let first_word = rest.find(|c: char| c.is_whitespace()).unwrap_or(rest.len());
    let goes_on = tokens(rest, 0..first_word)
        .is_ok_and(|tokens| tokens.first().is_some_and(|first| !first.token.starts_operand()));
    if (is_number || is_letter) && is_balanced && (!goes_on || !label.starts_with('(')) {
        rest
    } else {
        text
    }
}
