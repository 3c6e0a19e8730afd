//! The forms that a question can ask for.

use crate::expr::{Kind, Link, Op};
use crate::{Expr, Form};

/// A form that an answer must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A sum of products, or a product of sums.
    Normal(Form),
    /// That form as two levels of one gate: NAND for a sum of products, and NOR for the other.
    Gates(Form),
}

impl Shape {
    /// Such as `as a sum of products`. A sheet may say it in these words.
    pub fn phrase(self) -> &'static str {
        match self {
            Shape::Normal(Form::SumOfProducts) => "as a sum of products",
            Shape::Normal(Form::ProductOfSums) => "as a product of sums",
            Shape::Gates(Form::SumOfProducts) => "with NAND only",
            Shape::Gates(Form::ProductOfSums) => "with NOR only",
        }
    }

    pub(super) fn form(self) -> Form {
        let (Shape::Normal(form) | Shape::Gates(form)) = self;
        form
    }

    /// `expr` in the normal form, if it has this shape.
    pub(super) fn plain(self, expr: &Expr) -> Option<Expr> {
        let op = self.form().outer();
        if self == Shape::Normal(self.form()) || expr.literals() == 0 {
            return self.form().fits(expr).then(|| expr.clone());
        }
        let term = |input: &Expr| match literal(input, op) {
            Some(literal) => Some(opposite(&literal)),
            None => {
                let inputs = inputs(input, op)?;
                let factors: Option<Vec<Expr>> = inputs.iter().map(|it| literal(it, op)).collect();
                Some(op.dual().join(&factors?))
            }
        };
        literal(expr, op).or_else(|| {
            let terms: Option<Vec<Expr>> = inputs(expr, op)?.iter().map(term).collect();
            Some(op.join(&terms?))
        })
    }
}

/// What goes into `gate`, if it is a NAND for a sum, or a NOR for a product.
fn inputs(gate: &Expr, op: Op) -> Option<Vec<Expr>> {
    let own = if op == Op::Or { Link::Nand } else { Link::Nor };
    let mut inputs = match gate.kind() {
        Kind::Not(inner) => inner.items(op.dual()).to_vec(),
        Kind::Link(link, sides) if *link == own => sides.to_vec(),
        _ => return None,
    };
    // An inverter gets the same input twice.
    inputs.dedup();
    Some(inputs)
}

/// A literal may be written as a gate, too.
fn literal(expr: &Expr, op: Op) -> Option<Expr> {
    match inputs(expr, op).as_deref() {
        _ if expr.is_literal() => Some(expr.clone()),
        Some([only]) if only.is_literal() => Some(opposite(only)),
        _ => None,
    }
}

fn opposite(literal: &Expr) -> Expr {
    literal.under_not().cloned().unwrap_or_else(|| literal.negated())
}
