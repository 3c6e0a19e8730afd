//! What Life can start from without a file.

use gifcast_kit::{Board, Rng};
use gifcast_life::Pattern;

pub const NAMES: [&str; 7] =
    ["soup", "gun", "r-pentomino", "acorn", "pulsar", "spaceship", "glider"];

/// The shapes after the soup, as RLE. The gun is Bill Gosper's, and the acorn Charles Corderman's.
const CLASSICS: [&str; 6] = [
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    "b2o$2o$bo!",
    "bo$3bo$2o2b3o!",
    "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    "o2bo$4bo$o3bo$b4o!",
    "bo$2bo$3o!",
];

/// The shape with this place in [`NAMES`]. In a soup, each cell of the board lives at even odds.
pub fn pattern(shape: usize, soup: Board, rng: &mut Rng) -> Pattern {
    if shape > 0
        && let Ok(classic) = CLASSICS[shape - 1].parse()
    {
        return classic;
    }
    let live_cells = soup.cells().filter(|_| rng.below(2) == 1);
    Pattern::of(live_cells.map(|cell| (cell.x, cell.y)))
}
