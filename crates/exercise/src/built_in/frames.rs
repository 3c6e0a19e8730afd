//! Reads and paints frames that have one pixel for each cell.

use gifcast_codec::{Raster, Rgb};
use gifcast_kit::{Board, Cell};

fn board_of(frame: &Raster) -> Board {
    let (width, height) = frame.size();
    Board { width: width as i32, height: height as i32 }
}

/// The `cell` must lie within the frame.
pub fn color_at(frame: &Raster, cell: Cell) -> Rgb {
    frame.pixels()[board_of(frame).index(cell)]
}

/// A picture of the size of `frame`, with the `color_of` each cell.
pub fn painted_like(frame: &Raster, color_of: impl Fn(Cell) -> Rgb) -> Raster {
    let (width, height) = frame.size();
    let colors = board_of(frame).cells().flat_map(color_of).collect();
    Raster::new(width, height, colors).unwrap_or_else(|_| frame.clone())
}
