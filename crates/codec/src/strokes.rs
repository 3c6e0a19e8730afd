//! What has changed in a picture of flat shapes, as *strokes*: runs of one colour within a row.
//!
//! When a shape moves, each stroke nearly repeats one in the row above, and then takes one byte.
//! Unlike a GIF image, this costs nothing for all that lies between the changes.
//!
//! The bytes are steps. Rows go down from the piece's top, and strokes from left to right.
//!
//! | Step | Meaning |
//! |---|---|
//! | `0bPPSSSEEE`, with P from 0 to 2 | Pass P strokes of the row above, and repeat the next. Its start moves by S − 4, and its end by E − 4. |
//! | [`NEXT_ROW`] | Go down one row. |
//! | [`SKIP_ROWS`], a count | Go down that many rows. |
//! | [`NEW_STROKE`], a start, a length, red, green, blue | A stroke that repeats none. It passes the strokes above that end before it starts. |
//!
//! A count, a start and a length take two bytes each, the low one first.

use std::ops::Range;

use crate::{Raster, Rgb};

const NEXT_ROW: u8 = 0b1100_0000;
const SKIP_ROWS: u8 = 0b1100_0001;
const NEW_STROKE: u8 = 0b1100_0010;

/// A repeat passes fewer strokes than this, and moves each end by up to [`REACH`].
const CHOICES: usize = 3;
const REACH: usize = 4;

/// A page makes one call for each stroke. With more than this, an image is quicker to draw.
const MAX_STROKES: usize = 6000;

/// Text and textures have few repeats, and an image suits them better. So beyond this many new
/// strokes, each must be paid for by [`REPEATS_FOR_NEW_STROKE`].
const FREE_NEW_STROKES: usize = 16;
const REPEATS_FOR_NEW_STROKE: usize = 4;

/// Rows are compared in parts of this many pixels, before single pixels are.
const PART: usize = 32;

struct Stroke {
    columns: Range<usize>,
    color: Rgb,
}

/// The first row that has a stroke, and the steps. `None` if they don't suit this change.
pub(crate) fn between(old: &Raster, new: &Raster) -> Option<(usize, Vec<u8>)> {
    let mut writer = Writer::default();
    let rows = new.rows_that_may_differ_from(old);
    let pairs = old.rows().zip(new.rows()).enumerate().skip(rows.start).take(rows.len());
    for (y, (old, new)) in pairs.filter(|(_, (old, new))| old != new) {
        writer.go_to_row(y);
        let mut x = 0;
        while let Some(stroke) = next_stroke(old, new, x) {
            x = stroke.columns.end;
            writer.add(stroke)?;
        }
    }
    Some((writer.rows.map_or(0, |rows| rows.start), writer.steps))
}

/// The first stroke that starts at column `from` or later.
fn next_stroke(old: &[Rgb], new: &[Rgb], from: usize) -> Option<Stroke> {
    let parts = old[from..].chunks(PART).zip(new[from..].chunks(PART));
    let equal_parts = parts.take_while(|(old, new)| old == new).count();
    let start = (from + equal_parts * PART..new.len()).find(|&x| old[x] != new[x])?;
    let color = new[start];
    let end = (start..new.len()).find(|&x| new[x] != color || old[x] == color);
    Some(Stroke { columns: start..end.unwrap_or(new.len()), color })
}

#[derive(Default)]
struct Writer {
    steps: Vec<u8>,
    /// From the first row with a stroke to the present one.
    rows: Option<Range<usize>>,
    present: Vec<Stroke>,
    above: Vec<Stroke>,
    /// So many of the strokes above have been passed or repeated.
    used: usize,
    new_strokes: usize,
    repeats: usize,
}

impl Writer {
    fn go_to_row(&mut self, y: usize) {
        let rows = self.rows.get_or_insert(y..y);
        match y - std::mem::replace(&mut rows.end, y) {
            0 => {}
            1 => self.steps.push(NEXT_ROW),
            count => {
                self.steps.push(SKIP_ROWS);
                self.push_number(count);
            }
        }
        std::mem::swap(&mut self.above, &mut self.present);
        self.present.clear();
        self.used = 0;
    }

    /// `None` once there are too many.
    fn add(&mut self, stroke: Stroke) -> Option<()> {
        let candidates = self.above[self.used..].iter().take(CHOICES);
        match candidates.enumerate().find_map(|(passed, above)| repeat(passed, above, &stroke)) {
            Some((passed, step)) => {
                self.steps.push(step);
                self.used += passed + 1;
                self.repeats += 1;
            }
            None => self.push_new(&stroke),
        }
        self.present.push(stroke);
        let is_few = self.new_strokes + self.repeats <= MAX_STROKES;
        let is_paid = self.new_strokes <= FREE_NEW_STROKES + self.repeats / REPEATS_FOR_NEW_STROKE;
        (is_few && is_paid).then_some(())
    }

    fn push_new(&mut self, Stroke { columns, color }: &Stroke) {
        self.steps.push(NEW_STROKE);
        self.push_number(columns.start);
        self.push_number(columns.len());
        self.steps.extend(color);
        let rest = self.above[self.used..].iter();
        self.used += rest.take_while(|above| above.columns.end <= columns.start).count();
        self.new_strokes += 1;
    }

    fn push_number(&mut self, number: usize) {
        self.steps.extend((number as u16).to_le_bytes());
    }
}

/// The step that turns `above` into `stroke`, if there is one.
fn repeat(passed: usize, above: &Stroke, stroke: &Stroke) -> Option<(usize, u8)> {
    let shift =
        |from: usize, to: usize| (to + REACH).checked_sub(from).filter(|&by| by < 2 * REACH);
    let start = shift(above.columns.start, stroke.columns.start)?;
    let end = shift(above.columns.end, stroke.columns.end)?;
    (above.color == stroke.color).then_some((passed, (passed << 6 | start << 3 | end) as u8))
}
