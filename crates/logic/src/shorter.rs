//! Forms that are worth a remark, because they are shorter than a minimal sum or product.

use std::sync::Arc;

use crate::Budget;
use crate::expr::{Expr, Op};
use crate::meaning::{Judge, value_in};

/// Every way to part the variables in two is tried on every row.
const MAX_VARIABLES: usize = 8;

/// `expr` with xor and with each variable only once, if it can be written so.
pub fn with_xor(expr: &Expr) -> Option<Expr> {
    let variables = expr.variables();
    if variables.len() > MAX_VARIABLES {
        return None;
    }
    let table = Judge::new(variables.clone(), &Budget::unlimited()).truth_table(expr)?;
    let values: Vec<bool> = (0..1 << variables.len()).map(|row| value_in(&table, row)).collect();
    each_once(&values, &variables).filter(Expr::has_xor)
}

/// In row r of `values`, variable v has the value of bit v of r.
fn each_once(values: &[bool], variables: &[Arc<str>]) -> Option<Expr> {
    let rows = 0..values.len();
    let matters = |at: &usize| rows.clone().any(|row| values[row] != values[row ^ 1 << at]);
    let used: Vec<usize> = (0..variables.len()).filter(matters).collect();
    let first = *used.first()?;
    if used.len() == 1 {
        let variable = Expr::variable(&variables[first]);
        return Some(if values[0] { variable.negated() } else { variable });
    }
    let all: usize = used.iter().map(|at| 1 << at).sum();
    let lefts = rows.filter(|left| left & !all == 0 && left >> first & 1 == 1 && *left != all);
    let ways = [Some(Op::And), Some(Op::Or), None];
    let (op, [left, right]) = lefts
        .flat_map(|left| ways.map(|op| (op, left)))
        .find_map(|(op, left)| Some((op, halves(values, left, op)?)))?;
    let sides = [each_once(&left, variables)?, each_once(&right, variables)?];
    if let Some(op) = op {
        return Some(op.join(&sides));
    }
    let chain = Expr::xor_of(&sides.map(|side| side.xor_items()).concat());
    Some(if values[0] { chain.negated() } else { chain })
}

/// A function of the variables in `left` and one of the others, which `op` joins to `values`.
/// Without an `op`, their xor is `values` or its negation, and both are 0 in row 0.
fn halves(values: &[bool], left: usize, op: Option<Op>) -> Option<[Vec<bool>; 2]> {
    // Where one half is held as it is in this row, the other half shows through.
    let anchor = match op {
        Some(op) => values.iter().position(|&value| value == (op == Op::And))?,
        None => 0,
    };
    let flip = op.is_none() && values[0];
    let half = |own: usize| -> Vec<bool> {
        (0..values.len()).map(|row| values[row & own | anchor & !own] ^ flip).collect()
    };
    let [a, b] = [half(left), half(!left)];
    let joined = |row: usize| match op {
        Some(Op::And) => a[row] && b[row],
        Some(Op::Or) => a[row] || b[row],
        None => a[row] ^ b[row] ^ flip,
    };
    (0..values.len()).all(|row| joined(row) == values[row]).then_some([a, b])
}
