//! The board, what its cells hold, and the rule.

use std::ops::Index;

use gifcast_kit::{Board, Cell, Rng};

/// It is no square, so that swapping x and y shows.
pub const BOARD: Board = Board { width: 32, height: 24 };

/// Where small patterns are drawn. With x and y swapped, it is another inner cell.
pub const SPOT: Cell = Cell { x: 13, y: 6 };

/// A value for each cell.
#[derive(Clone, PartialEq)]
pub struct Grid<T>(Vec<T>);

/// True is alive.
pub type Cells = Grid<bool>;

/// Each cell's number of live neighbours. One that is not from 0 to 8 can't be read.
pub type Counts = Grid<Option<usize>>;

impl<T> Grid<T> {
    pub fn from_fn(value_at: impl FnMut(Cell) -> T) -> Grid<T> {
        Grid(BOARD.cells().map(value_at).collect())
    }
}

/// Beyond an edge lies the opposite one.
impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, Cell { x, y }: Cell) -> &T {
        let cell = Cell { x: x.rem_euclid(BOARD.width), y: y.rem_euclid(BOARD.height) };
        &self.0[BOARD.index(cell)]
    }
}

impl Cells {
    pub fn lone(cell: Cell) -> Cells {
        Cells::from_fn(|other| other == cell)
    }

    /// The cells at these steps from `middle`.
    pub fn around(middle: Cell, steps: &[(i32, i32)]) -> Cells {
        Cells::from_fn(|cell| steps.contains(&(cell.x - middle.x, cell.y - middle.y)))
    }

    pub fn live(&self) -> impl Iterator<Item = Cell> {
        BOARD.cells().filter(|&cell| self[cell])
    }
}

/// From thin to dense, so that live and dead cells come with every number of neighbours.
pub fn soups(seed: u64) -> [Cells; 4] {
    let mut rng = Rng::new(seed);
    [15, 40, 60, 80].map(|percent| Cells::from_fn(|_| rng.below(100) < percent))
}

pub fn will_live(is_alive: bool, neighbours: usize) -> bool {
    neighbours == 3 || (is_alive && neighbours == 2)
}

/// No mistake at the edges reaches such a cell, not even one that joins them a cell too early.
pub fn is_inner(Cell { x, y }: Cell) -> bool {
    (2..BOARD.width - 2).contains(&x) && (2..BOARD.height - 2).contains(&y)
}

pub fn inner_cells() -> impl Iterator<Item = Cell> {
    BOARD.cells().filter(|&cell| is_inner(cell))
}

pub fn swapped(Cell { x, y }: Cell) -> Cell {
    Cell { x: y, y: x }
}
