//! The bytes in which a picture differs from the one before. Copying those takes far less work than
//! encoding them, which may never be needed.

use std::ops::Range;

use gifcast_codec::differing_spans;

/// Pictures are compared in pieces of this many bytes.
const PIECE: usize = 32;

#[derive(Default)]
pub(super) struct Patch {
    places: Box<[Range<usize>]>,
    /// What is in all those places now.
    bytes: Vec<u8>,
}

impl Patch {
    /// `old` and `new` have the same length.
    pub fn between(old: &[u8], new: &[u8]) -> Patch {
        let places = differing_spans::<PIECE, _>(old, new);
        let contents: Vec<&[u8]> = places.iter().map(|place| &new[place.clone()]).collect();
        Patch { places: places.into(), bytes: contents.concat() }
    }

    /// Turns the old bytes into the new ones.
    pub fn apply_to(&self, picture: &mut [u8]) {
        let mut rest = self.bytes.as_slice();
        for place in &self.places {
            let (piece, later) = rest.split_at(place.len());
            picture[place.clone()].copy_from_slice(piece);
            rest = later;
        }
    }

    /// The memory that it takes, in bytes.
    pub fn size(&self) -> usize {
        self.bytes.len() + size_of_val(&*self.places)
    }
}
