//! The bytes in which a picture differs from the one before. Copying those takes far less work than
//! encoding them.

use crate::spans::differing_spans;

/// Pictures are compared in pieces of this many bytes.
const PIECE: usize = 32;

/// Each changed stretch as its start, its length and its bytes. The two numbers take four bytes
/// each, the low one first.
#[derive(Clone, Debug, Default)]
pub struct Patch(Vec<u8>);

impl Patch {
    /// `old` and `new` have the same length.
    pub fn between(old: &[u8], new: &[u8]) -> Patch {
        let places = differing_spans::<PIECE, _>(old, new);
        let mut bytes = Vec::with_capacity(places.iter().map(|place| 8 + place.len()).sum());
        for place in places {
            bytes.extend((place.start as u32).to_le_bytes());
            bytes.extend((place.len() as u32).to_le_bytes());
            bytes.extend_from_slice(&new[place]);
        }
        Patch(bytes)
    }

    /// A patch from what [`bytes`](Patch::bytes) gave. They are checked when it is applied.
    pub fn from_bytes(bytes: Vec<u8>) -> Patch {
        Patch(bytes)
    }

    /// The patch as it is stored.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Turns the old bytes into the new ones. `None` if it is no patch for this `picture`.
    pub fn apply_to(&self, picture: &mut [u8]) -> Option<()> {
        let mut rest = self.bytes();
        while !rest.is_empty() {
            let start = take_number(&mut rest)?;
            let length = take_number(&mut rest)?;
            let piece = rest.split_off(..length)?;
            picture.get_mut(start..)?.get_mut(..length)?.copy_from_slice(piece);
        }
        Some(())
    }
}

fn take_number(bytes: &mut &[u8]) -> Option<usize> {
    let number = bytes.split_off(..4)?.try_into().ok()?;
    Some(u32::from_le_bytes(number) as usize)
}
