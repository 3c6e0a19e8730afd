use std::iter::repeat_n;
use std::ops::Range;
use std::sync::{Arc, Weak};

use crate::frame::check_size;
use crate::{FrameError, Rgb};

/// A picture in true colour. Clones share the pixels.
#[derive(Clone, Debug)]
pub struct Raster {
    size: (usize, usize),
    rgb: Arc<Vec<u8>>,
    /// The pixels of the raster that it was made from, and the only rows in which it may differ.
    origin: Option<(Weak<Vec<u8>>, Range<usize>)>,
}

impl PartialEq for Raster {
    fn eq(&self, other: &Raster) -> bool {
        // Either of them may have been made from the other.
        let ours = self.rows_that_may_differ_from(other);
        let theirs = other.rows_that_may_differ_from(self);
        let rows = if ours.len() < theirs.len() { ours } else { theirs };
        let bytes = 3 * self.size.0 * rows.start..3 * self.size.0 * rows.end;
        self.size == other.size && self.rgb[bytes.clone()] == other.rgb[bytes]
    }
}

impl Eq for Raster {}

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
        Raster { size, rgb: Arc::new(rgb), origin: None }
    }

    /// A raster with the bytes `rgb`, which differ from this one's only in these `rows`.
    pub(crate) fn repainted(&self, rows: Range<usize>, rgb: Vec<u8>) -> Raster {
        let origin = Some((Arc::downgrade(&self.rgb), rows));
        Raster { size: self.size, rgb: Arc::new(rgb), origin }
    }

    pub(crate) fn rows_that_may_differ_from(&self, previous: &Raster) -> Range<usize> {
        match &self.origin {
            Some((pixels, rows)) if pixels.as_ptr() == Arc::as_ptr(&previous.rgb) => rows.clone(),
            _ => 0..self.size.1,
        }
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
