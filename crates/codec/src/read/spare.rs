//! Uses the memory of earlier frames again. Fresh memory costs more than filling it does, because
//! the system hands it out page by page, and clears each.

use std::collections::VecDeque;

use crate::Raster;

/// Enough for one frame that waits, one that shows, one that is encoded, and one that is free.
const KEPT: usize = 4;

#[derive(Default)]
pub(super) struct SpareMemory(VecDeque<Raster>);

impl SpareMemory {
    /// Remembers a `raster`, whose memory is spare once all others have dropped it.
    pub fn keep(&mut self, raster: &Raster) {
        if self.0.len() == KEPT {
            self.0.pop_front();
        }
        self.0.push_back(raster.clone());
    }

    /// This many bytes, with any values.
    pub fn take(&mut self, length: usize) -> Vec<u8> {
        self.0.retain(|raster| 3 * raster.pixels().len() == length);
        // The newest is the likeliest to be in the processor's cache.
        let newest_free = self.0.iter().rposition(|raster| !raster.is_shared());
        let spare = newest_free.and_then(|index| self.0.remove(index));
        spare.map_or_else(|| vec![0; length], Raster::into_bytes)
    }
}
