use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use crate::Stop;

/// Ticks a second, from 0.1 to 1000.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Fps(f64);

/// A tick rate is no number, or out of range.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("ticks a second must be a number from 0.1 to 1000")]
pub struct FpsError;

impl Fps {
    /// Checks the range.
    pub fn new(fps: f64) -> Result<Fps, FpsError> {
        if (0.1..=1000.0).contains(&fps) { Ok(Fps(fps)) } else { Err(FpsError) }
    }

    /// Ticks a second.
    pub fn get(self) -> f64 {
        self.0
    }

    /// How long `ticks` ticks take.
    pub fn time_of(self, ticks: u64) -> Duration {
        Duration::try_from_secs_f64(ticks as f64 / self.0).unwrap_or(Duration::MAX)
    }
}

impl Default for Fps {
    fn default() -> Fps {
        Fps(10.0)
    }
}

impl FromStr for Fps {
    type Err = FpsError;

    fn from_str(text: &str) -> Result<Fps, FpsError> {
        Fps::new(text.parse().map_err(|_| FpsError)?)
    }
}

impl fmt::Display for Fps {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// When ticks happen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// At this rate, by the clock.
    Live(Fps),
    /// As fast as possible. In a recording, they last as long as at this rate.
    Headless(Fps),
    /// Whenever a frame comes, but no more often than a screen can show.
    AsTheyCome,
}

impl Pace {
    /// The tick rate, if there is one.
    pub fn fps(self) -> Option<Fps> {
        match self {
            Pace::Live(fps) | Pace::Headless(fps) => Some(fps),
            Pace::AsTheyCome => None,
        }
    }
}

/// Keeps a pace.
pub(crate) struct Clock {
    pace: Pace,
    /// When the present tick was due. Counting from there, not from when it happened, keeps small
    /// delays from adding up.
    due: Instant,
    was_late: bool,
}

impl Clock {
    pub fn start(pace: Pace) -> Clock {
        Clock { pace, due: Instant::now(), was_late: false }
    }

    pub fn wait_for_tick(&mut self, stop: &Stop) {
        let period = match self.pace {
            Pace::Live(fps) => fps.time_of(1),
            Pace::AsTheyCome => Duration::from_secs(1) / 60,
            Pace::Headless(_) => return,
        };
        self.due += period;
        stop.sleep_until(self.due);
        // Ticks that were missed are dropped. Making up for them would run the snake into a wall.
        self.was_late = self.due.elapsed() > period / 2;
        if self.was_late {
            self.due = Instant::now();
        }
    }

    pub fn was_late(&self) -> bool {
        self.was_late
    }

    pub fn tick_began(&self) -> Instant {
        self.due
    }
}
