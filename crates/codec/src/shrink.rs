//! Makes a picture smaller by a whole factor. Each square of pixels becomes one of their average.

use crate::Raster;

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
    let mut small = Vec::with_capacity(3 * size.0 * size.1);
    // Adding up whole rows first lets the processor do many bytes at once.
    let mut column_sums = vec![0_u32; row_length];
    for band in rgb.chunks(row_length * factor) {
        column_sums.fill(0);
        for row in band.chunks_exact(row_length) {
            for (sum, &level) in column_sums.iter_mut().zip(row) {
                *sum += u32::from(level);
            }
        }
        for columns in column_sums.as_chunks().0.chunks(factor) {
            small.extend(average(columns, band.len() / row_length));
        }
    }
    Raster::from_valid_parts(size, small)
}

/// Each of the `columns` is the sum of so many `rows`.
fn average(columns: &[[u32; 3]], rows: usize) -> [u8; 3] {
    let share = 1.0 / (columns.len() * rows) as f32;
    let mut sums = [0; 3];
    for column in columns {
        for (sum, part) in sums.iter_mut().zip(column) {
            *sum += part;
        }
    }
    sums.map(|sum| (sum as f32 * share + 0.5) as u8)
}
