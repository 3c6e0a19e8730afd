//! Which sizes a frame may have, and how one that is too large is scaled down.

use super::Problem;
use crate::frame::check_size;
use crate::{MAX_FRAME_SIDE, Raster};

/// The limits for a frame that is scaled down. They bound the memory that reading it takes.
pub(super) const MAX_LARGE_SIDE: usize = 16_384;
pub(super) const MAX_LARGE_PIXELS: usize = 128_000_000;

/// Judges a frame's size before anything is allocated for it.
#[derive(Default)]
pub(super) struct Sizes {
    pub may_change: bool,
    pub may_be_large: bool,
    /// The size of the frame that was admitted last.
    pub newest: Option<(usize, usize)>,
}

impl Sizes {
    pub fn admit(&mut self, width: usize, height: usize) -> Result<(), Problem> {
        if !self.may_be_large || width == 0 || height == 0 {
            check_size(width, height)?;
        } else if width.max(height) > MAX_LARGE_SIDE || width * height > MAX_LARGE_PIXELS {
            return Err(Problem::TooLarge(width, height));
        }
        let now = (width, height);
        if let Some(before) = self.newest.filter(|&before| before != now && !self.may_change) {
            return Err(Problem::SizeChanged { before, now });
        }
        self.newest = Some(now);
        Ok(())
    }
}

/// The picture in `rgb`. If it is too large, each square of pixels becomes one of their average.
pub(super) fn fitting_raster(width: usize, height: usize, rgb: Vec<u8>) -> Result<Raster, Problem> {
    let factor = width.max(height).div_ceil(MAX_FRAME_SIDE);
    if factor <= 1 {
        return Ok(Raster::new(width, height, rgb)?);
    }
    let (small_width, small_height) = (width.div_ceil(factor), height.div_ceil(factor));
    let mut small = Vec::with_capacity(3 * small_width * small_height);
    for band in rgb.as_chunks::<3>().0.chunks(width * factor) {
        for left in (0..width).step_by(factor) {
            let columns = left..width.min(left + factor);
            small.extend(average(band.chunks_exact(width).flat_map(|row| &row[columns.clone()])));
        }
    }
    Ok(Raster::new(small_width, small_height, small)?)
}

fn average<'a>(pixels: impl Iterator<Item = &'a [u8; 3]>) -> [u8; 3] {
    let mut sums = [0_u32; 3];
    let mut count = 0;
    for pixel in pixels {
        for (sum, &level) in sums.iter_mut().zip(pixel) {
            *sum += u32::from(level);
        }
        count += 1;
    }
    sums.map(|sum| ((sum + count / 2) / count.max(1)) as u8)
}
