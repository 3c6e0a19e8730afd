//! The last changes of a picture, for pages that have yet to get them.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use bytes::Bytes;

/// A page that is behind by no more than this gets every frame.
const SHORT_LAG: Duration = Duration::from_millis(250);

/// The most that is kept beside the newest step.
const MAX_BYTES: usize = 8 << 20;

/// Pictures are numbered without gaps, and a step leads from one to the next.
#[derive(Default)]
pub(super) struct Steps {
    /// The present picture's number.
    present: u64,
    kept: VecDeque<(Instant, Bytes)>,
    bytes: usize,
    /// The size of the last whole picture that a viewer needed.
    pub whole_size: usize,
}

impl Steps {
    pub fn present(&self) -> u64 {
        self.present
    }

    /// Goes on to a picture that no step leads to.
    pub fn leap(&mut self) {
        self.present += 1;
        self.kept.clear();
        self.bytes = 0;
    }

    pub fn push(&mut self, step: Bytes) {
        let now = Instant::now();
        // Skipping helps only if the whole picture is smaller than the steps to it. Otherwise a
        // slow viewer would get one whole picture after the other, and never catch up.
        while let Some((at, oldest)) = self.kept.front()
            && (self.bytes > MAX_BYTES || (now - *at > SHORT_LAG && self.bytes > self.whole_size))
        {
            self.bytes -= oldest.len();
            self.kept.pop_front();
        }
        self.present += 1;
        self.bytes += step.len();
        self.kept.push_back((now, step));
    }

    /// The step from the picture with this `number` to the next, if it is still kept.
    pub fn after(&self, number: u64) -> Option<Bytes> {
        let behind = usize::try_from(self.present - number).ok()?;
        let (_, step) = self.kept.get(self.kept.len().checked_sub(behind)?)?;
        Some(step.clone())
    }
}
