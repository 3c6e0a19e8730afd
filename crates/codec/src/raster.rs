use std::iter::repeat_n;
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

    /// Does another clone hold the pixels?
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.rgb) > 1
    }

    /// The red, green and blue bytes, which are copied only if they are shared.
    pub(crate) fn into_bytes(self) -> Vec<u8> {
        Arc::unwrap_or_clone(self.rgb)
    }

    /// The width and the height.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// The colour of each pixel, row by row.
    pub fn pixels(&self) -> &[Rgb] {
        self.rgb.as_chunks().0
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Rgb]> {
        self.pixels().chunks_exact(self.size.0)
    }

    /// This picture with each pixel `zoom` times as wide and as high. It may be larger than a frame.
    pub fn zoomed(&self, zoom: usize) -> Raster {
        if zoom <= 1 {
            return self.clone();
        }
        let rgb = self.zoomed_rows(zoom).collect::<Vec<_>>().concat().into_flattened();
        Raster::from_valid_parts((self.size.0 * zoom, self.size.1 * zoom), rgb)
    }

    pub(crate) fn zoomed_rows(&self, zoom: usize) -> impl Iterator<Item = Vec<Rgb>> {
        let widen =
            move |row: &[Rgb]| row.iter().flat_map(|&pixel| repeat_n(pixel, zoom)).collect();
        self.rows().flat_map(move |row| repeat_n(widen(row), zoom))
    }
}
