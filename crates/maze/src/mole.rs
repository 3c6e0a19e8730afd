//! The digger. As a recursive function it would read:
//!
//! ```text
//! dig(here):
//!     while a neighbour of here is untouched:
//!         break through to one of them, at random
//!         dig(that neighbour)
//! ```
//!
//! Here the calls that have not returned yet are kept in a `Vec`. So the digging can stop after any
//! step to be looked at, and can go millions of calls deep.

use gifcast_kit::{Cell, Direction, Rng};

use crate::{Directions, Maze};

/// Decides where the mole digs.
pub trait Compass {
    /// One of the `untouched` directions, or `None` if there is none.
    fn choose(&mut self, untouched: Directions) -> Option<Direction>;
}

impl Compass for Rng {
    #[inline]
    fn choose(&mut self, untouched: Directions) -> Option<Direction> {
        let index = self.below(untouched.count());
        untouched.nth(index)
    }
}

/// What the mole did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// It broke through to a new cell: a call.
    Dug(Direction),
    /// It was blocked all round, and went back: a return.
    WentBack(Direction),
}

/// Digs until every cell is joined to every other by exactly one way.
pub struct Mole {
    maze: Maze,
    position: Cell,
    /// The steps from the start to here.
    stack: Vec<Direction>,
}

impl Mole {
    /// A mole at `start`, in a maze that is still solid.
    pub fn new(maze: Maze, start: Cell) -> Mole {
        Mole { maze, position: start, stack: Vec::new() }
    }

    /// Digs one cell further or, where that is impossible, goes one back. `None` means that the
    /// mole is back at the start, and the maze is finished.
    #[inline]
    pub fn step(&mut self, compass: &mut impl Compass) -> Option<Step> {
        let untouched = self.maze.untouched_around(self.position);
        match compass.choose(untouched) {
            Some(direction) => {
                self.maze.break_through(self.position, direction);
                self.stack.push(direction);
                self.position = self.position.step(direction);
                Some(Step::Dug(direction))
            }
            None => {
                let back = self.stack.pop()?.opposite();
                self.position = self.position.step(back);
                Some(Step::WentBack(back))
            }
        }
    }

    /// Where it is.
    pub fn position(&self) -> Cell {
        self.position
    }

    /// The steps from the start to where it is. Their number is the depth of the recursion.
    pub fn stack(&self) -> &[Direction] {
        &self.stack
    }

    /// The maze as far as it is dug.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// Hands the maze over.
    pub fn into_maze(self) -> Maze {
        self.maze
    }
}
