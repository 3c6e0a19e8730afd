//! Splits rows of pixels into runs of one colour.

use std::ops::Range;

use wide::u8x16;

use super::lanes::{LANES, for_each_picked};

/// Pixels of one colour in a row.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub color: u8,
    pub length: u16,
}

/// A picture as bands of equal rows.
#[derive(Default)]
pub(super) struct Runs {
    runs: Vec<Run>,
    /// For each band, the runs of its row and how many rows it has.
    bands: Vec<(Range<usize>, usize)>,
    area: usize,
}

impl Runs {
    pub fn find(&mut self, pixels: &[u8], width: usize) {
        self.runs.clear();
        self.bands.clear();
        self.area = pixels.len();
        let mut above: &[u8] = &[];
        for (y, row) in pixels.chunks_exact(width).enumerate() {
            match self.bands.last_mut() {
                Some((_, rows)) if row == above => *rows += 1,
                _ => {
                    let start = self.runs.len();
                    split(&pixels[y * width..], width, &mut self.runs);
                    self.bands.push((start..self.runs.len(), 1));
                }
            }
            above = row;
        }
    }

    /// Each band's row, and how many times it stands.
    pub fn bands(&self) -> impl Iterator<Item = (&[Run], usize)> {
        self.bands.iter().map(|(runs, rows)| (&self.runs[runs.clone()], *rows))
    }

    /// How many pixels there are.
    pub fn area(&self) -> usize {
        self.area
    }

    /// The runs of all bands.
    pub fn all(&self) -> &[Run] {
        &self.runs
    }
}

/// Appends the runs of the first `width` pixels.
fn split(pixels: &[u8], width: usize, runs: &mut Vec<Run>) {
    let mut start = 0;
    let mut end_run = |last: usize| {
        runs.push(Run { color: pixels[last], length: (last + 1 - start) as u16 });
        start = last + 1;
    };
    for_each_picked(pixels, width - 1, |this, next| this.simd_ne(next).to_bitmask(), &mut end_run);
    end_run(width - 1);
}

/// How many runs there are, if a run may go on from one row into the next.
pub(super) fn count_runs(pixels: &[u8]) -> usize {
    let (these, rest) = pixels[..pixels.len() - 1].as_chunks::<LANES>();
    let (next, last) = pixels[1..].as_chunks::<LANES>();
    let mut runs = 1 + rest.iter().zip(last).filter(|(this, next)| this != next).count();
    // Each lane counts for itself, in a byte.
    for (these, next) in these.chunks(255).zip(next.chunks(255)) {
        let mut equal = u8x16::splat(0);
        for (&these, &next) in these.iter().zip(next) {
            // True is −1.
            equal -= u8x16::from_array(these).simd_eq(u8x16::from_array(next));
        }
        runs += these.len() * LANES - equal.to_array().into_iter().map(usize::from).sum::<usize>();
    }
    runs
}
