//! Makes a picture smaller by a whole factor. Each square of pixels becomes one of their average.

use crate::{Raster, Rgb};

impl Raster {
    /// This picture with no side longer than `longest_side`.
    pub fn shrunk(&self, longest_side: usize) -> Raster {
        let (width, height) = self.size();
        match width.max(height).div_ceil(longest_side.max(1)) {
            1 => self.clone(),
            factor => shrink(self.pixels().as_flattened(), width, factor),
        }
    }
}

/// `rgb` holds whole rows of this `width`.
pub(crate) fn shrink(rgb: &[u8], width: usize, factor: usize) -> Raster {
    let row_length = 3 * width;
    let size = (width.div_ceil(factor), (rgb.len() / row_length).div_ceil(factor));
    let mut small = vec![[0; 3]; size.0 * size.1];
    // Adding up whole rows first lets the processor do many bytes at once.
    let mut column_sums = vec![0_u32; row_length];
    for (band, target) in rgb.chunks(row_length * factor).zip(small.chunks_mut(size.0)) {
        column_sums.fill(0);
        for row in band.chunks_exact(row_length) {
            for (sum, &level) in column_sums.iter_mut().zip(row) {
                *sum += u32::from(level);
            }
        }
        let (columns, rows) = (column_sums.as_chunks().0, band.len() / row_length);
        // With a factor that the compiler knows, this takes far less time.
        match factor {
            2 => average(columns, 2, rows, target),
            3 => average(columns, 3, rows, target),
            _ => average(columns, factor, rows, target),
        }
        let (whole_squares, rest) = (width / factor, width % factor);
        if rest > 0 {
            average(&columns[width - rest..], rest, rows, &mut target[whole_squares..]);
        }
    }
    Raster::from_valid_parts(size, small.into_flattened())
}

/// Makes one pixel of each `group` of `columns`, each of which is the sum of so many `rows`.
#[inline(always)]
fn average(columns: &[[u32; 3]], group: usize, rows: usize, target: &mut [Rgb]) {
    let count = (group * rows) as u64;
    // Multiplying by this divides by the count, and is far quicker.
    let share = (1_u64 << 32).div_ceil(count);
    for (pixel, columns) in target.iter_mut().zip(columns.chunks_exact(group)) {
        for (channel, level) in pixel.iter_mut().enumerate() {
            let sum: u64 = columns.iter().map(|column| u64::from(column[channel])).sum();
            *level = (((sum + count / 2) * share) >> 32) as u8;
        }
    }
}
