//! Tells the kind of a wrong generation, by finding out what each cell's fate depends on.

use std::collections::BTreeMap;

use gifcast_kit::Cell;

use super::grid::{BOARD, inner_cells, is_inner, swapped, will_live};
use super::listed;
use super::neighbourhood::Neighbourhood;
use super::rule::Step;
use crate::Diagnosis;

/// Whether a cell is alive, and its number of neighbours.
type Case = (bool, usize);

/// The orders in which loops go through a grid: by rows or by columns, forwards or backwards.
const ORDERS: [fn(Cell) -> (i32, i32); 4] =
    [|at| (at.y, at.x), |at| (at.x, at.y), |at| (-at.y, -at.x), |at| (-at.x, -at.y)];

/// `worst` is the one of the `steps` that has the most wrong cells.
pub fn diagnose(steps: &[Step], worst: &Step, neighbourhood: &Neighbourhood) -> Diagnosis {
    if steps.iter().all(|step| step.after == step.before) {
        return Diagnosis::new(
            "the next generation is the same as the last",
            "start with will_live, and let next_generation fill a new grid by it and hand that on",
        );
    }
    let fates = steps.iter().flat_map(|step| {
        inner_cells().filter_map(|at| Some(((step.before[at], step.counts[at]?), step.after[at])))
    });
    if let Some(rule) = table_of(fates) {
        of_numbers(&rule)
    } else if has_equal_rows(worst) {
        Diagnosis::new(
            "all rows of the new grid are the same",
            "they are one list, as in [[False] * WIDTH] * HEIGHT; make a new one for each row",
        )
    } else if ORDERS.into_iter().any(|order| is_in_place(worst, neighbourhood, order)) {
        Diagnosis::new(
            "the grid is updated in place, so a cell counts neighbours that have already changed",
            "read only the old grid, and write into a new one. Neither `new = grid` nor a copy of \
             the outer list makes new rows",
        )
    } else if is_swapped(worst) {
        Diagnosis::new(
            "the fate of the cell (x, y) goes by the neighbours of (y, x)",
            "x and y are swapped in next_generation: count_neighbours takes x first, and the grid \
             has the row first",
        )
    } else if steps
        .iter()
        .flat_map(|step| step.wrong_cells(is_inner))
        .all(|at| at.x >= BOARD.height)
    {
        Diagnosis::new(
            "the right part of the board doesn't follow the rule",
            "in next_generation, x must run up to WIDTH, not HEIGHT",
        )
    } else {
        Diagnosis::new(
            "cells that are alike, and have as many neighbours, get different fates",
            "next_generation must set every cell of a new grid, the dead ones too, and read only \
             the old one",
        )
    }
}

/// The fate in each case, if equal cases always have equal fates.
fn table_of<K: Ord>(mut fates: impl Iterator<Item = (K, bool)>) -> Option<BTreeMap<K, bool>> {
    let mut table = BTreeMap::new();
    fates.all(|(case, fate)| *table.entry(case).or_insert(fate) == fate).then_some(table)
}

/// The program follows a `rule`, but another one.
fn of_numbers(rule: &BTreeMap<Case, bool>) -> Diagnosis {
    if !rule.values().any(|&lives| lives) {
        return Diagnosis::new(
            "every cell dies",
            "will_live must return its answer, and next_generation must put that into the new \
             grid, and return only after both loops. Each row must be a list of its own",
        );
    }
    let mut seen = Vec::new();
    let mut advice = Vec::new();
    for (is_alive, sometimes, never, right) in [
        (true, "a live cell survives", "no live cell survives", "survive with 2 or 3"),
        (false, "a dead cell is born", "no dead cell is born", "be born with exactly 3"),
    ] {
        let cases = rule.iter().filter(|((state, _), _)| *state == is_alive);
        if cases.clone().all(|(&(_, count), &lives)| lives == will_live(is_alive, count)) {
            continue;
        }
        let counts = listed(cases.filter(|(_, lives)| **lives).map(|((_, count), _)| count), "or");
        seen.push(match counts.is_empty() {
            true => never.to_owned(),
            false => format!("{sometimes} with {counts} neighbours"),
        });
        advice.push(right);
    }
    let advice = format!("in will_live, a cell must {}", advice.join(", and "));
    Diagnosis::new(seen.join(", and "), advice)
}

fn has_equal_rows(step: &Step) -> bool {
    let is_like_the_top = |cell: Cell| step.after[cell] == step.after[Cell { y: 0, ..cell }];
    BOARD.cells().all(is_like_the_top)
}

/// Do the fates follow from counts in which the cells that come earlier in `order` are new?
fn is_in_place(step: &Step, neighbourhood: &Neighbourhood, order: fn(Cell) -> (i32, i32)) -> bool {
    let fates = inner_cells().map(|cell| {
        let grid_at = |other| if order(other) < order(cell) { &step.after } else { &step.before };
        let count = neighbourhood.count(cell, |other| grid_at(other)[other]);
        ((step.before[cell], count), step.after[cell])
    });
    table_of(fates).is_some()
}

fn is_swapped(step: &Step) -> bool {
    let fates = inner_cells().filter(|&cell| is_inner(swapped(cell))).map(|cell| {
        let case = (step.before[cell], step.before[swapped(cell)], step.counts[swapped(cell)]);
        (case, step.after[cell])
    });
    table_of(fates).is_some()
}
