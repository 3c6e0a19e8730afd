//! The task `rule`: the next generation of the inner cells.

use gifcast_kit::Cell;

use super::grid::{BOARD, Cells, Counts, SPOT, inner_cells, is_inner, soups, will_live};
use super::lab::Lab;
use super::neighbourhood::{AROUND, Neighbourhood};
use super::{rule_mistakes, wait_for_neighbours};
use crate::{Diagnosis, Driver, Outcome};

/// A program that keeps a second grid may mix the two up only after its first generation.
const GENERATIONS: usize = 2;

/// One generation, as the program has made it.
pub struct Step {
    pub before: Cells,
    /// The program's own counts of `before`.
    pub counts: Counts,
    pub after: Cells,
}

impl Step {
    pub fn take(lab: &mut Lab, before: Cells) -> Outcome<Step> {
        Ok(Step { before, counts: lab.counts()?, after: lab.advance()? })
    }

    /// Of the `judged` cells, those that break the rule. It goes by the program's own counts, so
    /// that a mistake in them costs one task only. The true generation is right in any case.
    pub fn wrong_cells(&self, judged: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let wrong_by = |counts: &Counts| {
            let is_wrong = |cell| {
                let fate = counts[cell].map(|count| will_live(self.before[cell], count));
                fate.is_some_and(|fate| fate != self.after[cell])
            };
            Vec::from_iter(BOARD.cells().filter(|&cell| judged(cell) && is_wrong(cell)))
        };
        let is_true = wrong_by(&Neighbourhood::right().counts(&self.before)).is_empty();
        if is_true { Vec::new() } else { wrong_by(&self.counts) }
    }

    /// The pictures show only what came after, so this says what a wrong `cell` was before.
    fn describe(&self, cell: Cell) -> String {
        let (state, fate) = match (self.before[cell], self.after[cell]) {
            (true, true) => ("alive", "die"),
            (true, false) => ("alive", "survive"),
            (false, true) => ("dead", "stay dead"),
            (false, false) => ("dead", "be born"),
        };
        let (Cell { x, y }, count) = (cell, self.counts[cell].unwrap_or_default());
        format!("Here, ({x},{y}) was {state} with a count of {count}, so it had to {fate}")
    }

    /// `after` without the `wrong` cells' mistakes.
    pub fn corrected(&self, wrong: &[Cell]) -> Cells {
        Cells::from_fn(|cell| self.after[cell] != wrong.contains(&cell))
    }
}

pub fn judge(driver: &Driver) -> Outcome {
    let mut lab = Lab::open(driver)?;
    lab.draw(&Cells::lone(SPOT))?;
    let neighbourhood = Neighbourhood::seen_in(&lab.counts()?);
    let mut steps = Vec::new();
    for mut cells in soups(driver.seed()) {
        lab.draw(&cells)?;
        for _ in 0..GENERATIONS {
            let step = Step::take(&mut lab, cells)?;
            cells = step.after.clone();
            steps.push(step);
        }
    }

    let worst = steps.iter().max_by_key(|step| step.wrong_cells(is_inner).len());
    if let Some(worst) = worst.filter(|step| !step.wrong_cells(is_inner).is_empty()) {
        let diagnosis = rule_mistakes::diagnose(&steps, worst, &neighbourhood);
        show_simply(driver, &diagnosis)?;
        // A program that goes by chance may have passed this time.
        lab.draw(&worst.before)?;
        let step = Step::take(&mut lab, worst.before.clone())?;
        return Err(lab.wrong_cells(diagnosis, &step.corrected(&step.wrong_cells(is_inner))));
    }
    // Only cells with too few, enough and too many neighbours show that the rule is right.
    let occurs =
        |count| steps.iter().any(|it| inner_cells().any(|at| it.counts[at] == Some(count)));
    if (1..=4).all(occurs) { Ok(()) } else { wait_for_neighbours(driver) }
}

/// Fails at the first small pattern that goes wrong, in a run of its own whose replay is short.
fn show_simply(driver: &Driver, diagnosis: &Diagnosis) -> Outcome {
    let mut lab = Lab::open(driver)?;
    for mut cells in small_patterns() {
        lab.draw(&cells)?;
        for _ in 0..GENERATIONS {
            let step = Step::take(&mut lab, cells)?;
            let wrong = step.wrong_cells(is_inner);
            if let Some(&cell) = wrong.first() {
                let advice = format!("{}. {}", diagnosis.advice, step.describe(cell));
                let diagnosis = Diagnosis::new(&diagnosis.what, advice);
                return Err(lab.wrong_cells(diagnosis, &step.corrected(&wrong)));
            }
            cells = step.after;
        }
    }
    Ok(())
}

/// The blinker, and then a dead and a live cell with each number of neighbours.
fn small_patterns() -> impl Iterator<Item = Cells> {
    let blinker = vec![(-1, 0), (0, 0), (1, 0)];
    let cases = (1..=AROUND.len())
        .flat_map(|count| [AROUND[..count].to_vec(), [&AROUND[..count], &[(0, 0)]].concat()]);
    [blinker].into_iter().chain(cases).map(|steps| Cells::around(SPOT, &steps))
}
