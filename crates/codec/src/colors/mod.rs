//! From true colour to a palette: exactly if the colours fit, and by [`approximate`] if not.

mod approximate;
mod choose;
mod table;

use std::ops::Range;

use crate::spans::differing_spans;
use crate::{Frame, Palette, Raster, Rgb};
use approximate::Approximation;
pub(crate) use table::ColorTable;

/// Pictures are compared in spans of this many pixels, and equal spans are not looked at again.
const SPAN: usize = 16;

/// Turns a stream of true-colour pictures into frames.
///
/// A picture of up to 255 colours comes out exactly. The palette is kept for as long as it fits,
/// so what stands still stays the same, and costs the encoder nothing.
#[derive(Default)]
pub struct Indexer {
    previous: Option<(Raster, Frame)>,
    exact: ColorTable,
    /// While the pictures have too many colours.
    approximation: Option<Approximation>,
}

/// A picture beside the one before it.
struct Change<'a> {
    new: &'a [Rgb],
    /// The picture before and its indices, if there is one to build on.
    old: Option<(&'a [Rgb], &'a [u8])>,
    /// The pixels that may differ, in rising order.
    spans: Vec<Range<usize>>,
}

impl Indexer {
    /// The frame for the next picture.
    pub fn frame(&mut self, raster: Raster) -> Frame {
        let previous = self.previous.take().filter(|(old, _)| old.size() == raster.size());
        let old = previous.as_ref().map(|(old, frame)| (old.pixels(), frame.pixels()));
        let change = Change::between(old, raster.pixels());

        let (pixels, colors) = if let Some(pixels) = self.exactly(&change) {
            self.approximation = None;
            (pixels, self.exact.colors())
        } else {
            let kept = self.approximation.take().and_then(|known| known.follow(&change));
            let (approximation, pixels) = kept.unwrap_or_else(|| Approximation::of(&change));
            (pixels, self.approximation.insert(approximation).colors())
        };
        let palette = match &previous {
            Some((_, frame)) if frame.palette().colors() == colors => frame.palette().clone(),
            _ => Palette::from_valid(colors),
        };
        let frame = Frame::from_valid_parts(raster.size(), palette, pixels);
        self.previous = Some((raster, frame.clone()));
        frame
    }

    /// Adds the new colours to the palette or, if that is full of old ones, starts another.
    fn exactly(&mut self, change: &Change) -> Option<Vec<u8>> {
        if self.approximation.is_none()
            && let Some(pixels) = self.add_colors(change)
        {
            return Some(pixels);
        }
        self.exact = ColorTable::default();
        self.add_colors(&Change::between(None, change.new))
    }

    fn add_colors(&mut self, change: &Change) -> Option<Vec<u8>> {
        let mut pixels = change.old_indices();
        for span in &change.spans {
            for (pixel, &color) in pixels[span.clone()].iter_mut().zip(&change.new[span.clone()]) {
                *pixel = self.exact.find_or_add(color)?;
            }
        }
        Some(pixels)
    }
}

impl<'a> Change<'a> {
    fn between(old: Option<(&'a [Rgb], &'a [u8])>, new: &'a [Rgb]) -> Change<'a> {
        let spans = match old {
            Some((old, _)) => differing_spans::<SPAN, _>(old, new),
            None => std::iter::once(0..new.len()).collect(),
        };
        Change { new, old, spans }
    }

    /// Indices that are right outside the spans.
    fn old_indices(&self) -> Vec<u8> {
        self.old.map_or_else(|| vec![0; self.new.len()], |(_, indices)| indices.to_vec())
    }
}
