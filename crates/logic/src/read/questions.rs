//! Reads expressions that have nothing to do with each other, each in its own notation.

use std::sync::Arc;

use super::chains::{Chain, Purpose, chains};
use super::expressions::parse_together;
use super::function_name::Role;
use super::lines::Text;
use super::parse::no_expression;
use super::part::Part;
use super::tokens::Spelled;
use super::words::is_algebraic;
use super::{Mistake, Names, ReadError};
use crate::{Expr, Function, Notation, TooManyVariables};

/// An expression to be simplified or drawn.
#[derive(Clone, Debug)]
pub struct Question {
    /// The number of its first line, from 1.
    pub line: usize,
    /// The `F(A, B)` of `F(A, B) = A + AB`.
    pub name: Option<String>,
    /// The expression. For a function that is given by its rows, it is the sum of its minterms or
    /// the product of its maxterms, and knows nothing of don't-cares.
    pub expr: Expr,
    /// Its variables, in the chosen order or else alphabetically.
    pub variables: Vec<Arc<str>>,
    /// The function, if it is given by its rows.
    pub rows: Option<Function>,
    /// How it is written.
    pub notation: Notation,
    /// How it was read.
    pub reading: Reading,
}

impl Question {
    /// Its value in each row, however it is given.
    pub fn function(&self) -> Result<Function, TooManyVariables> {
        self.rows.clone().map_or_else(|| Function::of(&self.expr, &self.variables), Ok)
    }
}

/// What became of a `=` in a question, apart from one after the function's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// There is none outside brackets.
    Whole,
    /// It is an equivalence, and part of the expression.
    Equivalence,
    /// Steps follow it, which are left aside.
    StartOfDerivation,
}

/// Reads one expression, and tells its notation. `names` settles how `AB` is read.
pub fn read(text: &str, names: Option<Names>) -> Result<(Expr, Notation), ReadError> {
    read_question(text, names).map(|question| (question.expr, question.notation))
}

/// Reads a text that holds exactly one question.
pub fn read_question(text: &str, names: Option<Names>) -> Result<Question, ReadError> {
    let text = Text::new(text)?;
    let mut chains = chains(&text, Purpose::Questions).into_iter();
    let first = chains.next().ok_or_else(|| text.error(no_expression()))?;
    let question = question(&text, first, names).map_err(|mistake| text.error(mistake))?;
    match chains.next() {
        None => Ok(question),
        Some(second) => Err(text.error(second.mistake.unwrap_or_else(|| {
            Mistake {
                place: second.parts[0].place(),
                message:
                    "this is a second expression; leave it out, or begin its line with an operator"
                        .into(),
            }
        }))),
    }
}

/// Reads all questions of a text, or tells that it has none.
pub fn read_questions(text: &str, names: Option<Names>) -> Vec<Result<Question, ReadError>> {
    let text = match Text::new(text) {
        Ok(text) => text,
        Err(error) => return vec![Err(error)],
    };
    let chains = chains(&text, Purpose::Questions);
    if chains.is_empty() {
        return vec![Err(text.error(no_expression()))];
    }
    let read = |chain| question(&text, chain, names).map_err(|mistake| text.error(mistake));
    chains.into_iter().map(read).collect()
}

fn question(text: &Text, chain: Chain, names: Option<Names>) -> Result<Question, Mistake> {
    if let Some(mistake) = chain.mistake {
        return Err(mistake);
    }
    let mut parts = chain.parts;
    let line = text.line_number_at(parts[0].place().start);
    let all: Vec<Vec<Spelled>> = parts.iter().map(|part| part.tokens.clone()).collect();
    let is_algebraic = is_algebraic(&all);
    let name = begins_with_name(&parts, is_algebraic)?.then(|| parts.remove(0).as_name(text.whole));

    // Engineers write no chains of equivalences, and nobody writes one after a name.
    let is_one_line = parts[1..].iter().all(|part| part.is_within_line);
    let reading = match parts.len() {
        1 => Reading::Whole,
        count if is_one_line && name.is_none() && (count == 2 || !is_algebraic) => {
            Reading::Equivalence
        }
        _ => Reading::StartOfDerivation,
    };
    let mut tokens = parts.remove(0).tokens;
    if reading == Reading::Equivalence {
        tokens.extend(parts.into_iter().flat_map(|part| part.sign.into_iter().chain(part.tokens)));
    }
    let (mut expressions, notation) =
        parse_together(text.whole, chain.label.as_ref(), vec![tokens], names)?;
    let expr = expressions.swap_remove(0);
    Ok(Question { line, name, variables: expr.variables(), expr, rows: None, notation, reading })
}

fn begins_with_name(parts: &[Part], is_algebraic: bool) -> Result<bool, Mistake> {
    let [left, right, ..] = parts else { return Ok(false) };
    let Some((head, role)) = left.head_before(right) else { return Ok(false) };
    // Where = is no common operator, `F = AB + EF` is hardly an equivalence either.
    let is_unclear = role == Role::Unclear
        || (role == Role::Expression && head.is_usual() && right.is_within_line);
    if is_algebraic
        && is_unclear
        && let Some(sign) = &right.sign
    {
        let message = "this = could name the function, or be an equivalence; leave the name out, or write <->";
        return Err(Mistake::at(sign, message));
    }
    let is_equivalence =
        !is_algebraic && parts.len() == 2 && head.is_like_the_variables_in(&right.tokens);
    Ok(role == Role::Name && !is_equivalence)
}
