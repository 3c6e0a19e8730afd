//! The exercise's rules.

use std::collections::VecDeque;

use gifcast_kit::{Board, Cell, Direction};

use crate::Heading;

pub const BOARD: Board = Board { width: 32, height: 32 };
pub const START: [Cell; 2] = [Cell { x: 15, y: 15 }, Cell { x: 14, y: 15 }];

/// What lies in the cell that the head moves into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ahead {
    Nothing,
    Food,
    /// The tail, which moves on in the same tick.
    Tail,
    Body,
    Wall,
}

#[derive(Clone)]
pub struct Model {
    /// Head first.
    pub body: VecDeque<Cell>,
    pub heading: Direction,
    /// Its last step was into the cell that its tail had just left.
    pub follows_tail: bool,
    /// Where the program last showed it.
    pub food: Option<Cell>,
}

impl Model {
    pub fn new(food: Option<Cell>) -> Model {
        Model { body: START.into(), heading: Direction::Right, follows_tail: false, food }
    }

    pub fn head(&self) -> Cell {
        self.body[0]
    }

    pub fn arrow(&self) -> Heading {
        Heading { cell: self.head(), direction: self.heading }
    }

    /// Where the snake goes after `key`.
    pub fn heading_after(&self, key: Option<Direction>) -> Direction {
        key.filter(|&key| key != self.heading.opposite()).unwrap_or(self.heading)
    }

    pub fn ahead(&self, direction: Direction) -> Ahead {
        match self.head().step(direction) {
            cell if !BOARD.contains(cell) => Ahead::Wall,
            cell if self.body.back() == Some(&cell) => Ahead::Tail,
            cell if self.body.contains(&cell) => Ahead::Body,
            cell if self.food == Some(cell) => Ahead::Food,
            _ => Ahead::Nothing,
        }
    }

    /// The snake after one step, whatever is in the way.
    pub fn moved(&self, heading: Direction, grows: bool) -> Model {
        let mut body = self.body.clone();
        body.push_front(self.head().step(heading));
        body.truncate(self.body.len() + usize::from(grows));
        Model { body, heading, follows_tail: self.ahead(heading) == Ahead::Tail, food: self.food }
    }
}
