//! Lets a few at a time do something costly.

use std::time::{Duration, Instant};

use gifcast_session::Stop;
use parking_lot::{Condvar, Mutex};

/// A turn runs out after a while, so that a program that hangs in its turn holds up nobody for long.
pub struct Turns {
    /// When each of the places was taken, if it is.
    places: Mutex<Vec<Option<Instant>>>,
    freed: Condvar,
    longest: Duration,
}

/// Dropping it lets the next one in.
pub struct Turn<'a> {
    turns: &'a Turns,
    place: usize,
    since: Instant,
}

impl Turns {
    pub fn new(at_a_time: usize, longest: Duration) -> Turns {
        Turns { places: vec![None; at_a_time].into(), freed: Condvar::new(), longest }
    }

    /// Waits for a turn. There is none once the end is asked for.
    pub fn take(&self, stop: &Stop) -> Option<Turn<'_>> {
        let is_free = |place: &Option<Instant>| place.is_none_or(|it| it.elapsed() > self.longest);
        let mut places = self.places.lock();
        while !stop.is_requested() {
            if let Some(place) = places.iter().position(is_free) {
                let since = *places[place].insert(Instant::now());
                return Some(Turn { turns: self, place, since });
            }
            self.freed.wait_for(&mut places, Duration::from_millis(500));
        }
        None
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.turns.places.lock()[self.place].take_if(|since| *since == self.since);
        self.turns.freed.notify_one();
    }
}
