use gifcast_kit::{Board, Cell, Direction};

use crate::Directions;

/// The greatest width and height of a maze.
pub const MAX_SIDE: i32 = 1_000_000;

/// The most cells in a maze. Digging that many takes about 300 MB.
pub const MAX_CELLS: u64 = 250_000_000;

/// Where a cell's byte keeps its two sets of four directions: the number of each one's first bit.
const PASSAGE_BITS: u8 = 0;
const SOLUTION_BITS: u8 = 4;

/// A maze would be empty or too large.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a maze has sides from 1 to {MAX_SIDE}, and at most {MAX_CELLS} cells")]
pub struct SizeError;

/// Cells, and the passages between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    board: Board,
    /// A byte for each cell. Its low half holds the directions in which it has a passage, and its
    /// high half those in which the solution runs, once that is marked.
    cells: Vec<u8>,
}

impl Maze {
    /// The top left cell, which is entered from above.
    pub const ENTRANCE: Cell = Cell { x: 0, y: 0 };

    /// A maze without any passage.
    pub fn solid(board: Board) -> Result<Maze, SizeError> {
        let sides_fit =
            [board.width, board.height].iter().all(|side| (1..=MAX_SIDE).contains(side));
        if !sides_fit || board.width as u64 * board.height as u64 > MAX_CELLS {
            return Err(SizeError);
        }
        Ok(Maze::solid_of_known_size(board))
    }

    pub(crate) fn solid_of_known_size(board: Board) -> Maze {
        Maze { board, cells: vec![0; board.area()] }
    }

    /// Its width and height.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The bottom right cell, which is left downwards.
    pub fn exit(&self) -> Cell {
        Cell { x: self.board.width - 1, y: self.board.height - 1 }
    }

    /// The directions in which a passage leads from `cell` to another.
    #[inline]
    pub fn passages(&self, cell: Cell) -> Directions {
        Directions(self.byte(cell).unwrap_or(0) & 0b1111)
    }

    /// The directions in which the [marked](Maze::mark_solution) solution leaves `cell`.
    pub(crate) fn trail(&self, cell: Cell) -> Directions {
        Directions(self.byte(cell).unwrap_or(0) >> SOLUTION_BITS)
    }

    /// The steps that lead from one cell to another, or `None` if no way is dug.
    ///
    /// A walker who keeps a hand on the wall passes every cell of a maze without loops. Striking
    /// out each step that is taken back leaves the direct way.
    pub fn way(&self, from: Cell, to: Cell) -> Option<Vec<Direction>> {
        let mut here = from;
        let mut heading = Direction::Down;
        let mut way = Vec::new();
        // A walk through the whole maze uses each passage twice, so a longer one finds nothing new.
        for _ in 0..2 * self.cells.len() {
            if here == to {
                return Some(way);
            }
            let left_ahead_right_back = [1, 0, 3, 2].map(|quarters| heading.turned_left(quarters));
            let passages = self.passages(here);
            heading = left_ahead_right_back.into_iter().find(|&turn| passages.contains(turn))?;
            here = here.step(heading);
            if way.last() == Some(&heading.opposite()) {
                way.pop();
            } else {
                way.push(heading);
            }
        }
        None
    }

    /// Marks the way from the entrance to the exit for printing, and returns its length in steps.
    pub fn mark_solution(&mut self) -> Option<usize> {
        let way = self.way(Maze::ENTRANCE, self.exit())?;
        // The mark also runs through both gates: in from above, and out below.
        let mut here = Maze::ENTRANCE.step(Direction::Up);
        for &direction in [Direction::Down].iter().chain(&way).chain(&[Direction::Down]) {
            self.join(here, direction, SOLUTION_BITS);
            here = here.step(direction);
        }
        Some(way.len())
    }

    #[inline]
    pub(crate) fn untouched_around(&self, cell: Cell) -> Directions {
        Directions::such_that(|direction| self.byte(cell.step(direction)) == Some(0))
    }

    #[inline]
    pub(crate) fn break_through(&mut self, from: Cell, direction: Direction) {
        self.join(from, direction, PASSAGE_BITS);
    }

    /// Notes a link in the cells at both of its ends, in the bits from `first_bit` on.
    #[inline]
    fn join(&mut self, from: Cell, direction: Direction, first_bit: u8) {
        for (cell, direction) in [(from, direction), (from.step(direction), direction.opposite())] {
            if self.board.contains(cell) {
                let link = Directions::default().with(direction);
                self.cells[self.board.index(cell)] |= link.0 << first_bit;
            }
        }
    }

    #[inline]
    fn byte(&self, cell: Cell) -> Option<u8> {
        self.board.contains(cell).then(|| self.cells[self.board.index(cell)])
    }
}
