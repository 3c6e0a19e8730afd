//! Best-first search among all that the laws can make of an expression. Its derivations are the
//! short and natural ones, but it does not always arrive.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Goal;
use super::moves::Rewriter;
use super::trail::Trail;
use crate::expr::{Expr, Kind};

/// The search ends after it has written this many symbols, or the second number more once it has
/// arrived and is only looking for a better way.
const EFFORT: (usize, usize) = (400_000, 25_000);

/// What writing one symbol takes from a [`Budget`](crate::Budget).
const COST_OF_SYMBOL: u64 = 60;

/// How much a step counts against a literal: first little, to arrive at all, and then much.
const STEP_WEIGHTS: [usize; 2] = [2, 7];
const LITERAL_WEIGHT: usize = 4;

struct Visit {
    parent: usize,
    /// The steps from the parent.
    trail: Trail,
    steps: usize,
}

pub fn search(rewriter: &Rewriter, start: &Expr, goal: &Goal) -> Trail {
    let first = search_with(rewriter, start, goal, STEP_WEIGHTS[0], EFFORT.0);
    let second = search_with(rewriter, start, goal, STEP_WEIGHTS[1], 2 * EFFORT.1);
    std::cmp::min_by_key(first, second, |trail| goal.rank(trail.end(), trail.steps.len()))
}

fn search_with(
    rewriter: &Rewriter,
    start: &Expr,
    goal: &Goal,
    step_weight: usize,
    mut effort: usize,
) -> Trail {
    let mut visits = vec![Visit { parent: 0, trail: Trail::at(start), steps: 0 }];
    let mut fewest_steps = FxHashMap::from_iter([(start.clone(), 0)]);
    let mut frontier = BinaryHeap::from([Reverse((0, 0))]);
    let (mut best, mut best_rank) = (0, goal.rank(start, 0));
    while let Some(Reverse((_, parent))) = frontier.pop().filter(|_| effort > 0) {
        if rewriter.budget.is_used_up() {
            break;
        }
        let (expr, steps_so_far) = (visits[parent].trail.end().clone(), visits[parent].steps);
        if fewest_steps[&expr] < steps_so_far {
            continue;
        }
        for trail in moves(rewriter, &expr) {
            let (next, steps) = (trail.end().clone(), steps_so_far + trail.steps.len());
            effort = effort.saturating_sub(next.size());
            rewriter.budget.spend(next.size(), COST_OF_SYMBOL);
            if fewest_steps.get(&next).is_some_and(|&known| known <= steps) {
                continue;
            }
            let rank = goal.rank(&next, steps);
            if rank < best_rank {
                (best, best_rank) = (visits.len(), rank);
            }
            frontier.push(Reverse((
                LITERAL_WEIGHT * next.literals() + clutter(&next) + step_weight * steps,
                visits.len(),
            )));
            fewest_steps.insert(next, steps);
            visits.push(Visit { parent, trail, steps });
        }
        if goal.is_met_by(visits[best].trail.end()) {
            effort = effort.min(EFFORT.1);
        }
    }

    let way: Vec<usize> =
        std::iter::successors(Some(best), |&at| (at > 0).then(|| visits[at].parent)).collect();
    let mut trail = Trail::at(start);
    way.into_iter().rev().for_each(|at| trail.extend(visits[at].trail.clone()));
    trail
}

/// Every move at every place.
fn moves(rewriter: &Rewriter, expr: &Expr) -> Vec<Trail> {
    if expr.is_literal() {
        return Vec::new();
    }
    let mut trails: Vec<Trail> = rewriter.shrinking(expr).take(24).collect();
    trails.extend(rewriter.opening(expr));
    trails.extend(rewriter.factorings(expr));
    trails.extend(rewriter.multiplications(expr));
    for (index, child) in expr.children().iter().enumerate() {
        trails.extend(moves(rewriter, child).into_iter().map(|part| {
            let mut trail = Trail::at(expr);
            trail.extend_child(index, part);
            trail
        }));
    }
    trails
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
