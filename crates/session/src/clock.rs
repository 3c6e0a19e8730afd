use std::time::{Duration, Instant};

use gifcast_port::Fps;

use crate::Stop;

/// When ticks happen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// At this rate, by the clock.
    Live(Fps),
    /// As fast as possible. In a recording, they last as long as at this rate.
    Headless(Fps),
    /// Whenever a frame comes, but no more often than a screen can show.
    AsTheyCome,
    /// At this rate, but the source doesn't wait for them. Its frames keep their own times.
    OwnClock(Fps),
}

impl Pace {
    /// The rate at which frames come, if there is one.
    pub fn fps(self) -> Option<Fps> {
        match self {
            Pace::Live(fps) | Pace::Headless(fps) => Some(fps),
            Pace::AsTheyCome | Pace::OwnClock(_) => None,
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
            Pace::Headless(_) | Pace::OwnClock(_) => return,
        };
        self.due += period;
        stop.sleep_until(self.due);
        // Ticks that were missed are dropped. Making up for them would run the snake into a wall.
        self.was_late = self.due.elapsed() > period / 2;
        if self.was_late {
            self.due = Instant::now();
        }
    }

    /// How many ticks have passed without anybody waiting for them.
    pub fn ticks_passed(&self) -> u64 {
        match self.pace {
            Pace::OwnClock(fps) => (self.due.elapsed().as_secs_f64() * fps.get()) as u64,
            _ => 0,
        }
    }

    pub fn was_late(&self) -> bool {
        self.was_late
    }

    pub fn tick_began(&self) -> Instant {
        self.due
    }
}
