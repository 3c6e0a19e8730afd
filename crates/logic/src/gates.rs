//! Two levels of NAND gates from a sum of products, and of NOR gates from a product of sums.
//!
//! As in textbooks, a gate has any number of inputs, and each variable is also at hand negated.

use crate::expr::{Expr, Op};
use crate::{Answer, Form, Law, Notation};

/// A gate from which alone any function can be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    /// The negation of an AND.
    Nand,
    /// The negation of an OR.
    Nor,
}

impl Gate {
    /// `NAND` or `NOR`.
    pub fn name(self) -> &'static str {
        match self {
            Gate::Nand => "NAND",
            Gate::Nor => "NOR",
        }
    }

    /// The form that two levels of it are made from.
    pub fn form(self) -> Form {
        match self {
            Gate::Nand => Form::SumOfProducts,
            Gate::Nor => Form::ProductOfSums,
        }
    }

    /// The operator that it negates.
    fn op(self) -> Op {
        self.form().outer().dual()
    }

    /// Leads an answer that ends in its [form](Gate::form) on to two levels of it.
    pub(crate) fn extend(self, answer: &mut Answer) {
        answer.steps.extend(self.steps_from(answer.result()));
        // The question, or an earlier line, may have been there already.
        let result = answer.result().clone();
        let lines = [&answer.question].into_iter().chain(answer.steps.iter().map(|(_, line)| line));
        let needed = lines.take_while(|line| **line != result).count();
        answer.steps.truncate(needed);
    }

    /// Two levels of it for an expression in its [form](Gate::form).
    pub fn build(self, expr: &Expr) -> Expr {
        self.steps_from(expr).pop().map_or_else(|| expr.clone(), |(_, built)| built)
    }

    fn steps_from(self, sum: &Expr) -> Vec<(Law, Expr)> {
        if sum.is_literal() || sum.literals() == 0 {
            return Vec::new();
        }
        let mut steps = vec![(Law::DoubleNegation, sum.negated().negated())];
        // A single product is a gate, with another one behind it that only negates.
        let terms = sum.items(self.op().dual());
        if terms.len() == 1 {
            return steps;
        }
        let mut inputs: Vec<Expr> = terms.iter().map(Expr::negated).collect();
        steps.push((Law::DeMorgan, self.op().join(&inputs).negated()));
        for (at, term) in terms.iter().enumerate() {
            if let Some(variable) = term.under_not() {
                inputs[at] = variable.clone();
                steps.push((Law::DoubleNegation, self.op().join(&inputs).negated()));
            }
        }
        steps
    }

    /// An expression of such gates as calls, like `NAND(NAND(A, B), C')`. That reads back too.
    pub fn print(self, expr: &Expr, notation: &Notation) -> String {
        match expr.under_not() {
            Some(inner) if !expr.is_literal() => {
                let inputs = inner.items(self.op()).iter().map(|input| self.print(input, notation));
                format!("{}({})", self.name(), inputs.collect::<Vec<_>>().join(", "))
            }
            _ => notation.print(expr),
        }
    }

    /// The number of gates in an expression of them, without those that would negate a variable.
    pub fn count(self, expr: &Expr) -> usize {
        let inner = expr.under_not().filter(|_| !expr.is_literal());
        inner.map_or(0, |inner| {
            1 + inner.items(self.op()).iter().map(|input| self.count(input)).sum::<usize>()
        })
    }
}
