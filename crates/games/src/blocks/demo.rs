//! A player for falling blocks. It tries every turn and column, and heads for the tidiest result.

use gifcast_kit::Key;

use super::piece::{Piece, Turn};
use super::well::{HEIGHT, WIDTH, Well};

/// The first key on the way to the best place for `piece`: turn it, then move it, then drop it.
pub fn best_key(well: &Well, mut piece: Piece) -> Key {
    let mut best_key = Key::Space;
    let mut least_untidiness = i32::MAX;
    for turns in 0..4 {
        for (key, step) in [(Key::Left, -1), (Key::Right, 1)] {
            let mut goal = piece;
            while well.fits(goal) {
                let untidiness = untidiness(well, well.landed(goal));
                if untidiness < least_untidiness {
                    least_untidiness = untidiness;
                    best_key = match turns {
                        0 if goal == piece => Key::Space,
                        0 => key,
                        _ => Key::Up,
                    };
                }
                goal = goal.shifted(step, 0);
            }
        }
        let Some(turned) = well.turned(piece, Turn::Clockwise) else { break };
        piece = turned;
    }
    best_key
}

/// How bad the well is with `piece` in it: high, ragged, and above all full of covered holes.
fn untidiness(well: &Well, piece: Piece) -> i32 {
    let mut well = well.clone();
    well.lock(piece);
    let mut heights = [0; WIDTH as usize];
    let mut holes = 0;
    for (y, row) in well.rows().iter().enumerate() {
        for (x, block) in row.iter().enumerate() {
            if block.is_some() && heights[x] == 0 {
                heights[x] = HEIGHT - y as i32;
            } else if block.is_none() && heights[x] > 0 {
                holes += 1;
            }
        }
    }
    let total_height: i32 = heights.iter().sum();
    let raggedness: i32 = heights.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum();
    let piece_height: i32 = piece.cells().iter().map(|cell| HEIGHT - cell.y).sum();
    2 * total_height + 24 * holes + 3 * raggedness + piece_height
}
