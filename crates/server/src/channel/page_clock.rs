//! Tells how long a page's message was on its way, though the two clocks differ.

use std::time::{Duration, Instant};

/// Times are in milliseconds.
#[derive(Default)]
pub(super) struct PageClock {
    /// A moment, and what the page's clock showed then, as far as its quickest message tells.
    known: Option<(Instant, f64)>,
}

impl PageClock {
    /// By how much a message that was sent `at` this time took longer than the quickest.
    pub fn delay_of(&mut self, at: f64) -> f64 {
        let by_now = |(then, shown): (Instant, f64)| shown + milliseconds(then.elapsed());
        let shown_now = self.known.map_or(at, by_now).max(at);
        self.known = Some((Instant::now(), shown_now));
        shown_now - at
    }

    /// Takes a message that was sent `at` this time, and whose way took `at_most` this long. A
    /// clock that drifts, or that stood still while its machine slept, would otherwise look like
    /// delay.
    pub fn set(&mut self, at: f64, at_most: Duration) {
        let delay = self.delay_of(at).min(milliseconds(at_most));
        self.known = Some((Instant::now(), at + delay));
    }
}

fn milliseconds(time: Duration) -> f64 {
    1000.0 * time.as_secs_f64()
}
