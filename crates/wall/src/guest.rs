//! A joiner, as the wall sees it: what it has sent so far, and what it may still send.

use std::time::{Duration, Instant};

use gifcast_codec::Scale;
use gifcast_port::{Condition, Moment, Phase, Port};
use gifcast_server::Client;
use parking_lot::Mutex;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::allowance::Allowance;
use crate::name::one_line;
use crate::rules::Owner;
use crate::tile::Tile;
use crate::wire::{Head, LEAST_INTERVAL, Refused, Unpacker, Update, View};

/// What a joiner may send in a second: its bytes as they travel, and its pictures' once they are
/// unpacked. The latter is less where many share what the wall as a whole takes.
const SENT_BYTES_A_SECOND: f64 = 4e6;
const UNPACKED_BYTES_A_SECOND: f64 = 120e6;
const UNPACKED_BYTES_A_SECOND_OF_ALL: f64 = 480e6;

/// A joiner that is further ahead of its rate than this is refused.
const BURST: Duration = Duration::from_secs(1);

/// One that is ahead by no more than this isn't asked to wait.
const LEEWAY: Duration = Duration::from_millis(100);

/// A joiner makes one request at a time, but the wall may not know yet that it has given one up.
const MAX_OPEN_REQUESTS: usize = 3;

const MAX_MESSAGE_LENGTH: usize = 200;

const HAS_LEFT: Condition = Condition::new(Phase::Ended, "It has left the wall.");
const IS_UNREADABLE: Condition = Condition::new(Phase::Failed, "What it sends can't be shown.");

pub(crate) struct Guest {
    pub owner: Owner,
    /// Where it joined from.
    pub client: Client,
    visit: Mutex<Visit>,
    /// Apart from the rest, because unpacking takes time.
    pictures: Mutex<Pictures>,
    open_requests: Semaphore,
}

struct Visit {
    run: String,
    last_heard: Instant,
    has_left: bool,
    allowance: Allowance,
}

/// What the next update builds on.
#[derive(Default)]
struct Pictures {
    /// The run and the number of the last update.
    last_update: Option<(String, u64)>,
    large: Unpacker,
    small: Unpacker,
}

impl Guest {
    pub fn new(owner: Owner, client: Client, run: &str) -> Guest {
        let visit = Visit {
            run: run.to_owned(),
            last_heard: Instant::now(),
            has_left: false,
            allowance: Allowance::new(BURST),
        };
        Guest {
            owner,
            client,
            visit: visit.into(),
            pictures: Mutex::default(),
            open_requests: Semaphore::new(MAX_OPEN_REQUESTS),
        }
    }

    pub fn run(&self) -> String {
        self.visit.lock().run.clone()
    }

    /// Notes that this `run` has the tile. Returns the one that has lost it, if there is one.
    pub fn note_run(&self, run: &str) -> Option<String> {
        let mut visit = self.visit.lock();
        (visit.run != run).then(|| std::mem::replace(&mut visit.run, run.to_owned()))
    }

    pub fn silence(&self) -> Duration {
        self.visit.lock().last_heard.elapsed()
    }

    /// Has it said goodbye?
    pub fn has_left(&self) -> bool {
        self.visit.lock().has_left
    }

    /// Lets a request in, whose body is yet to be read.
    pub fn admit_request(&self) -> Result<SemaphorePermit<'_>, Refused> {
        let mut visit = self.visit.lock();
        visit.last_heard = Instant::now();
        if !visit.allowance.wait().is_zero() {
            return Err(Refused::TooFast);
        }
        visit.allowance.spend(LEAST_INTERVAL);
        self.open_requests.try_acquire().map_err(|_| Refused::TooFast)
    }

    /// With a second one open, showing an update may have to wait for that.
    pub fn has_one_request(&self) -> bool {
        self.open_requests.available_permits() == MAX_OPEN_REQUESTS - 1
    }

    /// Charges for an `update`, on a wall with so many `guests`. Returns the pause before the next.
    pub fn charge(&self, update: &Update, guests: usize) -> Duration {
        let share = UNPACKED_BYTES_A_SECOND_OF_ALL / guests.max(1) as f64;
        let for_unpacking = update.unpacked_size() as f64 / share.min(UNPACKED_BYTES_A_SECOND);
        let for_sending = update.packed_size() as f64 / SENT_BYTES_A_SECOND;
        let cost = Duration::from_secs_f64(for_unpacking.max(for_sending));
        let allowance = &mut self.visit.lock().allowance;
        allowance.spend(cost.saturating_sub(LEAST_INTERVAL));
        allowance.debt().saturating_sub(LEEWAY)
    }

    /// Shows an `update` of this `run` on its `tile`.
    pub fn show(&self, update: Update, run: &str, tile: &Tile) -> Result<(), Refused> {
        let Update { head, frames } = update;
        let mut pictures = self.pictures.lock();
        pictures.go_on_to(run, head.number)?;
        for (frame, bytes) in frames {
            let unpacker = match frame.view {
                View::Whole | View::Large => &mut pictures.large,
                View::Thumbnail => &mut pictures.small,
            };
            let picture = unpacker.unpack(&frame, &bytes)?;
            let scale = Scale::new(picture.size(), None).map_err(|_| Refused::Damaged)?;
            let moment =
                Moment { tick: frame.tick, at: frame.shown_at(), ..Moment::new(picture, scale) };
            match frame.view {
                View::Whole => tile.screen().show(moment),
                View::Large => tile.screen().show_large(moment),
                View::Thumbnail => tile.screen().show_thumbnail(moment),
            }
        }
        self.visit.lock().has_left = head.is_leaving;
        let screen = tile.screen();
        screen.report(condition_of(&head));
        screen.report_away(false);
        Ok(())
    }
}

/// Lets a `tile` say why its joiner was `refused`, if that is the joiner's fault.
pub(crate) fn show_refusal(refused: Refused, tile: &Tile) {
    if matches!(refused, Refused::Damaged | Refused::TooLarge) {
        tile.screen().report(IS_UNREADABLE);
    }
}

impl Pictures {
    /// After a gap, nothing builds on what came before.
    fn go_on_to(&mut self, run: &str, number: u64) -> Result<(), Refused> {
        let of_this_run = self.last_update.take_if(|(last_run, _)| last_run == run);
        match of_this_run {
            Some((_, last)) if number <= last => {
                self.last_update = of_this_run;
                return Err(Refused::OutOfStep);
            }
            Some((_, last)) if number - 1 == last => {}
            _ => *self = Pictures::default(),
        }
        self.last_update = Some((run.to_owned(), number));
        Ok(())
    }
}

fn condition_of(head: &Head) -> Condition {
    // A crash stays on the tile, because that is who needs help.
    if head.is_leaving && !matches!(head.phase, Phase::Failed | Phase::Ended) {
        return HAS_LEFT;
    }
    let message: String = head.message.chars().take(MAX_MESSAGE_LENGTH).collect();
    Condition { phase: head.phase, message: one_line(&message).into(), restarts_on_enter: false }
}
