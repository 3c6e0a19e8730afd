//! Splits rows of pixels into runs of one colour.

use std::ops::Range;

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
        for row in pixels.chunks_exact(width) {
            match self.bands.last_mut() {
                Some((_, rows)) if row == above => *rows += 1,
                _ => {
                    let start = self.runs.len();
                    split(row, &mut self.runs);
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

    pub fn colors(&self) -> impl Iterator<Item = u8> {
        self.runs.iter().map(|run| run.color)
    }
}

fn split(row: &[u8], runs: &mut Vec<Run>) {
    let mut start = 0;
    let mut end_run = |end: usize| {
        runs.push(Run { color: row[start], length: (end - start) as u16 });
        start = end;
    };
    // Eight pixels at a time are compared with their right neighbours.
    let (words, _) = row.as_chunks::<8>();
    let (next_words, _) = row[1..].as_chunks::<8>();
    for (index, (word, next)) in words.iter().zip(next_words).enumerate() {
        let mut edges = u64::from_le_bytes(*word) ^ u64::from_le_bytes(*next);
        while edges != 0 {
            let byte = edges.trailing_zeros() / 8;
            end_run(index * 8 + byte as usize + 1);
            edges &= !(0xff << (byte * 8));
        }
    }
    for end in next_words.len() * 8 + 1..row.len() {
        if row[end - 1] != row[end] {
            end_run(end);
        }
    }
    end_run(row.len());
}
