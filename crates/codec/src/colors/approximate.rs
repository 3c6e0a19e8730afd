//! A palette for pictures with too many colours, which changes as little as it can.
//!
//! It is kept while what moves looks about as good as it did when the palette was chosen. When that
//! ends, the entries that no still region uses are chosen anew. Only if that is not enough does the
//! whole palette change, and with it every pixel.

use std::ops::Range;

use super::choose::{Nearest, choose, distance};
use super::{Change, ColorTable};
use crate::frame::packed;
use crate::{MAX_COLORS, Rgb};

/// A new palette leaves this many entries free for things that appear later.
const SPARE: usize = 15;

/// Fewer free entries than this are not worth choosing anew.
const FEWEST_TO_MEND: usize = 4;

/// A palette is chosen, and judged, by about this many pixels.
const SAMPLE: usize = 1 << 16;

/// How much the error may grow before the palette is changed.
const TOLERANCE: f32 = 1.4;

/// A pixel whose squared error is this many times the usual needs an entry of its own.
const FAR: f32 = 5.0;

/// A mean squared error that nobody sees: 43 dB.
const INVISIBLE: f32 = 3.0;

/// A colour that is this far from every entry, squared, looks plainly wrong.
const GLARING: u32 = 3 * 24 * 24;

/// Colours that agree in their six high bits share their nearest entry.
const CELLS: usize = 1 << 18;

/// A cell holds the index of that entry, or one of these two.
const UNKNOWN: u16 = u16::MAX;
/// This is added to the index where the cell has several of the palette's own colours.
const CROWDED: u16 = 256;

pub(super) struct Approximation {
    table: ColorTable,
    nearest: Nearest,
    cells: Box<[u16]>,
    /// The mean squared errors up to which the palette fits what moves, and the whole picture.
    moving_limit: f32,
    whole_limit: f32,
    /// How many entries the picture used when the palette was chosen.
    entries_used: usize,
    /// The greatest squared distance from a colour to its entry, so far and when the palette was
    /// chosen. Something small that is far worse off than all before would vanish in any mean.
    worst: u32,
    worst_at_first: u32,
    /// Such colours.
    strays: Vec<Rgb>,
}

impl Approximation {
    /// A new palette, and the picture's indices in it.
    pub fn of(change: &Change) -> (Approximation, Vec<u8>) {
        let whole = Change::between(None, change.new);
        let sample = sample(&whole.spans).map(|at| change.new[at]).collect();
        let mut this = Approximation::with(&choose(sample, MAX_COLORS - SPARE));
        let pixels = this.map(&whole, &[false; 256]);
        this.whole_limit = limit(this.error(change.new, &pixels, &whole.spans));
        this.settle(change, &pixels);
        (this, pixels)
    }

    /// Takes how well the palette serves this picture as the measure for the next ones.
    fn settle(&mut self, change: &Change, pixels: &[u8]) {
        self.moving_limit = limit(self.error(change.new, pixels, &change.spans));
        self.entries_used = entries_used(pixels);
        self.worst_at_first = self.worst;
    }

    fn with(colors: &[Rgb]) -> Approximation {
        let nearest = Nearest::among(colors);
        let mut cells: Box<[u16]> = vec![UNKNOWN; CELLS].into();
        for (index, &color) in (0..).zip(colors) {
            let cell = &mut cells[cell_of(color)];
            *cell = match *cell {
                UNKNOWN => index,
                _ => CROWDED + u16::from(nearest.to(middle_of_cell(color))),
            };
        }
        Approximation {
            table: ColorTable::of(colors),
            nearest,
            cells,
            moving_limit: 0.0,
            whole_limit: 0.0,
            entries_used: 0,
            worst: 0,
            worst_at_first: u32::MAX,
            strays: Vec::new(),
        }
    }

    pub fn colors(&self) -> &[Rgb] {
        self.table.colors()
    }

    /// The next picture's indices in this palette, mended if need be. `None` if that won't do.
    pub fn follow(mut self, change: &Change) -> Option<(Approximation, Vec<u8>)> {
        let (_, old_indices) = change.old?;
        let pixels = self.map(change, &[true; 256]);
        let error = self.error(change.new, &pixels, &change.spans);
        // After a cut from a motley scene to a plain one, the error may be no greater than before,
        // although a few entries now have to do where all could help.
        if error > INVISIBLE && entries_used(&pixels) < self.entries_used / 2 {
            return None;
        }
        if error <= self.moving_limit && self.strays.is_empty() {
            return Some((self, pixels));
        }

        let mut is_still = [false; 256];
        let mut still_from = 0;
        for span in change.spans.iter().chain([&(pixels.len()..pixels.len())]) {
            old_indices[still_from..span.start]
                .iter()
                .for_each(|&i| is_still[usize::from(i)] = true);
            still_from = span.end;
        }
        let free: Vec<usize> = (0..MAX_COLORS).filter(|&index| !is_still[index]).collect();
        if free.len() < FEWEST_TO_MEND {
            return None;
        }
        // A pixel that is served well by an entry that stays needs no new one.
        let is_needy = |&at: &usize| {
            !is_still[usize::from(pixels[at])]
                || self.error_at(change.new, &pixels, at) > FAR * self.whole_limit
        };
        let needy = sample(&change.spans).filter(is_needy).map(|at| change.new[at]);
        let needy = needy.chain(self.strays.iter().copied()).collect();
        let mut colors = self.colors().to_vec();
        for (&index, color) in free.iter().zip(choose(needy, free.len())) {
            colors.resize(colors.len().max(index + 1), color);
            colors[index] = color;
        }

        let mut mended = Approximation::with(&colors);
        let pixels = mended.map(change, &is_still);
        mended.whole_limit = self.whole_limit;
        mended.settle(change, &pixels);
        let whole_error =
            mended.error(change.new, &pixels, std::slice::from_ref(&(0..pixels.len())));
        (whole_error <= self.whole_limit).then_some((mended, pixels))
    }

    /// A pixel that has not changed keeps its index, if that entry `is_kept`.
    fn map(&mut self, change: &Change, is_kept: &[bool; 256]) -> Vec<u8> {
        let mut pixels = change.old_indices();
        let old = change.old.map_or(change.new, |(old, _)| old);
        for span in &change.spans {
            let targets = pixels[span.clone()].iter_mut().zip(&change.new[span.clone()]);
            for ((pixel, &color), &old) in targets.zip(&old[span.clone()]) {
                let stays = (packed(color) == packed(old)) & is_kept[usize::from(*pixel)];
                *pixel = std::hint::select_unpredictable(stays, *pixel, self.index_of(color));
            }
        }
        pixels
    }

    #[inline(always)]
    fn index_of(&mut self, color: Rgb) -> u8 {
        match self.cells[cell_of(color)] {
            index @ ..CROWDED => index as u8,
            UNKNOWN => self.search(color),
            crowded => self.table.find(color).unwrap_or((crowded - CROWDED) as u8),
        }
    }

    #[cold]
    fn search(&mut self, color: Rgb) -> u8 {
        let index = self.nearest.to(middle_of_cell(color));
        self.cells[cell_of(color)] = index.into();
        let distance = distance(color, self.colors()[usize::from(index)]);
        self.worst = self.worst.max(distance);
        if distance > GLARING && distance / 3 > self.worst_at_first {
            self.strays.push(color);
        }
        index
    }

    fn error_at(&self, picture: &[Rgb], pixels: &[u8], at: usize) -> f32 {
        distance(picture[at], self.colors()[usize::from(pixels[at])]) as f32 / 3.0
    }

    /// The mean squared error within `spans`.
    fn error(&self, picture: &[Rgb], pixels: &[u8], spans: &[Range<usize>]) -> f32 {
        let errors = sample(spans).map(|at| self.error_at(picture, pixels, at));
        let (sum, count) =
            errors.fold((0.0, 0.0), |(sum, count), error| (sum + error, count + 1.0));
        sum / f32::max(count, 1.0)
    }
}

#[inline(always)]
fn cell_of([red, green, blue]: Rgb) -> usize {
    usize::from(red >> 2) << 12 | usize::from(green >> 2) << 6 | usize::from(blue >> 2)
}

fn middle_of_cell([red, green, blue]: Rgb) -> Rgb {
    [red & !3 | 2, green & !3 | 2, blue & !3 | 2]
}

fn entries_used(pixels: &[u8]) -> usize {
    let mut is_used = [false; 256];
    sample(std::slice::from_ref(&(0..pixels.len())))
        .for_each(|at| is_used[usize::from(pixels[at])] = true);
    is_used.into_iter().filter(|&is_used| is_used).count()
}

fn limit(error: f32) -> f32 {
    (error * TOLERANCE).max(INVISIBLE)
}

/// Places spread evenly over `spans`.
fn sample(spans: &[Range<usize>]) -> impl Iterator<Item = usize> {
    let total: usize = spans.iter().map(ExactSizeIterator::len).sum();
    // A step that divided the width would see the same few columns in every row.
    let steps = [1, 3, 7, 11, 13, 17, 23, 31, 47, 67, 97, 139, 191];
    let step = steps.into_iter().find(|step| total / step <= 2 * SAMPLE).unwrap_or(257);
    spans.iter().flat_map(move |span| (span.start.next_multiple_of(step)..span.end).step_by(step))
}
