//! Which common slip explains a wrong step.
//!
//! Each slip is made on purpose at each place of the line before. One that gives the student's
//! line is the likely cause.

mod false_laws;

use crate::Budget;
use crate::expr::{Expr, Kind, Op, without};
use crate::meaning::{Judge, MAX_TABLE_VARIABLES};
use crate::plain::{self, SETTLING};

/// Longer lines are not written by hand.
const MAX_SIZE: usize = 200;

/// What it takes from a [`Budget`] to write one symbol of a line with a slip in it.
const COST_OF_SYMBOL: u64 = 200;

/// A kind of mistake: first the false laws, and then the slips of the pen. Each has a twin with AND
/// and OR swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slip {
    /// (a + b)' = a' + b'
    DeMorganKeptOperator,
    /// (a + b)' = ab, or a'b
    DeMorganMissedItem,
    /// a + a' = 0
    WrongComplement,
    /// a + 1 = a, or a + 0 = 0
    WrongConstant,
    /// a + a = 1
    WrongRepeat,
    /// a(b + c) = (a + b)(a + c)
    DistributedOverWrongOperator,
    /// a(b + c) = ab + c
    DistributedInPart,
    /// a + ab = ab
    AbsorbedWrongTerm,
    /// ab + a'b' = 1, or abc + ab'c' = a
    CombinedStrangers,
    /// a → b = a + b', or a ⊕ b = a + b
    WrongDefinition,
    /// a' = a
    LostNegation,
    /// a = a'
    ExtraNegation,
    /// a + b = a
    DroppedTerm,
    /// ab = a
    DroppedFactor,
    /// a + b = ab
    SwappedOperator,
}

/// What was probably done in a wrong step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Its kind.
    pub slip: Slip,
    /// The part that went wrong, or that was dropped.
    pub part: Expr,
    /// What that part is equal to, or what should stand in its place, where that helps.
    pub right: Option<Expr>,
}

/// A slip, and what it makes of an expression.
struct Outcome {
    mistake: Mistake,
    result: Expr,
}

/// `None` if no common slip leads from `before` to `after`.
pub(crate) fn explain(before: &Expr, after: &Expr, budget: &Budget) -> Option<Mistake> {
    let variables = Op::And.join([before, after]).variables();
    if before.size().max(after.size()) > MAX_SIZE || variables.len() > MAX_TABLE_VARIABLES {
        return None;
    }
    let mut outcomes = at_every_place(before, &false_laws::slips_at_top);
    outcomes.sort_by_key(|outcome| outcome.mistake.slip);
    if !budget.spend(outcomes.len() * before.size(), COST_OF_SYMBOL) {
        return None;
    }
    let giving = |is_it: &mut dyn FnMut(&Outcome) -> bool| {
        outcomes.iter().find(|outcome| is_it(outcome)).map(|outcome| outcome.mistake.clone())
    };
    let mut judge = Judge::new(variables, budget);
    let mut are_alike = |a: &Expr, b: &Expr| matches!(judge.difference(a, b), Ok(None));

    // A false law is likelier than a slip of the pen, and the less beside it, the better.
    let goal = settled(after);
    let is_false_law = |outcome: &Outcome| outcome.mistake.slip < Slip::LostNegation;
    let settles_there = |outcome: &Outcome| {
        let may_end_so = goal.literals() > 0 || outcome.mistake.slip == Slip::WrongComplement;
        may_end_so && settled(&outcome.result) == goal
    };
    giving(&mut |outcome| is_false_law(outcome) && outcome.result == *after)
        .or_else(|| factoring(before, after))
        .or_else(|| giving(&mut |outcome| is_false_law(outcome) && settles_there(outcome)))
        .or_else(|| giving(&mut |outcome| outcome.result == *after))
        .or_else(|| giving(&mut |outcome| settles_there(outcome)))
        .or_else(|| dropped_product(before, after))
        .or_else(|| one_negation(after, |mended| are_alike(before, mended)))
        // Almost any slip can lead to a constant or to a single literal.
        .or_else(|| giving(&mut |it| goal.literals() > 1 && are_alike(&it.result, after)))
}

fn at_every_place(expr: &Expr, at_top: &dyn Fn(&Expr) -> Vec<Outcome>) -> Vec<Outcome> {
    let mut outcomes = at_top(expr);
    if expr.is_literal() {
        return outcomes;
    }
    for (index, child) in expr.children().iter().enumerate() {
        let within = |outcome: Outcome| Outcome {
            result: expr.with_child(index, &outcome.result),
            ..outcome
        };
        outcomes.extend(at_every_place(child, at_top).into_iter().map(within));
    }
    outcomes
}

fn settled(expr: &Expr) -> Expr {
    let next = |expr: &Expr| SETTLING.into_iter().find_map(|law| plain::everywhere(law, expr));
    std::iter::successors(Some(expr.clone()), next).last().unwrap_or_else(|| expr.clone())
}

/// Factoring and its like are laws read from right to left, and so are their slips.
fn factoring(before: &Expr, after: &Expr) -> Option<Mistake> {
    let is_reversible = |slip| {
        [Slip::DeMorganKeptOperator, Slip::DistributedOverWrongOperator, Slip::DistributedInPart]
            .contains(&slip)
    };
    let outcomes = at_every_place(after, &false_laws::slips_at_top).into_iter();
    let mut fitting = outcomes.filter(|outcome| outcome.result == *before);
    fitting.find(|outcome| is_reversible(outcome.mistake.slip)).map(|outcome| outcome.mistake)
}

/// Brackets were multiplied out, but some of the products are missing.
fn dropped_product(before: &Expr, after: &Expr) -> Option<Mistake> {
    Op::BOTH.into_iter().find_map(|op| {
        let all = multiplied_out(before, op)?;
        let written: Vec<Expr> = after.items(op).iter().map(settled).collect();
        let kept = all.iter().filter(|term| term.literals() > 0 && written.contains(term)).count();
        let is_missing = |term: &&Expr| term.literals() > 0 && !written.contains(term);
        let missing: Vec<&Expr> = all.iter().filter(is_missing).collect();
        let is_part_of_all = written.iter().all(|term| all.contains(term));
        let slip = if op == Op::Or { Slip::DroppedTerm } else { Slip::DroppedFactor };
        (is_part_of_all && (1..=kept).contains(&missing.len())).then(|| Mistake {
            slip,
            part: op.join(missing),
            right: None,
        })
    })
}

/// The terms of `expr` without one level of brackets. `None` if there are very many.
fn multiplied_out(expr: &Expr, op: Op) -> Option<Vec<Expr>> {
    let mut all = Vec::new();
    for term in expr.items(op) {
        let mut products = vec![op.dual().unit()];
        for factor in term.items(op.dual()) {
            let times =
                |so_far| factor.items(op).iter().map(move |it| op.dual().join([so_far, it]));
            products = products.iter().flat_map(times).collect();
            if products.len() > MAX_SIZE {
                return None;
            }
        }
        all.extend(products.iter().map(settled));
    }
    Some(all)
}

/// The step would be right, whatever else it does, with one negation more or less.
fn one_negation(after: &Expr, mut is_right: impl FnMut(&Expr) -> bool) -> Option<Mistake> {
    let toggled = |part: &Expr| {
        if matches!(part.kind(), Kind::Constant(_)) {
            return Vec::new();
        }
        let slip =
            if part.under_not().is_some() { Slip::ExtraNegation } else { Slip::LostNegation };
        let mistake = Mistake { slip, part: part.clone(), right: Some(part.opposite()) };
        vec![Outcome { mistake, result: part.opposite() }]
    };
    let mut mended = at_every_place(after, &toggled).into_iter();
    mended.find(|outcome| is_right(&outcome.result)).map(|outcome| outcome.mistake)
}

/// `sum` with `new` in place of its `old` items.
fn replacing(sum: &Expr, op: Op, old: &[Expr], new: &Expr) -> Expr {
    let others = without(sum.items(op), old).unwrap_or_default();
    op.join(others.iter().chain([new]))
}
