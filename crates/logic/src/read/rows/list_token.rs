//! How a list of minterms, maxterms or don't-cares is spelled. A whole list is one token, so that
//! no part of it is taken for a label or a remark.

use crate::Value;
use crate::read::tokens::{Spelled, Token, is_name};

const SUMS: [&str; 9] = ["Σ", "∑", "Ʃ", "𝚺", "\\sum", "\\Sigma", "sum", "sigma", "sop"];
const PRODUCTS: [&str; 8] = ["Π", "∏", "π", "\\prod", "\\Pi", "product", "prod", "pi"];

/// What may follow such a sign, or stand alone. A bare `M` is for maxterms.
const LETTERS: [(&str, Value); 17] = [
    ("of minterms", Value::One),
    ("of maxterms", Value::Zero),
    ("don't cares", Value::DontCare),
    ("don't care", Value::DontCare),
    ("don’t cares", Value::DontCare),
    ("don’t care", Value::DontCare),
    ("minterms", Value::One),
    ("minterm", Value::One),
    ("maxterms", Value::Zero),
    ("maxterm", Value::Zero),
    ("m", Value::One),
    ("dc", Value::DontCare),
    ("d.c.", Value::DontCare),
    ("d", Value::DontCare),
    ("x", Value::DontCare),
    ("φ", Value::DontCare),
    ("Φ", Value::DontCare),
];

/// These begin nothing but a list. A mere Σ may be an adder's output.
pub const SIGNS: [&str; 4] = ["Σm", "ΠM", "∑", "∏"];

/// The most characters in the variables under a sign.
const MAX_SUBSCRIPT: usize = 200;

pub const HOW_TO_LIST: &str = "write a list as F(A, B, C) = Σm(1, 2, 6) + d(4, 5)";

fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// The value of the rows after a Σ or a Π, and the text after that sign.
fn split_sign(text: &str) -> Option<(Value, &str)> {
    let after_any = |signs: &[&str]| signs.iter().find_map(|sign| after(text, sign));
    let sum = after_any(&SUMS).map(|rest| (Value::One, rest));
    let (value, rest) = sum.or_else(|| after_any(&PRODUCTS).map(|rest| (Value::Zero, rest)))?;
    Some((value, rest.trim_start_matches([' ', '\u{a0}', '_', '{'])))
}

/// The value of the rows in the list with which `text` begins, and the text after its `(`.
pub fn opening(text: &str) -> Option<(Value, &str)> {
    let sign = split_sign(text);
    let rest = sign.map_or(text, |(_, rest)| split_subscript(rest).map_or(rest, |(_, rest)| rest));
    let letter = LETTERS.iter().find_map(|&(word, value)| Some((value, after(rest, word)?)));
    let value = match (sign, letter) {
        (_, Some((Value::DontCare, _))) => Value::DontCare,
        (Some((value, _)), _) => value,
        (None, Some((_, after))) if rest.len() == after.len() + 1 && rest.starts_with('M') => {
            Value::Zero
        }
        (None, letter) => letter?.0,
    };
    let rest = letter.map_or(rest, |(_, rest)| rest).trim_start_matches([' ', '\u{a0}', '}']);
    Some((value, rest.trim_start_matches("\\left").strip_prefix(['(', '{', '['])?))
}

/// The bytes of the list with which `text` begins, if it does.
pub fn list_length(text: &str) -> Option<usize> {
    let Some((_, rest)) = opening(text) else {
        // Without its brackets it is a mistake, and no variable.
        return SIGNS.into_iter().find(|sign| text.starts_with(sign)).map(str::len);
    };
    let end = rest.find([')', '}', ']', '(']).unwrap_or(rest.len());
    let inside = rest[..end].trim();
    let is_surely_one = text.starts_with(['Σ', '∑', 'Ʃ', '𝚺', 'Π', '∏', '\\']);
    let is_worded = text.chars().take(3).all(char::is_alphabetic);
    // `d(1)` and `x(1 + y)` are products, and `x (2)` has a theorem's number after it.
    let is_numbers = inside.chars().all(|c| c.is_ascii_digit() || ",;-–.… to".contains(c))
        && !inside.starts_with(['t', 'o'])
        && !rest[end..].starts_with('(');
    let is_product = inside.chars().all(|c| "01. ".contains(c)) && !inside.is_empty();
    let is_remark = text[..text.len() - rest.len() - 1].ends_with(' ') && !inside.contains(',');
    let is_list = is_surely_one || (is_numbers && (is_worded || !(is_product || is_remark)));
    let closing = usize::from(rest[end..].starts_with([')', '}', ']']));
    is_list.then_some(text.len() - rest.len() + end + closing)
}

pub fn is_list(spelled: &Spelled) -> bool {
    spelled.token == Token::Unknown && opening(spelled.text).is_some()
}

/// The variables that some books write under the sign, as in `Σ A,B,C (1, 2)`.
pub fn subscript(list: &str) -> Vec<&str> {
    split_sign(list)
        .and_then(|(_, rest)| split_subscript(rest))
        .map_or(Vec::new(), |(names, _)| names)
}

fn split_subscript(text: &str) -> Option<(Vec<&str>, &str)> {
    let mut characters = text.char_indices().take(MAX_SUBSCRIPT);
    let (end, _) = characters.find(|&(_, c)| !c.is_alphanumeric() && !", ".contains(c))?;
    let names: Vec<&str> = text[..end].split(',').map(str::trim).collect();
    (names.len() > 1 && names.iter().all(|name| is_name(name))).then_some((names, &text[end..]))
}
