use std::collections::HashSet;
use std::sync::Arc;

use gifcast_kit::KeyEvent;
use parking_lot::Mutex;

/// The most events that one tick takes from one sender. Ten fingers stay far below it.
const SENDER_LIMIT: usize = 256;

/// The most that it takes from a group. That leaves room beside a sender who floods, and still
/// fits the 4096 bytes that the C starter has for a tick line.
const GROUP_LIMIT: usize = 384;

/// More keys came within one tick than it takes.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooManyKeys {
    /// This sender has sent too many.
    #[error("more than {SENDER_LIMIT} key events within one tick; send them more slowly")]
    FromSender,
    /// Its group has, which may be no fault of its own.
    #[error("more than {GROUP_LIMIT} key events within one tick from all who share this link")]
    FromGroup,
}

/// The key events since the last tick, from the terminal and all pages.
///
/// Each value is one sender's way into the queue, and its clones are the same sender. Senders have
/// a limit each, so that none can crowd out another. Their groups have one too, so that the queue
/// is bounded however many senders there are.
#[derive(Clone, Debug, Default)]
pub struct KeyQueue {
    pending: Arc<Mutex<Pending>>,
    sender: Sender,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Sender {
    number: u64,
    /// The number of its group's first sender.
    group: u64,
}

#[derive(Debug, Default)]
struct Pending {
    events: Vec<(Sender, KeyEvent)>,
    /// The releases that were kept beyond a limit, and that no press of their key follows.
    kept_releases: HashSet<KeyEvent>,
    /// The newest sender's number.
    last_sender: u64,
}

impl Pending {
    fn check_room(&self, sender: Sender, wanted: usize) -> Result<(), TooManyKeys> {
        let senders = || self.events.iter().map(|(sender, _)| sender);
        if senders().filter(|&&other| other == sender).count() + wanted > SENDER_LIMIT {
            Err(TooManyKeys::FromSender)
        } else if senders().filter(|other| other.group == sender.group).count() + wanted
            > GROUP_LIMIT
        {
            Err(TooManyKeys::FromGroup)
        } else {
            Ok(())
        }
    }
}

impl KeyQueue {
    /// A way into the same queue for the first sender of a new group.
    pub fn new_group(&self) -> KeyQueue {
        let mut queue = self.new_sender();
        queue.sender.group = queue.sender.number;
        queue
    }

    /// A way into the same queue for another sender of this one's group.
    pub fn new_sender(&self) -> KeyQueue {
        let mut pending = self.pending.lock();
        pending.last_sender += 1;
        KeyQueue { sender: Sender { number: pending.last_sender, ..self.sender }, ..self.clone() }
    }

    /// Adds events for the next tick. If they don't all fit, only their releases are kept, so
    /// that no key sticks.
    pub fn push(&self, events: &[KeyEvent]) -> Result<(), TooManyKeys> {
        let mut pending = self.pending.lock();
        let room = pending.check_room(self.sender, events.len());
        for &event in events {
            if room.is_ok() && event.pressed {
                pending.kept_releases.remove(&KeyEvent { pressed: false, ..event });
            }
            if room.is_ok() || (!event.pressed && pending.kept_releases.insert(event)) {
                pending.events.push((self.sender, event));
            }
        }
        room
    }

    /// Removes and returns the events, oldest first.
    pub fn take(&self) -> Vec<KeyEvent> {
        let mut pending = self.pending.lock();
        pending.kept_releases.clear();
        pending.events.drain(..).map(|(_, event)| event).collect()
    }
}
