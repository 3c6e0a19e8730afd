//! Plays an animated PNG. Its frames are patches, which the `png` crate leaves to us to compose.

use std::time::Duration;

use png::{BlendOp, DisposeOp, FrameControl, InterlaceInfo};

use super::Problem;
use super::png::{Png, Reader, on_white};
use super::sizes::fitting_raster;
use crate::Raster;

/// Red, green, blue and opacity.
type Rgba = [u8; 4];

const TRANSPARENT: Rgba = [0; 4];

pub(super) struct Animation {
    reader: Reader,
    size: (usize, usize),
    /// What the next patch is drawn on.
    canvas: Vec<Rgba>,
    frames_left: u32,
    /// The patch that the decoder stands at, if it has not been drawn yet.
    first_patch: Option<FrameControl>,
    /// How long the newest frame should show.
    pub delay: Duration,
}

impl Animation {
    pub fn open(png: Png) -> Result<Animation, Problem> {
        let frames_left = png.frames;
        let reader = png.open()?;
        let info = reader.info();
        let size = (info.width as usize, info.height as usize);
        Ok(Animation {
            size,
            canvas: vec![TRANSPARENT; size.0 * size.1],
            frames_left,
            // Without one, the first image only stands in for the animation, and is skipped.
            first_patch: info.frame_control,
            delay: Duration::ZERO,
            reader,
        })
    }

    pub fn has_more(&self) -> bool {
        self.frames_left > 0
    }

    pub fn next_frame(&mut self) -> Result<Raster, Problem> {
        self.frames_left = self.frames_left.saturating_sub(1);
        let patch = match self.first_patch.take() {
            Some(patch) => patch,
            None => *self.reader.next_frame_info()?,
        };
        let pixels = self.decode(&patch)?;
        let previous = (patch.dispose_op == DisposeOp::Previous).then(|| self.canvas.clone());

        for (below, above) in self.area(&patch).zip(pixels) {
            *below = match patch.blend_op {
                BlendOp::Source => above,
                BlendOp::Over => over(above, *below),
            };
        }
        let shown: Vec<_> = self.canvas.iter().map(|&pixel| on_white(pixel)).collect();

        if let Some(previous) = previous {
            self.canvas = previous;
        } else if patch.dispose_op == DisposeOp::Background {
            self.area(&patch).for_each(|pixel| *pixel = TRANSPARENT);
        }
        self.delay = delay_of(&patch);
        fitting_raster(self.size.0, self.size.1, shown.into_flattened())
    }

    /// Goes by rows, because the crate's `next_frame` spaces those of an interlaced patch wrongly.
    fn decode(&mut self, patch: &FrameControl) -> Result<Vec<Rgba>, Problem> {
        let channels = self.reader.output_color_type().0.samples();
        let row_size = channels * patch.width as usize;
        let mut samples = vec![0; row_size * patch.height as usize];
        let mut filled = 0;
        while let Some(row) = self.reader.next_interlaced_row()? {
            if let InterlaceInfo::Adam7(pass) = row.interlace() {
                let bits = 8 * channels as u8;
                png::expand_interlaced_row(&mut samples, row_size, row.data(), pass, bits);
            } else {
                samples[filled..][..row_size].copy_from_slice(row.data());
                filled += row_size;
            }
        }
        Ok(samples.chunks_exact(channels).map(rgba).collect())
    }

    /// The pixels under a patch, row by row.
    fn area(&mut self, patch: &FrameControl) -> impl Iterator<Item = &mut Rgba> {
        let (left, width) = (patch.x_offset as usize, patch.width as usize);
        let (top, height) = (patch.y_offset as usize, patch.height as usize);
        let rows = self.canvas.chunks_mut(self.size.0).skip(top).take(height);
        rows.flat_map(move |row| row.iter_mut().skip(left).take(width))
    }
}

fn rgba(samples: &[u8]) -> Rgba {
    match *samples {
        [gray] => [gray, gray, gray, 255],
        [gray, alpha] => [gray, gray, gray, alpha],
        [red, green, blue] => [red, green, blue, 255],
        [red, green, blue, alpha] => [red, green, blue, alpha],
        _ => TRANSPARENT,
    }
}

/// One colour seen through another. Either may be partly transparent.
fn over(above: Rgba, below: Rgba) -> Rgba {
    let above_weight = u32::from(above[3]) * 255;
    let below_weight = u32::from(below[3]) * u32::from(255 - above[3]);
    let weight = above_weight + below_weight;
    if weight == 0 {
        return TRANSPARENT;
    }
    let mix = |channel: usize| {
        let sum =
            u32::from(above[channel]) * above_weight + u32::from(below[channel]) * below_weight;
        ((sum + weight / 2) / weight) as u8
    };
    [mix(0), mix(1), mix(2), ((weight + 127) / 255) as u8]
}

fn delay_of(patch: &FrameControl) -> Duration {
    // The format says that a denominator of 0 stands for 100.
    let parts_of_a_second = if patch.delay_den == 0 { 100 } else { patch.delay_den };
    Duration::from_secs(patch.delay_num.into()) / parts_of_a_second.into()
}
