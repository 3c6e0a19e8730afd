use std::sync::Arc;

use crate::frame::check_size;
use crate::{FrameError, Rgb};

/// A picture in true colour. Clones share the pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raster {
    size: (usize, usize),
    rgb: Arc<Vec<u8>>,
}

impl Raster {
    /// A picture from its red, green and blue bytes, row by row from the top.
    pub fn new(width: usize, height: usize, rgb: Vec<u8>) -> Result<Raster, FrameError> {
        check_size(width, height)?;
        if rgb.len() != 3 * width * height {
            return Err(FrameError::Length { expected: 3 * width * height, found: rgb.len() });
        }
        Ok(Raster::from_valid_parts((width, height), rgb))
    }

    /// For pixels that this crate made itself.
    pub(crate) fn from_valid_parts(size: (usize, usize), rgb: Vec<u8>) -> Raster {
        Raster { size, rgb: Arc::new(rgb) }
    }

    /// The width and the height.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// The colour of each pixel, row by row.
    pub fn pixels(&self) -> &[Rgb] {
        self.rgb.as_chunks().0
    }
}
