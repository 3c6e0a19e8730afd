use std::fmt;
use std::str::FromStr;
use std::time::Duration;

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
