//! Turns the display's pixels into pictures.
//!
//! Most games draw their whole window for each frame, though little of it changes. Comparing is far
//! quicker than converting, so we keep the display's own pixels, and convert only what is new.

use std::ops::Range;

use gifcast_codec::{Easel, Raster};
use gifcast_session::SessionError;

use super::Result;
use super::area::Area;

/// The display keeps blue, green, red and a spare byte for each pixel.
pub const BYTES_IN_PIXEL: usize = 4;

type Pixel = [u8; BYTES_IN_PIXEL];

/// Rows are compared in parts of this many pixels.
const PART: usize = 64;

pub struct Film {
    pub view: Area,
    /// The view as it was in the last picture.
    pixels: Vec<Pixel>,
    is_blank: bool,
    easel: Easel,
}

impl Film {
    pub fn new(view: Area) -> Result<Film> {
        let (width, height) = (view.width as usize, view.height as usize);
        let easel = Easel::new(width, height).map_err(SessionError::from)?;
        let pixels = vec![Pixel::default(); width * height];
        Ok(Film { view, pixels, is_blank: true, easel })
    }

    /// The picture with `area` as these `bytes` have it. `None` if that changes nothing.
    pub fn expose(&mut self, area: Area, bytes: &[u8]) -> Option<Raster> {
        let changes = self.take_in(area, bytes.as_chunks().0);
        let width = self.view.width as usize;
        let rows = match changes.first().zip(changes.last()) {
            Some((first, last)) => first.start / width..last.start / width + 1,
            // A black window is a picture too.
            None if self.is_blank => 0..0,
            None => return None,
        };
        self.is_blank = false;
        let start_of_rows = rows.start * width;
        Some(self.easel.repaint(rows, |picture| {
            for places in changes {
                let targets = &mut picture[places.start - start_of_rows..];
                for (target, &[blue, green, red, _]) in targets.iter_mut().zip(&self.pixels[places])
                {
                    *target = [red, green, blue];
                }
            }
        }))
    }

    /// Copies `pixels` to their `area`. Returns the places that have changed, from the top.
    fn take_in(&mut self, area: Area, pixels: &[Pixel]) -> Vec<Range<usize>> {
        let left = (area.left - self.view.left) as usize;
        let top = (area.top - self.view.top) as usize;
        let rows = pixels.chunks(area.width as usize).take(area.height as usize);
        let mut changes = Vec::new();
        for (y, row) in (top..).zip(rows) {
            let start_of_row = y * self.view.width as usize + left;
            for (start, new) in (start_of_row..).step_by(PART).zip(row.chunks(PART)) {
                let places = start..start + new.len();
                if self.pixels[places.clone()] != *new {
                    self.pixels[places.clone()].copy_from_slice(new);
                    changes.push(places);
                }
            }
        }
        changes
    }
}
