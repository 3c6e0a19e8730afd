//! Finds a step's reason where no `--` announces it: `(distributive)`, `[De Morgan]`,
//! `by absorption`, `(T8)`, `A + A' = 1`. Whatever could as well be a factor stays in the expression.

use std::ops::Range;

use super::conditions::is_atom;
use super::expressions::parse_together;
use super::tokens::{Spelled, Token, group_length};
use super::words::{Vocabulary, letters};
use crate::check::is_right_derivation;
use crate::expr::Link;
use crate::{Budget, Law};

/// These introduce a reason.
const INTRODUCTIONS: [&str; 10] =
    ["by", "using", "via", "as", "since", "because", "where", "hence", "applying", "∵"];

/// These occur in reasons, beside the laws' own names.
const WORDS_OF_REASONS: [&str; 15] = [
    "law",
    "laws",
    "rule",
    "theorem",
    "thm",
    "postulate",
    "axiom",
    "property",
    "definition",
    "given",
    "excluded",
    "simplify",
    "simplified",
    "proved",
    "qed",
];

/// Books number their theorems, postulates and rules with these, as in `T8`.
const NUMBERED: [&str; 10] = ["T", "Th", "Thm", "P", "Post", "A", "Ax", "L", "R", "Eq"];

const END_MARKS: [&str; 6] = ["✓", "✔", "∎", "□", "■", "QED"];

/// A quoted law is short. This bounds the search for one, and the work of testing it.
const MAX_LAW_TOKENS: usize = 40;
const MAX_LAW_WORK: u64 = 20_000;

/// A line's tokens, and what is said beside them.
#[derive(Default)]
pub struct Annotated<'a> {
    pub tokens: Vec<Spelled<'a>>,
    /// For each remark, the number of tokens that stand before it, and its bytes.
    pub remarks: Vec<(usize, Range<usize>)>,
    /// From this token on, the line is read as it stands, but may be a remark.
    pub unclear_from: Option<usize>,
}

/// `tokens` are a line of `text`, and `above` the variables before it. It `may_be_step` from the
/// line above. Where the lines above have a `+`, as `follows_plus` says, a bar is hardly an OR.
pub fn take_remarks<'a>(
    text: &str,
    tokens: &[Spelled<'a>],
    above: &Vocabulary<'a>,
    may_be_step: bool,
    follows_plus: bool,
) -> Annotated<'a> {
    let mut line = Annotated::default();
    let mut reader = Reader {
        text,
        above,
        here: Vocabulary::default(),
        is_step: may_be_step,
        has_plus: follows_plus || tokens.iter().any(is_plus),
    };
    let mut rest = tokens;
    let mut depth = 0;
    while let Some(next) = rest.first() {
        let before = line.tokens.last();
        let length = if depth == 0 { reader.remark_length(before, rest) } else { None };
        if let Some(length) = length {
            line.remarks.push((line.tokens.len(), next.place.start..rest[length - 1].place.end));
            rest = &rest[length..];
            continue;
        }
        if depth == 0 && before.is_some_and(|before| reader.may_begin_remark(before, rest)) {
            line.unclear_from.get_or_insert(line.tokens.len());
        }
        depth = next.token.depth_after(depth);
        reader.is_step |= depth == 0 && next.is_step_sign();
        reader.here.learn(&rest[..1]);
        line.tokens.push(next.clone());
        rest = &rest[1..];
    }
    line
}

/// Is this an OR that nobody mixes with `|`?
pub fn is_plus(spelled: &Spelled) -> bool {
    spelled.token == Token::Or && !is_bar(spelled)
}

fn is_bar(spelled: &Spelled) -> bool {
    spelled.token == Token::Or && spelled.text.starts_with('|')
}

struct Reader<'a, 'b> {
    text: &'b str,
    above: &'b Vocabulary<'a>,
    /// The variables so far in this line.
    here: Vocabulary<'a>,
    /// A question has no reason, so less is taken for one there.
    is_step: bool,
    /// OR is written with another sign than a bar.
    has_plus: bool,
}

impl Reader<'_, '_> {
    /// The number of tokens in the remark with which `rest` begins, if it does.
    fn remark_length(&self, before: Option<&Spelled>, rest: &[Spelled]) -> Option<usize> {
        let follows_operand = before.is_some_and(|before| before.token.ends_operand());
        let is_alone = self.is_step && before.is_none_or(Spelled::is_step_sign);
        let is_apart = before.is_none_or(|before| rest[0].stands_apart_from(before));
        if !follows_operand && !is_alone {
            return None;
        }
        if END_MARKS.contains(&rest[0].text) {
            return Some(1);
        }
        if self.is_step && follows_operand && is_bar(&rest[0]) {
            return self.is_reason_behind_bar(&rest[1..]).then_some(rest.len());
        }
        let pointers = count_pointers(rest);
        let reason = &rest[pointers..];
        let is_set_off =
            pointers > 0 || before.is_some_and(|before| self.is_wide_gap(before, &rest[0]));
        let is_in_margin = self.is_step && follows_operand && is_set_off;
        let length = if is_in_margin && (self.quotes_a_law(reason) || self.is_reference(reason)) {
            reason.len()
        } else if reason.first()?.token == Token::Open {
            self.bracket_length(reason, is_apart || pointers > 0, follows_operand)?
        } else if follows_operand && (is_apart || pointers > 0) && self.begins_reason(reason) {
            self.sentence_length(reason)
        } else if is_alone && self.begins_reason(reason) && !may_be_result(reason) {
            reason.len()
        } else {
            return None;
        };
        Some(pointers + length)
    }

    /// Many schools teach to write the reason behind a bar, as in `= A | B + B' = 1`.
    fn is_reason_behind_bar(&self, reason: &[Spelled]) -> bool {
        let is_in_words = self.begins_reason(reason) && (self.has_plus || !has_operator(reason));
        is_in_words || (self.has_plus && (self.quotes_a_law(reason) || self.is_reference(reason)))
    }

    /// The number of tokens in the bracket with which `rest` begins, if that holds a reason.
    fn bracket_length(
        &self,
        rest: &[Spelled],
        is_apart: bool,
        follows_operand: bool,
    ) -> Option<usize> {
        let length = group_length(rest)?;
        let inside = &rest[1..length - 1];
        let after = &rest[length..];
        let is_worded = self.is_worded(inside);
        let is_last = after.first().is_none_or(Spelled::is_step_sign)
            || group_length(after)
                .and_then(|length| after.get(1..length - 1))
                .is_some_and(|next| self.is_worded(next) || self.is_reference(next));

        let is_reason = if follows_operand {
            let is_reference = self.is_reference(inside);
            let is_equation = self.is_step && inside.iter().any(Spelled::is_step_sign);
            let is_xor = matches!(inside, [only] if only.text.eq_ignore_ascii_case("xor"));
            is_worded || is_xor || (is_apart && is_last && (is_reference || is_equation))
        } else {
            is_worded && is_last && !has_operator(inside)
        };
        is_reason.then_some(length)
    }

    /// Is `rest` placed or worded like a remark, though it would also do in the expression?
    fn may_begin_remark(&self, before: &Spelled, rest: &[Spelled]) -> bool {
        let next = &rest[0];
        if is_bar(next) {
            return self.is_step && (self.has_plus || self.quotes_a_law(&rest[1..]));
        }
        let is_arrow = next.token == Token::Link(Link::Implies);
        before.token.ends_operand()
            && next.stands_apart_from(before)
            && (is_arrow || next.token.starts_operand())
            && (self.is_wide_gap(before, next) || self.quotes_a_law(&rest[usize::from(is_arrow)..]))
    }

    /// Is there more than a space between the two, as before a column of reasons?
    fn is_wide_gap(&self, before: &Spelled, after: &Spelled) -> bool {
        let gap = &self.text[before.place.end..after.place.start];
        gap.contains('\t') || (gap.chars().nth(1).is_some() && gap.trim().is_empty())
    }

    /// Do these begin with an equation that holds by itself, as `AA = A` does? A product's last
    /// factor and the step after it hardly make one.
    fn quotes_a_law(&self, tokens: &[Spelled]) -> bool {
        if tokens.len() > MAX_LAW_TOKENS {
            return false;
        }
        let is_of_equation =
            |spelled: &&Spelled| spelled.token != Token::Unknown && !self.is_of_reason(spelled);
        let mut equation: Vec<Spelled> =
            tokens.iter().take_while(is_of_equation).cloned().collect();
        equation.pop_if(|last| last.token == Token::Open);
        let sides: Vec<_> = equation.split(Spelled::is_step_sign).map(<[_]>::to_vec).collect();
        sides.len() > 1
            && parse_together(self.text, None, sides, None)
                .is_ok_and(|(sides, _)| is_right_derivation(&sides, &Budget::new(MAX_LAW_WORK)))
    }

    /// Is this no more than a theorem's number, such as `2`, `Eq. 3` or `T8, T9'`?
    fn is_reference(&self, tokens: &[Spelled]) -> bool {
        let is_numbered = |word: &Spelled| {
            let Some(digit) = word.text.find(|c: char| c.is_ascii_digit()) else { return false };
            let stem = &word.text[..digit];
            // Beside P1, P2 is one more variable.
            let has_fellow = || (0..10).any(|number| self.is_variable(&format!("{stem}{number}")));
            self.is_step && NUMBERED.contains(&stem) && !has_fellow()
        };
        let counts = |(index, spelled): (usize, &Spelled)| {
            let stem = tokens[0].text;
            let is_first_of_kind =
                spelled.text == "1" && NUMBERED.contains(&stem) && !self.is_variable(stem);
            spelled.is_number() || is_first_of_kind || (index == 0 && is_numbered(spelled))
        };
        tokens.len() <= MAX_LAW_TOKENS
            && tokens.iter().enumerate().any(counts)
            && !has_operator(tokens)
    }

    /// A reason in words ends where the derivation goes on with a `=`. One that quotes an equation
    /// takes the rest of the line.
    fn sentence_length(&self, rest: &[Spelled]) -> usize {
        let words = rest.iter().take_while(|spelled| !spelled.is_step_sign()).count();
        let ends_in_words = match &rest[..words] {
            [.., last] if self.is_of_reason(last) => true,
            [.., name, prime, _] => self.is_of_reason(name) && prime.token == Token::Prime,
            _ => false,
        };
        if ends_in_words { words } else { rest.len() }
    }

    fn is_worded(&self, tokens: &[Spelled]) -> bool {
        self.begins_reason(tokens) || tokens.iter().any(|word| self.is_of_reason(word))
    }

    fn begins_reason(&self, tokens: &[Spelled]) -> bool {
        let Some(first) = tokens.first() else { return false };
        if self.is_of_reason(first) {
            return true;
        }
        let Some(second) = tokens.get(1) else { return false };
        let goes_on_in_words = tokens.iter().skip(1).take(3).any(|word| self.is_of_reason(word));
        match first.text.to_lowercase().as_str() {
            "de" => second.text.to_lowercase().starts_with("morgan"),
            "step" => self.is_step && (second.is_number() || second.text == "1"),
            // Some books have an "OR law" and an "AND identity".
            "and" | "or" => {
                let is_law =
                    ["law", "rule", "identity"].contains(&second.text.to_lowercase().as_str());
                self.is_step && is_law && !self.is_variable(second.text)
            }
            "def" => second.text == "." || second.text == "of",
            // In `ax + by (c + d)`, it is a product.
            "by" if !self.is_step || self.is_variable(first.text) => {
                second.token == Token::Word && goes_on_in_words
            }
            word => {
                INTRODUCTIONS.contains(&word)
                    && !self.is_variable(first.text)
                    && (second.token.starts_operand() || second.is_number())
            }
        }
    }

    fn is_of_reason(&self, word: &Spelled) -> bool {
        if word.token != Token::Word || word.text.len() < 2 || is_atom(word) {
            return false;
        }
        let is_known = Law::named(word.text).is_some()
            || WORDS_OF_REASONS.contains(&word.text.to_lowercase().as_str())
            || (self.is_step && Law::meant_by(word.text).is_some());
        is_known && !self.is_variable(word.text)
    }

    /// Has this occurred as a variable, or could it be a short product of such?
    fn is_variable(&self, word: &str) -> bool {
        let has = |name: &str| self.above.has(name) || self.here.has(name);
        has(word) || (word.len() <= 3 && letters(word).into_iter().all(has))
    }
}

/// The number of signs that point at a reason, as in `, by absorption` or `... (2)`.
fn count_pointers(tokens: &[Spelled]) -> usize {
    let count = |is_wanted: fn(&&Spelled) -> bool| tokens.iter().take_while(is_wanted).count();
    // A single dot is an AND.
    match count(|spelled| spelled.text == ".") {
        0 | 1 => {
            count(|spelled| spelled.token == Token::Unknown && ",;:<←-%…".contains(spelled.text))
        }
        dots => dots,
    }
}

/// Where an expression is due, `zero` and `abs` are more likely that than a law, and so is
/// `Complement: A'B'`.
fn may_be_result(tokens: &[Spelled]) -> bool {
    let announces_one = tokens.iter().rev().skip(1).any(|spelled| spelled.text == ":")
        && !tokens.iter().any(Spelled::is_step_sign);
    announces_one || has_operator(tokens) || matches!(tokens, [word] if word.text.len() <= 4)
}

/// In a reason, a dot ends an abbreviation, and xor is a law.
fn has_operator(tokens: &[Spelled]) -> bool {
    let is_in_words =
        |spelled: &Spelled| spelled.text == "." || spelled.text.eq_ignore_ascii_case("xor");
    tokens.iter().any(|spelled| spelled.token.joins_operands() && !is_in_words(spelled))
}
