//! Opens rooms, and runs them until they expire. Each has a thread of its own, so a game that
//! panics ends only its room.

use std::collections::BTreeMap;
use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use gifcast_games::{Entry, OptionError, RunningGame};
use gifcast_port::Picture;
use gifcast_server::{ScreenHandle, Screens, random_word};
use gifcast_session::{Pace, Session, SessionError, SessionOptions, Stop};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use crate::RoomLimits;

/// A game sleeps once nobody has watched for this long. That is time enough to reconnect, or to
/// fetch the next still.
const SLEEP_AFTER: Duration = Duration::from_millis(500);

/// How often a sleeping room looks whether it has expired.
const EXPIRY_CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// Why no room was opened.
pub enum NoRoom {
    Full,
    /// The visitor's options were refused, in these words.
    Refused(String),
    /// The game panicked, or the system is out of something.
    Failed,
}

#[derive(Clone)]
pub struct Rooms {
    screens: Screens,
    free: Arc<Semaphore>,
    expiry: Duration,
    stop: Stop,
}

impl Rooms {
    pub fn new(screens: Screens, limits: RoomLimits, stop: Stop) -> Rooms {
        let free = Arc::new(Semaphore::new(limits.count.min(Semaphore::MAX_PERMITS)));
        Rooms { screens, free, expiry: limits.expiry, stop }
    }

    pub fn free(&self) -> usize {
        self.free.available_permits()
    }

    /// Returns the link that steers the new room, relative to the lobby.
    pub async fn open(
        &self,
        entry: &'static Entry,
        options: BTreeMap<String, String>,
        seed: u64,
    ) -> Result<String, NoRoom> {
        let place = self.free.clone().try_acquire_owned().map_err(|_| NoRoom::Full)?;
        let (reply, outcome) = oneshot::channel();
        let rooms = self.clone();
        let set_up_and_run = move || match rooms.set_up(entry, options, seed, place) {
            Ok(room) => {
                let links = room.screen.links();
                let _ = reply.send(Ok(links.steering(links.path())));
                room.run();
            }
            Err(reason) => _ = reply.send(Err(reason)),
        };
        std::thread::Builder::new()
            .name("room".into())
            .spawn(set_up_and_run)
            .map_err(|_| NoRoom::Failed)?;
        outcome.await.map_err(|_| NoRoom::Failed)?
    }

    fn set_up(
        &self,
        entry: &Entry,
        options: BTreeMap<String, String>,
        seed: u64,
        place: OwnedSemaphorePermit,
    ) -> Result<Room, NoRoom> {
        let refused = |error: OptionError| NoRoom::Refused(format!("{}: {error}.", entry.title));
        let options = entry.options_from_web(options).map_err(refused)?;
        let game = entry.start(&options, seed).map_err(refused)?;
        self.room_for(game, place).map_err(|_| NoRoom::Failed)
    }

    fn room_for(
        &self,
        game: RunningGame,
        place: OwnedSemaphorePermit,
    ) -> Result<Room, Box<dyn Error>> {
        let pace = Pace::Live(game.about.fps.unwrap_or_default());
        let mut session = Session::new(SessionOptions::new(pace), self.stop.clone())?;
        // Whoever knows a room's name may watch, so it is a secret.
        let screen = self.screens.open(&random_word()?, game.about.clone())?;
        session.connect(screen.clone());
        let mut room = Room { _place: place, game, session, screen, expiry: self.expiry };
        room.show()?;
        Ok(room)
    }
}

/// The fields drop in this order, so that a room is free by the time that its screen is gone.
struct Room {
    _place: OwnedSemaphorePermit,
    game: RunningGame,
    session: Session,
    screen: ScreenHandle,
    expiry: Duration,
}

impl Room {
    fn run(mut self) {
        let (name, seed) = (self.game.about.name.clone(), self.game.about.seed);
        tracing::info!(game = name, "a room opens");
        let headline = if catch_unwind(AssertUnwindSafe(|| self.play())).is_ok() {
            "This room has closed"
        } else {
            tracing::error!(game = name, seed, "a game crashed");
            "The game crashed"
        };
        self.session.notice(headline, "Start another in the lobby.");
        tracing::info!(game = name, "a room closes");
    }

    fn play(&mut self) -> Result<(), SessionError> {
        while self.wait_for_viewers()
            && let Some(line) = self.session.next_tick()?
        {
            self.game.tick(&line.events);
            self.show()?;
        }
        Ok(())
    }

    fn show(&mut self) -> Result<(), SessionError> {
        self.session.show(Picture::of(self.game.draw())?, self.game.facts())
    }

    /// Returns false if the room expires first.
    fn wait_for_viewers(&self) -> bool {
        loop {
            let unwatched = self.screen.time_unwatched(SLEEP_AFTER, EXPIRY_CHECK_INTERVAL);
            if unwatched > self.expiry || self.session.stop().is_requested() {
                return false;
            }
            if unwatched <= SLEEP_AFTER {
                return true;
            }
        }
    }
}
