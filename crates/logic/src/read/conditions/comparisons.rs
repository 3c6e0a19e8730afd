//! Gives each atom one variable, however it is spelled, and its opposite the negation of that.
//!
//! A variable's name is the atom's text, so an expression needs nothing else to be printed:
//! `x >= 3` is the negation of the variable `x < 3`, and is printed as its [`opposite`].

use std::collections::HashMap;
use std::sync::Arc;

use super::atoms::{Finder, Shape};
use crate::Expr;
use crate::read::tokens::{code_tokens, is_name};

/// Each relation that names a variable, and its opposite.
const OPPOSITES: [(&str, &str); 6] =
    [("<", ">="), (">", "<="), ("==", "!="), ("===", "!=="), ("is", "is not"), ("in", "not in")];

struct Comparison<'a> {
    left: &'a str,
    /// The first of a pair of [`OPPOSITES`].
    relation: &'static str,
    right: &'a str,
    is_negated: bool,
}

impl<'a> Comparison<'a> {
    fn of(atom: &'a str) -> Option<Comparison<'a>> {
        let Shape::Comparison(sign) = shape_of(atom) else { return None };
        let tokens = code_tokens(atom, 0..atom.len());
        let words: Vec<&str> = tokens[sign.clone()].iter().map(|spelled| spelled.text).collect();
        let written = words.join(" ").replace('≤', "<=").replace('≥', ">=").replace('≠', "!=");
        let (relation, opposite) =
            OPPOSITES.into_iter().find(|pair| written == pair.0 || written == pair.1)?;
        Some(Comparison {
            left: &atom[..tokens[sign.start - 1].place.end],
            relation,
            right: &atom[tokens[sign.end].place.start..],
            is_negated: written == opposite,
        })
    }

    /// The same with its sides swapped, if that can be said.
    fn mirrored(&self) -> Option<Comparison<'a>> {
        let relation = match self.relation {
            "<" => ">",
            ">" => "<",
            "in" => return None,
            symmetric => symmetric,
        };
        Some(Comparison { left: self.right, relation, right: self.left, ..*self })
    }

    /// Programmers write `x < 3` rather than `3 > x`.
    fn with_constant_last(self) -> Comparison<'a> {
        let is_constant = |side: &str| {
            side.trim_start_matches('-').chars().all(|c| c.is_ascii_digit() || c == '.')
                || side.starts_with(['"', '\''])
        };
        let is_backwards = is_constant(self.left) && !is_constant(self.right);
        self.mirrored().filter(|_| is_backwards).unwrap_or(self)
    }

    fn name(&self) -> String {
        format!("{} {} {}", self.left, self.relation, self.right)
    }
}

pub(super) fn shape_of(atom: &str) -> Shape {
    let tokens = code_tokens(atom, 0..atom.len());
    match Finder::new(&tokens).atom_at(0, true) {
        Some(whole) if whole.tokens.end == tokens.len() => whole.shape,
        None if atom.starts_with('(') => Shape::Tight,
        _ => Shape::Loose,
    }
}

/// The variables that the atoms so far have been given, by their tokens.
#[derive(Default)]
pub struct Atoms(HashMap<Vec<String>, Arc<str>>);

impl Atoms {
    /// The variable for `atom`, or the negation of that for its opposite.
    pub fn literal(&mut self, atom: &str) -> Expr {
        let comparison = Comparison::of(atom).map(Comparison::with_constant_last);
        let name = match &comparison {
            Some(comparison) => comparison.name(),
            None if shape_of(atom) == Shape::Tight => atom.to_owned(),
            None => format!("({atom})"),
        };
        let mirrored = comparison.as_ref().and_then(Comparison::mirrored);
        let known = mirrored.and_then(|mirrored| self.0.get(&key(&mirrored.name())).cloned());
        let name = known.unwrap_or_else(|| self.0.entry(key(&name)).or_insert(name.into()).clone());
        let variable = Expr::variable(&name);
        if comparison.is_some_and(|comparison| comparison.is_negated) {
            variable.negated()
        } else {
            variable
        }
    }
}

/// Spaces make no difference.
fn key(name: &str) -> Vec<String> {
    code_tokens(name, 0..name.len()).iter().map(|spelled| spelled.text.to_owned()).collect()
}

/// `x >= 3` for the variable `x < 3`. `None` for one that is no comparison.
pub fn opposite(name: &str) -> Option<String> {
    let Comparison { left, relation, right, .. } =
        Some(name).filter(|name| !is_name(name)).and_then(Comparison::of)?;
    let (_, opposite) = OPPOSITES.into_iter().find(|pair| pair.0 == relation)?;
    Some(format!("{left} {opposite} {right}"))
}

impl Expr {
    /// Its variables that are comparisons, calls or members from a program.
    pub fn atoms(&self) -> Vec<Arc<str>> {
        self.variables().into_iter().filter(|name| !is_name(name)).collect()
    }
}
