//! The players' keys on their way to a source.

use std::collections::HashSet;

use gifcast_kit::{Key, KeyEvent, Player};

/// While a frame takes long, this many events wait for the next tick. Further presses are dropped.
const MAX_WAITING: usize = 4096;

/// A source gets the release of each key that it saw pressed, and of no other.
#[derive(Default)]
pub(crate) struct LiveKeys {
    /// The events for the next tick.
    waiting: Vec<KeyEvent>,
    /// The keys that are down for the source once it has had those.
    held: HashSet<(Player, Key)>,
}

impl LiveKeys {
    /// The events for the next tick.
    pub fn take(&mut self) -> Vec<KeyEvent> {
        std::mem::take(&mut self.waiting)
    }

    /// Adds events for the next tick.
    pub fn add(&mut self, events: &[KeyEvent]) {
        for &event in events {
            let key = (event.player, event.key);
            if event.pressed && self.waiting.len() < MAX_WAITING {
                self.held.insert(key);
                self.waiting.push(event);
            } else if !event.pressed && self.held.remove(&key) {
                self.waiting.push(event);
            }
        }
    }

    /// Drops all events so far, for a source that knows nothing of them.
    pub fn forget(&mut self) {
        self.waiting.clear();
        self.held.clear();
    }
}
