//! The part of a picture that is shown.

use std::fmt;

use gifcast_codec::Raster;
use gifcast_kit::Cell;

/// A close-up has this many cells around what matters, and at least this many a side.
const MARGIN: i32 = 4;
const LEAST_SIDE: i32 = 12;

/// A picture with at most this many cells a side is large enough as a whole.
const SMALL_SIDE: i32 = 28;

/// A rectangle of cells within a picture.
#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Window {
    pub fn all_of(picture: &Raster) -> Window {
        let (width, height) = picture.size();
        Window { left: 0, top: 0, width: width as i32, height: height as i32 }
    }

    /// A close-up of these `cells`. It is all of the `picture` if that would gain little.
    pub fn around(cells: &[Cell], picture: &Raster) -> Window {
        let all = Window::all_of(picture);
        let inside = || cells.iter().filter(|&&cell| all.contains(cell));
        let (Some((left, right)), Some((top, bottom))) =
            (extremes(inside().map(|cell| cell.x)), extremes(inside().map(|cell| cell.y)))
        else {
            return all;
        };
        let extent = (right - left).max(bottom - top) + 1;
        // A few pixels of a large picture would not tell where they are.
        let side = (extent + 2 * MARGIN).max(LEAST_SIDE).max(all.longer_side() / 4);
        if all.longer_side() <= SMALL_SIDE || side > all.longer_side() * 3 / 4 {
            return all;
        }
        let (width, height) = (side.min(all.width), side.min(all.height));
        Window {
            left: ((left + right + 1 - width) / 2).clamp(0, all.width - width),
            top: ((top + bottom + 1 - height) / 2).clamp(0, all.height - height),
            width,
            height,
        }
    }

    pub fn contains(self, Cell { x, y }: Cell) -> bool {
        (self.left..self.left + self.width).contains(&x)
            && (self.top..self.top + self.height).contains(&y)
    }

    pub fn longer_side(self) -> i32 {
        self.width.max(self.height)
    }

    /// How many cells a side must be taken together, so that at most `count` remain.
    pub fn stride_for(self, count: i32) -> i32 {
        (self.longer_side() + count - 1) / count
    }
}

impl fmt::Display for Window {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Window { left, top, width, height } = self;
        let (right, bottom) = (left + width - 1, top + height - 1);
        write!(formatter, "x from {left} to {right}, and y from {top} to {bottom}")
    }
}

fn extremes(numbers: impl Iterator<Item = i32> + Clone) -> Option<(i32, i32)> {
    numbers.clone().min().zip(numbers.max())
}
