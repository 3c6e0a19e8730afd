//! Drawing cells with the pointer.

use std::collections::HashSet;

use gifcast_kit::{Button, Cell, Stroke};
use gifcast_life::Universe;

use super::view::View;

/// A stroke that begins on a dead cell draws, and one that begins on a live cell erases. So a
/// click toggles, and a drag doesn't undo itself. The right button always erases.
#[derive(Default)]
pub struct Pen {
    is_erasing: bool,
}

impl Pen {
    pub fn follow(&mut self, stroke: Stroke, view: &View, universe: &mut Universe) {
        let pixels = pixels_between(stroke.from, stroke.to);
        if stroke.is_first {
            let is_on_live_cell = !live_cells_under(&pixels, view, universe).is_empty();
            self.is_erasing = is_on_live_cell || stroke.button == Button::Right;
        }
        let cells = if self.is_erasing {
            live_cells_under(&pixels, view, universe)
        } else {
            pixels.iter().filter_map(|&pixel| view.cell_at(pixel)).collect()
        };
        for (x, y) in cells {
            universe.set(x, y, !self.is_erasing);
        }
    }
}

/// The pixels of a straight line, with both its ends.
fn pixels_between(from: Cell, to: Cell) -> Vec<Cell> {
    let (right, down) = (to.x - from.x, to.y - from.y);
    let steps = right.abs().max(down.abs()).max(1);
    let pixel_at =
        |step| Cell { x: from.x + right * step / steps, y: from.y + down * step / steps };
    (0..=steps).map(pixel_at).collect()
}

/// From far away, one pixel shows many cells.
fn live_cells_under(pixels: &[Cell], view: &View, universe: &Universe) -> Vec<(i64, i64)> {
    let spots: HashSet<_> = pixels.iter().filter_map(|&pixel| view.cell_at(pixel)).collect();
    let mut cells = Vec::new();
    let Some(area) = view.area_around(&spots) else { return cells };
    universe.for_each_cell(area, |x, y| {
        if spots.contains(&view.first_cell_of_pixel(x, y)) {
            cells.push((x, y));
        }
    });
    cells
}
