//! Sixteen pixels at a time, in one of the processor's vectors.

use wide::u8x16;

pub(super) const LANES: usize = 16;

/// The sixteen pixels from `start` on.
#[inline(always)]
pub(super) fn load(pixels: &[u8], start: usize) -> u8x16 {
    let mut lanes = [0; LANES];
    lanes.copy_from_slice(&pixels[start..][..LANES]);
    u8x16::from_array(lanes)
}

/// Visits, from left to right, those of the first `count` pixels that `test` picks. It gets sixteen
/// pixels and their right neighbours, and answers with one bit for each.
#[inline(always)]
pub(super) fn for_each_picked(
    pixels: &[u8],
    count: usize,
    test: impl Fn(u8x16, u8x16) -> u32,
    mut visit: impl FnMut(usize),
) {
    // The processor can't guess when the inner loop ends, so that should be as seldom as it can.
    const BLOCK: usize = u64::BITS as usize;
    let mut padded = [0; BLOCK + 1];
    for start in (0..count).step_by(BLOCK) {
        let rest = &pixels[start..];
        let block = rest.first_chunk().unwrap_or_else(|| {
            padded[..rest.len()].copy_from_slice(rest);
            &padded
        });
        let part = |at: usize| u64::from(test(load(block, at), load(block, at + 1))) << at;
        let mut picked = part(0) | part(LANES) | part(2 * LANES) | part(3 * LANES);
        picked &= u64::MAX >> BLOCK.saturating_sub(count - start);
        while picked != 0 {
            visit(start + picked.trailing_zeros() as usize);
            picked &= picked - 1;
        }
    }
}
