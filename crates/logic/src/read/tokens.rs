//! From text to tokens.

use std::ops::Range;

use super::conditions::condition_tokens;
use super::rows::list_token::{is_list, list_length};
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
    /// Part of a remark or of a function's name, or else a mistake.
    Unknown,
}

impl Token {
    pub fn starts_operand(self) -> bool {
        matches!(self, Token::Word | Token::Constant(_) | Token::Not | Token::Open)
    }

    pub fn ends_operand(self) -> bool {
        matches!(self, Token::Word | Token::Constant(_) | Token::Prime | Token::Close)
    }

    pub fn joins_operands(self) -> bool {
        matches!(self, Token::And | Token::Or | Token::Link(_))
    }

    /// How many brackets are open after this token, if `depth` are open before it.
    pub fn depth_after(self, depth: usize) -> usize {
        match self {
            Token::Open => depth + 1,
            Token::Close => depth.saturating_sub(1),
            _ => depth,
        }
    }
}

/// A token with its spelling, and its bytes in the whole text.
#[derive(Clone, Debug)]
pub struct Spelled<'a> {
    pub token: Token,
    pub text: &'a str,
    pub place: Range<usize>,
}

impl Spelled<'_> {
    pub fn is_step_sign(&self) -> bool {
        STEP_SIGNS.contains(&self.text)
    }

    /// Is this a number other than the constants, as in `(2)` or `(5a)`?
    pub fn is_number(&self) -> bool {
        self.token == Token::Unknown && self.text.starts_with(char::is_numeric)
    }

    /// Is this the `NAND` of `NAND(A, B)`?
    pub fn is_gate(&self) -> bool {
        self.token == Token::Not && matches!(token_of(self.text), Some(Token::Link(_)))
    }

    /// Is there a space between this and the token `before` it?
    pub fn stands_apart_from(&self, before: &Spelled) -> bool {
        before.place.end < self.place.start
    }
}

pub fn words_of<'a>(tokens: &[Spelled<'a>]) -> impl Iterator<Item = &'a str> {
    tokens.iter().filter(|spelled| spelled.token == Token::Word).map(|word| word.text)
}

/// The number of tokens in the bracket, or else the single token, with which `tokens` begin.
pub fn group_length(tokens: &[Spelled]) -> Option<usize> {
    let mut depth = 0;
    let close = tokens.iter().position(|spelled| {
        depth = spelled.token.depth_after(depth);
        depth == 0
    });
    close.map(|close| close + 1)
}

/// Is the first bracket closed by the last token?
pub fn is_one_group(tokens: &[Spelled]) -> bool {
    group_length(tokens) == Some(tokens.len())
}

pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || "\u{feff}\u{200b}".contains(character)
}

/// Outside brackets, these stand between the expressions of a derivation. Inside, they are
/// equivalences.
pub const STEP_SIGNS: [&str; 6] = ["=", "≡", "\\equiv", "<=>", "⇔", "⟺"];

const SPELLINGS: [(Token, &str); 13] = [
    (Token::Link(Link::Iff), "<-> <=> == = ↔ ⇔ ≡ ⟺ ⊙ iff xnor \\leftrightarrow \\iff \\equiv"),
    (Token::Link(Link::Implies), "-> => → ⇒ ⟹ implies \\to \\rightarrow \\implies"),
    (Token::Link(Link::Xor), "xor ⊕ ⊻ # != ≠ \\oplus"),
    (Token::Link(Link::Nand), "nand ↑ ⊼ \\uparrow \\barwedge"),
    (Token::Link(Link::Nor), "nor ↓ ⊽ \\downarrow"),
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
const UNKNOWN_OPERATORS: [&str; 2] = ["eor", "imp"];

/// In a program's condition, each of these is one sign.
const SIGNS_OF_CODE: [&str; 9] = ["===", "!==", "<=", ">=", "<<", ">>", "//", "::", "?."];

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

/// Is all of `text` one word that does not begin with a digit?
pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_') && word_length(text) == text.len()
}

/// The bytes of the token with which `text` begins. `first` is its first character.
fn token_length(text: &str, first: char) -> usize {
    if text.starts_with("\\/") {
        return 2;
    }
    // These dots are no ANDs.
    let abbreviations = ["L.H.S.", "R.H.S.", "L.H.S", "R.H.S"];
    if let Some(side) = abbreviations.into_iter().find(|side| text.starts_with(side)) {
        return side.len();
    }
    if let Some(command) = text.strip_prefix('\\') {
        let letters = command.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(command.len());
        let is_spacing = command.starts_with([',', ';', ' ']);
        return 1 + letters.max(usize::from(is_spacing));
    }
    match word_length(text) {
        0 => [3, 2]
            .into_iter()
            .find(|&length| text.get(..length).and_then(token_of).is_some())
            .unwrap_or(first.len_utf8()),
        length => length,
    }
}

pub fn is_unknown_operator(text: &str) -> bool {
    UNKNOWN_OPERATORS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub fn has_letter_with_bar(text: &str) -> bool {
    text.contains(|c| LETTERS_WITH_BARS.contains(c))
}

/// The tokens in `within` of `text`. A list of minterms is one, and so is a comparison or a call.
pub fn tokens(text: &str, within: Range<usize>) -> Vec<Spelled<'_>> {
    let plain = scan(text, within.clone(), |rest, _| list_length(rest));
    let has_signs_of_code =
        || ["&&", "||", "==", "!", "<", ">"].iter().any(|sign| text[within.clone()].contains(sign));
    if plain.iter().any(is_list) && !has_signs_of_code() {
        return plain;
    }
    condition_tokens(text, within).unwrap_or(plain)
}

/// The tokens as a programming language would cut them, with each string as one.
pub fn code_tokens(text: &str, within: Range<usize>) -> Vec<Spelled<'_>> {
    scan(text, within, |rest, follows_operand| {
        let sign =
            SIGNS_OF_CODE.iter().find(|sign| rest.starts_with(*sign) && !rest.starts_with("<=>"));
        let is_string = rest.starts_with('"') || (rest.starts_with('\'') && !follows_operand);
        if is_string { string_length(rest) } else { sign.map(|sign| sign.len()) }
    })
}

/// The bytes of the string with which `text` begins, if it is closed.
fn string_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 1;
    while *bytes.get(at)? != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

/// `special` gives the length of a token that is no operator and no name. It is told the text that
/// is left, and whether that touches an operand.
fn scan(
    text: &str,
    within: Range<usize>,
    special: impl Fn(&str, bool) -> Option<usize>,
) -> Vec<Spelled<'_>> {
    let mut at = within.start;
    let mut tokens: Vec<Spelled> = Vec::new();
    while let Some(first) = text[at..within.end].chars().next() {
        let rest = &text[at..within.end];
        let operand = tokens.last().filter(|last| last.token.ends_operand());
        let follows_operand = operand.is_some();
        let special = special(rest, operand.is_some_and(|last| last.place.end == at));
        let place = at..at + special.unwrap_or_else(|| token_length(rest, first));
        let (text, after) = rest.split_at(place.len());
        at = place.end;
        if is_blank(first) || IGNORED.contains(&text) {
            continue;
        }
        let is_word = (first.is_alphabetic() || first == '_')
            && !is_unknown_operator(text)
            && !has_letter_with_bar(text);
        let is_call = is_word && !follows_operand && after.starts_with('(');
        let token = match token_of(text) {
            _ if special.is_some() => Token::Unknown,
            Some(Token::Link(Link::Nand | Link::Nor)) if is_call => Token::Not,
            Some(token) => token,
            None if is_word => Token::Word,
            None => Token::Unknown,
        };
        tokens.push(Spelled { token, text, place });
    }
    tokens
}
