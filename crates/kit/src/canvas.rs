use std::fmt;
use std::ops::Range;

use crate::Color;

/// A picture to draw on. (0, 0) is the top left pixel, and y grows downwards.
///
/// Drawing never fails: whatever lies outside the canvas is left out.
///
/// `Debug` prints one character for each pixel: `.`, `:`, `+` and `#` from black to white, and
/// otherwise the hue's initial, in upper case when it is bright.
///
/// ```
/// use gifcast_kit::{Canvas, Color};
///
/// let mut canvas = Canvas::new(4, 2);
/// canvas.fill_rect(2, -5, 100, 6, Color::RED);
/// assert_eq!(format!("{canvas:?}"), "..RR\n....\n");
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Canvas {
    width: u16,
    height: u16,
    indices: Vec<u8>,
}

impl Canvas {
    /// A black canvas.
    pub fn new(width: u16, height: u16) -> Canvas {
        Canvas { width, height, indices: vec![0; usize::from(width) * usize::from(height)] }
    }

    /// The width in pixels.
    pub fn width(&self) -> i32 {
        self.width.into()
    }

    /// The height in pixels.
    pub fn height(&self) -> i32 {
        self.height.into()
    }

    /// The [`Color::index`] of every pixel, row by row.
    pub fn indices(&self) -> &[u8] {
        &self.indices
    }

    /// The colour of a pixel, or `None` outside the canvas.
    pub fn get(&self, x: i32, y: i32) -> Option<Color> {
        Color::all().nth(self.indices[self.offset(x, y)?].into())
    }

    /// Paints one pixel.
    #[inline]
    pub fn set(&mut self, x: i32, y: i32, color: Color) {
        if let Some(offset) = self.offset(x, y) {
            self.indices[offset] = color.index();
        }
    }

    /// Paints the whole canvas.
    pub fn clear(&mut self, color: Color) {
        self.indices.fill(color.index());
    }

    /// Paints a filled rectangle whose top left pixel is (x, y).
    pub fn fill_rect(&mut self, x: i32, y: i32, width: i32, height: i32, color: Color) {
        let columns = clip(x, width, self.width);
        for row in clip(y, height, self.height) {
            let first = row * usize::from(self.width);
            self.indices[first + columns.start..first + columns.end].fill(color.index());
        }
    }

    /// Paints the outline of a rectangle, one pixel thick and inside its bounds.
    pub fn rect(&mut self, x: i32, y: i32, width: i32, height: i32, color: Color) {
        if width > 0 && height > 0 {
            self.fill_rect(x, y, width, 1, color);
            self.fill_rect(x, y, 1, height, color);
            self.fill_rect(x, y.saturating_add(height - 1), width, 1, color);
            self.fill_rect(x.saturating_add(width - 1), y, 1, height, color);
        }
    }

    /// Paints a line between two points, both included.
    pub fn line(&mut self, from: (i32, i32), to: (i32, i32), color: Color) {
        if from.0.abs_diff(to.0) >= from.1.abs_diff(to.1) {
            for (x, y) in shallow_line(from, to, self.width()) {
                self.set(x, y, color);
            }
        } else {
            // A steep line is a shallow one with x and y swapped.
            for (y, x) in shallow_line((from.1, from.0), (to.1, to.0), self.height()) {
                self.set(x, y, color);
            }
        }
    }

    #[inline]
    fn offset(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (0..self.width()).contains(&x) && (0..self.height()).contains(&y);
        inside.then(|| y as usize * usize::from(self.width) + x as usize)
    }
}

/// The part of `length` pixels from `start` that lies between 0 and `limit`.
fn clip(start: i32, length: i32, limit: u16) -> Range<usize> {
    let inside = |position: i32| position.clamp(0, limit.into()) as usize;
    inside(start)..inside(start.saturating_add(length.max(0)))
}

/// The pixels of a line that is at most 45° steep, for the columns from 0 to `width`.
///
/// The first of them is computed directly, so a line that starts a billion pixels away costs no
/// more than its visible part.
fn shallow_line(a: (i32, i32), b: (i32, i32), width: i32) -> impl Iterator<Item = (i32, i32)> {
    let (left_x, left_y) = a.min(b);
    let (right_x, right_y) = a.max(b);
    let run = i64::from(right_x.abs_diff(left_x)).max(1);
    let rise = i64::from(right_y) - i64::from(left_y);
    let first_x = left_x.max(0);
    // The line has climbed rise / run for each column so far, rounded to the nearest whole pixel.
    let climbed = 2 * i128::from(rise) * i128::from(first_x.abs_diff(left_x)) + i128::from(run);
    let mut y = i64::from(left_y) + climbed.div_euclid((2 * run).into()) as i64;
    let mut remainder = climbed.rem_euclid((2 * run).into()) as i64;
    (first_x..=right_x.min(width)).map(move |x| {
        let pixel = (x, y as i32);
        remainder += 2 * rise;
        let step = i64::from(remainder >= 2 * run) - i64::from(remainder < 0);
        y += step;
        remainder -= step * 2 * run;
        pixel
    })
}

impl fmt::Debug for Canvas {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for y in 0..self.height() {
            let row = (0..self.width()).filter_map(|x| self.get(x, y));
            writeln!(f, "{}", row.map(Color::letter).collect::<String>())?;
        }
        Ok(())
    }
}
