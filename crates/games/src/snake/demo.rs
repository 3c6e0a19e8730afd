//! A Snake player. It takes the shortest way to the food if it could still get out afterwards.
//! Otherwise it follows its own tail, which always leaves room, until a safe way opens.

use std::collections::VecDeque;

use super::is_deadly;
use gifcast_kit::{Board, Cell, Direction};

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
        let head = *self.body.front().filter(|_| self.body.len() >= 2 && is_on_board)?;
        let target = self.safe_step_to_food().or_else(|| self.step_after_tail(head))?;
        Direction::ALL.into_iter().find(|&direction| head.step(direction) == target)
    }

    fn safe_step_to_food(&self) -> Option<Cell> {
        let way = shortest_way(self.board, self.body, self.food?)?;
        let body = self.after(&way);
        let is_safe = body.len() == self.board.area() || steps_to_tail(self.board, &body).is_some();
        way.first().copied().filter(|_| is_safe || self.is_starving)
    }

    /// The step that leaves the longest way to the tail, and so uncoils the snake the most.
    fn step_after_tail(&self, head: Cell) -> Option<Cell> {
        let neighbours = Direction::ALL.map(|direction| head.step(direction)).into_iter();
        let possible = neighbours
            .filter(|&cell| cell != self.body[1] && !is_deadly(self.board, self.body, cell));
        possible.max_by_key(|&cell| steps_to_tail(self.board, &self.after(&[cell])))
    }

    /// The body that it would have at the end of `way`.
    fn after(&self, way: &[Cell]) -> Body {
        let length = self.body.len() + usize::from(way.last() == self.food.as_ref());
        way.iter().rev().chain(self.body).take(length).copied().collect()
    }
}

fn steps_to_tail(board: Board, body: &Body) -> Option<usize> {
    Some(shortest_way(board, body, *body.back()?)?.len())
}

/// The cells from next to the head up to `goal`, by breadth-first search.
fn shortest_way(board: Board, body: &Body, goal: Cell) -> Option<Vec<Cell>> {
    // The body moves on meanwhile: its last cell is free after one step, the one before after
    // two. The neck is never free at once, because the snake can't reverse.
    let mut free_after = vec![0; board.area()];
    for (steps, &cell) in (1..).zip(body.iter().rev()) {
        free_after[board.index(cell)] = if cell == body[1] { steps.max(2) } else { steps };
    }

    let mut came_from = vec![None; board.area()];
    let mut frontier = VecDeque::from([(body[0], 0)]);
    while let Some((cell, steps)) = frontier.pop_front() {
        if cell == goal {
            let back = std::iter::successors(Some(goal), |&cell| came_from[board.index(cell)]);
            let mut way: Vec<Cell> = back.take(steps).collect();
            way.reverse();
            return Some(way);
        }
        for next in Direction::ALL.map(|direction| cell.step(direction)) {
            let open = board.contains(next) && free_after[board.index(next)] <= steps + 1;
            if open && next != body[0] && came_from[board.index(next)].is_none() {
                came_from[board.index(next)] = Some(cell);
                frontier.push_back((next, steps + 1));
            }
        }
    }
    None
}
