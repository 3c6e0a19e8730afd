//! Finds the rectangle in which two frames differ. The loops are shaped so that the compiler
//! turns them into vector instructions.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use super::UNCHANGED;
use crate::Frame;

/// Buffers for the changed rectangle, in its two possible forms.
#[derive(Default)]
pub(super) struct Patch {
    opaque: Vec<u8>,
    masked: Vec<u8>,
}

/// The rectangle to encode, before zooming.
pub(super) struct Cut<'a> {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    /// Palette indices and [`UNCHANGED`], row by row.
    pub pixels: &'a [u8],
    /// How many runs of equal pixels there are.
    pub runs: usize,
}

impl Patch {
    /// What has to be drawn over `previous` to get `frame`; `None` if they are equal.
    pub fn cut<'a>(&'a mut self, previous: Option<&Frame>, frame: &'a Frame) -> Option<Cut<'a>> {
        let (stride, new) = (frame.size().0, frame.pixels());
        let Some(previous) = previous else {
            return Some(Cut {
                left: 0,
                top: 0,
                width: stride,
                pixels: new,
                runs: count_runs(new),
            });
        };
        let old = &*in_palette_of(previous, frame);
        let (rows, columns) = changed_area(old, new, stride)?;

        let width = columns.len();
        self.opaque.clear();
        self.masked.clear();
        for row in rows.clone() {
            let [old, new] = [old, new].map(|pixels| &pixels[row * stride..][columns.clone()]);
            self.opaque.extend_from_slice(new);
            let pairs = old.iter().zip(new);
            self.masked.extend(pairs.map(|(old, &new)| if *old == new { UNCHANGED } else { new }));
        }
        // Transparency wipes out a busy background but frays moving shapes. Fewer runs compress
        // better, but only if they are enough fewer to pay for one more symbol.
        let (opaque, masked) = (count_runs(&self.opaque), count_runs(&self.masked));
        let (pixels, runs) = if masked + masked / 32 < opaque {
            (&self.masked, masked)
        } else {
            (&self.opaque, opaque)
        };
        Some(Cut { left: columns.start, top: rows.start, width, pixels, runs })
    }
}

/// The pixels of `previous` as indices into the palette of `frame`, so that equal indices mean
/// equal colours. A colour that `frame` lacks gets an index that none of its pixels has.
fn in_palette_of<'a>(previous: &'a Frame, frame: &Frame) -> Cow<'a, [u8]> {
    let (old, new) = (previous.palette().colors(), frame.palette().colors());
    if std::ptr::eq(old, new) || new.starts_with(old) {
        return Cow::Borrowed(previous.pixels());
    }
    let indices: HashMap<_, u8> = new.iter().zip(0..=u8::MAX).collect();
    let mut translated = [UNCHANGED; 256];
    for (index, color) in translated.iter_mut().zip(old) {
        *index = indices.get(color).copied().unwrap_or(UNCHANGED);
    }
    previous.pixels().iter().map(|&index| translated[usize::from(index)]).collect()
}

/// The rows and columns of the smallest rectangle around all differences.
fn changed_area(old: &[u8], new: &[u8], stride: usize) -> Option<(Range<usize>, Range<usize>)> {
    let first = first_difference(old, new)?;
    let last = first + last_difference(&old[first..], &new[first..])?;
    let rows = first / stride..last / stride + 1;
    let (mut left, mut right) = (first % stride, last % stride + 1);
    for row in rows.clone() {
        let [old, new] = [old, new].map(|pixels| &pixels[row * stride..][..stride]);
        left = first_difference(&old[..left], &new[..left]).unwrap_or(left);
        right += last_difference(&old[right..], &new[right..]).map_or(0, |at| at + 1);
    }
    Some((rows, left..right))
}

/// Slices are compared in blocks of these sizes, each search narrowing down the one before.
/// Comparing a block is `memcmp`, which uses the widest vectors that the processor has.
const BLOCKS: [usize; 3] = [4096, 256, 16];

fn first_difference(old: &[u8], new: &[u8]) -> Option<usize> {
    let mut start = 0;
    for block in BLOCKS {
        let mut blocks = old[start..].chunks(block).zip(new[start..].chunks(block));
        start += block * blocks.position(|(old, new)| old != new)?;
    }
    (start..new.len()).find(|&at| old[at] != new[at])
}

fn last_difference(old: &[u8], new: &[u8]) -> Option<usize> {
    let mut end = new.len();
    for block in BLOCKS {
        let mut blocks = old[..end].rchunks(block).zip(new[..end].rchunks(block));
        end -= block * blocks.position(|(old, new)| old != new)?;
    }
    (0..end).rfind(|&at| old[at] != new[at])
}

fn count_runs(pixels: &[u8]) -> usize {
    // A block's count fits in a byte, so a vector holds as many counters as pixels.
    const BLOCK: usize = 224;
    let blocks = pixels.chunks(BLOCK).zip(pixels[1..].chunks(BLOCK));
    let edges = blocks.map(|(these, next)| {
        let pairs = these.iter().zip(next);
        pairs.fold(0_u8, |edges, (this, next)| edges.wrapping_add(u8::from(this != next)))
    });
    1 + edges.map(usize::from).sum::<usize>()
}
