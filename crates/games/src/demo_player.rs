//! Plays a game's demo. It uses the keys like anyone else, so a key file replays its game too.

use gifcast_kit::{Event, Key, KeyEvent};

#[derive(Default)]
pub struct DemoPlayer {
    held: Vec<Key>,
    /// Its own events for the coming tick.
    sent: Vec<Event>,
    /// Somebody else's keys came after its own. They may have let go of a key that it holds, or
    /// have started a game that waits for a press. So it presses its keys anew.
    was_disturbed: bool,
}

impl DemoPlayer {
    /// The events after which it holds just the `wanted` keys.
    pub fn hold(&mut self, wanted: Vec<Key>) -> Vec<Event> {
        self.sent.clear();
        for &key in &self.held {
            if self.was_disturbed || !wanted.contains(&key) {
                self.sent.push(KeyEvent::release(key).into());
            }
        }
        for &key in &wanted {
            if self.was_disturbed || !self.held.contains(&key) {
                self.sent.push(KeyEvent::press(key).into());
            }
        }
        self.held = wanted;
        self.sent.clone()
    }

    /// Sees all `events` of a tick, its own among them.
    pub fn notice(&mut self, events: &[Event]) {
        self.was_disturbed = events != self.sent;
    }
}
