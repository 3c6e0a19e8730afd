//! Lets a source rest while nobody watches, and has it catch up for whoever comes.

use std::time::{Duration, Instant};

use crate::hosted_screen::HostedScreen;

/// Whoever has asked for a still or sent a key counts as watching for this long.
const LENGTH_OF_VISIT: Duration = Duration::from_secs(2);

/// A source that has rested has no past. A clip waits for this much of it, which GitHub's image
/// proxy still has the patience for.
const LONGEST_WAIT_FOR_CLIP: Duration = Duration::from_millis(2500);

/// A picture that has stood for this long is taken to stay as it is.
const STANDSTILL: Duration = Duration::from_secs(1);

/// How often a waiting request looks whether its wait is over.
const GLANCE: Duration = Duration::from_millis(5);

/// Whether the source shows all that it has.
#[derive(Clone, Copy, Default)]
pub(crate) enum Supply {
    /// It always has.
    #[default]
    Unbroken,
    /// It holds back a frame, because nobody wanted one.
    Resting,
    /// It has done so again since this time.
    Resumed(Instant),
}

impl HostedScreen {
    pub fn wants_frame(&self) -> bool {
        let is_visited = self.last_visit.lock().elapsed() < LENGTH_OF_VISIT;
        let is_wanted = is_visited || self.feed.has_audience();
        if !is_wanted {
            self.source.lock().supply = Supply::Resting;
        }
        is_wanted
    }

    pub fn note_end_of_rest(&self) {
        let supply = &mut self.source.lock().supply;
        if matches!(supply, Supply::Resting) {
            *supply = Supply::Resumed(Instant::now());
        }
    }

    /// Counts as a visit, and waits until the newest frame is the source's present one.
    pub async fn catch_up(&self) {
        self.note_visit();
        let deadline = Instant::now() + LENGTH_OF_VISIT;
        while matches!(self.source.lock().supply, Supply::Resting) && Instant::now() < deadline {
            tokio::time::sleep(GLANCE).await;
        }
    }

    /// Waits until there is something to make a clip of. Returns how much of `length` there is.
    pub async fn catch_up_for_clip(&self, length: Duration) -> Duration {
        self.catch_up().await;
        let Supply::Resumed(since) = self.source.lock().supply else { return length };
        let moves =
            || self.source.lock().last_frame.is_some_and(|time| time.elapsed() < STANDSTILL);
        while since.elapsed() < length.min(LONGEST_WAIT_FOR_CLIP) && moves() {
            self.note_visit();
            tokio::time::sleep(GLANCE).await;
        }
        length.min(since.elapsed())
    }
}
