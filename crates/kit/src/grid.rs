//! Cells and directions, for games that are played on a board.

use crate::Key;

/// A place on a board. (0, 0) is the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// Its column and its row.
    pub fn xy(self) -> [i32; 2] {
        [self.x, self.y]
    }

    /// The neighbour in `direction`.
    #[inline]
    pub fn step(self, direction: Direction) -> Cell {
        let (right, down) = direction.offset();
        Cell { x: self.x.wrapping_add(right), y: self.y.wrapping_add(down) }
    }
}

/// One of the four ways from a cell to its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards smaller y.
    Up,
    /// Towards smaller x.
    Left,
    /// Towards greater y.
    Down,
    /// Towards greater x.
    Right,
}

impl Direction {
    /// All four, anticlockwise.
    pub const ALL: [Direction; 4] =
        [Direction::Up, Direction::Left, Direction::Down, Direction::Right];

    /// The direction that `key` stands for, if any.
    pub fn of(key: Key) -> Option<Direction> {
        Direction::ALL.into_iter().find(|direction| direction.key() == key)
    }

    /// The key that stands for it.
    pub fn key(self) -> Key {
        Key::DIRECTIONS[self as usize]
    }

    /// This direction after a number of quarter turns to the left.
    #[inline]
    pub fn turned_left(self, quarters: usize) -> Direction {
        Direction::ALL[(self as usize + quarters % 4) % 4]
    }

    /// The way back.
    #[inline]
    pub fn opposite(self) -> Direction {
        self.turned_left(2)
    }

    /// One step, as the change in x and in y.
    #[inline]
    pub fn offset(self) -> (i32, i32) {
        const UP_LEFT_DOWN_RIGHT: [(i32, i32); 4] = [(0, -1), (-1, 0), (0, 1), (1, 0)];
        UP_LEFT_DOWN_RIGHT[self as usize]
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Board {
    /// Reads `WxH`, or one number for a square.
    pub fn parse(text: &str) -> Option<Board> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Some(Board { width: width.trim().parse().ok()?, height: height.trim().parse().ok()? })
    }

    /// Is `cell` on the board?
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y)
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.width.max(0) as usize * self.height.max(0) as usize
    }

    /// All cells in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell { x, y }))
    }

    /// The place of one of the board's cells in reading order, for keeping a board in a `Vec`.
    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        (i64::from(cell.y) * i64::from(self.width) + i64::from(cell.x)) as usize
    }
}
