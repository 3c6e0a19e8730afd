//! The well, and the blocks that lie in it.

use gifcast_kit::Cell;

use super::piece::{Piece, Shape, Turn};

pub const WIDTH: i32 = 10;
pub const HEIGHT: i32 = 20;

/// Rows above the visible ones, at negative y, which a piece may reach by turning.
const HIDDEN: i32 = 6;

type Row = [Option<Shape>; WIDTH as usize];

#[derive(Clone, Default)]
pub struct Well {
    rows: [Row; (HIDDEN + HEIGHT) as usize],
}

impl Well {
    /// The visible rows, from the top.
    pub fn rows(&self) -> &[Row] {
        &self.rows[HIDDEN as usize..]
    }

    fn is_free(&self, cell: Cell) -> bool {
        let is_inside = (0..WIDTH).contains(&cell.x) && (-HIDDEN..HEIGHT).contains(&cell.y);
        is_inside && self.rows[(cell.y + HIDDEN) as usize][cell.x as usize].is_none()
    }

    pub fn fits(&self, piece: Piece) -> bool {
        piece.cells().into_iter().all(|cell| self.is_free(cell))
    }

    pub fn can_fall(&self, piece: Piece) -> bool {
        self.fits(piece.shifted(0, 1))
    }

    /// The piece after a turn, kicked to the first place where it fits.
    pub fn turned(&self, piece: Piece, turn: Turn) -> Option<Piece> {
        piece.places_after(turn).into_iter().find(|&kicked| self.fits(kicked))
    }

    /// Where the piece would land.
    pub fn landed(&self, mut piece: Piece) -> Piece {
        while self.can_fall(piece) {
            piece = piece.shifted(0, 1);
        }
        piece
    }

    /// Leaves a piece that fits in the well, and takes out the full rows. Returns where they were.
    pub fn lock(&mut self, piece: Piece) -> Vec<i32> {
        for Cell { x, y } in piece.cells() {
            self.rows[(y + HIDDEN) as usize][x as usize] = Some(piece.shape);
        }
        let mut cleared = Vec::new();
        for (index, y) in (-HIDDEN..HEIGHT).enumerate() {
            if self.rows[index].iter().all(Option::is_some) {
                // The rows above move down, and the full one comes round to the top as an empty one.
                self.rows[..=index].rotate_right(1);
                self.rows[0] = Row::default();
                cleared.push(y);
            }
        }
        cleared
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Building these walls by keys would take a whole game, so this is tested from within.
    #[test]
    fn the_i_piece_kicks_two_left_and_one_down_when_three_places_are_blocked() {
        let piece = Piece::spawn(Shape::I).shifted(0, 5);
        let mut well = Well::default();
        let corners = [5, 3, 6].map(|x| {
            let corner = well.turned(piece, Turn::Clockwise).unwrap().corner;
            well.rows[(HIDDEN + 4) as usize][x] = Some(Shape::O);
            corner
        });
        assert_eq!(corners.map(|corner| (corner.x, corner.y)), [(3, 4), (1, 4), (4, 4)]);
        assert_eq!(
            well.turned(piece, Turn::Clockwise).unwrap().cells(),
            [5, 6, 7, 8].map(|y| Cell { x: 3, y })
        );
    }
}
