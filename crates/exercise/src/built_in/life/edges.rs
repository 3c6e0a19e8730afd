//! The task `edges`: the counts and the next generation of the outer cells.

use gifcast_kit::{Cell, Direction};

use super::grid::{BOARD, Cells, Counts, SPOT, inner_cells, is_inner, soups};
use super::lab::Lab;
use super::neighbourhood::Neighbourhood;
use super::rule::Step;
use super::{RULE, listed, wait_for_neighbours};
use crate::{Diagnosis, Driver, Outcome};

const RIGHT: i32 = BOARD.width - 1;
const BOTTOM: i32 = BOARD.height - 1;

/// A cell at each edge, and then the corners.
const OUTPOSTS: [(i32, i32); 8] = [
    (0, SPOT.y),
    (SPOT.x, 0),
    (RIGHT, SPOT.y),
    (SPOT.x, BOTTOM),
    (0, 0),
    (RIGHT, 0),
    (0, BOTTOM),
    (RIGHT, BOTTOM),
];

/// A grid, and the program's counts of it.
type Sample = (Cells, Counts);

pub fn judge(driver: &Driver) -> Outcome {
    let mut lab = Lab::open(driver)?;
    lab.draw(&Cells::lone(SPOT))?;
    let counts = lab.counts()?;
    let neighbourhood = Neighbourhood::seen_in(&counts);
    if BOARD.cells().all(|cell| counts[cell] == Some(0)) {
        let diagnosis = Diagnosis::new(
            "no cell counts a neighbour beyond an edge",
            "start with count_neighbours, and then let is_alive look at the opposite edge",
        );
        return show_simply(&mut lab, &Neighbourhood::right(), &[], &diagnosis);
    }

    let mut samples = Vec::new();
    for cells in soups(driver.seed()) {
        lab.draw(&cells)?;
        samples.push((cells, lab.counts()?));
    }
    let is_understood = agree(&samples, inner_cells(), |cells| neighbourhood.counts(cells));
    if !is_understood || !neighbourhood.reaches_every_side() {
        return wait_for_neighbours(driver);
    }
    if !agree(&samples, BOARD.cells(), |cells| neighbourhood.counts(cells)) {
        let diagnosis = diagnose(&samples, &neighbourhood);
        // A run of its own makes the replay short.
        show_simply(&mut Lab::open(driver)?, &neighbourhood, &samples, &diagnosis)?;
        // What lies beyond an array's end may differ from run to run.
        return Err(
            lab.wrong_counts(diagnosis, &neighbourhood.counts(&samples[samples.len() - 1].0))
        );
    }
    // A rule that is wrong everywhere is not the edges' fault.
    if driver.failure_of(RULE).is_some() { Ok(()) } else { judge_generations(driver) }
}

/// Fails at the first lone cell that is counted wrongly, or else at one of the `samples`.
fn show_simply(
    lab: &mut Lab,
    neighbourhood: &Neighbourhood,
    samples: &[Sample],
    diagnosis: &Diagnosis,
) -> Outcome {
    let lone_cells = OUTPOSTS.map(|(x, y)| Cells::lone(Cell { x, y }));
    for cells in lone_cells.iter().chain(samples.iter().map(|(cells, _)| cells)) {
        lab.draw(cells)?;
        let expected = neighbourhood.counts(cells);
        if lab.counts()? != expected {
            return Err(lab.wrong_counts(diagnosis.clone(), &expected));
        }
    }
    Ok(())
}

fn judge_generations(driver: &Driver) -> Outcome {
    let mut lab = Lab::open(driver)?;
    let blinkers = OUTPOSTS[..4].iter().map(|&(x, y)| {
        let along = if y == SPOT.y { [(0, -1), (0, 0), (0, 1)] } else { [(-1, 0), (0, 0), (1, 0)] };
        Cells::around(Cell { x, y }, &along)
    });
    for cells in blinkers.chain(soups(driver.seed())) {
        lab.draw(&cells)?;
        let step = Step::take(&mut lab, cells)?;
        let wrong = step.wrong_cells(|cell| !is_inner(cell));
        if !wrong.is_empty() {
            let diagnosis = Diagnosis::new(
                "cells at an edge count their neighbours, but don't follow the rule",
                "the loops of next_generation must reach every cell, from 0 to WIDTH - 1 and from \
                 0 to HEIGHT - 1",
            );
            return Err(lab.wrong_cells(diagnosis, &step.corrected(&wrong)));
        }
    }
    Ok(())
}

/// Are the program's counts at these `places` those of the `model`, in all `samples`?
fn agree(
    samples: &[Sample],
    places: impl Iterator<Item = Cell>,
    model: impl Fn(&Cells) -> Counts,
) -> bool {
    let places: Vec<Cell> = places.collect();
    samples.iter().all(|(cells, counts)| {
        let expected = model(cells);
        places.iter().all(|&cell| counts[cell] == expected[cell])
    })
}

fn diagnose(samples: &[Sample], neighbourhood: &Neighbourhood) -> Diagnosis {
    use Direction::{Down, Left, Right, Up};

    let counts_by = |look_up: fn(&Cells, Cell) -> bool| {
        agree(samples, BOARD.cells(), |cells| neighbourhood.counts_by(|at| look_up(cells, at)))
    };
    let is_broken = |side| !agree(samples, cells_along(side), |cells| neighbourhood.counts(cells));
    let broken: Vec<_> = [Up, Left, Down, Right].into_iter().filter(|&it| is_broken(it)).collect();
    let edges = listed(broken.iter().map(|&side| name_of(side)), "and");
    let at_those = format!("cells at the {edges} don't count those at the opposite edge rightly");

    if counts_by(|cells, cell| BOARD.contains(cell) && cells[cell]) {
        Diagnosis::new(
            "all is dead beyond the edges",
            "start with is_alive: x = -1 must mean the last column and x = WIDTH the first, and \
             so for y. count_neighbours must ask it about those too",
        )
    } else if counts_by(|cells, cell| cells[nearest(cell)]) {
        Diagnosis::new(
            "a cell at an edge counts that edge once more",
            "beyond an edge lies the opposite one, not the nearest",
        )
    } else if broken == [Down, Right] {
        Diagnosis::new(
            "only the top and the left edge look across to the opposite one",
            "Python takes the index -1 for the last one by itself, but WIDTH and HEIGHT must \
             become 0 too; % does both",
        )
    } else if broken == [Up, Left] {
        Diagnosis::new(
            at_those,
            "in C, Java and Rust, -1 % WIDTH is -1, so add WIDTH first: (x + WIDTH) % WIDTH",
        )
    } else if broken.is_empty() {
        Diagnosis::new(
            "the counts are wrong near the corners",
            "there, x and y both lie beyond an edge, so bring each back by itself",
        )
    } else {
        Diagnosis::new(
            at_those,
            "in is_alive, x = -1 is WIDTH - 1 and x = WIDTH is 0, and so for y with HEIGHT",
        )
    }
}

/// The cells that look over one edge, and over no other.
fn cells_along(side: Direction) -> impl Iterator<Item = Cell> {
    BOARD.cells().filter(move |cell| {
        Direction::ALL.into_iter().all(|way| BOARD.contains(cell.step(way)) == (way != side))
    })
}

fn nearest(Cell { x, y }: Cell) -> Cell {
    Cell { x: x.clamp(0, RIGHT), y: y.clamp(0, BOTTOM) }
}

fn name_of(side: Direction) -> &'static str {
    match side {
        Direction::Up => "top",
        Direction::Left => "left",
        Direction::Down => "bottom",
        Direction::Right => "right",
    }
}
