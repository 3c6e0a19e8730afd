//! Reads expressions that have nothing to do with each other, each in its own notation.

use std::iter::Peekable;
use std::sync::Arc;

use super::chains::{Chain, Purpose, chains};
use super::expressions::parse_together;
use super::function_name::Role;
use super::lines::Text;
use super::order::{arguments, letters_of};
use super::parse::no_expression;
use super::part::Part;
use super::rows::{list_questions, tables};
use super::tokens::{Spelled, Token, words_of};
use super::words::{is_algebraic, is_long, letters};
use super::{Mistake, Names, ReadError};
use crate::{Expr, Form, Function, Notation, TooManyVariables};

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
    /// A product of sums if its maxterms are listed, and otherwise a sum of products.
    pub listed_as: Form,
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

/// What was made of a question, where its writer may expect something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// It is taken as it stands.
    Whole,
    /// Its `=` is an equivalence, and part of the expression.
    Equivalence,
    /// Steps follow it, which are left aside.
    StartOfDerivation,
    /// A `==` or `!=` between two names compares truth values, and is not one variable.
    ComparedTruthValues,
    /// A list names no variables, so it has as few of A, B, C and so on as will do.
    UnnamedVariables,
    /// A truth table has no line of names, so its inputs are called A, B, C and so on.
    UnnamedColumns,
    /// No bar sets a truth table's outputs apart, and it seems to have several.
    SeveralOutputs,
}

/// Reads one expression, and tells its notation. `names` settles how `AB` is read.
pub fn read(text: &str, names: Option<Names>) -> Result<(Expr, Notation), ReadError> {
    read_question(text, names).map(|question| (question.expr, question.notation))
}

/// Reads a text that holds exactly one question.
pub fn read_question(text: &str, names: Option<Names>) -> Result<Question, ReadError> {
    let text = Text::new(text)?;
    if let Some(table) = tables::questions(&text) {
        return table
            .and_then(|outputs| only_output(&text, outputs))
            .map_err(|mistake| text.error(mistake));
    }
    let mut chains = chains(&text, Purpose::Questions).into_iter().peekable();
    let question =
        next_question(&text, &mut chains, names).ok_or_else(|| text.error(no_expression()))??;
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

fn only_output(text: &Text, mut outputs: Vec<Question>) -> Result<Question, Mistake> {
    outputs.pop().filter(|_| outputs.is_empty()).ok_or_else(|| Mistake {
        place: text.lines[0].place.clone(),
        message: "this table has several outputs; keep only one".into(),
    })
}

/// Reads all questions of a text, or tells that it has none. A truth table has one for each output.
pub fn read_questions(text: &str, names: Option<Names>) -> Vec<Result<Question, ReadError>> {
    let text = match Text::new(text) {
        Ok(text) => text,
        Err(error) => return vec![Err(error)],
    };
    match tables::questions(&text) {
        Some(Ok(outputs)) => return outputs.into_iter().map(Ok).collect(),
        Some(Err(mistake)) => return vec![Err(text.error(mistake))],
        None => {}
    }
    let chains = chains(&text, Purpose::Questions);
    if chains.is_empty() {
        return vec![Err(text.error(no_expression()))];
    }
    let mut chains = chains.into_iter().peekable();
    std::iter::from_fn(|| next_question(&text, &mut chains, names)).collect()
}

fn next_question<'a>(
    text: &Text<'a>,
    chains: &mut Peekable<impl Iterator<Item = Chain<'a>>>,
    names: Option<Names>,
) -> Option<Result<Question, ReadError>> {
    let chain = chains.next()?;
    if let Some(mistake) = chain.mistake {
        return Some(Err(text.error(mistake)));
    }
    let dont_cares = chains.next_if(|next| list_questions::are_dont_cares_of(next, &chain));
    let question = list_questions::question(text, &chain, dont_cares.as_ref())
        .and_then(|list| list.map_or_else(|| expression(text, chain, names), Ok));
    Some(question.map_err(|mistake| text.error(mistake)))
}

fn expression<'a>(
    text: &Text<'a>,
    chain: Chain<'a>,
    names: Option<Names>,
) -> Result<Question, Mistake> {
    let mut parts = chain.parts;
    let line = text.line_number_at(parts[0].place().start);
    let all: Vec<Vec<Spelled>> = parts.iter().map(|part| part.tokens.clone()).collect();
    let is_algebraic = is_algebraic(&all);
    let head = begins_with_name(&parts, is_algebraic)?.then(|| parts.remove(0));
    let name = head.as_ref().map(|head| head.as_name(text.whole));
    let mut order = head.map(|head| arguments(&head.tokens)).transpose()?.unwrap_or_default();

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
    let compares_names = tokens.array_windows().any(|[left, sign, right]| {
        ["==", "!="].contains(&sign.text) && [left.token, right.token] == [Token::Word; 2]
    });
    // After `F(C, B, A) =`, `CBA` is a product.
    let is_named = |letter: &str| order.iter().any(|name| **name == *letter);
    let has_named_letters = order.len() > 1
        && !order.iter().any(|name| is_long(name))
        && words_of(&tokens).flat_map(letters).all(is_named);
    let names = names.or(has_named_letters.then_some(Names::Letters));
    let (mut expressions, notation) =
        parse_together(text.whole, chain.label.as_ref(), vec![tokens], names)?;
    let expr = expressions.swap_remove(0);
    if let [word] = &order[..] {
        // `F(CBA)` names three variables.
        let own = expr.variables();
        let named = letters_of(word);
        let are_its_letters =
            named.len() == own.len() && own.iter().all(|name| named.contains(name));
        order = if are_its_letters {
            named
        } else {
            order.into_iter().filter(|name| own.contains(name)).collect()
        };
    }
    let variables = expr.variables_after(&order);
    let compares = expr.atoms().is_empty() && compares_names;
    let reading =
        if compares && reading == Reading::Whole { Reading::ComparedTruthValues } else { reading };
    let listed_as = Form::SumOfProducts;
    Ok(Question { line, name, expr, variables, rows: None, listed_as, notation, reading })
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
