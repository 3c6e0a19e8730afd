//! How much may be on its way to a page.
//!
//! A relay or a proxy takes megabytes for a slow viewer, so the socket can't tell how far behind
//! the page is. The page says so itself: it answers each mark once it has drawn all before it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// The window's size at the start, and its limits. A record may pass it, so a large one goes alone.
const LEAST_BYTES: usize = 16 << 10;
const MOST_BYTES: usize = 8 << 20;

/// A mark follows this many bytes, or this much time. An answer for every small frame would double
/// the cost of a crowd.
const MARK_BYTES: usize = LEAST_BYTES / 4;
const MARK_INTERVAL: Duration = Duration::from_secs(5);

/// An answer's delay is the time that it took beyond the quickest one. The window grows after a
/// few short delays in a row, because some links let a first burst through, and shrinks at a long
/// one.
const SHORT_DELAY: Duration = Duration::from_millis(60);
const SHORT_DELAYS_TO_GROW: u32 = 4;
const LONG_DELAY: Duration = Duration::from_millis(250);

/// A page is given up if it doesn't answer within this time, and what the slowest link needs.
const PATIENCE: Duration = Duration::from_secs(20);
const SLOWEST_BYTES_A_SECOND: u64 = 10_000;

#[derive(Default)]
pub(super) struct Window {
    /// By how much it has grown.
    growth: usize,
    /// The bytes that the page has not confirmed, and those of them that no mark follows.
    on_their_way: usize,
    unmarked: usize,
    unanswered: VecDeque<Mark>,
    last_mark: Option<Instant>,
    quickest_answer: Option<Duration>,
    short_delays: u32,
    is_slow: bool,
}

struct Mark {
    sent: Instant,
    /// The bytes since the mark before.
    bytes: usize,
    filled_the_window: bool,
}

impl Window {
    fn is_full(&self) -> bool {
        self.on_their_way >= LEAST_BYTES + self.growth
    }

    /// May more be sent? Not to a page that has stopped answering, however little it has had.
    pub fn is_open(&self) -> bool {
        !self.is_full()
            && self.unanswered.front().is_none_or(|mark| mark.sent.elapsed() < MARK_INTERVAL)
    }

    /// Should photographs be made lighter for this page?
    pub fn is_slow(&self) -> bool {
        self.is_slow
    }

    /// How long to wait for an answer while the window is closed.
    pub fn patience(&self) -> Duration {
        PATIENCE + Duration::from_secs(self.on_their_way as u64 / SLOWEST_BYTES_A_SECOND)
    }

    pub fn note_sent(&mut self, bytes: usize) {
        self.on_their_way += bytes;
        self.unmarked += bytes;
    }

    /// Is a mark due? Then it counts as sent.
    pub fn take_mark(&mut self) -> bool {
        let now = Instant::now();
        if self.unmarked < MARK_BYTES
            && self.last_mark.is_some_and(|last| now - last < MARK_INTERVAL)
        {
            return false;
        }
        let bytes = std::mem::take(&mut self.unmarked);
        self.unanswered.push_back(Mark { sent: now, bytes, filled_the_window: self.is_full() });
        self.last_mark = Some(now);
        true
    }

    /// The page has answered the oldest mark. Returns how long that took.
    pub fn note_answer(&mut self) -> Option<Duration> {
        let mark = self.unanswered.pop_front()?;
        self.on_their_way -= mark.bytes;
        let time = mark.sent.elapsed();
        let quickest = self.quickest_answer.map_or(time, |quickest| quickest.min(time));
        self.quickest_answer = Some(quickest);

        let delay = time - quickest;
        if delay > LONG_DELAY {
            self.growth /= 2;
            self.is_slow = true;
        }
        if delay > SHORT_DELAY {
            self.short_delays = 0;
        } else if mark.filled_the_window {
            self.short_delays = self.short_delays.saturating_add(1);
        }
        if self.short_delays >= SHORT_DELAYS_TO_GROW && mark.filled_the_window {
            self.growth = MOST_BYTES.min(self.growth + mark.bytes);
            self.is_slow = false;
        }
        Some(time)
    }
}
