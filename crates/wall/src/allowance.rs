//! Limits a rate, and lets a burst through.

use std::time::{Duration, Instant};

/// Each use has a cost, which is the time until it has been paid off.
pub(crate) struct Allowance {
    /// How much may be spent at once after a rest.
    burst: Duration,
    paid_off_at: Instant,
}

impl Allowance {
    pub fn new(burst: Duration) -> Allowance {
        Allowance { burst, paid_off_at: Instant::now() }
    }

    pub fn spend(&mut self, cost: Duration) {
        self.paid_off_at = self.paid_off_at.max(Instant::now()) + cost;
    }

    /// The time until all has been paid off.
    pub fn debt(&self) -> Duration {
        self.paid_off_at.saturating_duration_since(Instant::now())
    }

    /// The time until it may be used again.
    pub fn wait(&self) -> Duration {
        self.debt().saturating_sub(self.burst)
    }
}
