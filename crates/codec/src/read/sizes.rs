//! Which sizes a frame may have, and how one that is too large is scaled down.

use super::Problem;
use crate::frame::check_size;
use crate::shrink::shrink;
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

/// The picture in `rgb`. If it is too large, it is scaled down.
pub(super) fn fitting_raster(width: usize, height: usize, rgb: Vec<u8>) -> Result<Raster, Problem> {
    let factor = width.max(height).div_ceil(MAX_FRAME_SIDE);
    if factor <= 1 {
        return Ok(Raster::new(width, height, rgb)?);
    }
    Ok(shrink(&rgb, width, factor))
}
