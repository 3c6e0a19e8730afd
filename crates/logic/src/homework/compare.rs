//! Compares a student's expression with a problem.

use std::sync::Arc;

use super::Problem;
use crate::expr::{Expr, Kind, Link};
use crate::read::is_long;
use crate::{Agreement, Budget, Derivation, Minimality, Names};

/// What it takes from a [`Budget`] to look at a symbol, and at a row of a truth table.
const COST_OF_SYMBOL: u64 = 200;
const COST_OF_ROW: u64 = 30;

impl Problem {
    /// Is it a list of minterms or maxterms?
    pub fn is_by_rows(&self) -> bool {
        self.question.rows.is_some()
    }

    /// How answers to it are read.
    pub(super) fn names(&self) -> Names {
        let has_word = self.function.variables().iter().any(|name| is_long(name));
        if has_word { Names::Words } else { Names::Letters }
    }

    pub(super) fn has_variable(&self, name: &str) -> bool {
        self.function.variables().iter().any(|own| **own == *name)
    }

    /// `expr` with the variables in the question's letter case, and with T and F as constants.
    pub(super) fn respelt(&self, expr: &Expr, budget: &Budget) -> Expr {
        budget.spend(1, COST_OF_SYMBOL);
        let respell = |child: &Expr| self.respelt(child, budget);
        match expr.kind() {
            Kind::Variable(name) if !self.has_variable(name) => {
                let own = self.function.variables().iter().find(|it| it.eq_ignore_ascii_case(name));
                match (own, &**name) {
                    (Some(own), _) => Expr::variable(own),
                    (None, "T" | "F") => Expr::new(Kind::Constant(&**name == "T")),
                    (None, _) => expr.clone(),
                }
            }
            Kind::Variable(_) | Kind::Constant(_) => expr.clone(),
            Kind::Not(inner) => respell(inner).negated(),
            Kind::Junction(op, items) => op.join(&Vec::from_iter(items.iter().map(respell))),
            Kind::Link(link, sides) => Expr::new(Kind::Link(*link, sides.each_ref().map(respell))),
        }
    }

    /// Has `expr` the question's value wherever that matters?
    pub(super) fn is_meant_by(&self, expr: &Expr, budget: &Budget) -> bool {
        self.stranger_in(expr).is_none() && self.agreement(expr, budget) == Some(Agreement::Agrees)
    }

    /// Has a derivation that starts elsewhere come upon the question? Then its start may be side work,
    /// or may be misread, as an arrow between two steps is.
    pub(super) fn is_touched_by(&self, derivation: &Derivation, budget: &Budget) -> bool {
        let start = &derivation.start.expr;
        let before_arrow = match start.kind() {
            Kind::Link(Link::Implies | Link::Iff, [left, _]) => Some(left),
            _ => None,
        };
        let mut lines = derivation.steps.iter().map(|step| &step.expr).chain(before_arrow);
        lines.any(|line| self.is_meant_by(&self.respelt(line, budget), budget))
    }

    pub(super) fn agreement(&self, expr: &Expr, budget: &Budget) -> Option<Agreement> {
        let rows = self.function.values().len();
        let is_affordable = budget.spend(rows + expr.size() * rows.div_ceil(64), COST_OF_ROW);
        is_affordable.then(|| self.function.agreement(expr))
    }

    pub(super) fn stranger_in(&self, expr: &Expr) -> Option<Arc<str>> {
        expr.variables().into_iter().find(|name| !self.has_variable(name))
    }

    /// That of a right `expr`, or `None` if it has not the form that is asked for.
    pub(super) fn minimality(&self, expr: &Expr, budget: &Budget) -> Option<Minimality> {
        let plain = self.shape.map_or(Some(expr.clone()), |shape| shape.plain(expr))?;
        Some(self.function.minimality(&plain, budget))
    }
}
