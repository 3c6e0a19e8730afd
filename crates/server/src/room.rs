use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_kit::{Player, Seats};
use gifcast_source::{About, Fps, KeyQueue, Status};
use parking_lot::{Condvar, Mutex};

use crate::access::random_word;
use crate::feed::Feed;
use crate::report::OwnReport;
use crate::{Links, Report, Token};

pub(crate) const NO_FRAME: &str = "There is no frame yet.";

/// What a token allows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Right {
    /// To send any key.
    Host,
    /// To send one player's keys.
    Seat(Player),
}

/// A link that steers.
pub(crate) struct Pass {
    pub token: Token,
    pub right: Right,
    /// All who use the link are one group, so they can't take keys from those with another.
    pub keys: KeyQueue,
}

/// What an edge knows of its origin. In any other room it stays empty.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    pub report: Option<Report>,
    /// Why the picture is stale.
    pub trouble: Option<&'static str>,
}

/// One picture with everything around it.
pub(crate) struct Room {
    pub about: About,
    pub feed: Arc<Feed>,
    pub links: Links,
    pub origin: Mutex<Origin>,
    pub is_in_arcade: bool,
    /// Of this room. An edge tells its origin's as the run's.
    pub id: String,
    passes: Vec<Pass>,
    /// When somebody last asked for the picture or sent a key.
    last_visit: Mutex<Instant>,
    visited: Condvar,
}

impl Room {
    /// Makes the room's secrets, unless a `token` is given. Its `feed` must be pumped.
    pub fn new(
        about: About,
        keys: KeyQueue,
        token: Option<Token>,
        mut links: Links,
        feed: Feed,
    ) -> io::Result<Room> {
        let pass = |token, right| Pass { token, right, keys: keys.new_group() };
        let mut passes = vec![pass(token.map_or_else(Token::random, Ok)?, Right::Host)];
        if about.seats != Seats::One {
            for player in [Player::One, Player::Two] {
                passes.push(pass(Token::random()?, Right::Seat(player)));
            }
        }
        links.queries = passes.iter().map(|pass| pass.token.query()).collect();
        Ok(Room {
            about,
            feed: Arc::new(feed),
            links,
            origin: Mutex::default(),
            id: random_word()?,
            is_in_arcade: false,
            passes,
            last_visit: Mutex::new(Instant::now()),
            visited: Condvar::new(),
        })
    }

    /// The link whose token `guess` is.
    pub fn recognize(&self, guess: Option<&str>) -> Option<&Pass> {
        let guess = guess?;
        self.passes.iter().find(|pass| pass.token.is(guess))
    }

    pub fn with_own_report<T>(&self, read: impl FnOnce(OwnReport) -> T) -> T {
        let newest = self.feed.newest().map(|(moment, _)| moment);
        read(OwnReport {
            status: Status::new(&self.about, newest.as_ref(), self.feed.viewers()),
            title: &self.about.title,
            run_id: &self.id,
            bytes_streamed: self.feed.bytes_streamed(),
        })
    }

    /// What is showing, and the id of its run.
    pub fn showing(&self) -> (About, String) {
        let about = self.about.clone();
        match &self.origin.lock().report {
            Some(Report { title, fps, run_id, .. }) => {
                let fps = fps.and_then(|fps| Fps::new(fps).ok());
                (About { title: title.clone(), fps, ..about }, run_id.clone())
            }
            None => (about, self.id.clone()),
        }
    }

    /// Why the room is not healthy.
    pub fn trouble(&self) -> Option<&'static str> {
        let at_origin = self.origin.lock().trouble;
        at_origin.or(match self.feed.newest() {
            Some((moment, _)) => moment.is_notice.then_some("The program makes no frames."),
            None => Some(NO_FRAME),
        })
    }

    pub fn note_visit(&self) {
        *self.last_visit.lock() = Instant::now();
        self.visited.notify_all();
    }

    /// For how long nobody has watched. If that is more than `drowsy`, it first waits up to
    /// `patience` for a visit.
    pub fn time_alone(&self, drowsy: Duration, patience: Duration) -> Duration {
        let mut last_visit = self.last_visit.lock();
        if self.feed.viewers() > 0 {
            *last_visit = Instant::now();
        } else if last_visit.elapsed() > drowsy {
            self.visited.wait_for(&mut last_visit, patience);
        }
        last_visit.elapsed()
    }
}
