use std::sync::Arc;

use gifcast_kit::KeyEvent;
use parking_lot::Mutex;

/// The most events that one tick takes. Ten fingers stay far below it.
const LIMIT: usize = 256;

/// More keys came within one tick than it takes.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("more than {LIMIT} key events within one tick; send them more slowly")]
pub struct TooManyKeys;

/// The key events since the last tick, from the terminal and all pages. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct KeyQueue(Arc<Mutex<Vec<KeyEvent>>>);

impl KeyQueue {
    /// Adds events for the next tick. If they don't all fit, only their releases are kept, so
    /// that no key sticks.
    pub fn push(&self, events: &[KeyEvent]) -> Result<(), TooManyKeys> {
        let mut queue = self.0.lock();
        if queue.len() + events.len() <= LIMIT {
            queue.extend(events);
            return Ok(());
        }
        for release in events.iter().filter(|event| !event.pressed) {
            if !queue.get(LIMIT..).is_some_and(|overflow| overflow.contains(release)) {
                queue.push(*release);
            }
        }
        Err(TooManyKeys)
    }

    /// Puts events before those that wait, even if the queue is full.
    pub(crate) fn push_first(&self, events: impl Iterator<Item = KeyEvent>) {
        self.0.lock().splice(..0, events);
    }

    /// Removes and returns the events, oldest first.
    pub fn take(&self) -> Vec<KeyEvent> {
        std::mem::take(&mut self.0.lock())
    }
}
