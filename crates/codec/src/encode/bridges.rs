//! A pixel that has not changed can be transparent or be painted again. Painting is better for a
//! short gap between two changes that only carries on the colour beside it, such as the part that
//! an old digit and a new one have in common. Such a *bridge* saves a run or two.

use wide::u8x16;

use super::UNCHANGED;
use super::lanes::{LANES, for_each_picked, load};

/// Sixteen lanes that are true, then sixteen that are false. Any sixteen in a row make a mask.
const FIRST_LANES: [u8; 2 * LANES] = {
    let mut lanes = [0; 2 * LANES];
    lanes.split_at_mut(LANES).0.copy_from_slice(&[u8::MAX; LANES]);
    lanes
};

/// Makes `bridged` a copy of `masked` with bridges, which have their colours from `opaque`. Each
/// has `length` pixels, and room for one more vector.
#[inline(never)]
pub(super) fn bridge_gaps(opaque: &[u8], masked: &[u8], length: usize, bridged: &mut Vec<u8>) {
    let (opaque, masked) = (&opaque[..length + LANES], &masked[..length + LANES]);
    bridged.clear();
    bridged.extend_from_slice(masked);
    let bridged = &mut bridged[..length + LANES];
    let unchanged = |pixels: u8x16| pixels.simd_eq(u8x16::splat(UNCHANGED));
    let is_before_gap = |this, next| (!unchanged(this) & unchanged(next)).to_bitmask();
    for_each_picked(masked, length - 1, is_before_gap, |before| {
        let start = before + 1;
        let (colors, masked_lanes) = (load(opaque, start), load(masked, start));
        // Bit n tells whether the nth pixel from the start differs from the one before it.
        let edges = colors.simd_ne(load(opaque, before)).to_bitmask();
        let gap = unchanged(masked_lanes).to_bitmask().trailing_ones() as usize;
        let (left, inner, right) = (edges & 1, edges & ((1 << gap) - 2), edges >> gap & 1);
        let is_bridged = (gap < LANES.min(length - start)) & (inner == 0) & (left & right == 0);
        let painted = load(&FIRST_LANES, LANES - gap * usize::from(is_bridged));
        bridged[start..][..LANES].copy_from_slice(&painted.select(colors, masked_lanes).to_array());
    });
}
