use std::collections::HashSet;
use std::sync::Arc;
use std::task::Waker;

use gifcast_kit::Event;
use parking_lot::Mutex;

use crate::thin_out_moves;

/// The most events that one tick takes from one sender. Ten fingers stay far below it.
const SENDER_LIMIT: usize = 256;

/// The most that it takes from a group. That leaves room beside a sender who floods.
const GROUP_LIMIT: usize = 384;

/// The most notches of the wheel that one tick takes. A wheel that spins freely loses the rest.
const NOTCH_LIMIT: usize = 64;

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

/// The events since the last tick, from the terminal and all pages.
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
    events: Vec<(Sender, Event)>,
    /// The releases that were kept beyond a limit, and that no press of their key follows.
    kept_releases: HashSet<Event>,
    /// How many of the events are notches of the wheel.
    notches: usize,
    /// The newest sender's number.
    last_sender: u64,
    waker: Option<Waker>,
}

impl Pending {
    fn check_room(&self, sender: Sender, wanted: usize) -> Result<(), TooManyKeys> {
        let counted = || self.events.iter().filter(|(_, event)| is_counted(event));
        let senders = || counted().map(|(sender, _)| sender);
        if wanted == 0 {
            Ok(())
        } else if senders().filter(|&&other| other == sender).count() + wanted > SENDER_LIMIT {
            Err(TooManyKeys::FromSender)
        } else if senders().filter(|other| other.group == sender.group).count() + wanted
            > GROUP_LIMIT
        {
            Err(TooManyKeys::FromGroup)
        } else {
            Ok(())
        }
    }

    /// Takes note of an event that is no release, and says whether it is to be kept.
    fn admit(&mut self, event: &Event) -> bool {
        if let Some(release) = event.release() {
            self.kept_releases.remove(&release);
        }
        if matches!(event, Event::WheelUp | Event::WheelDown) {
            self.notches = self.notches.saturating_add(1);
            return self.notches <= NOTCH_LIMIT;
        }
        true
    }
}

/// Does the event count towards the limits of senders and groups? An ordinary mouse would exceed
/// them by moving or scrolling.
fn is_counted(event: &Event) -> bool {
    !matches!(event, Event::Move { .. } | Event::WheelUp | Event::WheelDown)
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
    /// that no key sticks. The pointer's moves and the wheel always fit: they are thinned out.
    pub fn push(&self, events: &[Event]) -> Result<(), TooManyKeys> {
        let mut pending = self.pending.lock();
        let wanted = events.iter().filter(|event| is_counted(event)).count();
        let room = pending.check_room(self.sender, wanted);
        for event in events {
            let is_kept = if event.is_release() {
                room.is_ok() || pending.kept_releases.insert(event.clone())
            } else {
                room.is_ok() && pending.admit(event)
            };
            if is_kept {
                pending.events.push((self.sender, event.clone()));
            }
        }
        if events.iter().any(|event| matches!(event, Event::Move { .. })) {
            thin_out_moves(&mut pending.events, |(_, event)| event);
        }
        if let Some(waker) = &pending.waker {
            waker.wake_by_ref();
        }
        room
    }

    /// Has `waker` woken after every push, for a source that doesn't wait for a tick.
    pub fn wake_on_push(&self, waker: Waker) {
        self.pending.lock().waker = Some(waker);
    }

    /// Removes and returns the events, oldest first.
    pub fn take(&self) -> Vec<Event> {
        let mut pending = self.pending.lock();
        pending.kept_releases.clear();
        pending.notches = 0;
        pending.events.drain(..).map(|(_, event)| event).collect()
    }
}
