//! From text to tokens.

use std::ops::Range;

use super::Mistake;
use crate::Law;
use crate::expr::Link;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Word,
    Constant(bool),
    Not,
    Prime,
    And,
    Or,
    Link(Link),
    Open,
    Close,
}

impl Token {
    pub fn starts_operand(self) -> bool {
        matches!(self, Token::Word | Token::Constant(_) | Token::Not | Token::Open)
    }

    pub fn ends_operand(self) -> bool {
        matches!(self, Token::Word | Token::Constant(_) | Token::Prime | Token::Close)
    }
}

/// A token with its spelling, and its bytes in its line.
#[derive(Clone, Debug)]
pub struct Spelled<'a> {
    pub token: Token,
    pub text: &'a str,
    pub place: Range<usize>,
}

const SPELLINGS: [(Token, &str); 11] = [
    (Token::Link(Link::Iff), "<-> <=> == = ↔ ⇔ ≡ ⟺ iff xnor \\leftrightarrow \\iff \\equiv"),
    (Token::Link(Link::Implies), "-> => → ⇒ ⟹ implies \\to \\rightarrow \\implies"),
    (Token::Link(Link::Xor), "xor ⊕ ⊻ # != ≠ \\oplus"),
    (Token::Not, "~ ∼ ! ¬ not \\neg \\lnot \\overline \\bar"),
    (Token::Prime, "' ’ ′ ‘ ´ ` \u{304} \u{305}"),
    (Token::And, "&& & * · ⋅ ∙ • × . ∧ /\\ and \\land \\wedge \\cdot"),
    (Token::Or, "|| | + ∨ \\/ or \\lor \\vee"),
    (Token::Constant(false), "0 ⊥ false \\bot"),
    (Token::Constant(true), "1 ⊤ true \\top"),
    (Token::Open, "( [ {"),
    (Token::Close, ") ] }"),
];

/// What LaTeX writes for looks alone.
const IGNORED: [&str; 7] = ["$", "\\left", "\\right", "\\,", "\\;", "\\ ", "\\quad"];

/// Side by side, their letters would otherwise be read as variables.
const UNKNOWN_OPERATORS: [&str; 4] = ["nand", "nor", "eor", "imp"];

const LETTERS_WITH_BARS: &str = "ĀāĒēḠḡĪīŌōŪūȲȳ";

fn token_of(text: &str) -> Option<Token> {
    SPELLINGS
        .iter()
        .find(|(_, spellings)| spellings.split(' ').any(|known| known.eq_ignore_ascii_case(text)))
        .map(|(token, _)| *token)
}

/// Could these single letters, side by side, spell an operator or a constant?
pub fn can_spell_keyword(has_letter: impl Fn(char) -> bool) -> bool {
    let words =
        SPELLINGS.iter().flat_map(|(_, spellings)| spellings.split(' ')).chain(UNKNOWN_OPERATORS);
    words
        .filter(|word| word.chars().all(|c| c.is_ascii_alphabetic()))
        .any(|word| word.chars().all(&has_letter))
}

fn word_length(text: &str) -> usize {
    let mut length = 0;
    while let Some(character) = text[length..].chars().next() {
        // A subscript in braces, as in x_{12}, belongs to the name.
        let subscript = text[length..].strip_prefix("_{").and_then(|rest| {
            rest.find(|c: char| !c.is_ascii_digit()).filter(|&end| rest[end..].starts_with('}'))
        });
        length += match subscript {
            Some(digits) => digits + 3,
            None if character.is_alphanumeric() || character == '_' => character.len_utf8(),
            None => break,
        };
    }
    length
}

fn names_a_law(text: &str) -> bool {
    let is_prose = text.chars().all(|c| c.is_alphabetic() || " -'’".contains(c));
    is_prose && Law::named(text).is_some()
}

/// The tokens in `within` of `line`.
pub fn tokens(line: &str, within: Range<usize>) -> Result<Vec<Spelled<'_>>, Mistake> {
    let (mut at, mut tokens) = (within.start, Vec::new());
    while let Some(first) = line[at..within.end].chars().next() {
        let rest = &line[at..within.end];
        let length = match first {
            '\\' if rest.starts_with("\\/") => 2,
            '\\' => {
                1 + rest[1..]
                    .find(|c: char| !c.is_ascii_alphabetic())
                    .unwrap_or(rest.len() - 1)
                    .max(usize::from(rest[1..].starts_with([',', ';', ' '])))
            }
            _ if word_length(rest) > 0 => word_length(rest),
            _ => [3, 2]
                .into_iter()
                .find(|&length| rest.get(..length).and_then(token_of).is_some())
                .unwrap_or(first.len_utf8()),
        };
        let (text, place) = (&rest[..length], at..at + length);
        at += length;
        let mistake = |message: String| Err(Mistake { place: place.clone(), message });
        match token_of(text) {
            Some(_) if text == "#" && (tokens.is_empty() || names_a_law(&rest[1..])) => {
                return mistake("# is xor here, as in Oberon; start a comment with --".into());
            }
            Some(token) => tokens.push(Spelled { token, text, place }),
            None if first.is_whitespace()
                || "\u{feff}\u{200b}".contains(first)
                || IGNORED.contains(&text) => {}
            None if UNKNOWN_OPERATORS.iter().any(|word| word.eq_ignore_ascii_case(text)) => {
                return mistake(format!(
                    "{text} is not known here; write ~(a & b), ~(a OR b), a xor b or a -> b"
                ));
            }
            None if text.contains(|c| LETTERS_WITH_BARS.contains(c)) => {
                return mistake(
                    "a letter with a bar is one character here; write its negation as A' or ~A"
                        .into(),
                );
            }
            None if first.is_alphabetic() || first == '_' => {
                tokens.push(Spelled { token: Token::Word, text, place })
            }
            None if first == char::REPLACEMENT_CHARACTER => {
                return mistake("this character is not UTF-8; save the file as that".into());
            }
            None if first == '^' => {
                return mistake(
                    "^ is xor to some readers and AND to others; write xor, or &".into(),
                );
            }
            None if first.is_numeric() => {
                return mistake(format!(
                    "{text:.20} is no constant and no name; write 0 or 1, and put an operator after it"
                ));
            }
            None if "-−/".contains(first) => {
                return mistake(format!(
                    "{text} is no operator here; for NOT write ~, and for an implication ->"
                ));
            }
            None => {
                return mistake(format!(
                    "{:?} is not understood; use ~ for NOT, & for AND, and OR",
                    format!("{text:.20}")
                ));
            }
        }
    }
    Ok(tokens)
}
