//! The task `neighbours`: the counts of the inner cells.

use gifcast_kit::Cell;

use super::grid::{BOARD, Cells, Counts, SPOT, inner_cells, is_inner, soups, swapped};
use super::lab::Lab;
use super::listed;
use super::neighbourhood::{AROUND, Neighbourhood};
use crate::{Diagnosis, Driver, Outcome};

/// In the order of [`AROUND`].
const PLACES: [&str; 8] = [
    "above left",
    "above",
    "above right",
    "to the left",
    "to the right",
    "below left",
    "below",
    "below right",
];

pub fn judge(driver: &Driver) -> Outcome {
    let mut lab = Lab::open(driver)?;
    let (lone, row) = (Cells::lone(SPOT), Cells::around(SPOT, &[(-1, 0), (0, 0), (1, 0)]));
    for cells in [lone.clone(), row].into_iter().chain(soups(driver.seed())) {
        lab.draw(&cells)?;
        let counts = lab.counts()?;
        let right = Neighbourhood::right().counts(&cells);
        let wrong: Vec<Cell> = inner_cells().filter(|&cell| counts[cell] != right[cell]).collect();
        if wrong.is_empty() {
            continue;
        }
        let diagnosis =
            if cells == lone { of_a_lone_cell(&counts) } else { of_a_crowd(&counts, &wrong) };
        let expected = Counts::from_fn(|at| if is_inner(at) { right[at] } else { counts[at] });
        // Wrong counts don't keep the other tasks from being judged.
        driver.note(*lab.wrong_counts(diagnosis, &expected));
        break;
    }
    Ok(())
}

fn of_a_lone_cell(counts: &Counts) -> Diagnosis {
    let far_away = Cell { x: SPOT.x + 6, y: SPOT.y + 6 };
    match counts[far_away] {
        Some(0) => {}
        None => {
            return Diagnosis::new(
                "a cell without live neighbours has a count that is not from 0 to 8",
                "if you add up all nine cells, take 1 off only where the middle one is alive",
            );
        }
        Some(count) => {
            return Diagnosis::new(
                format!("a cell without live neighbours counts {count}"),
                "start at 0 for each cell, and count only where is_alive says yes",
            );
        }
    }
    let Cell { x, y } = SPOT;
    let mirrored = Neighbourhood::right().counts(&Cells::lone(swapped(SPOT)));
    if inner_cells().any(|cell| mirrored[cell] == Some(1) && counts[cell] == Some(1)) {
        return Diagnosis::new(
            format!("the live cell ({x},{y}) is counted around ({y},{x})"),
            "x and y are swapped: is_alive takes x first, and the grid has the row first",
        );
    }
    of_steps(&Neighbourhood::seen_in(counts).steps)
}

/// `steps` lead to the cells that are counted.
fn of_steps(steps: &[(i32, i32)]) -> Diagnosis {
    let missing: Vec<_> = AROUND.into_iter().filter(|step| !steps.contains(step)).collect();
    let lacks_just = |is_lacking: fn(i32, i32) -> bool| {
        AROUND.into_iter().filter(|&(x, y)| is_lacking(x, y)).eq(missing.iter().copied())
    };
    let names = AROUND.iter().zip(PLACES).filter(|(step, _)| missing.contains(step));
    let left_out =
        format!("a cell doesn't count its neighbour {}", listed(names.map(|(_, name)| name), "or"));

    if steps.is_empty() {
        Diagnosis::new(
            "no cell counts the live one beside it",
            "start with count_neighbours: ask is_alive about each of the eight cells around (x, y)",
        )
    } else if steps.iter().any(|&(x, y)| x.abs() > 1 || y.abs() > 1) {
        Diagnosis::new(
            "a cell counts one that is more than a step away",
            "the steps in x and in y are -1, 0 and 1",
        )
    } else if lacks_just(|x, y| x != 0 && y != 0) {
        Diagnosis::new("the diagonal neighbours are not counted", "a cell has eight neighbours")
    } else if lacks_just(|x, y| x == 0 || y == 0) {
        Diagnosis::new(
            "only the diagonal neighbours are counted",
            "leave a cell out only if both steps are 0, not if one of them is",
        )
    } else if lacks_just(|x, y| x == 1 || y == 1) {
        Diagnosis::new(left_out, "the loops stop too early; range(-1, 1) ends before 1")
    } else if missing.len() == 7 || lacks_just(|_, y| y > -1) || lacks_just(|x, _| x > -1) {
        Diagnosis::new(left_out, "return the count only after both loops, and set it to 0 before")
    } else if !missing.is_empty() {
        Diagnosis::new(left_out, "each of the eight steps must come once")
    } else if steps.contains(&(0, 0)) {
        Diagnosis::new("a live cell counts itself", "leave out the step (0, 0)")
    } else {
        Diagnosis::new("a neighbour is counted more than once", "each step must come once")
    }
}

/// One live cell is counted rightly, but several are not.
fn of_a_crowd(counts: &Counts, wrong: &[Cell]) -> Diagnosis {
    if inner_cells().all(|cell| counts[cell].is_some_and(|count| count <= 1)) {
        Diagnosis::new(
            "no cell counts more than one neighbour",
            "add 1 for each live one, and return only after the loops",
        )
    } else if wrong.iter().all(|cell| cell.x >= BOARD.height - 1) {
        Diagnosis::new(
            "the counts are wrong only in the right part of the board",
            "x is compared with HEIGHT somewhere, or divided by it; x goes with WIDTH",
        )
    } else {
        Diagnosis::new(
            "one live cell is counted rightly, but these are not",
            "a count must depend on nothing but the eight cells around (x, y)",
        )
    }
}
