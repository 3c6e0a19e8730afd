use crate::expr::{Expr, Kind, Op};

/// A normal form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// An OR of ANDs of literals.
    SumOfProducts,
    /// An AND of ORs of literals.
    ProductOfSums,
}

impl Form {
    /// Both, the sum of products first.
    pub const BOTH: [Form; 2] = [Form::SumOfProducts, Form::ProductOfSums];

    /// The form that `expr` has. One with both, such as `a + b`, counts as a sum of products.
    pub fn of(expr: &Expr) -> Option<Form> {
        Form::BOTH.into_iter().find(|form| form.fits(expr))
    }

    /// Has `expr` this form?
    pub fn fits(self, expr: &Expr) -> bool {
        is_two_level(expr, self.outer())
    }

    pub(crate) fn outer(self) -> Op {
        match self {
            Form::SumOfProducts => Op::Or,
            Form::ProductOfSums => Op::And,
        }
    }
}

/// Has `expr` the normal form whose outer operator is `op`?
pub(crate) fn is_two_level(expr: &Expr, op: Op) -> bool {
    matches!(expr.kind(), Kind::Constant(_))
        || expr.items(op).iter().flat_map(|term| term.items(op.dual())).all(Expr::is_literal)
}
