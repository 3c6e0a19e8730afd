//! Cuts out the rectangle in which two frames differ, and decides which of its pixels are
//! transparent.

use std::borrow::Cow;
use std::collections::HashMap;

use wide::u8x16;

use super::UNCHANGED;
use super::area::{Area, changed_area};
use super::bridges::bridge_gaps;
use super::lanes::LANES;
use super::runs::count_runs;
use crate::Frame;

/// Buffers for the changed rectangle. They are a little longer than it, so that whole vectors can
/// be stored.
#[derive(Default)]
pub(super) struct Patch {
    /// As the new frame has it.
    opaque: Vec<u8>,
    /// With [`UNCHANGED`] where the old frame has the same.
    masked: Vec<u8>,
    /// With short gaps between changes painted over.
    bridged: Vec<u8>,
    columns: Vec<u8>,
}

/// The rectangle to encode, before zooming.
pub(super) struct Cut<'a> {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    /// Palette indices and [`UNCHANGED`], row by row.
    pub pixels: &'a [u8],
    /// How many runs of equal pixels there are.
    pub runs: usize,
}

impl Patch {
    /// What has to be drawn over `previous` to get `frame`; `None` if they are equal.
    pub fn cut<'a>(&'a mut self, previous: Option<&Frame>, frame: &'a Frame) -> Option<Cut<'a>> {
        let (stride, new) = (frame.size().0, frame.pixels());
        let Some(previous) = previous else {
            return Some(Cut {
                left: 0,
                top: 0,
                width: stride,
                pixels: new,
                runs: count_runs(new),
            });
        };
        let old = &*in_palette_of(previous, frame);
        let area = changed_area(old, new, stride, &mut self.columns)?;
        let length = self.copy(old, new, stride, &area);

        // Transparency wipes out a busy background but frays moving shapes. Fewer runs compress
        // better, but only if they are enough fewer to pay for one more symbol.
        let opaque_runs = count_runs(&self.opaque[..length]);
        let mut masked = (&self.masked, count_runs(&self.masked[..length]));
        // In a photograph, bridges would take long and save nothing.
        if masked.1 < opaque_runs + opaque_runs / 4 && 3 * masked.1 < length {
            bridge_gaps(&self.opaque, &self.masked, length, &mut self.bridged);
            masked = (&self.bridged, count_runs(&self.bridged[..length]));
        }
        let is_better = masked.1 + masked.1 / 32 < opaque_runs;
        let (pixels, runs) = if is_better { masked } else { (&self.opaque, opaque_runs) };
        Some(Cut {
            left: area.columns.start,
            top: area.rows.start,
            width: area.columns.len(),
            pixels: &pixels[..length],
            runs,
        })
    }

    /// Fills `opaque` and `masked`, and returns the number of pixels in the `area`.
    fn copy(&mut self, old: &[u8], new: &[u8], stride: usize, area: &Area) -> usize {
        let width = area.columns.len();
        let length = width * area.rows.len();
        if self.opaque.len() < length + LANES {
            self.opaque.resize(length + LANES, 0);
            self.masked.resize(length + LANES, 0);
        }
        for (y, row) in area.rows.clone().enumerate() {
            let (from, to) = (row * stride + area.columns.start, y * width);
            // Whole vectors are quicker. What spills over the end of a row is overwritten by the next.
            let count = width.next_multiple_of(LANES).min(new.len() - from);
            let (old, old_rest) = old[from..][..count].as_chunks::<LANES>();
            let (new, new_rest) = new[from..][..count].as_chunks::<LANES>();
            let (opaque, opaque_rest) = self.opaque[to..][..count].as_chunks_mut::<LANES>();
            let (masked, masked_rest) = self.masked[to..][..count].as_chunks_mut::<LANES>();
            for at in 0..count / LANES {
                let (old, new) = (u8x16::from_array(old[at]), u8x16::from_array(new[at]));
                opaque[at] = new.to_array();
                masked[at] = old.simd_eq(new).select(u8x16::splat(UNCHANGED), new).to_array();
            }
            for at in 0..count % LANES {
                opaque_rest[at] = new_rest[at];
                masked_rest[at] =
                    if old_rest[at] == new_rest[at] { UNCHANGED } else { new_rest[at] };
            }
        }
        length
    }
}

/// The pixels of `previous` as indices into the palette of `frame`, so that equal indices mean
/// equal colours. A colour that `frame` lacks gets an index that none of its pixels has.
fn in_palette_of<'a>(previous: &'a Frame, frame: &Frame) -> Cow<'a, [u8]> {
    let (old, new) = (previous.palette().colors(), frame.palette().colors());
    if std::ptr::eq(old, new) || new.starts_with(old) {
        return Cow::Borrowed(previous.pixels());
    }
    let indices: HashMap<_, u8> = new.iter().zip(0..=u8::MAX).collect();
    let mut translated = [UNCHANGED; 256];
    for (index, color) in translated.iter_mut().zip(old) {
        *index = indices.get(color).copied().unwrap_or(UNCHANGED);
    }
    previous.pixels().iter().map(|&index| translated[usize::from(index)]).collect()
}
