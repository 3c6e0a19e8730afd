//! Writes terms of a sum with brackets, so that a student has to multiply out first.

use std::sync::Arc;

use crate::Expr;
use crate::expr::Op;
use crate::minimum::Cube;

#[derive(Clone, Copy)]
pub enum Disguise {
    /// A term stays as it is.
    Plain,
    /// ab + ac becomes a(b + c).
    Factored,
    /// ab becomes (a' + b')'.
    NegatedSum,
    /// a + b becomes (a'b')'.
    NegatedProduct,
    /// a + bc becomes (a + b)(a + c).
    TwoBrackets,
    /// ab becomes a(a' + b).
    Vanishing,
}

impl Disguise {
    /// Takes one or two of the `terms` away, and gives them in this disguise, if they suit it.
    pub fn take_from(self, terms: &mut Vec<Cube>, op: Op, variables: &[Arc<str>]) -> Option<Expr> {
        let literals = |term: Cube| term.expr(op, variables).items(op.dual()).to_vec();
        let product = |factors: &[Expr]| op.dual().join(factors);
        let sum = |items: &[Expr]| op.join(items);
        let first = literals(terms.pop()?);

        // What two terms share, and what is left of each.
        let mut pair = || {
            let second = literals(terms.pop()?);
            let (shared, left): (Vec<Expr>, Vec<Expr>) =
                first.iter().cloned().partition(|literal| second.contains(literal));
            let right: Vec<Expr> = second.into_iter().filter(|it| !shared.contains(it)).collect();
            (!left.is_empty() && !right.is_empty()).then_some((shared, left, right))
        };
        let (mut factors, bracket) = match (self, &first[..]) {
            (Disguise::Plain, _) => return Some(product(&first)),
            (Disguise::NegatedSum, [rest @ .., a, b]) => {
                (rest.to_vec(), sum(&[opposite(a), opposite(b)]).negated())
            }
            (Disguise::Vanishing, [a, rest @ ..]) if matches!(rest.len(), 1 | 2) => {
                (vec![a.clone()], sum(&[opposite(a), product(rest)]))
            }
            (Disguise::NegatedSum | Disguise::Vanishing, _) => return None,
            (Disguise::Factored, _) => {
                let (shared, left, right) = pair().filter(|(shared, ..)| !shared.is_empty())?;
                // Nobody would ask for a + a'.
                let [left, right] = [product(&left), product(&right)];
                (shared, (!left.is_opposite_of(&right)).then(|| sum(&[left, right]))?)
            }
            (Disguise::NegatedProduct, _) => {
                let (shared, left, right) = pair()?;
                let [a] = &left[..] else { return None };
                let others = sum(&Vec::from_iter(right.iter().map(opposite)));
                let is_readable = right.len() <= 2 && !right.contains(&opposite(a));
                (shared, is_readable.then(|| product(&[opposite(a), others]).negated())?)
            }
            (Disguise::TwoBrackets, _) => {
                let (shared, left, right) = pair()?;
                let ([a], [b, c]) = (&left[..], &right[..]) else { return None };
                let brackets = [b, c].map(|other| sum(&[a.clone(), other.clone()]));
                (shared, (!right.contains(&opposite(a))).then(|| product(&brackets))?)
            }
        };
        factors.push(bracket);
        Some(product(&factors))
    }
}

fn opposite(literal: &Expr) -> Expr {
    literal.under_not().cloned().unwrap_or_else(|| literal.negated())
}
