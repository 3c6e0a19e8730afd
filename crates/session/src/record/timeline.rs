//! When each frame begins in a recording.

use std::time::{Duration, Instant};

use gifcast_codec::MIN_DELAY;
use gifcast_port::Fps;

/// The shortest time for which a GIF can show a frame.
const SHORTEST: Duration = Duration::from_millis(10 * MIN_DELAY as u64);

/// What a source has ended with stays for this long, so that it can be seen before the GIF loops.
const LAST_LOOK: Duration = Duration::from_secs(2);

pub struct Timeline {
    /// Without a tick rate, frames are recorded as they come.
    fps: Option<Fps>,
    /// Where tick 0 lies.
    start: Duration,
    newest: Option<Placed>,
    /// Without a tick rate, where the time stands still until the next frame.
    paused_at: Option<Duration>,
}

#[derive(Clone, Copy)]
struct Placed {
    /// `None` once the ticks have started again.
    tick: Option<u64>,
    shown_at: Instant,
    begins: Duration,
}

impl Timeline {
    pub fn new(fps: Option<Fps>) -> Timeline {
        Timeline { fps, start: Duration::ZERO, newest: None, paused_at: None }
    }

    /// Returns when the frame begins that is shown now, in this `tick`.
    pub fn place(&mut self, tick: u64) -> Duration {
        let now = Instant::now();
        let begins = match (self.fps, self.newest) {
            (None, None) => Duration::ZERO,
            (None, Some(last)) => {
                self.paused_at.take().unwrap_or(last.begins + (now - last.shown_at))
            }
            // A program that shows frames without waiting for ticks keeps its own time.
            (Some(fps), Some(last)) if last.tick == Some(tick) => {
                let begins = last.begins + (now - last.shown_at).max(SHORTEST);
                let next_tick = self.start + fps.time_of(tick + 1);
                self.start += (begins + SHORTEST).saturating_sub(next_tick);
                begins
            }
            // Going by ticks makes a replay give the same file.
            (Some(fps), _) => self.start + fps.time_of(tick),
        };
        self.newest = Some(Placed { tick: Some(tick), shown_at: now, begins });
        begins
    }

    /// When the newest frame ends, if it lasts for a tick.
    pub fn end(&self) -> Duration {
        let tick = self.fps.unwrap_or_default().time_of(1);
        self.newest.map_or(Duration::ZERO, |newest| newest.begins + tick)
    }

    /// When a recording ends that is finished now.
    pub fn final_end(&self) -> Duration {
        match (self.fps, self.newest) {
            (None, Some(last)) => {
                self.paused_at.unwrap_or(self.end().max(last.begins + last.shown_at.elapsed()))
            }
            _ => self.end(),
        }
    }

    /// Leaves out the time until the next frame.
    pub fn pause(&mut self) {
        if self.newest.is_some() && self.paused_at.is_none() {
            self.paused_at = Some(self.final_end() + LAST_LOOK);
        }
    }

    /// Lets tick 0 follow the newest frame.
    pub fn restart(&mut self) {
        self.start = self.end();
        if let Some(newest) = &mut self.newest {
            newest.tick = None;
        }
    }
}
