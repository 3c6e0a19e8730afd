//! What a mole can do wrong, and the words for it.

use gifcast_kit::Cell as Block;

use super::blocks::name_of;
use super::walk::Walk;
use super::{BACKTRACKING, DIGGING};
use crate::Diagnosis;

/// Fewer ignored cells than this may have something in common by chance.
const ENOUGH_FOR_A_PATTERN: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Mistake {
    SkipsFrames,
    LeavesTheMaze,
    Diagonal,
    NotOneMole,
    Forgets(Block),
    Jumps,
    ThroughTheWall,
    StrayWall,
    DigsIntoTouched {
        there: Block,
        was_back: bool,
    },
    ReturnsEarly {
        from: Block,
        untouched: Block,
    },
    SkipsReturns,
    ReturnsElsewhere,
    /// It stands still for good, although it could dig or go back.
    Stops {
        is_stuck: bool,
    },
}

impl Mistake {
    /// After such a mistake, nobody can tell what the mole's stack is.
    pub fn loses_track(self) -> bool {
        use Mistake::*;
        matches!(
            self,
            SkipsFrames
                | LeavesTheMaze
                | Diagonal
                | NotOneMole
                | Forgets(_)
                | Jumps
                | ReturnsElsewhere
        )
    }

    /// The task that it counts against, and the words. The whole `walk` may tell its cause.
    pub fn explain(self, walk: &Walk) -> (&'static str, Diagnosis) {
        let digging = |what: &str, advice| (DIGGING, Diagnosis::new(what, advice));
        let backtracking = |what: &str, advice| (BACKTRACKING, Diagnosis::new(what, advice));
        match self {
            Mistake::SkipsFrames => digging(
                "several cells are dug out in one frame",
                "each call of dig must show the mole before it digs on",
            ),
            Mistake::LeavesTheMaze => digging(
                "the mole breaks through the outer wall",
                "a neighbour must have an x from 0 to 11, and a y from 0 to 8",
            ),
            Mistake::Diagonal => digging(
                "the mole digs diagonally",
                "a cell has four neighbours: a step changes x or y, but not both",
            ),
            Mistake::NotOneMole => digging(
                "the frame doesn't show exactly one mole",
                "it keeps its colour, which nothing else has, and stays within the maze",
            ),
            Mistake::Forgets(cell) => digging(
                &format!("the cell {} is rock again once the mole has left it", name_of(cell)),
                "dig must enter its cell first of all, so that it counts as touched",
            ),
            Mistake::Jumps => digging(
                "the mole jumps to a cell that is no neighbour",
                "a step adds 1 or -1 to x or to y; see that the two are not swapped",
            ),
            Mistake::ThroughTheWall => digging(
                "the mole goes through a wall that is still there",
                "break the wall between here and there before the call of dig",
            ),
            Mistake::StrayWall => digging(
                "a wall is broken that the mole doesn't go through",
                "break only the one between here and the neighbour that you have chosen",
            ),
            Mistake::DigsIntoTouched { there, was_back } => digging(
                &format!("the mole digs into the cell {}, which is touched already", name_of(there)),
                match was_back && walk.ignored.is_empty() {
                    true => "a call of dig may touch the other neighbours, so look at them again after it",
                    false => "untouched_neighbours must leave out each cell that is_touched",
                },
            ),
            Mistake::ReturnsEarly { from, untouched } => cause_in_digging(walk).unwrap_or_else(|| {
                let (from, untouched) = (name_of(from), name_of(untouched));
                backtracking(
                    &format!("the mole goes back from the cell {from}, although {untouched} is untouched"),
                    advice_on_giving_up(walk),
                )
            }),
            Mistake::SkipsReturns => backtracking(
                "the mole jumps back, instead of going one step to where it came from",
                "each time that the inner call of dig returns, show the mole here again",
            ),
            Mistake::ReturnsElsewhere => backtracking(
                "the mole goes back to a cell that it didn't come from",
                "let dig return, and show the caller's own cell; no call is needed to go back",
            ),
            Mistake::Stops { is_stuck: true } => backtracking(
                "the mole is stuck, and doesn't go back",
                "dig must return then, and its caller must show the mole in its own cell",
            ),
            Mistake::Stops { is_stuck: false } => cause_in_digging(walk).unwrap_or_else(|| {
                backtracking("the mole stops beside an untouched cell", advice_on_giving_up(walk))
            }),
        }
    }
}

/// A mole may give up only because it can't see some of its neighbours.
fn cause_in_digging(walk: &Walk) -> Option<(&'static str, Diagnosis)> {
    let digging = |what: &str, advice| Some((DIGGING, Diagnosis::new(what, advice)));
    if walk.deepest == 0 {
        return digging(
            "the mole doesn't move",
            "start with untouched_neighbours, and then let dig break the wall to one of them and \
             call itself there",
        );
    } else if walk.deepest == 1 {
        return digging(
            "the mole never gets further than one step",
            "dig must call itself for the neighbour",
        );
    } else if walk.ignored.len() < ENOUGH_FOR_A_PATTERN {
        return None;
    }

    let is_taken = |way| walk.choices.iter().any(|choice| choice.taken == way);
    let [columns, rows] = [0, 1].map(|axis| {
        let places = walk.touched.iter().map(|cell| cell.xy()[axis] / 2);
        places.clone().min().unwrap_or(0)..=places.max().unwrap_or(0)
    });
    let is_beyond = |cell: Block| !columns.contains(&(cell.x / 2)) || !rows.contains(&(cell.y / 2));
    if walk.ignored.iter().all(|&(cell, _)| is_beyond(cell)) && walk.has_dug_after_returning {
        let what = format!(
            "the mole digs only where x is from {} to {}, and y from {} to {}",
            columns.start(),
            columns.end(),
            rows.start(),
            rows.end()
        );
        return digging(
            &what,
            "untouched_neighbours must try all four directions, and allow x from 0 to 11 and y from \
             0 to 8",
        );
    }
    if walk.ignored.iter().all(|&(_, way)| !is_taken(way)) {
        let what = format!("the mole never digs {}", walk.ignored[0].1.key());
        return digging(&what, "untouched_neighbours must try all four directions");
    }
    None
}

fn advice_on_giving_up(walk: &Walk) -> &'static str {
    if walk.has_dug_after_returning {
        "dig may return only when no untouched neighbour is left. If you shuffle the directions, \
         each call needs a list of its own"
    } else {
        "dig must try again after the inner call, so it needs a loop, with no return in it"
    }
}
