//! Opens rooms, and runs them until they expire. Each has a thread of its own, so a game that
//! panics ends only its room.

use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_games::RunningGame;
use gifcast_port::Picture;
use gifcast_server::{Client, Screens, Shares, random_word};
use gifcast_session::{Pace, Session, SessionError, SessionOptions, Stop};
use tokio::sync::oneshot;

use crate::RoomLimits;
use crate::order::{Order, Problem};
use crate::register::{Place, Record, Register, Registration};
use crate::visitor::Visitor;

/// A game sleeps once nobody has watched for this long. That is time enough to reconnect, or to
/// fetch the next still.
const SLEEP_AFTER: Duration = Duration::from_millis(500);

/// How often a sleeping room looks whether it has expired.
const EXPIRY_CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// A visitor may have left their last room only a moment ago, so it gets this long to fall asleep,
/// and is looked at this often meanwhile.
const TIME_TO_LEAVE: Duration = Duration::from_secs(1);
const LEAVE_CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// Why no room was opened.
pub enum NoRoom {
    Full,
    /// The visitor's form was refused. This is the first reason, and there may be more.
    Refused(Problem),
    /// The game panicked, or the system is out of something.
    Failed,
}

#[derive(Clone)]
pub struct Rooms {
    screens: Screens,
    register: Register,
    places: Shares,
    expiry: Duration,
    stop: Stop,
}

/// A room's name starts with its game's, so that even a closed room knows what was played in it.
pub fn game_of_room(name: &str) -> Option<&str> {
    name.rsplit_once('-').map(|(game, _secret)| game)
}

impl Rooms {
    pub fn new(screens: Screens, limits: RoomLimits, stop: Stop) -> Rooms {
        let places = Shares::new(limits.count);
        Rooms { screens, register: Register::default(), places, expiry: limits.expiry, stop }
    }

    /// How many rooms are free, or 0 if none of them is for this `client`.
    pub fn free_for(&self, client: Client) -> usize {
        if self.places.has_one_for(client) { self.places.free() } else { 0 }
    }

    /// Are rooms free, but kept for other clients than this?
    pub fn are_kept_from(&self, client: Client) -> bool {
        self.places.free() > 0 && !self.places.has_one_for(client)
    }

    /// How long it takes until a room expires, if nobody watches it from now on.
    pub fn shortest_wait(&self) -> Duration {
        self.expiry.saturating_sub(self.register.longest_unwatched())
    }

    /// Returns the link that steers the new room, relative to the lobby. The room takes the place
    /// of the visitor's last one, unless somebody still watches that.
    pub async fn open(
        &self,
        order: Order,
        visitor: Visitor,
        client: Client,
    ) -> Result<String, NoRoom> {
        // As a task of its own, this is not left half done when the visitor hangs up.
        let task = tokio::spawn(self.clone().replace_last_room(order, visitor, client));
        task.await.map_err(|_| NoRoom::Failed)?
    }

    async fn replace_last_room(
        self,
        order: Order,
        visitor: Visitor,
        client: Client,
    ) -> Result<String, NoRoom> {
        let last = self.register.take_room_of(&visitor);
        let outcome = match &last {
            Some(last) if falls_asleep(last).await => {
                self.start(order, last.place.clone()).await.inspect(|_| last.mark_replaced())
            }
            _ => match self.places.take(client, 1) {
                Some(place) => self.start(order, Arc::new(place)).await,
                None => Err(NoRoom::Full),
            },
        };
        // Without a new room, the visitor keeps the last one.
        if let Some(newest) = outcome.as_ref().ok().or(last.as_ref()) {
            newest.give_to(visitor);
        }
        outcome.map(|room| {
            let links = room.screen.links();
            links.steering(links.path())
        })
    }

    async fn start(&self, order: Order, place: Place) -> Result<Arc<Record>, NoRoom> {
        let (reply, outcome) = oneshot::channel();
        let rooms = self.clone();
        let set_up_and_run = move || match rooms.set_up(order, place) {
            Ok(room) => {
                let _ = reply.send(Ok(room.registration.record.clone()));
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

    fn set_up(&self, Order { entry, options, seed }: Order, place: Place) -> Result<Room, NoRoom> {
        let seed = match seed {
            Some(seed) => seed,
            None => getrandom::u32().map_err(|_| NoRoom::Failed)?.into(),
        };
        let refused = |error| NoRoom::Refused(Problem::Option(entry, error));
        let options = entry.options_from_web(options).map_err(refused)?;
        let game = entry.start(&options, seed).map_err(refused)?;
        self.room_for(game, place).map_err(|_| NoRoom::Failed)
    }

    fn room_for(&self, game: RunningGame, place: Place) -> Result<Room, Box<dyn Error>> {
        let pace = Pace::Live(game.about.fps.unwrap_or_default());
        let mut session = Session::new(SessionOptions::new(pace), self.stop.clone())?;
        // Whoever knows a room's name may watch, so it is a secret.
        let name = format!("{}-{}", game.about.name, random_word()?);
        let screen = self.screens.open(&name, game.about.clone())?;
        session.connect(screen.clone());
        let registration = self.register.add(name, place, screen);
        let mut room = Room { registration, game, session, expiry: self.expiry };
        room.show()?;
        Ok(room)
    }
}

/// Is the room without viewers now, or within [`TIME_TO_LEAVE`]?
async fn falls_asleep(room: &Record) -> bool {
    let start = Instant::now();
    while room.time_unwatched() <= SLEEP_AFTER {
        if start.elapsed() > TIME_TO_LEAVE {
            return false;
        }
        tokio::time::sleep(LEAVE_CHECK_INTERVAL).await;
    }
    true
}

/// The fields drop in this order, so that a room is free by the time that its screen is gone.
struct Room {
    registration: Registration,
    game: RunningGame,
    session: Session,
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
        self.session.guide(self.game.guide());
        self.session.show(Picture::of(self.game.draw())?, self.game.facts())
    }

    /// Returns false if the room expires first, or is replaced.
    fn wait_for_viewers(&self) -> bool {
        let record = &self.registration.record;
        loop {
            let unwatched = record.screen.time_unwatched(SLEEP_AFTER, EXPIRY_CHECK_INTERVAL);
            if unwatched > self.expiry || record.is_replaced() || self.session.stop().is_requested()
            {
                return false;
            }
            if unwatched <= SLEEP_AFTER {
                return true;
            }
        }
    }
}
