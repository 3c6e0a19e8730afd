//! Conditions from programs, such as `!(x < 3 || done) && x >= 3`.
//!
//! A comparison, a call or a member is an *atom*: one variable, whose inside is not looked at. Its
//! tokens are [merged](merge_atoms) into one word, and only opposite [`comparisons`] are related.

mod atoms;
pub mod comparisons;

use std::ops::Range;

use super::Mistake;
use super::tokens::{Spelled, Token, code_tokens, is_name};
use atoms::{Atom, Finder, Shape};

/// A line with none of these is no condition, which saves a closer look at most lines.
const HINTS: [&str; 15] =
    ["<", ">", "≤", "≥", "≠", "==", "!", "&&", "||", "()", " and ", " or ", "not", " is ", " in "];

/// These are pasted along with a condition.
const STATEMENTS: [&str; 5] = ["if", "elif", "while", "return", "assert"];

/// Is this word an atom, and no plain name?
pub fn is_atom(spelled: &Spelled) -> bool {
    spelled.token == Token::Word && !is_name(spelled.text)
}

/// The tokens in `within` of `text`, with their atoms merged, if that is a condition.
pub fn condition_tokens(text: &str, within: Range<usize>) -> Option<Vec<Spelled<'_>>> {
    if !HINTS.iter().any(|hint| text[within.clone()].contains(hint)) {
        return None;
    }
    let all = code_tokens(text, within);
    let tokens = without_statement(&all);
    let finder = Finder::new(tokens);
    let atoms = finder.atoms();
    let is_condition = tokens.len() < all.len() || atoms.iter().any(|atom| finder.is_code(atom));
    is_condition.then(|| merged(text, tokens, &atoms))
}

/// For a line that belongs with a condition, though it may not look like one by itself.
pub fn merge_atoms<'a>(text: &'a str, tokens: &[Spelled<'a>]) -> Vec<Spelled<'a>> {
    merged(text, tokens, &Finder::new(tokens).atoms())
}

fn merged<'a>(text: &'a str, tokens: &[Spelled<'a>], atoms: &[Atom]) -> Vec<Spelled<'a>> {
    let mut merged = Vec::new();
    let mut next = 0;
    for Atom { tokens: range, .. } in atoms {
        merged.extend_from_slice(&tokens[next..range.start]);
        let place = tokens[range.start].place.start..tokens[range.end - 1].place.end;
        merged.push(Spelled { token: Token::Word, text: &text[place.clone()], place });
        next = range.end;
    }
    merged.extend_from_slice(&tokens[next..]);
    merged
}

/// The condition in `if (…) {` or `while …:`.
fn without_statement<'a, 'b>(tokens: &'b [Spelled<'a>]) -> &'b [Spelled<'a>] {
    let [first, condition @ ..] = tokens else { return tokens };
    let is_statement = STATEMENTS.contains(&first.text)
        && condition.first().is_some_and(|next| next.token.starts_operand() || next.is_number());
    match condition {
        _ if !is_statement => tokens,
        [condition @ .., last] if ["{", ":"].contains(&last.text) => condition,
        _ => condition,
    }
}

/// In C, `!x < 3` compares `!x`, which its writer hardly ever means.
pub fn refuse_unclear_negation(tokens: &[Spelled]) -> Result<(), Mistake> {
    let is_unclear = |[not, atom]: &&[Spelled; 2]| {
        let is_sign = not.token == Token::Not && !not.text.eq_ignore_ascii_case("not");
        is_sign && is_atom(atom) && comparisons::shape_of(atom.text) != Shape::Tight
    };
    match tokens.array_windows().find(is_unclear) {
        Some([not, atom]) => Err(Mistake::at(
            not,
            format!(
                "this {0} binds to the first name alone; to negate all of it, write {0}({1:.40})",
                not.text, atom.text
            ),
        )),
        None => Ok(()),
    }
}
