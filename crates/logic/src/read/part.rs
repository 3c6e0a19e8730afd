use std::ops::Range;

use super::doubts::Doubt;
use super::function_name::{Head, Role};
use super::tokens::Spelled;

/// One expression of a chain.
#[derive(Clone, Default)]
pub struct Part<'a> {
    /// The `=` before it.
    pub sign: Option<Spelled<'a>>,
    /// That sign has both of its sides on its own line.
    pub is_within_line: bool,
    pub sign_begins_line: bool,
    /// It begins a line that has a number before it.
    pub is_numbered: bool,
    pub tokens: Vec<Spelled<'a>>,
    pub reason: &'a str,
    pub doubt: Option<Doubt>,
    /// Where the name stands whose place its tokens have taken.
    pub name_place: Option<Range<usize>>,
}

impl<'a> Part<'a> {
    /// Does it end with an operator, or has it not begun?
    pub fn awaits_more(&self) -> bool {
        self.tokens.last().is_none_or(|last| last.token.joins_operands())
    }

    /// Some write the operator on both sides of a line break.
    pub fn ends_with_operator(&self, operator: &Spelled) -> bool {
        operator.token.joins_operands()
            && self.tokens.last().is_some_and(|last| last.token == operator.token)
    }

    /// Its bytes in the text.
    pub fn place(&self) -> Range<usize> {
        match (self.tokens.first(), self.tokens.last()) {
            (Some(first), Some(last)) => first.place.start..last.place.end,
            _ => 0..0,
        }
    }

    /// What this is to the part on its `right`, if it has the shape of a function's name.
    pub fn head_before(&self, right: &Part) -> Option<(Head<'a>, Role)> {
        let head = Head::of(&self.tokens)?;
        let sign = right.sign.as_ref()?;
        // On a line of its own, `A` is an expression, and only the likes of `F` are names.
        let may_name = sign.text == "="
            && (!right.sign_begins_line || head.is_usual() || head.is_surely_a_name());
        Some((head, if may_name { head.role_before(&right.tokens) } else { Role::Expression }))
    }

    /// Its text, as a function's name.
    pub fn as_name(&self, text: &str) -> String {
        text[self.place()].trim_end_matches([':', ' ']).into()
    }

    pub fn is_written_as(&self, other: &Part) -> bool {
        let texts = other.tokens.iter().map(|spelled| spelled.text);
        self.tokens.iter().map(|spelled| spelled.text).eq(texts)
    }
}
