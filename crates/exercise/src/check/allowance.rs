//! How long the checker waits for a program.

use std::cell::Cell;
use std::time::Duration;

use super::{CheckOptions, Layout};

/// If a frame stands still, or the program sleeps while one is due, the frame may lack pixels, lack
/// a flush, or only be slow. Closing the program's input tells which, but spoils the run. It is tried
/// after the first of these times, and to make sure, in another run after the second.
const PROBES: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(2)];

/// A pace is no accident once this many frames in a row have had it, for this long.
const STEADY_FRAMES: u32 = 5;
const STEADY_TIME: Duration = Duration::from_secs(2);

/// A thousand times what a light frame takes. A longer timeout adds to it, for a slow machine.
const ENDLESS_WORK: Duration = Duration::from_secs(2);

/// The program's time for a whole check. The checker's own doesn't count.
pub struct Allowance {
    time_left: Cell<Duration>,
    /// At a slower pace than this for each frame, the time can't last.
    slowest_pace: Duration,
    /// To compute one frame for longer than this is to hang.
    longest_work: Option<Duration>,
    /// How many frames in a row were slower, and what they took.
    slow_streak: Cell<(u32, Duration)>,
    probes_left: Cell<&'static [Duration]>,
    /// A probe has spoilt a run, so the judge has to begin anew.
    pub must_repeat: Cell<bool>,
    pub is_used_up: Cell<bool>,
}

impl Allowance {
    pub fn new(options: &CheckOptions, layout: &Layout) -> Allowance {
        let time = options.timeout.saturating_mul(20);
        Allowance {
            time_left: Cell::new(time),
            slowest_pace: time.checked_div(layout.least_frames).unwrap_or(Duration::MAX),
            longest_work: (layout.least_frames > 0).then(|| ENDLESS_WORK + options.timeout / 20),
            slow_streak: Cell::default(),
            probes_left: Cell::new(&PROBES),
            must_repeat: Cell::default(),
            is_used_up: Cell::default(),
        }
    }

    pub fn time_left(&self) -> Duration {
        self.time_left.get()
    }

    /// Takes off what a frame took. A first frame says nothing about the pace.
    pub fn spend(&self, time: Duration, is_first_frame: bool) {
        self.time_left.set(self.time_left().saturating_sub(time));
        let (frames, total) = self.slow_streak.take();
        if time > self.slowest_pace && !is_first_frame {
            self.slow_streak.set((frames + 1, total + time));
        }
    }

    /// What a frame takes, if the program is steadily too slow.
    pub fn hopeless_pace(&self) -> Option<Duration> {
        let (frames, total) = self.slow_streak.get();
        (frames >= STEADY_FRAMES && total >= STEADY_TIME).then(|| total / frames)
    }

    /// Has a program hung that has `computed` a frame for so long? Before its first frame, it may
    /// rightly load libraries, or be compiled.
    pub fn is_endless(&self, computed: Duration, is_first_frame: bool) -> bool {
        !is_first_frame && self.longest_work.is_some_and(|longest| computed > longest)
    }

    /// How long a frame may stand still before the program's input is closed.
    pub fn next_probe(&self) -> Option<Duration> {
        self.probes_left.get().first().copied()
    }

    /// A probe has brought the whole frame or the program's end, either `at_once` or in the
    /// program's own time. Unless that was the last proof, the run must be repeated.
    pub fn note_probe(&self, at_once: bool) {
        let left = self.probes_left.get().get(1..).unwrap_or_default();
        if !(at_once && left.is_empty()) {
            self.probes_left.set(if at_once { left } else { &[] });
            self.must_repeat.set(true);
        }
    }
}
