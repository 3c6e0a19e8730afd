//! A Snake player. It takes the shortest way to the food if it could still get out afterwards.
//! Otherwise it follows its own tail, which always leaves room, until a safe way opens.

use std::collections::VecDeque;

use gifcast_kit::{Board, Cell, Direction};

use super::is_deadly;

type Body = VecDeque<Cell>;

/// A snake of at least two cells that wants to reach its food.
pub struct SnakePilot<'a> {
    /// Where it lives.
    pub board: Board,
    /// Its cells, head first.
    pub body: &'a VecDeque<Cell>,
    /// Where it wants to go, if anywhere.
    pub food: Option<Cell>,
    /// Following the tail can go round in circles for ever. A starving snake takes a risk instead.
    pub is_starving: bool,
}

impl SnakePilot<'_> {
    /// Its best move, or `None` if every move is deadly.
    pub fn direction(&self) -> Option<Direction> {
        let is_on_board = self.body.iter().all(|&cell| self.board.contains(cell));
        if self.body.len() < 2 || !is_on_board {
            return None;
        }
        let target = self.safe_step_to_food().or_else(|| self.step_towards_tail())?;
        Direction::ALL.into_iter().find(|&direction| self.body[0].step(direction) == target)
    }

    fn safe_step_to_food(&self) -> Option<Cell> {
        let way = shortest_way(self.board, self.body, self.food?)?;
        let body = self.body_after(&way);
        let is_safe = body.len() == self.board.area() || steps_to_tail(self.board, &body).is_some();
        if is_safe || self.is_starving { way.first().copied() } else { None }
    }

    /// The step that leaves the longest way to the tail, and so uncoils the snake the most.
    fn step_towards_tail(&self) -> Option<Cell> {
        let neck = self.body[1];
        neighbours(self.body[0])
            .into_iter()
            .filter(|&cell| cell != neck && !is_deadly(self.board, self.body, cell))
            .max_by_key(|&cell| steps_to_tail(self.board, &self.body_after(&[cell])))
    }

    /// The body that the snake would have at the end of `way`.
    fn body_after(&self, way: &[Cell]) -> Body {
        let mut body = self.body.clone();
        for &cell in way {
            body.push_front(cell);
        }
        let eats = way.last() == self.food.as_ref();
        body.truncate(if eats { self.body.len() + 1 } else { self.body.len() });
        body
    }
}

fn neighbours(cell: Cell) -> [Cell; 4] {
    Direction::ALL.map(|direction| cell.step(direction))
}

fn steps_to_tail(board: Board, body: &Body) -> Option<usize> {
    let tail = *body.back()?;
    shortest_way(board, body, tail).map(|way| way.len())
}

/// The cells from next to the head up to `goal`, by breadth-first search.
fn shortest_way(board: Board, body: &Body, goal: Cell) -> Option<Vec<Cell>> {
    // The body moves on meanwhile: its last cell is free after one step, the one before after two.
    let mut free_after = vec![0; board.area()];
    for (from_tail, &cell) in body.iter().rev().enumerate() {
        free_after[board.index(cell)] = from_tail + 1;
    }
    // The neck is never free at once, because the snake can't reverse.
    let neck = board.index(body[1]);
    free_after[neck] = free_after[neck].max(2);

    let head = body[0];
    let mut came_from = vec![None; board.area()];
    let mut frontier = VecDeque::from([(head, 0)]);
    while let Some((mut cell, steps)) = frontier.pop_front() {
        if cell == goal {
            let mut way = Vec::new();
            while let Some(previous) = came_from[board.index(cell)] {
                way.push(cell);
                cell = previous;
            }
            way.reverse();
            return Some(way);
        }
        for next in neighbours(cell) {
            let is_free = board.contains(next) && free_after[board.index(next)] <= steps + 1;
            if is_free && next != head && came_from[board.index(next)].is_none() {
                came_from[board.index(next)] = Some(cell);
                frontier.push_back((next, steps + 1));
            }
        }
    }
    None
}
