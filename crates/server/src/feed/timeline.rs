//! The delays of a stream that is recorded.

use std::time::Instant;

use gifcast_codec::{Image, MIN_DELAY, centiseconds};

use super::Step;

/// Gives one viewer's images their true delays.
#[derive(Default)]
pub(crate) struct Timeline {
    start: Option<Instant>,
    /// The sum of the delays so far.
    played: u64,
}

impl Timeline {
    /// A gap up to this many centiseconds is added to the next image's delay. A longer one would
    /// show that image noticeably early.
    const SMALL_GAP: u64 = 8;

    /// Adds to `own` the bytes for `step` that depend on the viewer, and returns the rest.
    ///
    /// An image is sent before its true delay is known, so it gets the expected one. If the next
    /// comes later than that, an unchanged image fills the gap.
    pub fn place<'a>(&mut self, step: &'a Step, own: &mut Vec<u8>) -> &'a [u8] {
        let begins = step.at - *self.start.get_or_insert(step.at);
        let gap = centiseconds(begins).saturating_sub(self.played);
        if gap > Timeline::SMALL_GAP {
            Image::unchanged().write(gap, own);
            self.played += gap;
        }
        let delay = centiseconds(begins + step.lasts).saturating_sub(self.played);
        let delay = u16::try_from(delay).unwrap_or(u16::MAX).max(MIN_DELAY);
        self.played += u64::from(delay);
        step.image.write_start(delay, own)
    }
}
