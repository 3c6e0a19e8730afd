//! The seven pieces, and how they turn: the standard rotation system.

use gifcast_kit::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    I,
    J,
    L,
    O,
    S,
    T,
    Z,
}

impl Shape {
    pub const ALL: [Shape; 7] =
        [Shape::I, Shape::J, Shape::L, Shape::O, Shape::S, Shape::T, Shape::Z];

    pub fn letter(self) -> &'static str {
        ["I", "J", "L", "O", "S", "T", "Z"][self as usize]
    }

    /// The side of the square that it turns in, and its cells there as it spawns.
    fn square(self) -> (i32, [(i32, i32); 4]) {
        match self {
            Shape::I => (4, [(0, 1), (1, 1), (2, 1), (3, 1)]),
            Shape::J => (3, [(0, 0), (0, 1), (1, 1), (2, 1)]),
            Shape::L => (3, [(2, 0), (0, 1), (1, 1), (2, 1)]),
            Shape::O => (2, [(0, 0), (1, 0), (0, 1), (1, 1)]),
            Shape::S => (3, [(1, 0), (2, 0), (0, 1), (1, 1)]),
            Shape::T => (3, [(1, 0), (0, 1), (1, 1), (2, 1)]),
            Shape::Z => (3, [(0, 0), (1, 0), (1, 1), (2, 1)]),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
}

/// The shifts to try, to the right and down, for a clockwise turn out of each of the four rotations.
/// Turning back tries the opposite shifts.
type Kicks = [[(i32, i32); 5]; 4];

const KICKS: Kicks = [
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
];

const I_KICKS: Kicks = [
    [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)],
    [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)],
    [(0, 0), (2, 0), (-1, 0), (2, -1), (-1, 2)],
    [(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub shape: Shape,
    /// Clockwise quarter turns since it spawned, from 0 to 3.
    pub rotation: usize,
    /// The top left of its square.
    pub corner: Cell,
}

impl Piece {
    /// In the middle of the well's top rows.
    pub fn spawn(shape: Shape) -> Piece {
        let corner = Cell {
            x: if shape == Shape::O { 4 } else { 3 },
            y: if shape == Shape::I { -1 } else { 0 },
        };
        Piece { shape, rotation: 0, corner }
    }

    pub fn cells(self) -> [Cell; 4] {
        let (side, cells) = self.shape.square();
        cells.map(|cell| {
            let (x, y) = (0..self.rotation).fold(cell, |(x, y), _| (side - 1 - y, x));
            Cell { x: self.corner.x + x, y: self.corner.y + y }
        })
    }

    pub fn shifted(self, right: i32, down: i32) -> Piece {
        Piece { corner: Cell { x: self.corner.x + right, y: self.corner.y + down }, ..self }
    }

    /// The places that it tries when it turns, in their order.
    pub fn turned(self, turn: Turn) -> [Piece; 5] {
        let kicks = if self.shape == Shape::I { I_KICKS } else { KICKS };
        let (rotation, row, sign) = match turn {
            Turn::Clockwise => ((self.rotation + 1) % 4, self.rotation, 1),
            Turn::Anticlockwise => ((self.rotation + 3) % 4, (self.rotation + 3) % 4, -1),
        };
        kicks[row]
            .map(|(right, down)| Piece { rotation, ..self }.shifted(sign * right, sign * down))
    }
}
