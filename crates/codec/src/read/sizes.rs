//! Which sizes a frame may have, and how one that is too large is scaled down.

use super::Problem;
use crate::frame::check_size;
use crate::shrink::shrink;
use crate::{MAX_FRAME_SIDE, Raster};

/// The limits for a frame that is scaled down. They bound the memory that reading it takes.
pub(super) const MAX_LARGE_SIDE: usize = 16_384;
pub(super) const MAX_LARGE_PIXELS: usize = 128_000_000;

/// A frame is in memory many times over: as it is read, shown, kept for clips and encoded.
const BYTES_TO_READ_A_PIXEL: usize = 9;
const BYTES_TO_SHOW_A_PIXEL: usize = 27;

/// Judges a frame's size before anything is allocated for it.
#[derive(Default)]
pub(super) struct Sizes {
    pub may_change: bool,
    pub may_be_large: bool,
    /// The size of the frame that was admitted last.
    pub newest: Option<(usize, usize)>,
    /// The most pixels that the system has had the memory for.
    most_pixels: usize,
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
        self.check_memory(width, height)?;
        self.newest = Some(now);
        Ok(())
    }

    /// Asks the system for all that frames of this size will need, and gives it back untouched.
    /// Once they are in use, a lack of memory could only abort the program.
    pub fn check_memory(&mut self, width: usize, height: usize) -> Result<(), Problem> {
        let pixels = width * height;
        if pixels <= self.most_pixels {
            return Ok(());
        }
        let shown = pixels.min(MAX_FRAME_SIDE * MAX_FRAME_SIDE);
        let needed = BYTES_TO_READ_A_PIXEL * pixels + BYTES_TO_SHOW_A_PIXEL * shown;
        // In pieces, as it will be needed. One block might be refused where they are not.
        let piece = 3 * shown;
        let trial: Option<Vec<_>> = (0..needed.div_ceil(piece)).map(|_| reserve(piece)).collect();
        if trial.is_none() {
            return Err(Problem::NoMemory { width, height, megabytes: needed.div_ceil(1 << 20) });
        }
        // The compiler would leave out memory that nothing uses.
        std::hint::black_box(&trial);
        self.most_pixels = pixels;
        Ok(())
    }
}

fn reserve(bytes: usize) -> Option<Vec<u8>> {
    let mut memory = Vec::new();
    memory.try_reserve_exact(bytes).ok().map(|()| memory)
}

/// The picture in `rgb`. If it is too large, it is scaled down.
pub(super) fn fitting_raster(width: usize, height: usize, rgb: Vec<u8>) -> Result<Raster, Problem> {
    let factor = width.max(height).div_ceil(MAX_FRAME_SIDE);
    if factor <= 1 {
        return Ok(Raster::new(width, height, rgb)?);
    }
    Ok(shrink(&rgb, width, factor))
}
