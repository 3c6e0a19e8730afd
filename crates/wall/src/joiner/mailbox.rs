//! Where a source leaves what the wall has yet to get.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_port::{Condition, Event, Guide, Moment, Port};
use gifcast_server::THUMBNAIL_SIDE;
use parking_lot::{Condvar, Mutex};

use crate::wire::{LEAST_INTERVAL, MAX_FRAMES};

/// A small frame waits until there is one that is this much newer, so a hiccup loses none. Of
/// large frames, only the newest waits.
const LONGEST_WAIT: Duration = LEAST_INTERVAL.saturating_mul(MAX_FRAMES as u32 - 1);

#[derive(Default)]
pub(super) struct Mailbox {
    mail: Mutex<Mail>,
    arrival: Condvar,
}

#[derive(Clone, Default)]
pub(super) struct Mail {
    /// Oldest first.
    pub frames: Vec<Moment>,
    pub condition: Condition,
    pub has_new_condition: bool,
    pub is_closed: bool,
}

impl Mailbox {
    pub fn close(&self) {
        self.mail.lock().is_closed = true;
        self.arrival.notify_one();
    }

    /// Waits for news, but only until the `deadline`.
    pub fn take(&self, deadline: Instant) -> Mail {
        let is_empty =
            |mail: &mut Mail| mail.frames.is_empty() && !mail.has_new_condition && !mail.is_closed;
        let mut mail = self.mail.lock();
        self.arrival.wait_while_until(&mut mail, is_empty, deadline);
        let frames = std::mem::take(&mut mail.frames);
        let taken = Mail { frames, ..mail.clone() };
        mail.has_new_condition = false;
        taken
    }

    /// Waits `until` that time, unless it is closed first. Returns whether it is still open.
    pub fn rest(&self, until: Instant) -> bool {
        let mut mail = self.mail.lock();
        self.arrival.wait_while_until(&mut mail, |mail| !mail.is_closed, until);
        !mail.is_closed
    }
}

impl Mail {
    fn set_condition(&mut self, condition: Condition) {
        self.has_new_condition |= self.condition != condition;
        self.condition = condition;
    }
}

/// The source's side of a mailbox.
pub(super) struct Slot(pub Arc<Mailbox>);

impl Port for Slot {
    fn show(&self, moment: Moment) {
        // The wall puts the condition into words itself.
        if moment.is_notice {
            return;
        }
        let is_worth_sending = |older: &Moment| {
            (LEAST_INTERVAL..LONGEST_WAIT).contains(&(moment.at - older.at))
                && !older.picture.is_larger_than(THUMBNAIL_SIDE)
                && !moment.picture.is_larger_than(THUMBNAIL_SIDE)
        };
        let mut mail = self.0.mail.lock();
        mail.frames.retain(is_worth_sending);
        mail.frames.push(moment);
        mail.set_condition(Condition::LIVE);
        self.0.arrival.notify_one();
    }

    fn report(&self, condition: Condition) {
        self.0.mail.lock().set_condition(condition);
        self.0.arrival.notify_one();
    }

    fn guide(&self, _: Guide) {}

    fn take_events(&self) -> Vec<Event> {
        Vec::new()
    }
}
