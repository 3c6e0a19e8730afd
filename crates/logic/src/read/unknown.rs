//! Refuses what has no place in an expression, and says what to write instead.

use super::Mistake;
use super::rows::list_token::{HOW_TO_LIST, SIGNS, is_list};
use super::tokens::{Spelled, Token, has_letter_with_bar, is_unknown_operator};
use crate::Law;

fn names_a_law(text: &str) -> bool {
    let is_prose = text.chars().all(|c| c.is_alphabetic() || " -'’".contains(c));
    is_prose && Law::named(text).is_some()
}

/// Refuses the first token that has no place in an expression. `tokens` stand in `text`.
pub fn refuse_unknown(text: &str, tokens: &[Spelled]) -> Result<(), Mistake> {
    let end = tokens.last().map_or(0, |last| last.place.end);
    let has_gate = tokens.iter().any(Spelled::is_gate);
    for (index, spelled) in tokens.iter().enumerate() {
        let is_meant_as_comment =
            spelled.text == "#" && (index == 0 || names_a_law(&text[spelled.place.end..end]));
        if is_meant_as_comment {
            return Err(Mistake::at(
                spelled,
                "# is xor here, as in Oberon; start a comment with --",
            ));
        }
        if is_list(spelled) {
            let message =
                "a list of minterms or maxterms can only be a question; write its terms out here";
            return Err(Mistake::at(spelled, message));
        }
        if spelled.token == Token::Unknown && !(has_gate && spelled.text == ",") {
            return Err(Mistake::at(spelled, advice_on(spelled.text)));
        }
    }
    Ok(())
}

fn advice_on(unknown: &str) -> String {
    if is_unknown_operator(unknown) {
        format!("{unknown} is not known here; write a xor b or a -> b")
    } else if has_letter_with_bar(unknown) {
        "a letter with a bar is one character here; write its negation as A' or ~A".into()
    } else if unknown.starts_with(char::REPLACEMENT_CHARACTER) {
        "this character is not UTF-8; save the file as that".into()
    } else if SIGNS.contains(&unknown) {
        format!("the numbers after {unknown} need brackets; {HOW_TO_LIST}")
    } else if unknown.starts_with(['<', '>', '≤', '≥']) {
        "this comparison can't be read; put each of its sides in brackets, or put -- before a remark".into()
    } else if unknown == "^" {
        "^ is xor to some readers and AND to others; write xor, or &".into()
    } else if unknown.starts_with(char::is_numeric) {
        format!(
            "{unknown:.20} is no constant and no name; write 0 or 1 with an operator after it, or a comparison such as x == {unknown:.20}"
        )
    } else if unknown.starts_with(['-', '−', '/']) {
        format!("{unknown} is no operator here; for NOT write ~, and for an implication ->")
    } else if unknown.starts_with([':', ',', ';']) {
        format!(
            "{unknown:?} is not understood here; write one derivation at a time, and put -- before a remark"
        )
    } else {
        let unknown = format!("{unknown:.20}");
        format!("{unknown:?} is not understood; use ~ for NOT, & for AND, and OR")
    }
}
