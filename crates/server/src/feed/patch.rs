//! The bytes in which a picture differs from the one before. Copying those takes far less work than
//! encoding them, which may never be needed.

use std::ops::Range;

/// Pictures are compared in pieces of this many bytes.
const PIECE: usize = 32;

/// Most of a picture is often still, and long stretches compare the quickest.
const STRETCH: usize = 64 * PIECE;

#[derive(Default)]
pub(super) struct Patch {
    places: Vec<Range<u32>>,
    /// What is in all those places now.
    bytes: Vec<u8>,
}

impl Patch {
    /// `old` and `new` have the same length.
    pub fn between(old: &[u8], new: &[u8]) -> Patch {
        let mut patch = Patch::default();
        for (start, old, new) in differing_parts(old, new, STRETCH) {
            for (offset, _, piece) in differing_parts(old, new, PIECE) {
                patch.add(start + offset, piece);
            }
        }
        patch.places.shrink_to_fit();
        patch.bytes.shrink_to_fit();
        patch
    }

    fn add(&mut self, start: usize, piece: &[u8]) {
        let place = start as u32..(start + piece.len()) as u32;
        match self.places.last_mut() {
            Some(last) if last.end == place.start => last.end = place.end,
            _ => self.places.push(place),
        }
        self.bytes.extend_from_slice(piece);
    }

    /// Turns the old bytes into the new ones.
    pub fn apply_to(&self, picture: &mut [u8]) {
        let mut rest = self.bytes.as_slice();
        for place in &self.places {
            let (piece, later) = rest.split_at(place.len());
            picture[place.start as usize..place.end as usize].copy_from_slice(piece);
            rest = later;
        }
    }

    /// The memory that it takes, in bytes.
    pub fn size(&self) -> usize {
        self.bytes.len() + size_of_val(self.places.as_slice())
    }
}

/// The parts of this `size` that differ: where each starts, and its old and new bytes.
fn differing_parts<'a>(
    old: &'a [u8],
    new: &'a [u8],
    size: usize,
) -> impl Iterator<Item = (usize, &'a [u8], &'a [u8])> {
    let parts = old.chunks(size).zip(new.chunks(size)).enumerate();
    parts
        .filter(|(_, (old, new))| old != new)
        .map(move |(index, (old, new))| (index * size, old, new))
}
