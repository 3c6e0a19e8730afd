//! The task `perfect`: exactly one way leads from any cell to any other.

use gifcast_kit::Cell as Block;

use super::blocks::{BLOCKS, CELL_COUNT, cells, is_outer, is_pillar, neighbours, wall_between};
use super::sight::Sight;
use crate::Diagnosis;

/// What is wrong with a finished maze, and a perfect one that is as like it as can be.
pub fn flaw(sight: &Sight) -> Option<(Diagnosis, Sight)> {
    let repaired = repaired(sight);
    let untouched = cells().filter(|cell| !sight.open.contains(cell)).count();
    let diagnosis = if untouched == CELL_COUNT - 1 {
        Diagnosis::new(
            "the maze is still solid rock",
            "start with digging, and then let dig go on until no untouched neighbour is left",
        )
    } else if untouched > 0 {
        Diagnosis::new(
            format!("the mole has finished, but left {untouched} of {CELL_COUNT} cells untouched"),
            "each call of dig must go on until none of its neighbours is untouched",
        )
    } else if sight.open.iter().any(|&block| is_outer(block) || is_pillar(block)) {
        Diagnosis::new(
            "the maze has holes that are no passages",
            "break only walls between two neighbours within the maze",
        )
    } else if !sight.open.is_subset(&repaired.open) {
        Diagnosis::new(
            "the maze has a loop, so there are two ways between some cells",
            "a wall may be broken only if the cell behind it is still untouched",
        )
    } else if sight.open != repaired.open {
        Diagnosis::new(
            "some cells can't be reached from the others",
            "break the wall to each cell that the mole digs into",
        )
    } else {
        return None;
    };
    Some((diagnosis, repaired))
}

/// Opens each wall that joins two separate parts, and tries those first that are open already.
fn repaired(sight: &Sight) -> Sight {
    let mut pairs: Vec<(Block, Block)> =
        cells().flat_map(|cell| neighbours(cell).map(move |other| (cell, other))).collect();
    pairs.sort_by_key(|&(cell, other)| !sight.open.contains(&wall_between(cell, other)));

    let mut repaired = Sight { open: cells().collect(), moles: sight.moles.clone() };
    let mut parts: Vec<usize> = (0..BLOCKS.area()).collect();
    for (cell, other) in pairs {
        let (kept, joined) = (parts[BLOCKS.index(cell)], parts[BLOCKS.index(other)]);
        if kept != joined {
            parts.iter_mut().filter(|part| **part == joined).for_each(|part| *part = kept);
            repaired.open.insert(wall_between(cell, other));
        }
    }
    repaired
}
