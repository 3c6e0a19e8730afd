use std::time::{Duration, Instant};

/// Whoever waits looks at the watch far more often than this.
const LONGEST_GAP: Duration = Duration::from_millis(250);

/// Measures only the time in which this process runs. A program is not to blame for the time that
/// passes after Ctrl-Z, or while a laptop sleeps.
pub(crate) struct Stopwatch {
    counted: Duration,
    last_look: Instant,
}

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch { counted: Duration::ZERO, last_look: Instant::now() }
    }

    /// Adds the time since the last look.
    pub fn look(&mut self) {
        let now = Instant::now();
        self.counted += (now - self.last_look).min(LONGEST_GAP);
        self.last_look = now;
    }

    /// The time up to the last look.
    pub fn counted(&self) -> Duration {
        self.counted
    }
}
