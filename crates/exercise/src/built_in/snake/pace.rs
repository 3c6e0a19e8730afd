//! Notices a program that is quick, except when its snake eats.

use std::time::Duration;

/// A meal is slow if it takes this long, and longer than the whole way to it.
const SLOW: Duration = Duration::from_millis(150);

/// A busy machine holds up any tick, but hardly this many meals in a row and nothing between them.
const SLOW_MEALS: u32 = 3;

#[derive(Default)]
pub struct Pace {
    /// What the ticks since the last meal took.
    way: Duration,
    slow_meals_in_a_row: u32,
}

impl Pace {
    pub fn note(&mut self, time: Duration, is_meal: bool) {
        if !is_meal {
            self.way += time;
            return;
        }
        let is_slow = time > SLOW.max(std::mem::take(&mut self.way));
        self.slow_meals_in_a_row = if is_slow { self.slow_meals_in_a_row + 1 } else { 0 };
    }

    /// Will only further meals tell?
    pub fn is_in_doubt(&self) -> bool {
        (1..SLOW_MEALS).contains(&self.slow_meals_in_a_row)
    }

    pub fn has_slow_meals(&self) -> bool {
        self.slow_meals_in_a_row >= SLOW_MEALS
    }
}
