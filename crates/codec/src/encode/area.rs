//! Finds the smallest rectangle around all pixels in which two frames differ.

use std::ops::Range;

/// Frames are compared in long blocks, and the first and the last that differ again in short ones.
/// Comparing a block is `memcmp`, which uses the widest vectors that the processor has.
const LONG_BLOCK: usize = 8192;
const SHORT_BLOCK: usize = 512;

pub(super) struct Area {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

/// `None` if the frames are equal. Their rows are `stride` pixels long.
pub(super) fn changed_area(
    old: &[u8],
    new: &[u8],
    stride: usize,
    scratch: &mut Vec<u8>,
) -> Option<Area> {
    // Memory is read more quickly forwards, so the last long block is not sought from the end.
    let mut long_blocks = differing_blocks(old, new, 0..new.len(), LONG_BLOCK);
    let first = long_blocks.next()?;
    let last = long_blocks.fold(first.clone(), |_, block| block);
    let start = differing_blocks(old, new, first, SHORT_BLOCK).next()?.start;
    let end = differing_blocks(old, new, last, SHORT_BLOCK).next_back()?.end;
    let rows = start / stride * stride..end.next_multiple_of(stride);
    let top = differing_blocks(old, new, rows.clone(), stride).next()?.start;
    let bottom = differing_blocks(old, new, rows, stride).next_back()?.end;

    // The differences of all rows are laid over each other.
    scratch.clear();
    scratch.resize(stride, 0);
    let (old, new) = (&old[top..bottom], &new[top..bottom]);
    for (old, new) in old.chunks_exact(stride).zip(new.chunks_exact(stride)) {
        for (column, (old, new)) in scratch.iter_mut().zip(old.iter().zip(new)) {
            *column |= old ^ new;
        }
    }
    let (words, _) = scratch.as_chunks::<8>();
    let left = 8 * words.iter().take_while(|&&word| word == [0; 8]).count();
    let left = (left..stride).find(|&column| scratch[column] != 0)?;
    let (_, words) = scratch.as_rchunks::<8>();
    let right = stride - 8 * words.iter().rev().take_while(|&&word| word == [0; 8]).count();
    let right = (left..right).rfind(|&column| scratch[column] != 0)?;
    Some(Area { rows: top / stride..bottom / stride, columns: left..right + 1 })
}

fn differing_blocks(
    old: &[u8],
    new: &[u8],
    within: Range<usize>,
    size: usize,
) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let starts = (0..within.len().div_ceil(size)).map(move |block| within.start + block * size);
    let blocks = starts.map(move |start| start..within.end.min(start + size));
    blocks.filter(|block| old[block.clone()] != new[block.clone()])
}
