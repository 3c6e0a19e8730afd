//! Tells photographs, which JPEG suits, from drawn pictures, which it would smear.
//!
//! A drawing is flat or evenly shaded between sharp edges. A photograph has grain nearly
//! everywhere: small, irregular steps from one pixel to the next.

use crate::colors::ColorTable;
use crate::{Raster, Rgb};

/// Smaller pictures cost little without loss, and their zoom would magnify JPEG's faults.
const LEAST_PIXELS: usize = 160 * 120;

/// This many rows are looked at, and about this many places in each.
const SAMPLES: (usize, usize) = (48, 160);

/// A pixel is grain if it lies this far from the middle between its neighbours, in half levels.
/// Less comes from rounding an even shade, and more is an edge.
const GRAIN: std::ops::RangeInclusive<u32> = 2..=40;

/// The percentage of grain from which a picture becomes a photograph, and below which it stops
/// being one. The gap keeps a video near the limit from changing its looks with every frame.
const GRAIN_TO_BEGIN: usize = 25;
const GRAIN_TO_GO_ON: usize = 15;

impl Raster {
    /// Is this a photograph? `follows_one` says whether the frame before it was.
    pub fn is_photograph(&self, follows_one: bool) -> bool {
        if self.pixels().len() < LEAST_PIXELS || self.has_palette() {
            return false;
        }
        let (mut all, mut grain, mut edges) = (0, 0, 0);
        for [left, middle, right] in self.samples() {
            let bend = |channel: usize| {
                let expected = u32::from(left[channel]) + u32::from(right[channel]);
                expected.abs_diff(2 * u32::from(middle[channel]))
            };
            let bend = bend(0).max(bend(1)).max(bend(2));
            all += 1;
            grain += usize::from(GRAIN.contains(&bend));
            edges += usize::from(bend > *GRAIN.end());
        }
        if follows_one {
            100 * grain > GRAIN_TO_GO_ON * all && edges < grain
        } else {
            100 * grain > GRAIN_TO_BEGIN * all && 2 * edges < grain
        }
    }

    /// Does at most a thirtieth of it differ from the `previous` picture?
    pub fn differs_little_from(&self, previous: &Raster) -> bool {
        const SPAN: usize = 16;
        let spans = self.pixels().chunks(SPAN).zip(previous.pixels().chunks(SPAN));
        let mut differing = spans.filter(|(new, old)| new != old);
        self.size() == previous.size() && differing.nth(self.pixels().len() / SPAN / 30).is_none()
    }

    /// The steps of a colour map look like grain. But a grey camera has few colours too.
    fn has_palette(&self) -> bool {
        let mut table = ColorTable::default();
        let is_grey = |[red, green, blue]: Rgb| red == green && green == blue;
        self.samples().all(|[_, middle, _]| table.find_or_add(middle).is_some())
            && !table.colors().iter().copied().all(is_grey)
    }

    /// Pixels from all over the picture, each between its neighbours.
    fn samples(&self) -> impl Iterator<Item = [Rgb; 3]> {
        let (width, height) = self.size();
        // Odd steps don't keep in time with a grid.
        let rows = self.rows().step_by((height / SAMPLES.0) | 1);
        rows.flat_map(move |row| row.array_windows().step_by((width / SAMPLES.1) | 1).copied())
    }
}
