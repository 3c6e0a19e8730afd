//! The order of a question's variables, which decides the numbers of its rows.

use std::sync::Arc;

use super::tokens::{Spelled, Token, is_name, tokens};
use super::words::{has_both_cases, letters};
use super::{Mistake, Question, Reading};
use crate::{Function, TooManyVariables, Value};

/// Why an order does not fit a question.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OrderError {
    /// This variable is not in it.
    #[error("the order lacks the variable {0:.40}; name every variable, with commas between them")]
    Lacks(Arc<str>),
    /// This is in it twice.
    #[error("the order has {0:.40} twice")]
    Repeats(Arc<str>),
    /// This is in it, and can't be a variable.
    #[error("the order has {0:.40}, which is no variable's name")]
    NoName(Arc<str>),
    /// A list has a number that needs this many variables.
    #[error("the largest number in the list needs {0} variables; name that many in the order")]
    TooFew(usize),
    /// The function would have too many rows.
    #[error(transparent)]
    TooMany(#[from] TooManyVariables),
}

/// The variables in a function's name, such as `F(C, B, A)`.
pub(super) fn arguments(head: &[Spelled]) -> Result<Vec<Arc<str>>, Mistake> {
    let mut names: Vec<Arc<str>> = Vec::new();
    for word in head.iter().filter(|spelled| spelled.token == Token::Word).skip(1) {
        if names.iter().any(|name| **name == *word.text) {
            return Err(Mistake::at(word, format!("{:.20} is named twice here", word.text)));
        }
        names.push(word.text.into());
    }
    Ok(names)
}

/// `CBA` as three variables, but `Cin` as one.
pub(super) fn letters_of(word: &str) -> Vec<Arc<str>> {
    let names = if has_both_cases(word) { vec![word] } else { letters(word) };
    names.into_iter().map(Arc::from).collect()
}

impl Question {
    /// The same function with its variables in this order: `C,B,A`, `C B A` or `CBA`. Where the
    /// question names no variables, this names them.
    pub fn in_order(self, order: &str) -> Result<Question, OrderError> {
        let order = self.names_in(order)?;
        let is_unnamed =
            matches!(self.reading, Reading::UnnamedVariables | Reading::UnnamedColumns);
        if !is_unnamed && let Some(name) = self.variables.iter().find(|name| !order.contains(name))
        {
            return Err(OrderError::Lacks(name.clone()));
        }
        let Some(old) = &self.rows else { return Ok(Question { variables: order, ..self }) };
        let count = order.len();
        if count < self.variables.len() {
            return Err(OrderError::TooFew(self.variables.len()));
        }
        let old_names =
            if is_unnamed { &order[count - self.variables.len()..] } else { &self.variables };
        let bit_of = |name| order.iter().rev().position(|other| other == name).unwrap_or(0);
        let bits: Vec<usize> = old_names.iter().map(bit_of).collect();
        let unlisted = Value::from(self.listed_as.covered_value() == Value::Zero);
        let value = |row: usize| match self.reading {
            Reading::UnnamedVariables => old.values().get(row).copied().unwrap_or(unlisted),
            _ => old.values()[bits.iter().fold(0, |old_row, bit| 2 * old_row + (row >> bit & 1))],
        };
        let function = Function::new(order.clone(), value)?;
        let reading = if is_unnamed { Reading::Whole } else { self.reading };
        let name = self.bare_name().map(str::to_owned);
        Ok(Question::of_rows(self.line, name, function, self.listed_as, reading))
    }

    fn names_in(&self, order: &str) -> Result<Vec<Arc<str>>, OrderError> {
        let is_known = |name: &str| self.variables.iter().any(|known| **known == *name);
        let words: Vec<&str> = match order.contains(',') {
            true => order.split(',').map(str::trim).filter(|name| !name.is_empty()).collect(),
            false => order.split_whitespace().collect(),
        };
        let names = match words[..] {
            [only] if !is_known(only) => letters_of(only),
            _ => words.into_iter().map(Arc::from).collect(),
        };
        for (index, name) in names.iter().enumerate() {
            let is_word = is_name(name) && tokens(name, 0..name.len())[0].token == Token::Word;
            if !is_word && !is_known(name) {
                return Err(OrderError::NoName(name.clone()));
            }
            if names[..index].contains(name) {
                return Err(OrderError::Repeats(name.clone()));
            }
        }
        Ok(names)
    }

    /// The `F` of `F(A, B)`, or the `F'` of `F'(A, B)`, if it has such a name.
    pub fn bare_name(&self) -> Option<&str> {
        let name = self.name.as_deref()?;
        let bare = name.split('(').next().unwrap_or(name).trim();
        let is_whole = name.ends_with(')') || bare == name;
        (is_whole && is_name(bare.trim_end_matches(['\'', '’', '′']))).then_some(bare)
    }
}
