//! Tells a question's notation, so that the answer can be in the same.

use super::Names;
use super::conditions::is_atom;
use super::tokens::{Spelled, Token, can_spell_keyword};
use super::words::has_terms_side_by_side;
use crate::Notation;
use crate::expr::Link;

/// The nearest well-known notation, with the very spellings that the lines use.
pub(super) fn notation_of(lines: &[Vec<Spelled>], names: Names, is_algebraic: bool) -> Notation {
    let all = || lines.iter().flatten();
    let uses = |spellings: &[&str]| all().any(|spelled| spellings.contains(&spelled.text));
    let is_latex = all().any(|spelled| spelled.text.starts_with('\\'));
    let mut notation = Notation::named(match () {
        _ if is_algebraic => "algebra",
        _ if is_latex => "latex",
        _ if uses(&["¬", "∧", "∨", "⊕", "→", "↔", "↑", "↓", "⊼", "⊽"]) => "math",
        _ if uses(&["&&", "||", "!"]) => "c",
        _ if uses(&["and", "or", "not"]) => "python",
        _ if all().any(is_atom)
            && !all().any(|spelled| matches!(spelled.token, Token::And | Token::Or)) =>
        {
            "c"
        }
        _ if all().any(Spelled::is_gate) => "algebra",
        _ => "oberon",
    });
    if is_algebraic && is_latex {
        (notation.not, notation.and) = ("\\overline".into(), "\\cdot".into());
    }
    if uses(&["|"]) {
        notation.constants = ["0".into(), "1".into()];
    }
    let has_letter = |letter: char| {
        all().any(|spelled| {
            spelled.token == Token::Word
                && spelled.text.eq_ignore_ascii_case(letter.encode_utf8(&mut [0; 4]))
        })
    };
    // Beside a program's operators, `ab(c or d)` would read back as a call.
    let has_connective = uses(&["or", "and", "not", "||", "&&"]);
    let would_call = has_connective && uses(&["("]);
    let would_merge = would_call || all().any(joins_the_letter_before);
    if is_algebraic && names == Names::Letters && !would_merge && !can_spell_keyword(has_letter) {
        notation.and.clear();
    }
    // Only the terms side by side keep `a b || (x == 1)` from being read as a program's comparison,
    // and the answer may not have them.
    let would_compare =
        (has_connective || uses(&["!"])) && lines.iter().any(|line| has_terms_side_by_side(line));
    for spelled in all().rev() {
        let text = spelled.text.to_owned();
        match spelled.token {
            Token::Not if spelled.is_gate() => {}
            Token::Not => notation.not = text,
            Token::Prime => notation.not = if "’′".contains(&text) { text } else { "'".into() },
            Token::And => notation.and = text,
            Token::Or => notation.or = text,
            Token::Link(link) if would_compare && ["==", "!=", "≠"].contains(&spelled.text) => {
                notation.links[link as usize] = if link == Link::Iff { "↔" } else { "⊕" }.into()
            }
            Token::Link(link) => notation.links[link as usize] = text,
            Token::Constant(_) if text == "0" || text == "1" => {
                notation.constants = ["0".into(), "1".into()]
            }
            Token::Constant(value) => notation.constants[usize::from(value)] = text,
            Token::Word | Token::Open | Token::Close | Token::Unknown => {}
        }
    }
    notation
}

/// With no sign between them, `a` and `not b` would become `anot b`, and `a` and `_b` one name.
fn joins_the_letter_before(spelled: &Spelled) -> bool {
    let is_worded_not = spelled.token == Token::Not && spelled.text.eq_ignore_ascii_case("not");
    is_worded_not || spelled.text.starts_with('_')
}
