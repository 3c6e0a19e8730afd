//! Parses expressions that belong together, all in one notation.

use super::conditions::comparisons::Atoms;
use super::conditions::{is_atom, merge_atoms, refuse_unclear_negation};
use super::labels::Label;
use super::lines::MAX_BYTES;
use super::parse::Parser;
use super::spelling::notation_of;
use super::tokens::{Spelled, Token, is_one_group, words_of};
use super::unknown::refuse_unknown;
use super::words::has_capital;
use super::{Mistake, Names, words};
use crate::{Expr, Notation};

const MAX_VARIABLES: usize = 500;

/// Each of `written` is the tokens of one expression in `text`. `label` stands before the first.
pub fn parse_together<'a>(
    text: &'a str,
    label: Option<&Label>,
    mut written: Vec<Vec<Spelled<'a>>>,
    names: Option<Names>,
) -> Result<(Vec<Expr>, Notation), Mistake> {
    let is_condition = written.iter().flatten().any(is_atom);
    for tokens in &mut written {
        refuse_too_long(tokens)?;
        if is_condition {
            *tokens = merge_atoms(text, tokens);
            refuse_unclear_negation(tokens)?;
        }
        refuse_unknown(text, tokens)?;
    }
    let is_algebraic = words::is_algebraic(&written);
    if let (Some(label), Some(first)) = (label, written.first()) {
        refuse_label_that_may_be_a_factor(text, &label.last_word(), first, is_algebraic)?;
    }
    let names = match names {
        _ if is_condition => Names::Words,
        Some(names) => names,
        None => {
            words::read_truth_values(&mut written)?;
            words::decide(&written)?
        }
    };
    if names == Names::Letters {
        for tokens in &mut written {
            *tokens = tokens.iter().flat_map(split_word).collect();
        }
    }
    let atoms = &mut Atoms::default();
    let parse = |tokens: &Vec<Spelled>| {
        refuse_typed_or(tokens)?;
        let allows_side_by_side = names == Names::Letters;
        let expr = Parser { text, tokens, at: 0, allows_side_by_side, atoms }.whole()?;
        if expr.variables().len() > MAX_VARIABLES {
            let message = format!("this has more than {MAX_VARIABLES} variables; take it apart");
            return Err(Mistake::at(&tokens[0], message));
        }
        Ok(expr)
    };
    let expressions = written.iter().map(parse).collect::<Result<_, _>>()?;
    Ok((expressions, notation_of(&written, names, is_algebraic)))
}

fn split_word<'a>(spelled: &Spelled<'a>) -> Vec<Spelled<'a>> {
    let mut at = spelled.place.start;
    let letter = |text: &'a str| {
        at += text.len();
        Spelled { token: Token::Word, text, place: at - text.len()..at }
    };
    if spelled.token == Token::Word {
        words::letters(spelled.text).into_iter().map(letter).collect()
    } else {
        vec![spelled.clone()]
    }
}

fn refuse_too_long(tokens: &[Spelled]) -> Result<(), Mistake> {
    if tokens.iter().map(|spelled| spelled.text.len()).sum::<usize>() > MAX_BYTES {
        let message = format!("this expression is longer than {MAX_BYTES} bytes; take it apart");
        return Err(Mistake::at(&tokens[0], message));
    }
    Ok(())
}

fn refuse_label_that_may_be_a_factor(
    text: &str,
    label: &Label,
    tokens: &[Spelled],
    is_algebraic: bool,
) -> Result<(), Mistake> {
    let (Some(name), Some(first)) = (label.as_operand(), tokens.first()) else { return Ok(()) };
    if !text[label.place.end..first.place.start].chars().all(|c| c == ' ' || c == '\u{a0}') {
        return Ok(());
    }
    // A small letter is hardly a factor among capitals.
    let is_among_its_like = words_of(tokens).any(|word| has_capital(word) == has_capital(name));
    let may_be_factor = if label.text.starts_with('(') {
        // No worksheet brackets a whole expression, and few count in capitals.
        is_algebraic
            && first.token == Token::Open
            && ((is_one_group(tokens) && is_among_its_like) || has_capital(name))
    } else {
        let has_other_and =
            tokens.iter().any(|spelled| spelled.token == Token::And && spelled.text != ".");
        let is_letter = name.len() == 1 && name.starts_with(char::is_alphabetic);
        is_letter && label.text.ends_with('.') && !has_other_and && is_among_its_like
    };
    if may_be_factor {
        let message = format!(
            "this could be a label or a factor; write a label as {name}), or take away the space after a factor"
        );
        return Err(Mistake { place: label.place.clone(), message });
    }
    Ok(())
}

fn refuse_typed_or(tokens: &[Spelled]) -> Result<(), Mistake> {
    let is_typed_or = |[before, v, after]: &&[Spelled; 3]| {
        v.text.eq_ignore_ascii_case("v")
            && (before.token.ends_operand() && after.token.starts_operand())
            && (v.stands_apart_from(before) && after.stands_apart_from(v))
    };
    match tokens.array_windows().find(is_typed_or) {
        Some([_, v, _]) => Err(Mistake::at(
            v,
            "this v could be a variable or a typed ∨; write OR, or put & around it",
        )),
        None => Ok(()),
    }
}
