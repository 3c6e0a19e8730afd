//! Makes a series of rasters of which each changes only some rows.

use std::ops::Range;

use crate::frame::check_size;
use crate::{FrameError, Raster, Rgb};

/// Viewers hold on to about this many of the latest rasters.
const MAX_EARLIER: usize = 4;

/// Each of its rasters remembers which rows are new, so nobody has to compare the others. It uses the
/// memory of an earlier one again, so nobody has to copy them either.
#[derive(Debug)]
pub struct Easel {
    newest: Raster,
    /// Oldest first, each with the rows that have been repainted since.
    earlier: Vec<(Raster, Range<usize>)>,
}

impl Easel {
    /// It starts with a black raster.
    pub fn new(width: usize, height: usize) -> Result<Easel, FrameError> {
        check_size(width, height)?;
        let newest = Raster::from_valid_parts((width, height), vec![0; 3 * width * height]);
        Ok(Easel { newest, earlier: Vec::new() })
    }

    /// The next raster. `paint` gets the pixels of these `rows` as they were in the last one.
    pub fn repaint(&mut self, rows: Range<usize>, paint: impl FnOnce(&mut [Rgb])) -> Raster {
        let (width, height) = self.newest.size();
        let rows = rows.start.min(rows.end).min(height)..rows.end.min(height);
        let mut rgb = self.copy_of_newest();
        paint(&mut rgb.as_chunks_mut().0[rows.start * width..rows.end * width]);

        let next = self.newest.repainted(rows.clone(), rgb);
        for (_, stale) in &mut self.earlier {
            *stale = stale.start.min(rows.start)..stale.end.max(rows.end);
        }
        self.earlier.push((std::mem::replace(&mut self.newest, next.clone()), rows));
        if self.earlier.len() > MAX_EARLIER {
            self.earlier.remove(0);
        }
        next
    }

    fn copy_of_newest(&mut self) -> Vec<u8> {
        let newest = self.newest.pixels().as_flattened();
        let Some(index) = self.earlier.iter().rposition(|(raster, _)| !raster.is_shared()) else {
            return newest.to_vec();
        };
        let (raster, stale) = self.earlier.remove(index);
        let row_length = 3 * raster.size().0;
        let stale = stale.start * row_length..stale.end * row_length;
        let mut rgb = raster.into_bytes();
        rgb[stale.clone()].copy_from_slice(&newest[stale]);
        rgb
    }
}
