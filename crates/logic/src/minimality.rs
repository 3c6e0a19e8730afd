//! The one definition of *minimal*.
//!
//! A sum of products is minimal if no sum of products has fewer literals, and a product of sums if
//! no product of sums has. Any other expression is minimal if neither has. Nothing with a constant
//! or a double negation in it is. `(a'b)'` has a double negation too.

use crate::expr::{Expr, Kind, Link, Op};
use crate::minimum::Minimum;
use crate::{Budget, Form};

/// Whether an expression is minimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Minimality {
    /// It is.
    Minimal,
    /// This many literals will do.
    TooLong(usize),
    /// It has a constant or a double negation in it.
    Untidy,
    /// It is too large to tell.
    Unproven,
}

impl Minimality {
    pub(crate) fn of(expr: &Expr, budget: &Budget) -> Minimality {
        let is_tidy = is_tidy(expr);
        // Without constants, every variable that occurs only once matters.
        if is_tidy && expr.literals() == expr.variables().len() {
            return Minimality::Minimal;
        }
        let own_form = Form::of(expr).map(Form::outer);
        let forms = own_form.as_ref().map_or(&Op::BOTH[..], std::slice::from_ref);
        match Minimum::of(expr, forms, budget) {
            Some(minimum) if minimum.literals() < expr.literals() => {
                Minimality::TooLong(minimum.literals())
            }
            _ if !is_tidy => Minimality::Untidy,
            Some(minimum) if minimum.is_proven => Minimality::Minimal,
            _ => Minimality::Unproven,
        }
    }
}

pub(crate) fn is_tidy(expr: &Expr) -> bool {
    expr.children().is_empty() || !has_clutter(expr)
}

fn has_clutter(expr: &Expr) -> bool {
    matches!(expr.kind(), Kind::Constant(_))
        || negated_by(expr).iter().any(|item| item.under_not().is_some())
        || expr.children().iter().any(has_clutter)
}

/// What gets a negation if `expr` is opened by De Morgan's law.
fn negated_by(expr: &Expr) -> &[Expr] {
    match expr.kind() {
        Kind::Not(inner) if inner.op().is_some() => inner.children(),
        Kind::Not(_) | Kind::Link(Link::Nand | Link::Nor, _) => expr.children(),
        _ => &[],
    }
}
