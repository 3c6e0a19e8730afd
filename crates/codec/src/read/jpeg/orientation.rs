//! A camera stores its pixels as its sensor lay, and notes how to turn them.

use libjpeg_turbo_rs::common::exif::parse_orientation;

/// What has to be done to the stored picture, in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Orientation {
    mirrors_columns: bool,
    mirrors_rows: bool,
    swaps_axes: bool,
}

impl Orientation {
    pub fn from_exif(exif: &[u8]) -> Orientation {
        let number = parse_orientation(exif).unwrap_or(1);
        Orientation {
            mirrors_columns: matches!(number, 2 | 3 | 7 | 8),
            mirrors_rows: matches!(number, 3 | 4 | 6 | 7),
            swaps_axes: matches!(number, 5..=8),
        }
    }

    pub fn is_upright(self) -> bool {
        self == Orientation::default()
    }

    pub fn upright_size(self, (width, height): (usize, usize)) -> (usize, usize) {
        if self.swaps_axes { (height, width) } else { (width, height) }
    }

    pub fn turn_upright(self, (width, height): (usize, usize), rgb: Vec<u8>) -> Vec<u8> {
        if self.is_upright() {
            return rgb;
        }
        let stored = rgb.as_chunks::<3>().0;
        let (upright_width, upright_height) = self.upright_size((width, height));
        let mut upright = Vec::with_capacity(stored.len());
        for y in 0..upright_height {
            upright.extend((0..upright_width).map(|x| {
                let (column, row) = if self.swaps_axes { (y, x) } else { (x, y) };
                let column = if self.mirrors_columns { width - 1 - column } else { column };
                let row = if self.mirrors_rows { height - 1 - row } else { row };
                stored[row * width + column]
            }));
        }
        upright.into_flattened()
    }
}
