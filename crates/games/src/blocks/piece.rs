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

/// A piece that has no room to turn is "kicked" aside. These are the shifts to try, to the right and
/// down, for a clockwise turn out of each of the four rotations.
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
        let x = if shape == Shape::O { 4 } else { 3 };
        let y = if shape == Shape::I { -1 } else { 0 };
        Piece { shape, rotation: 0, corner: Cell { x, y } }
    }

    pub fn cells(self) -> [Cell; 4] {
        let (side, cells) = self.shape.square();
        let last = side - 1;
        cells.map(|(x, y)| {
            let (right, down) = match self.rotation {
                0 => (x, y),
                1 => (last - y, x),
                2 => (last - x, last - y),
                _ => (y, last - x),
            };
            Cell { x: self.corner.x + right, y: self.corner.y + down }
        })
    }

    pub fn shifted(self, right: i32, down: i32) -> Piece {
        Piece { corner: Cell { x: self.corner.x + right, y: self.corner.y + down }, ..self }
    }

    /// The places that it tries when it turns, in their order.
    pub fn places_after(self, turn: Turn) -> [Piece; 5] {
        let kicks = if self.shape == Shape::I { I_KICKS } else { KICKS };
        if turn == Turn::Clockwise {
            let turned = Piece { rotation: (self.rotation + 1) % 4, ..self };
            kicks[self.rotation].map(|(right, down)| turned.shifted(right, down))
        } else {
            // This undoes a clockwise turn, so it tries the opposite of that turn's shifts.
            let turned = Piece { rotation: (self.rotation + 3) % 4, ..self };
            kicks[turned.rotation].map(|(right, down)| turned.shifted(-right, -down))
        }
    }
}
