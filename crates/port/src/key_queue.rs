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
    sender: Tally,
    group: Tally,
}

#[derive(Debug, Default)]
struct Pending {
    events: Vec<KeyEvent>,
    /// The releases that were kept beyond a limit, and that no press of their key follows.
    rescued: HashSet<KeyEvent>,
    /// How often the events have been taken.
    round: u64,
}

/// A round, and how many events somebody has added in it.
#[derive(Clone, Debug, Default)]
struct Tally(Arc<Mutex<(u64, usize)>>);

impl Tally {
    fn count_in(&self, round: u64) -> usize {
        let (counted_round, count) = *self.0.lock();
        if counted_round == round { count } else { 0 }
    }

    fn add(&self, round: u64, events: usize) {
        let count = self.count_in(round) + events;
        *self.0.lock() = (round, count);
    }
}

impl Pending {
    fn add(&mut self, events: &[KeyEvent]) {
        self.events.extend(events);
        for &press in events.iter().filter(|event| event.pressed) {
            self.rescued.remove(&KeyEvent { pressed: false, ..press });
        }
    }

    fn rescue_releases(&mut self, events: &[KeyEvent]) {
        for &release in events.iter().filter(|event| !event.pressed) {
            if self.rescued.insert(release) {
                self.events.push(release);
            }
        }
    }
}

impl KeyQueue {
    /// A way into the same queue for the first sender of a new group.
    pub fn new_group(&self) -> KeyQueue {
        KeyQueue { group: Tally::default(), ..self.new_sender() }
    }

    /// A way into the same queue for another sender of this one's group.
    pub fn new_sender(&self) -> KeyQueue {
        KeyQueue { sender: Tally::default(), ..self.clone() }
    }

    /// Adds events for the next tick. If they don't all fit, only their releases are kept, so
    /// that no key sticks.
    pub fn push(&self, events: &[KeyEvent]) -> Result<(), TooManyKeys> {
        let mut pending = self.pending.lock();
        let outcome = self.admit(pending.round, events.len());
        let count_before = pending.events.len();
        match outcome {
            Ok(()) => pending.add(events),
            Err(_) => pending.rescue_releases(events),
        }
        let added = pending.events.len() - count_before;
        self.sender.add(pending.round, added);
        self.group.add(pending.round, added);
        outcome
    }

    fn admit(&self, round: u64, events: usize) -> Result<(), TooManyKeys> {
        if self.sender.count_in(round) + events > SENDER_LIMIT {
            Err(TooManyKeys::FromSender)
        } else if self.group.count_in(round) + events > GROUP_LIMIT {
            Err(TooManyKeys::FromGroup)
        } else {
            Ok(())
        }
    }

    /// Removes and returns the events, oldest first.
    pub fn take(&self) -> Vec<KeyEvent> {
        let mut pending = self.pending.lock();
        pending.round += 1;
        pending.rescued.clear();
        std::mem::take(&mut pending.events)
    }
}
