//! Finds a step's reason where no `--` announces it: `(distributive)`, `[De Morgan]`,
//! `by absorption`, `(A + A' = 1)`. Whatever could as well be a factor stays in the expression.

use std::ops::Range;

use super::tokens::{Spelled, Token};
use super::words::{Vocabulary, letters};
use crate::Law;

/// These introduce a reason.
const INTRODUCTIONS: [&str; 7] = ["by", "using", "via", "since", "because", "applying", "∵"];

/// These occur in reasons, beside the laws' own names.
const WORDS_OF_REASONS: [&str; 14] = [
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
    "qed",
];

const END_MARKS: [&str; 5] = ["✓", "✔", "∎", "□", "■"];

/// What is known of the lines above.
pub struct Context<'a, 'b> {
    pub variables: &'b Vocabulary<'a>,
    /// The line may be a step from the one above.
    pub may_be_step: bool,
}

/// A line's tokens without its remarks, and for each remark the number of those tokens that stand
/// before it, and its bytes.
pub fn take_remarks<'a>(
    tokens: &[Spelled<'a>],
    context: &Context,
) -> (Vec<Spelled<'a>>, Vec<(usize, Range<usize>)>) {
    let mut kept: Vec<Spelled> = Vec::new();
    let mut remarks = Vec::new();
    let mut reader =
        Reader { above: context, here: Vocabulary::default(), is_step: context.may_be_step };
    let mut rest = tokens;
    let mut depth = 0;
    while let Some(next) = rest.first() {
        let length = if depth == 0 { reader.remark_length(kept.last(), rest) } else { None };
        if let Some(length) = length {
            remarks.push((kept.len(), next.place.start..rest[length - 1].place.end));
            rest = &rest[length..];
            continue;
        }
        depth = next.token.depth_after(depth);
        reader.is_step |= depth == 0 && next.is_step_sign();
        reader.here.learn(&rest[..1]);
        kept.push(next.clone());
        rest = &rest[1..];
    }
    (kept, remarks)
}

struct Reader<'a, 'b> {
    above: &'b Context<'a, 'b>,
    /// The variables so far in this line.
    here: Vocabulary<'a>,
    /// A question has no reason, so less is taken for one there.
    is_step: bool,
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
        let pointers = count_pointers(rest);
        let reason = &rest[pointers..];
        let length = if reason.first()?.token == Token::Open {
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

    /// The number of tokens in the bracket with which `rest` begins, if that holds a reason.
    fn bracket_length(
        &self,
        rest: &[Spelled],
        is_apart: bool,
        follows_operand: bool,
    ) -> Option<usize> {
        let mut depth = 0;
        let close = rest.iter().position(|spelled| {
            depth = spelled.token.depth_after(depth);
            depth == 0
        })?;
        let inside = &rest[1..close];
        let is_last = rest.get(close + 1).is_none_or(Spelled::is_step_sign);

        let is_worded =
            self.begins_reason(inside) || inside.iter().any(|word| self.is_of_reason(word));
        let is_reason = if follows_operand {
            let is_reference = inside.iter().any(is_number) && !has_operator(inside);
            let is_equation = self.is_step && inside.iter().any(Spelled::is_step_sign);
            let is_xor = matches!(inside, [only] if only.text.eq_ignore_ascii_case("xor"));
            is_worded || is_xor || (is_apart && is_last && (is_reference || is_equation))
        } else {
            is_worded && is_last && !has_operator(inside)
        };
        is_reason.then_some(close + 1)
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

    fn begins_reason(&self, tokens: &[Spelled]) -> bool {
        let Some(first) = tokens.first() else { return false };
        if self.is_of_reason(first) {
            return true;
        }
        let Some(second) = tokens.get(1) else { return false };
        let goes_on_in_words = tokens.iter().skip(1).take(3).any(|word| self.is_of_reason(word));
        match first.text.to_lowercase().as_str() {
            "de" => second.text.to_lowercase().starts_with("morgan"),
            "step" => self.is_step && (is_number(second) || second.text == "1"),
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
                    && (second.token.starts_operand() || is_number(second))
            }
        }
    }

    fn is_of_reason(&self, word: &Spelled) -> bool {
        if word.token != Token::Word || word.text.len() < 2 {
            return false;
        }
        let is_known = Law::named(word.text).is_some()
            || WORDS_OF_REASONS.contains(&word.text.to_lowercase().as_str())
            || (self.is_step && Law::meant_by(word.text).is_some());
        is_known && !self.is_variable(word.text)
    }

    /// Has this occurred as a variable, or could it be a short product of such?
    fn is_variable(&self, word: &str) -> bool {
        let has = |name: &str| self.above.variables.has(name) || self.here.has(name);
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

/// Is this a number other than the constants, as in `(2)` or `(5a)`?
fn is_number(spelled: &Spelled) -> bool {
    spelled.token == Token::Unknown && spelled.text.starts_with(char::is_numeric)
}

/// Where an expression is due, `zero` and `abs` are more likely that than a law.
fn may_be_result(tokens: &[Spelled]) -> bool {
    has_operator(tokens) || matches!(tokens, [word] if word.text.len() <= 4)
}

/// In a reason, a dot ends an abbreviation, and xor is a law.
fn has_operator(tokens: &[Spelled]) -> bool {
    let is_in_words =
        |spelled: &Spelled| spelled.text == "." || spelled.text.eq_ignore_ascii_case("xor");
    tokens.iter().any(|spelled| spelled.token.joins_operands() && !is_in_words(spelled))
}
