use std::time::Duration;

use crate::{Frame, Layout, MIN_DELAY, centiseconds};

/// Equal frames are joined for up to this many centiseconds, so that whoever reads the GIF from a
/// pipe gets a picture that stands still in good time.
const LONGEST_JOINED: u64 = 100;

/// Turns timed frames into the images of a GIF that plays at real speed.
///
/// Times are rounded, not delays, so the rounding never adds up. Of frames that come faster than
/// GIF can show them, the last one in each [`MIN_DELAY`] is kept.
#[derive(Clone, Debug)]
pub struct Movie {
    layout: Layout,
    written: Option<Frame>,
    /// A frame's delay is known only once the next one arrives, so it waits here until then.
    waiting: Frame,
    waiting_since: u64,
    joins_equal_frames: bool,
}

impl Movie {
    /// A movie that shows `first` at time 0.
    pub fn new(layout: Layout, first: Frame) -> Movie {
        Movie { layout, written: None, waiting: first, waiting_since: 0, joins_equal_frames: false }
    }

    /// Whether a frame that equals the one before only makes that last longer. The GIF is smaller
    /// then, but no longer has an image for each frame.
    pub fn joining_equal_frames(self, joins_equal_frames: bool) -> Movie {
        Movie { joins_equal_frames, ..self }
    }

    /// Shows `frame` from `time` on, and appends to `gif` what is settled by that.
    pub fn push(&mut self, frame: Frame, time: Duration, gif: &mut Vec<u8>) {
        let now = centiseconds(time);
        let may_join = self.joins_equal_frames && now < self.waiting_since + LONGEST_JOINED;
        if may_join && frame == self.waiting {
            return;
        }
        if now >= self.waiting_since + u64::from(MIN_DELAY) {
            self.write_waiting(now, gif);
        }
        self.waiting = frame;
    }

    /// Appends the last image, which shows until `end`. The trailer is left to the caller.
    pub fn finish(mut self, end: Duration, gif: &mut Vec<u8>) {
        self.write_waiting(centiseconds(end), gif);
    }

    fn write_waiting(&mut self, until: u64, gif: &mut Vec<u8>) {
        let image = match self.written.replace(self.waiting.clone()) {
            Some(previous) => self.layout.delta(&previous, &self.waiting),
            None => self.layout.keyframe(&self.waiting),
        };
        image.write(until.saturating_sub(self.waiting_since), gif);
        self.waiting_since = until;
    }
}
