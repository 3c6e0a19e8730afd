//! Best-first search among all that the laws can make of an expression. Its derivations are the
//! short and natural ones, but it does not always arrive.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::goal::{Goal, Rank, is_normal_form};
use super::moves::Rewriter;
use super::trail::Trail;
use crate::expr::{Expr, Kind, Op};

/// A search ends after it has written this many symbols.
const SYMBOLS_TO_ARRIVE: usize = 300_000;

/// It may write this many more once it has arrived, and is only looking for a better way.
const SYMBOLS_TO_IMPROVE: usize = 25_000;

/// What writing one symbol takes from a [`Budget`](crate::Budget).
const COST_OF_SYMBOL: u64 = 60;

/// How much a line counts against a literal: first little, to arrive at all, and then much.
const HASTY: usize = 2;
const THOROUGH: usize = 7;
const LITERAL_WEIGHT: usize = 4;

struct Visit {
    parent: usize,
    /// The steps from the parent.
    trail: Trail,
    /// What it takes to follow all steps from the start.
    effort: usize,
}

/// The best ends that were found: of all, and of those in a normal form.
pub fn search(rewriter: &Rewriter, start: &Expr, goal: &Goal) -> Vec<Trail> {
    [(HASTY, SYMBOLS_TO_ARRIVE), (THOROUGH, 2 * SYMBOLS_TO_IMPROVE)]
        .into_iter()
        .flat_map(|(weight, symbols)| search_with(rewriter, start, goal, weight, symbols))
        .collect()
}

fn search_with(
    rewriter: &Rewriter,
    start: &Expr,
    goal: &Goal,
    line_weight: usize,
    mut symbols_left: usize,
) -> Vec<Trail> {
    let usual_line = start.reading_effort();
    let mut visits = vec![Visit { parent: 0, trail: Trail::at(start), effort: 0 }];
    let mut least_efforts = FxHashMap::from_iter([(start.clone(), 0)]);
    let mut frontier = BinaryHeap::from([Reverse((0, 0))]);
    let mut best = (goal.rank(start, 0), 0);
    let mut best_normal: Option<(Rank, usize)> = None;

    while let Some(Reverse((_, parent))) = frontier.pop() {
        if symbols_left == 0 || rewriter.budget.is_used_up() {
            break;
        }
        let expr = visits[parent].trail.end().clone();
        let effort_so_far = visits[parent].effort;
        let cannot_win = best.0.is_final() && effort_so_far >= best.0.effort;
        if cannot_win || least_efforts[&expr] < effort_so_far {
            continue;
        }
        for trail in rewriter.moves(&expr).into_iter().flat_map(|it| also_settled(rewriter, it)) {
            let written: usize = trail.steps.iter().map(|(_, line)| line.size()).sum();
            symbols_left = symbols_left.saturating_sub(written);
            rewriter.budget.spend(written, COST_OF_SYMBOL);

            let (next, effort) = (trail.end().clone(), effort_so_far + trail.effort());
            if least_efforts.get(&next).is_some_and(|&known| known <= effort) {
                continue;
            }
            let found = (goal.rank(&next, effort), visits.len());
            best = best.min(found);
            if is_normal_form(&next) {
                best_normal = Some(best_normal.map_or(found, |known| known.min(found)));
            }
            let promise = usual_line * distance(&next, goal.form) + line_weight * effort;
            frontier.push(Reverse((promise, visits.len())));
            least_efforts.insert(next, effort);
            visits.push(Visit { parent, trail, effort });
        }
        if goal.is_met_by(visits[best.1].trail.end()) {
            symbols_left = symbols_left.min(SYMBOLS_TO_IMPROVE);
        }
    }
    [Some(best), best_normal].into_iter().flatten().map(|(_, end)| way_to(end, &visits)).collect()
}

/// A move, and the same with all that it lets cancel, because only that shows what it is worth.
fn also_settled(rewriter: &Rewriter, trail: Trail) -> impl Iterator<Item = Trail> {
    let mut settled = trail.clone();
    rewriter.settle(&mut settled);
    let goes_on = settled.steps.len() > trail.steps.len();
    [settled].into_iter().chain(goes_on.then_some(trail))
}

fn way_to(end: usize, visits: &[Visit]) -> Trail {
    let back = std::iter::successors(Some(end), |&at| (at > 0).then(|| visits[at].parent));
    let mut trail = Trail::at(&visits[0].trail.start);
    for at in Vec::from_iter(back).into_iter().rev() {
        trail.extend(visits[at].trail.clone());
    }
    trail
}

/// A guess at how far `expr` is from the end.
fn distance(expr: &Expr, form: Option<Op>) -> usize {
    let misfits = form.map_or(0, |op| {
        let parts = expr.items(op).iter().flat_map(|term| term.items(op.dual()));
        parts.filter(|part| !part.is_literal()).map(Expr::literals).sum()
    });
    LITERAL_WEIGHT * expr.literals() + clutter(expr) + misfits
}

/// What stands between an expression and plain sums and products. Counting it lets the search
/// take steps such as De Morgan's, which save no literal.
fn clutter(expr: &Expr) -> usize {
    let own = match expr.kind() {
        Kind::Constant(_) => 3,
        Kind::Not(inner) if !expr.is_literal() => 2 + inner.size(),
        Kind::Link(..) => 3 + LITERAL_WEIGHT * expr.literals(),
        _ => 0,
    };
    own + expr.children().iter().map(clutter).sum::<usize>()
}
