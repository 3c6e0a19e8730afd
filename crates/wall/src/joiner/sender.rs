//! The thread that takes a source's frames to the wall, and finds its way back there.

use std::time::{Duration, Instant};

use gifcast_port::Phase;

use super::client::Client;
use super::composer::Composer;
use super::identity::Identity;
use super::mailbox::{Mail, Mailbox};
use super::{Standing, Trouble, WallAddress};
use crate::wire::{Head, LEAST_INTERVAL, Refused, Update, Welcome};

/// The wall hears something this often, even if nothing changes.
const HEARTBEAT: Duration = Duration::from_secs(1);

/// The pauses before it tries again, in milliseconds. The last one repeats.
const PAUSES: [u64; 5] = [50, 300, 700, 1000, 2000];

/// A connection that a proxy has closed fails once. That is not worth telling.
const FAILURES_TO_TELL: usize = 2;

/// However long a wall asks it to wait.
const LONGEST_PAUSE: Duration = Duration::from_secs(4);

pub(super) struct Sender<'a> {
    client: Client,
    _identity: Identity,
    mailbox: &'a Mailbox,
    composer: Composer,
    tell: &'a dyn Fn(&Standing),
    told: Option<Standing>,
    updates: u64,
    last_update: Instant,
    /// Has the wall taken the last update?
    is_in_step: bool,
    /// The tries in a row after which no picture has got through.
    failures: usize,
    is_watched: bool,
}

impl<'a> Sender<'a> {
    pub fn new(
        address: &WallAddress,
        identity: Identity,
        mailbox: &'a Mailbox,
        tell: &'a dyn Fn(&Standing),
    ) -> Sender<'a> {
        Sender {
            client: Client::new(address, &identity.greeting),
            _identity: identity,
            mailbox,
            composer: Composer::default(),
            tell,
            told: None,
            updates: 0,
            last_update: Instant::now(),
            is_in_step: false,
            failures: 0,
            is_watched: false,
        }
    }

    /// Runs until it has said goodbye, or has given up.
    pub fn run(mut self) {
        loop {
            let update = self.next_update();
            self.last_update = Instant::now();
            let goes_on = match self.client.send(&update) {
                Ok(welcome) => self.go_on_after(welcome, update.head.is_leaving),
                Err(trouble) if trouble.is_final() => {
                    return self.stand(Standing::GivenUp(trouble));
                }
                Err(trouble) => self.recover_from(trouble),
            };
            if !goes_on {
                return;
            }
        }
    }

    /// Waits for as long as the wall asks. Returns false if that update `was_last`.
    fn go_on_after(&mut self, welcome: Welcome, was_last: bool) -> bool {
        // The first update has no frames, and a proxy may let only that one through.
        if std::mem::replace(&mut self.is_in_step, true) {
            self.failures = 0;
        }
        if self.failures == 0 {
            self.stand(Standing::OnTheWall(welcome.name));
        }
        self.is_watched = welcome.is_watched;
        let pause = Duration::from_millis(welcome.pause_ms.into()).min(LONGEST_PAUSE);
        self.mailbox.rest((self.last_update + LEAST_INTERVAL).max(Instant::now() + pause));
        !was_last
    }

    /// Waits until something is due.
    fn next_update(&mut self) -> Update {
        // A wall that refuses doesn't read the body, and a large one would hide its answer. So the
        // first update has no frames.
        let (mail, frames) = if self.is_in_step {
            let mail = self.wait_for_news();
            let is_last_for_now = mail.is_closed || mail.condition.phase != Phase::Live;
            (mail, self.composer.compose(self.is_watched || is_last_for_now))
        } else {
            let mail = self.collect(Instant::now());
            self.composer.start_afresh();
            (Mail { is_closed: false, ..mail }, Vec::new())
        };
        self.updates += 1;
        let head = Head {
            number: self.updates,
            phase: mail.condition.phase,
            message: mail.condition.message.into_owned(),
            is_leaving: mail.is_closed,
        };
        Update { head, frames }
    }

    fn wait_for_news(&mut self) -> Mail {
        let deadline = self.last_update + HEARTBEAT;
        loop {
            let mail =
                self.collect(if self.composer.has_changes() { Instant::now() } else { deadline });
            let has_news = self.composer.has_changes() || mail.has_new_condition || mail.is_closed;
            if has_news || Instant::now() >= deadline {
                return mail;
            }
        }
    }

    fn collect(&mut self, deadline: Instant) -> Mail {
        let mut mail = self.mailbox.take(deadline);
        mail.frames.drain(..).for_each(|moment| self.composer.add(moment));
        mail
    }

    /// Waits for the next try. Returns false if there is none, because the source has closed.
    fn recover_from(&mut self, trouble: Trouble) -> bool {
        let was_in_step = std::mem::take(&mut self.is_in_step);
        let pause = Duration::from_millis(PAUSES[self.failures.min(PAUSES.len() - 1)]);
        self.failures += 1;
        let is_passing = matches!(trouble, Trouble::Refused(Refused::OutOfStep | Refused::TooFast));
        if (self.told.is_none() || self.failures >= FAILURES_TO_TELL) && !is_passing {
            self.stand(Standing::Trying(trouble));
        }
        // The goodbye gets a second try, because the first may only have met a closed connection.
        self.mailbox.rest(Instant::now() + pause) || (was_in_step && self.failures == 1)
    }

    /// Tells the user, unless only the details have changed.
    fn stand(&mut self, standing: Standing) {
        let is_unanswered =
            |standing: &Standing| matches!(standing, Standing::Trying(Trouble::NoAnswer(_)));
        let is_old = self.told.as_ref().is_some_and(|told| {
            *told == standing || (is_unanswered(told) && is_unanswered(&standing))
        });
        if !is_old {
            (self.tell)(&standing);
            self.told = Some(standing);
        }
    }
}
