//! A square of 64×64 cells on the plane. It is computed in bands of a few rows, so that those in
//! which nothing happens can be left out.

use std::ops::Range;

use crate::kernel::{self, RowSum, Sums};
use crate::rule::Counts;

/// The rows in a band.
const BAND: usize = 8;

/// One bit for each band of a tile, from the top.
pub type Bands = u8;
pub const ALL_BANDS: Bands = Bands::MAX;
const TOP_BAND: Bands = 1;
const BOTTOM_BAND: Bands = 1 << (Bands::BITS - 1);

pub type Rows = [u64; 64];

/// Something for a tile and for each of the eight around it, row by row.
pub type Around<T> = [[T; 3]; 3];

/// Where a generation of a tile differs from an earlier one.
#[derive(Default)]
pub struct Changes {
    /// The bands with a change anywhere, and those with one in each of their four edges.
    anywhere: Bands,
    top: Bands,
    bottom: Bands,
    left: Bands,
    right: Bands,
    /// The changed cells in the tile's first and last row.
    first_row: u64,
    last_row: u64,
}

impl Changes {
    /// Changes in the cells that are set in `rows`.
    pub fn of(rows: &Rows) -> Changes {
        let mut changes = Changes { first_row: rows[0], last_row: rows[63], ..Changes::default() };
        for (band, rows) in rows.as_chunks().0.iter().enumerate() {
            changes.note(band, &[0; BAND], rows);
        }
        changes
    }

    #[inline(always)]
    fn note(&mut self, band: usize, old: &[u64; BAND], new: &[u64; BAND]) {
        let columns = old.iter().zip(new).fold(0, |all, (old, new)| all | (old ^ new));
        let this_if = |is_changed: bool| Bands::from(is_changed) << band;
        self.anywhere |= this_if(columns != 0);
        self.top |= this_if(old[0] != new[0]);
        self.bottom |= this_if(old[BAND - 1] != new[BAND - 1]);
        self.left |= this_if(columns & 1 != 0);
        self.right |= this_if(columns >> 63 != 0);
    }

    /// Visits the tiles that have one of these changes in or next to them: by their row and column
    /// in what is [`Around`] the changed tile, and with the bands that may be disturbed.
    #[inline(always)]
    pub fn for_each_disturbed(&self, mut visit: impl FnMut(usize, usize, Bands)) {
        for (column, bands) in [self.left, self.anywhere, self.right].into_iter().enumerate() {
            if bands != 0 {
                visit(1, column, bands | (bands & self.top) >> 1 | (bands & self.bottom) << 1);
            }
        }
        for (row, cells, band) in [(0, self.first_row, BOTTOM_BAND), (2, self.last_row, TOP_BAND)] {
            if cells != 0 {
                visit(row, 1, band);
            }
            if cells & 1 != 0 {
                visit(row, 0, band);
            }
            if cells >> 63 != 0 {
                visit(row, 2, band);
            }
        }
    }
}

/// Working memory for a step.
pub struct Scratch {
    /// The [`RowSum`]s of the rows that are computed, and of one more above and below.
    ones: [u64; 66],
    twos: [u64; 66],
    next: Rows,
}

impl Scratch {
    pub const EMPTY: Scratch = Scratch { ones: [0; 66], twos: [0; 66], next: [0; 64] };
}

/// Computes these `bands` of the middle tile's next generation. They replace those in `target`.
pub fn step(
    counts: Counts,
    around: &Around<&Rows>,
    mut bands: Bands,
    target: &mut Rows,
    scratch: &mut Scratch,
) -> Changes {
    let mut changes = Changes::default();
    let (first_row, last_row) = (target[0], target[63]);
    while bands != 0 {
        // Bands that touch are computed together.
        let first = bands.trailing_zeros() as usize;
        let end = first + (bands >> first).trailing_ones() as usize;
        bands &= ALL_BANDS.unbounded_shl(end as u32);
        compute(counts, around, first * BAND..end * BAND, scratch);
        let (old, new) = (target.as_chunks_mut().0, scratch.next.as_chunks().0);
        for band in first..end {
            changes.note(band, &old[band], &new[band]);
            old[band] = new[band];
        }
    }
    Changes { first_row: first_row ^ target[0], last_row: last_row ^ target[63], ..changes }
}

/// Leaves the next generation of these `rows` in the scratch.
#[inline(never)]
fn compute(
    counts: Counts,
    around: &Around<&Rows>,
    rows: Range<usize>,
    Scratch { ones, twos, next }: &mut Scratch,
) {
    let sum = |[left, middle, right]: [&Rows; 3], y: usize| {
        RowSum::of(middle[y % 64], left[y % 64] >> 63, right[y % 64] << 63)
    };
    let (top, count) = (rows.start, rows.end - rows.start);
    let (ones, twos) = (&mut ones[..count + 2], &mut twos[..count + 2]);
    let [left, middle, right] = around[1];
    let (left, middle, right) = (&left[rows.clone()], &middle[rows.clone()], &right[rows.clone()]);
    // These count from the top of the tile above.
    let (above, below) = (64 + top - 1, 64 + rows.end);
    RowSum { ones: ones[0], twos: twos[0] } = sum(around[above / 64], above);
    RowSum { ones: ones[count + 1], twos: twos[count + 1] } = sum(around[below / 64], below);
    for y in 0..count {
        RowSum { ones: ones[y + 1], twos: twos[y + 1] } =
            RowSum::of(middle[y], left[y] >> 63, right[y] << 63);
    }
    kernel::step(counts, middle, Sums { ones, twos, stride: 1 }, &mut next[rows]);
}
