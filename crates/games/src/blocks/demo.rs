//! A player for falling blocks. It tries every turn and column, and heads for the tidiest result.

use gifcast_kit::Key;

use super::piece::{Piece, Turn};
use super::well::{HEIGHT, WIDTH, Well};

pub fn best_key(well: &Well, piece: Piece) -> Key {
    let turned = std::iter::successors(Some(piece), |&piece| well.turned(piece, Turn::Clockwise));
    let plans = turned.take(4).enumerate().flat_map(|(turns, turned)| {
        [(Key::Left, -1), (Key::Right, 1)].into_iter().flat_map(move |(key, step)| {
            let slid = (0..)
                .map(move |steps| turned.shifted(step * steps, 0))
                .take_while(|&slid| well.fits(slid));
            slid.map(move |goal| match (turns, goal == turned) {
                (0, true) => (Key::Space, goal),
                (0, false) => (key, goal),
                _ => (Key::Up, goal),
            })
        })
    });
    plans
        .min_by_key(|&(_, goal)| untidiness(well, well.landed(goal)))
        .map_or(Key::Space, |(key, _)| key)
}

/// How bad the well is with `piece` in it: high, ragged, and above all full of covered holes.
fn untidiness(well: &Well, piece: Piece) -> i32 {
    let mut well = well.clone();
    well.lock(piece);
    let (mut heights, mut holes) = ([0; WIDTH as usize], 0);
    for (row, height) in well.rows().iter().zip((1..=HEIGHT).rev()) {
        for (block, column) in row.iter().zip(&mut heights) {
            match block {
                Some(_) => *column = height.max(*column),
                None => holes += i32::from(*column > 0),
            }
        }
    }
    let steps: i32 = heights.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum();
    let landing: i32 = piece.cells().iter().map(|cell| HEIGHT - cell.y).sum();
    2 * heights.iter().sum::<i32>() + 24 * holes + 3 * steps + landing
}
