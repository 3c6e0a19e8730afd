//! What stands before a line's expression: `(a)`, `3.`, `Problem 2:`, `Answer:`. And the lines
//! that head a sheet.

use std::ops::Range;

use super::tokens::{Spelled, Token, tokens};
use super::words::is_plain;

const PROBLEM_WORDS: [&str; 9] =
    ["problem", "exercise", "question", "example", "task", "part", "ex", "no", "q"];

/// These lead into a question or its solution, and say nothing of where a problem begins.
const LEADS: [&str; 10] = [
    "find the complement of",
    "simplify",
    "solution",
    "given",
    "proof",
    "prove that",
    "show that",
    "prove",
    "minimize",
    "minimise",
];

/// These lead into what follows from the lines above.
const CONCLUSIONS: [&str; 7] =
    ["final answer", "answer", "ans", "result", "therefore", "hence", "thus"];

/// With a colon or a number after them, these tell whose sheet it is, and which.
const FIELDS: &str = "name student id roll date due class course section group teacher instructor \
    homework hw assignment sheet worksheet lab quiz chapter page";

/// Is this line like `Name: Jo Smith`, `Student ID: 123` or `Homework #3`?
pub fn is_field(line: &[Spelled]) -> bool {
    let Some((first, rest)) = line.split_first() else { return false };
    let word = first.text.trim_end_matches(|c: char| c.is_ascii_digit());
    let has_value = match rest {
        [] => word != first.text && word.starts_with(char::is_uppercase),
        [next, ..] if next.text == ":" || next.text == "1" => true,
        _ => {
            rest.iter().take(2).any(|next| next.text == ":" || next.is_number())
                || matches!(rest, [sign, one] if sign.text == "#" && one.text == "1" && !one.stands_apart_from(sign))
        }
    };
    has_value
        && FIELDS.split(' ').any(|field| field.eq_ignore_ascii_case(word))
        && !line.iter().any(Spelled::is_step_sign)
}

/// Is this line words alone, like `Jo Smith`, `ECE 101` or `Use the laws of Boolean algebra`?
pub fn is_title(line: &[Spelled]) -> bool {
    let is_prose = |word: &Spelled| {
        let is_spelt_out = word.text.chars().filter(|c| c.is_lowercase()).count() > 2;
        word.token == Token::Word && is_spelt_out && !is_plain(word.text)
    };
    let is_phrase = |[first, second]: &[Spelled; 2]| match (first.token, second.token) {
        (Token::Word, Token::Word) => is_prose(first) || is_prose(second),
        (Token::Word, _) => first.text.len() > 1 && second.is_number(),
        _ => false,
    };
    let is_symbol = |spelled: &Spelled| {
        spelled.token.joins_operands()
            && !spelled.text.starts_with(|c: char| c.is_alphabetic() || c == '.')
    };
    line.array_windows().any(is_phrase) && !line.iter().any(is_symbol)
}

/// What a label says of its line, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LabelKind {
    /// Nothing.
    Lead,
    /// It goes on from the line above.
    Step,
    /// It is a problem or a step: both are numbered.
    Number,
    /// It begins a problem.
    Problem,
}

#[derive(Clone, Debug)]
pub struct Label<'a> {
    pub kind: LabelKind,
    pub text: &'a str,
    pub place: Range<usize>,
}

impl<'a> Label<'a> {
    /// The label with which `within` of `text` begins. Several in a row, as in `1. (a)`, are one.
    pub fn starting(text: &'a str, within: Range<usize>) -> Option<Label<'a>> {
        let (mut kind, mut rest) = one_label(&text[within.clone()])?;
        if let Some((next_kind, after)) = one_label(rest.trim_start()) {
            kind = kind.max(next_kind);
            rest = after;
        }
        let place = within.start..within.end - rest.len();
        Some(Label { kind, text: &text[place.clone()], place })
    }

    /// The `a` of `(a)` or `a.`, or the `Q1` of `Q1`, if the label would also do in an expression.
    pub fn as_operand(&self) -> Option<&'a str> {
        let bracketed = self.text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let name = bracketed.unwrap_or(self.text.trim_end_matches('.'));
        let is_word =
            name.starts_with(char::is_alphabetic) && name.chars().all(char::is_alphanumeric);
        (is_word || name == "0" || name == "1").then_some(name)
    }

    /// The `(a)` of `1. (a)`.
    pub fn last_word(&self) -> Label<'a> {
        let text = self.text.rsplit(char::is_whitespace).next().unwrap_or(self.text);
        Label { kind: self.kind, text, place: self.place.end - text.len()..self.place.end }
    }

    /// Does this count on from `before`, as `(c)` does from `(b)`?
    pub fn counts_on_from(&self, before: &Label) -> bool {
        let count = |label: &Label| label.text.chars().rfind(|c| c.is_alphanumeric());
        count(self) > count(before)
    }
}

/// The kind of the label with which `text` begins, and the text after it.
fn one_label(text: &str) -> Option<(LabelKind, &str)> {
    if let Some(rest) = PROBLEM_WORDS.iter().find_map(|word| after_counted_word(text, word)) {
        return Some((LabelKind::Problem, rest));
    }
    if let Some(rest) = after_counted_word(text, "step").or_else(|| after_conclusion(text)) {
        return Some((LabelKind::Step, rest));
    }
    if let Some(rest) = LEADS.iter().find_map(|word| after_instruction(text, word)) {
        return Some((LabelKind::Lead, rest));
    }
    // A proof starts from one side, and has to arrive at the other.
    for (side, kind) in [("LHS: ", LabelKind::Lead), ("RHS: ", LabelKind::Step)] {
        if let Some(rest) = text.strip_prefix(side) {
            return Some((kind, rest));
        }
    }
    let (count, rest) = after_count(text)?;
    let is_number = count.chars().all(|c| c.is_ascii_digit());
    Some((if is_number { LabelKind::Number } else { LabelKind::Problem }, rest))
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    (start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphabetic)).then_some(rest)
}

/// Is `rest` empty, or set off by a space?
fn is_set_off(rest: &str) -> bool {
    rest.chars().next().is_none_or(char::is_whitespace)
}

/// Does `rest` begin with an operator, so that what stands before it is an operand?
fn goes_on(rest: &str) -> bool {
    let rest = rest.trim_start();
    if ["is None", "is not ", "not in "].iter().any(|relation| rest.starts_with(relation)) {
        return true;
    }
    let first_word = rest.find(char::is_whitespace).unwrap_or(rest.len());
    tokens(rest, 0..first_word).first().is_some_and(|first| !first.token.starts_operand())
}

/// The text after `Simplify:`, or after `Simplify` and before an expression.
fn after_lead<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let rest = after_word(text, word)?;
    let is_before_expression = rest.starts_with(char::is_whitespace) && !goes_on(rest);
    rest.strip_prefix([':', ',']).or(is_before_expression.then_some(rest))
}

/// Like [`after_lead`], but the word may stand alone, or begin `Simplify this expression:`.
fn after_instruction<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let rest = after_word(text, word)?;
    let is_words = |text: &str| text.chars().all(|c| c.is_alphabetic() || c == ' ');
    match rest.split_once(':') {
        Some((words, after)) if is_words(words) && !after.starts_with('=') => Some(after),
        _ if rest.is_empty() => Some(rest),
        _ => after_lead(text, word),
    }
}

fn after_conclusion(text: &str) -> Option<&str> {
    let before_equation = || {
        let signs = ["=>", "⇒", "⟹", "->", "→"].iter().find_map(|sign| text.strip_prefix(sign));
        signs.or_else(|| after_lead(text, "so")).filter(|rest| rest.contains('='))
    };
    let before_step =
        |word: &&str| after_word(text, word).filter(|rest| rest.trim_start().starts_with("= "));
    CONCLUSIONS
        .iter()
        .find_map(|word| after_lead(text, word))
        .or_else(|| text.strip_prefix('∴'))
        .or_else(|| ["answer", "ans"].iter().find_map(before_step))
        .or_else(before_equation)
}

/// The text after `Problem 2`, `Ex. 3b:`, `Part (c)` or `Q1.`.
fn after_counted_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let after = after_word(text, word)?;
    let counted = after.trim_start_matches(['.', ' ', '#']);
    // The Q of `Q. A + B` and of `Q (a) + b` is a variable.
    if word.len() <= 2 && !counted.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let has_space = counted.len() < after.len();
    if let Some((_, rest)) = after_count(counted) {
        // `Q2.Q1`, `Q2. Q1` and `Q2(A) = …` are expressions.
        let written = &text[..text.len() - rest.len()];
        let is_factor =
            written.ends_with('.') && (!is_set_off(rest) || rest.contains(&text[..word.len()]));
        let is_function = written.contains('(') && goes_on(rest) && !rest.starts_with(':');
        let is_label = has_space || !(is_factor || is_function);
        return is_label.then(|| rest.strip_prefix(':').unwrap_or(rest));
    }
    let (count, rest) = split_count(counted)?;
    let is_number = count.starts_with(|c: char| c.is_ascii_digit());
    // With more on its line, `task1` is a variable.
    let is_label =
        rest.is_empty() || (has_space && is_number && is_set_off(rest) && !goes_on(rest));
    is_label.then_some(rest)
}

/// The `2`, `2.1`, `2b`, `b` or `iv` with which `text` begins, and the text after it.
fn split_count(text: &str) -> Option<(&str, &str)> {
    let length_of = |text: &str, is_wanted: fn(char) -> bool| {
        text.find(|c| !is_wanted(c)).unwrap_or(text.len())
    };
    let number = text[..length_of(text, |c| c.is_ascii_digit() || c == '.')].trim_end_matches('.');
    let rest = &text[number.len()..];
    let letters = &rest[..length_of(rest, |c| c.is_ascii_alphabetic())];
    let is_roman = letters.chars().all(|c| "ivx".contains(c));
    let length = number.len() + letters.len();
    let is_count = length > 0 && !number.starts_with('.') && (letters.len() <= 1 || is_roman);
    is_count.then(|| text.split_at(length))
}

/// The count in `(a)`, `b)`, `3.`, `4:`, `2(a)` or `2.3`, and the text after all that.
fn after_count(text: &str) -> Option<(&str, &str)> {
    if let Some(inside) = text.strip_prefix('(') {
        let (count, rest) = split_count(inside)?;
        let rest = rest.strip_prefix(')')?;
        if let Some(rest) = rest.strip_prefix(':').filter(|rest| is_set_off(rest)) {
            return Some((count, rest));
        }
        let is_before_capitals = count.starts_with(char::is_lowercase)
            && rest.trim_start_matches('(').starts_with(char::is_uppercase);
        let is_never_operand =
            count.starts_with(|c| ('2'..='9').contains(&c)) || is_before_capitals;
        let is_numbered_step = count == "1" && rest.trim_start().starts_with('=');
        let is_label = is_never_operand || is_numbered_step || (is_set_off(rest) && !goes_on(rest));
        return is_label.then_some((count, rest));
    }
    let (count, rest) = split_count(text)?;
    let is_number = count.starts_with(|c: char| c.is_ascii_digit());
    if is_number && rest.starts_with('(') {
        // `1(a) ` is a label, and `1(a)` a product.
        let (_, after) =
            after_count(rest).filter(|(_, after)| count != "1" || !after.is_empty())?;
        return (count != "0").then(|| text.split_at(text.len() - after.len()));
    }
    if let Some(rest) = rest.strip_prefix([')', ':']).filter(|_| !rest.starts_with(":=")) {
        return Some((count, rest));
    }
    // Without a space after it, or among others of its kind, a dot is an AND.
    let is_constant = count.split('.').all(|factor| factor == "0" || factor == "1");
    if let Some(rest) = rest.strip_prefix('.') {
        let is_label = if is_number {
            is_set_off(rest) || !is_constant
        } else {
            is_set_off(rest) && !rest.contains(". ")
        };
        return is_label.then_some((count, rest));
    }
    let is_section =
        is_number && count.contains('.') && count.contains(|c| ('2'..='9').contains(&c));
    let is_compared = ["<", ">", "==", "!="].iter().any(|sign| rest.trim_start().starts_with(sign));
    (is_section && is_set_off(rest) && !is_compared).then_some((count, rest))
}
