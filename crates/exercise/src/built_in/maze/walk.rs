//! Follows the mole from frame to frame, and keeps the stack of its calls.

use std::collections::HashSet;

use gifcast_kit::{Cell as Block, Direction};

use super::blocks::{
    CELL_COUNT, direction, is_cell, is_outer, is_pillar, neighbours, wall_between,
};
use super::mistake::Mistake;
use super::sight::Sight;

/// One step into an untouched cell.
#[derive(PartialEq)]
pub struct Choice {
    pub taken: Direction,
    /// All ways that it could have taken.
    pub offered: Vec<Direction>,
}

pub struct Walk {
    pub here: Block,
    /// The cells that the mole must go back to, the next one last.
    pub callers: Vec<Block>,
    pub touched: HashSet<Block>,
    /// What the moves so far have dug out.
    dug: HashSet<Block>,
    pub choices: Vec<Choice>,
    /// The untouched neighbours that the mole turned its back on, and the way to each.
    pub ignored: Vec<(Block, Direction)>,
    pub deepest: usize,
    pub has_returned: bool,
    pub has_dug_after_returning: bool,
}

impl Walk {
    pub fn new(start: Block) -> Walk {
        Walk {
            here: start,
            callers: Vec::new(),
            touched: HashSet::from([start]),
            dug: HashSet::from([start]),
            choices: Vec::new(),
            ignored: Vec::new(),
            deepest: 0,
            has_returned: false,
            has_dug_after_returning: false,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.callers.is_empty() && self.touched.len() == CELL_COUNT
    }

    pub fn untouched_neighbours(&self) -> Vec<Block> {
        neighbours(self.here).filter(|cell| !self.touched.contains(cell)).collect()
    }

    /// What a right program could show after `sight`.
    pub fn right_move(&self, sight: &Sight) -> Sight {
        match (self.untouched_neighbours().first(), self.callers.last()) {
            (Some(&there), _) => sight.with_mole(there, wall_between(self.here, there)),
            (None, caller) => sight.with_mole(*caller.unwrap_or(&self.here), self.here),
        }
    }

    /// Takes in the next frame.
    pub fn follow(&mut self, sight: &Sight) -> Result<(), Mistake> {
        let fresh: Vec<Block> = sight.open.difference(&self.dug).copied().collect();
        if fresh.iter().filter(|&&block| is_cell(block)).count() > 2 {
            return Err(Mistake::SkipsFrames);
        } else if fresh.iter().any(|&block| is_outer(block)) {
            return Err(Mistake::LeavesTheMaze);
        } else if fresh.iter().any(|&block| is_pillar(block)) {
            return Err(Mistake::Diagonal);
        }
        let [mole] = sight.moles[..] else { return Err(Mistake::NotOneMole) };
        if let Some(&cell) = self.touched.iter().find(|cell| !sight.open.contains(cell)) {
            return Err(Mistake::Forgets(cell));
        }

        let moved = match is_cell(mole) && mole != self.here {
            true => self.move_to(mole, &fresh),
            false => Ok(()),
        };
        // A program may show the next breakthrough before the mole goes through it.
        let early: Vec<Block> = fresh.into_iter().filter(|it| !self.dug.contains(it)).collect();
        let leads_to = |there: Block| {
            early.iter().all(|&block| block == there || block == wall_between(self.here, there))
        };
        moved?;
        if early.is_empty() || self.untouched_neighbours().into_iter().any(leads_to) {
            return Ok(());
        }
        let mistake = match neighbours(self.here).find(|&there| leads_to(there)) {
            Some(there) => Mistake::DigsIntoTouched { there, was_back: self.has_returned },
            None => Mistake::StrayWall,
        };
        self.dug.extend(early);
        Err(mistake)
    }

    fn move_to(&mut self, there: Block, fresh: &[Block]) -> Result<(), Mistake> {
        let has_broken = |from: Block| {
            direction(from, there).is_some() && fresh.contains(&wall_between(from, there))
        };
        let (is_touched, is_beside) = (self.touched.contains(&there), direction(self.here, there));
        if has_broken(self.here) {
            let was_back = self.has_returned;
            self.call(there);
            return if is_touched {
                Err(Mistake::DigsIntoTouched { there, was_back })
            } else {
                Ok(())
            };
        }
        if self.callers.contains(&there) {
            return self.go_back_to(there);
        }
        if let Some(&caller) = self.callers.iter().rev().find(|&&caller| has_broken(caller)) {
            // The frame of a return is missing, whatever else is.
            let _ = self.go_back_to(caller);
            self.call(there);
            return Err(Mistake::SkipsReturns);
        }
        match (is_touched, is_beside) {
            (false, Some(_)) => {
                self.call(there);
                Err(Mistake::ThroughTheWall)
            }
            (false, None) => Err(Mistake::Jumps),
            (true, Some(_)) if !self.untouched_neighbours().is_empty() => {
                self.call(there);
                Err(Mistake::DigsIntoTouched { there, was_back: self.has_returned })
            }
            (true, _) => Err(Mistake::ReturnsElsewhere),
        }
    }

    fn call(&mut self, there: Block) {
        let way_to = |cell| direction(self.here, cell);
        let offered = self.untouched_neighbours().into_iter().filter_map(way_to).collect();
        self.choices.extend(way_to(there).map(|taken| Choice { taken, offered }));
        self.dug.extend([there, wall_between(self.here, there)]);
        self.touched.insert(there);
        self.callers.push(self.here);
        self.here = there;
        self.deepest = self.deepest.max(self.callers.len());
        self.has_dug_after_returning |= self.has_returned;
    }

    fn go_back_to(&mut self, there: Block) -> Result<(), Mistake> {
        let is_one_step = self.callers.last() == Some(&there);
        let (from, left_behind) = (self.here, self.untouched_neighbours());
        self.ignored.extend(left_behind.iter().filter_map(|&it| Some((it, direction(from, it)?))));
        let depth = self.callers.iter().rposition(|&caller| caller == there).unwrap_or(0);
        self.callers.truncate(depth);
        self.here = there;
        self.has_returned = true;
        match left_behind.first() {
            Some(&untouched) => Err(Mistake::ReturnsEarly { from, untouched }),
            None if is_one_step => Ok(()),
            None => Err(Mistake::SkipsReturns),
        }
    }
}
