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
    (Token::Link(Link::Iff), "<-> <=> == = ↔ ⇔ ≡ ⟺ iff xnor \\leftrightarrow \\iff \\equiv"),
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

fn is_unknown_operator(text: &str) -> bool {
    UNKNOWN_OPERATORS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn has_letter_with_bar(text: &str) -> bool {
    text.contains(|c| LETTERS_WITH_BARS.contains(c))
}

/// The tokens in `within` of `text`.
pub fn tokens(text: &str, within: Range<usize>) -> Vec<Spelled<'_>> {
    let mut at = within.start;
    let mut tokens = Vec::new();
    while let Some(first) = text[at..within.end].chars().next() {
        let place = at..at + token_length(&text[at..within.end], first);
        let text = &text[place.clone()];
        at = place.end;
        if is_blank(first) || IGNORED.contains(&text) {
            continue;
        }
        let is_word = (first.is_alphabetic() || first == '_')
            && !is_unknown_operator(text)
            && !has_letter_with_bar(text);
        let token = token_of(text).unwrap_or(if is_word { Token::Word } else { Token::Unknown });
        tokens.push(Spelled { token, text, place });
    }
    tokens
}

/// Refuses the first token that has no place in an expression. `tokens` stand in `text`.
pub fn refuse_unknown(text: &str, tokens: &[Spelled]) -> Result<(), Mistake> {
    let end = tokens.last().map_or(0, |last| last.place.end);
    for (index, spelled) in tokens.iter().enumerate() {
        let is_meant_as_comment =
            spelled.text == "#" && (index == 0 || names_a_law(&text[spelled.place.end..end]));
        if is_meant_as_comment {
            return Err(Mistake::at(
                spelled,
                "# is xor here, as in Oberon; start a comment with --",
            ));
        }
        if spelled.token == Token::Unknown {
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
    } else if unknown == "^" {
        "^ is xor to some readers and AND to others; write xor, or &".into()
    } else if unknown.starts_with(char::is_numeric) {
        format!(
            "{unknown:.20} is no constant and no name; write 0 or 1, and put an operator after it"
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
