//! A world whose opposite edges are joined, as rows of words.

use crate::kernel::{self, RowSum, Sums};
use crate::rule::Counts;

pub struct Torus {
    width: usize,
    height: usize,
    words_in_row: usize,
    cells: Vec<u64>,
    next: Vec<u64>,
    /// The ones and the twos of each word's [`RowSum`], with the last row once more before the
    /// first, and the first once more after the last.
    sums: [Vec<u64>; 2],
}

impl Torus {
    pub fn new(width: usize, height: usize) -> Torus {
        let words_in_row = width.div_ceil(64);
        let rows = |count: usize| vec![0; count * words_in_row];
        let sums = [rows(height + 2), rows(height + 2)];
        Torus { width, height, words_in_row, cells: rows(height), next: rows(height), sums }
    }

    pub fn set(&mut self, x: usize, y: usize) {
        self.cells[y * self.words_in_row + x / 64] |= 1 << (x % 64);
    }

    /// Changes a cell, if the torus has one there.
    pub fn edit(&mut self, x: i64, y: i64, is_alive: bool) {
        if (0..self.width as i64).contains(&x) && (0..self.height as i64).contains(&y) {
            let word = &mut self.cells[y as usize * self.words_in_row + x as usize / 64];
            let bit = 1 << (x % 64);
            *word = if is_alive { *word | bit } else { *word & !bit };
        }
    }

    /// The position of each word's first cell, and the word.
    pub fn for_each_word(&self, mut visit: impl FnMut(i64, i64, u64)) {
        for (row, y) in self.cells.chunks(self.words_in_row).zip(0..) {
            row.iter().zip((0..).step_by(64)).for_each(|(&word, x)| visit(x, y, word));
        }
    }

    pub fn step(&mut self, counts: Counts) {
        let (stride, count, last_bit) =
            (self.words_in_row, self.cells.len(), (self.width - 1) % 64);
        let [ones, twos] = &mut self.sums;
        let sum_rows = ones[stride..].chunks_mut(stride).zip(twos[stride..].chunks_mut(stride));
        for (row, (ones, twos)) in self.cells.chunks(stride).zip(sum_rows) {
            // The row's last cell lies to the left of its first, and the first to the right of the last.
            let mut left = row[stride - 1] >> last_bit;
            for (index, &word) in row.iter().enumerate() {
                let right = row.get(index + 1).map_or((row[0] & 1) << last_bit, |next| next << 63);
                RowSum { ones: ones[index], twos: twos[index] } = RowSum::of(word, left, right);
                left = word >> 63;
            }
        }
        for digit in &mut self.sums {
            digit.copy_within(self.height * stride..count + stride, 0);
            digit.copy_within(stride..2 * stride, count + stride);
        }

        let [ones, twos] = &self.sums;
        kernel::step(counts, &self.cells, Sums { ones, twos, stride }, &mut self.next);
        for row in self.next.chunks_mut(stride) {
            row[stride - 1] &= u64::MAX >> (63 - last_bit);
        }
        std::mem::swap(&mut self.cells, &mut self.next);
    }
}
