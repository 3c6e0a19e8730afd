//! Tells loaded dice from fair ones, on the board of 7×7.
//!
//! With fair dice, the number of jumps that fit a [`Pattern`] is binomial. Chernoff's bound limits
//! the chance of each tail, and all tails share [`FALSE_ALARM`] equally. Chances add up at worst, so
//! it doesn't matter that the patterns depend on each other.

use std::ops::RangeInclusive;

use gifcast_kit::{Board, Cell};

const SIDE: i32 = 7;
const LAST: i32 = SIDE - 1;
const BOARD: Board = Board { width: SIDE, height: SIDE };

/// How many jumps a test of the dice takes: 80 for each field.
pub const SAMPLE: usize = 80 * 49;

/// Fair dice show any pattern too often or too rarely with less than this chance.
const FALSE_ALARM: f64 = 1e-6;

/// Something that a known share of fair jumps have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Landing in the first or the last column.
    OuterColumns,
    /// Landing in the first or the last row.
    OuterRows,
    /// Landing where x equals y.
    FallingDiagonal,
    /// Landing on the other diagonal.
    RisingDiagonal,
    /// Landing in this column.
    Column(i32),
    /// Landing in this row.
    Row(i32),
    /// Landing on this field.
    Field(Cell),
    /// Landing this far right of the jump before and this far below it, around the board's ends.
    /// Wherever that jump went, each step has a chance of 1 in 49, so steps are independent too.
    Step(Cell),
}

impl Pattern {
    /// All that are counted, the broad ones first.
    pub fn all() -> impl Iterator<Item = Pattern> {
        use Pattern::*;
        [OuterColumns, OuterRows, FallingDiagonal, RisingDiagonal]
            .into_iter()
            .chain((0..SIDE).map(Column))
            .chain((0..SIDE).map(Row))
            .chain(BOARD.cells().map(Field))
            .chain(BOARD.cells().map(Step))
    }

    /// The patterns that these `jumps` show more or less often than fair dice would.
    pub fn suspicious_in(jumps: &[Cell; SAMPLE]) -> Vec<Pattern> {
        Pattern::all()
            .filter(|pattern| !pattern.allowed().contains(&pattern.count(jumps)))
            .collect()
    }

    /// Does a jump `from` one field `to` another fit?
    pub fn fits(self, from: Cell, to: Cell) -> bool {
        match self {
            Pattern::OuterColumns => to.x == 0 || to.x == LAST,
            Pattern::OuterRows => to.y == 0 || to.y == LAST,
            Pattern::FallingDiagonal => to.x == to.y,
            Pattern::RisingDiagonal => to.x + to.y == LAST,
            Pattern::Column(x) => to.x == x,
            Pattern::Row(y) => to.y == y,
            Pattern::Field(field) => to == field,
            Pattern::Step(step) => {
                step.xy() == [to.x - from.x, to.y - from.y].map(|way| way.rem_euclid(SIDE))
            }
        }
    }

    /// How many of the `jumps` fit. The first is taken to come from (0, 0).
    pub fn count(self, jumps: &[Cell]) -> usize {
        let starts = [Cell { x: 0, y: 0 }].into_iter().chain(jumps.iter().copied());
        starts.zip(jumps).filter(|&(from, &to)| self.fits(from, to)).count()
    }

    /// How many of a [`SAMPLE`] of fair jumps fit on average.
    pub fn expected(self) -> usize {
        let fields = BOARD.cells().filter(|&to| self.fits(Cell { x: 0, y: 0 }, to)).count();
        fields * SAMPLE / BOARD.area()
    }

    /// The counts in a [`SAMPLE`] that raise no suspicion.
    pub fn allowed(self) -> RangeInclusive<usize> {
        let tails = 2 * Pattern::all().count();
        let limit = (tails as f64 / FALSE_ALARM).ln();
        let expected = self.expected();
        let is_allowed = |&count: &usize| surprise(count, expected) < limit;
        let least = (0..expected).rev().take_while(is_allowed).last();
        let most = (expected..=SAMPLE).take_while(is_allowed).last();
        least.unwrap_or(expected)..=most.unwrap_or(expected)
    }
}

/// Chernoff's bound: this `count`, or one further out, has a chance of at most e^-surprise.
fn surprise(count: usize, expected: usize) -> f64 {
    let part = |found: usize, expected: usize| match found {
        0 => 0.0,
        _ => found as f64 * (found as f64 / expected as f64).ln(),
    };
    part(count, expected) + part(SAMPLE - count, SAMPLE - expected)
}
