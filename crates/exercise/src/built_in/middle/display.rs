//! Where things are in a frame, and the digits of the balance. A field (x, y) is the pixel (x, y).

use std::collections::HashMap;

use gifcast_codec::{Raster, Rgb};
use gifcast_kit::{Board, Cell};
use gifcast_middle::Dollars;

use crate::built_in::frames::{color_at, painted_like};

pub const PICTURE: Board = Board { width: 25, height: 15 };

/// The first of the balance's rows.
const BALANCE_TOP: i32 = 9;

/// This pixel lies below the balance, and has its background.
const BOTTOM_LEFT: Cell = Cell { x: 0, y: 14 };

const SIGNS: &str = "0123456789-";
const FONT: [&[u8]; 5] = [
    b"### .#. ### ### #.# ### ### ### ### ### ...",
    b"#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ...",
    b"#.# .#. ### ### ### ### ### ..# ### ### ###",
    b"#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ...",
    b"### ### ### ### ..# ### ### ..# ### ### ...",
];

pub fn background(frame: &Raster) -> Rgb {
    color_at(frame, BOTTOM_LEFT)
}

/// The `frame` with other colours at some pixels.
pub fn repainted(frame: &Raster, changes: impl IntoIterator<Item = (Cell, Rgb)>) -> Raster {
    let changes: HashMap<Cell, Rgb> = changes.into_iter().collect();
    painted_like(frame, |pixel| changes.get(&pixel).copied().unwrap_or(color_at(frame, pixel)))
}

/// The balance, if its rows hold a number and nothing else.
pub fn balance(frame: &Raster) -> Option<Dollars> {
    let background = background(frame);
    let has_ink = |pixel| PICTURE.contains(pixel) && color_at(frame, pixel) != background;
    let mut text = String::new();
    let mut left = 0;
    // Every sign has ink in its first column.
    while let Some(start) = (left..PICTURE.width).find(|&x| column(x).any(has_ink)) {
        let fits = |&sign: &char| shape(sign, start).all(|(pixel, ink)| has_ink(pixel) == ink);
        text.push(SIGNS.chars().find(fits)?);
        left = start + 3;
    }
    text.parse().ok().map(Dollars)
}

/// The colour of the balance.
pub fn ink(frame: &Raster) -> Option<Rgb> {
    balance_pixels().map(|pixel| color_at(frame, pixel)).find(|&color| color != background(frame))
}

/// The `frame` with another `balance`, centred as the skeletons have it.
pub fn with_balance(frame: &Raster, balance: Dollars, ink: Rgb) -> Raster {
    let text = balance.0.to_string();
    let lefts = (13 - 2 * text.len() as i32..).step_by(4);
    let dots = text.chars().zip(lefts).flat_map(|(sign, left)| shape(sign, left));
    let written = dots.filter_map(|(pixel, has_ink)| has_ink.then_some((pixel, ink)));
    let erased = balance_pixels().map(|pixel| (pixel, background(frame)));
    repainted(frame, erased.chain(written))
}

fn balance_pixels() -> impl Iterator<Item = Cell> {
    (0..PICTURE.width).flat_map(column)
}

fn column(x: i32) -> impl Iterator<Item = Cell> {
    (BALANCE_TOP..).take(FONT.len()).map(move |y| Cell { x, y })
}

/// The pixels of a `sign` that starts at `left`, and whether each has ink.
fn shape(sign: char, left: i32) -> impl Iterator<Item = (Cell, bool)> {
    let start = 4 * SIGNS.find(sign).unwrap_or(0);
    (0..3).flat_map(move |across| {
        let dots = FONT.map(|row| row[start + across] == b'#');
        column(left + across as i32).zip(dots)
    })
}
