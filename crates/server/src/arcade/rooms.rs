//! The rooms' lives. Each game runs on a thread of its own, so a panic ends only that room.

use std::collections::{BTreeMap, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use gifcast_source::{About, GameSource, Pace, Session, SessionOptions, Stop};
use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::{Offer, RoomLimits};
use crate::Links;
use crate::access::random_word;
use crate::feed::Feed;
use crate::room::Room;
use crate::venue::Venue;

/// A game sleeps once nobody has watched for this long. That is time enough to reconnect, or to
/// fetch the next still.
const DROWSY: Duration = Duration::from_millis(500);

/// How often a sleeping room looks whether it has expired.
const GLANCE: Duration = Duration::from_secs(1);

/// The most that a room keeps for clips, in bytes.
const HISTORY_BYTES: usize = 4 << 20;

/// Why no room was opened.
pub enum NoRoom {
    Full,
    /// The game refused the options, in these words.
    Refused(String),
    /// The game panicked, or the system is out of something.
    Failed,
}

pub struct Rooms {
    pub limits: RoomLimits,
    pub links: Links,
    pub venue: Arc<Venue>,
    /// By their secret names. A room that is still being set up has its place already.
    open: Mutex<HashMap<String, Option<Arc<Room>>>>,
    stop: Stop,
}

impl Rooms {
    pub fn new(limits: RoomLimits, links: Links, venue: Arc<Venue>) -> Rooms {
        Rooms { limits, links, venue, open: Mutex::default(), stop: Stop::default() }
    }

    pub fn count(&self) -> usize {
        self.open.lock().len()
    }

    pub fn find(&self, name: &str) -> Option<Arc<Room>> {
        self.open.lock().get(name)?.clone()
    }

    /// Returns the new room, and its path from the lobby.
    pub async fn open(
        self: Arc<Rooms>,
        offer: Arc<Offer>,
        options: BTreeMap<String, String>,
        seed: u64,
    ) -> Result<(Arc<Room>, String), NoRoom> {
        let place = Place::take(self)?;
        let (path, (reply, outcome)) = (place.path(), oneshot::channel());
        let life = move || match place.set_up(&offer, options, seed) {
            Ok((room, session, game)) => {
                let _ = reply.send(Ok(room.clone()));
                place.play(&room, session, game);
            }
            Err(reason) => {
                drop(place);
                let _ = reply.send(Err(reason));
            }
        };
        std::thread::Builder::new().name("room".into()).spawn(life).map_err(|_| NoRoom::Failed)?;
        Ok((outcome.await.map_err(|_| NoRoom::Failed)??, path))
    }

    pub fn close_all(&self) {
        self.stop.request();
        for room in self.open.lock().values().flatten() {
            room.feed.close();
            room.note_visit();
        }
    }
}

/// A room's place in the arcade. Dropping it closes the room.
struct Place {
    rooms: Arc<Rooms>,
    name: String,
}

impl Place {
    fn take(rooms: Arc<Rooms>) -> Result<Place, NoRoom> {
        let name = random_word().map_err(|_| NoRoom::Failed)?;
        let mut open = rooms.open.lock();
        if open.len() >= rooms.limits.count {
            return Err(NoRoom::Full);
        }
        open.insert(name.clone(), None);
        drop(open);
        Ok(Place { rooms, name })
    }

    fn path(&self) -> String {
        format!("rooms/{}/", self.name)
    }

    fn set_up(
        &self,
        offer: &Offer,
        options: BTreeMap<String, String>,
        seed: u64,
    ) -> Result<(Arc<Room>, Session, GameSource), NoRoom> {
        fn failed<E>(_: E) -> NoRoom {
            NoRoom::Failed
        }
        let table = (offer.start)(options, seed).map_err(NoRoom::Refused)?;
        let about = About { seed, seats: table.game().seats(), ..offer.about.clone() };
        let options = SessionOptions::new(Pace::Live(about.fps.unwrap_or_default()));
        let mut session = Session::new(options, self.rooms.stop.clone()).map_err(failed)?;
        let links = self.rooms.links.under(&self.path());
        let feed = Feed::new(self.rooms.venue.clone(), HISTORY_BYTES);
        let mut room =
            Room::new(about, session.keys().clone(), None, links, feed).map_err(failed)?;
        room.is_in_arcade = true;
        let (feed, room) = (room.feed.clone(), Arc::new(room));
        self.rooms.open.lock().insert(self.name.clone(), Some(room.clone()));
        feed.start_pump().map_err(failed)?;
        session.show_to(move |moment| feed.publish(moment));

        let mut game = GameSource::new(table, false);
        game.show(&mut session).map_err(failed)?;
        Ok((room, session, game))
    }

    fn play(&self, room: &Room, mut session: Session, mut game: GameSource) {
        let name = &room.about.name;
        tracing::info!(game = name, "a room opens");
        let play =
            || while self.wait_for_viewers(room) && game.step(&mut session).unwrap_or(false) {};
        match catch_unwind(AssertUnwindSafe(play)) {
            Ok(()) => session.notice("This room has closed", "Start another in the lobby."),
            Err(_) => {
                tracing::error!(game = name, seed = room.about.seed, "a game crashed");
                session.notice("The game crashed", "Start another in the lobby.");
            }
        }
        tracing::info!(game = name, "a room closes");
    }

    /// Returns false if the room expires first.
    fn wait_for_viewers(&self, room: &Room) -> bool {
        loop {
            match room.time_alone(DROWSY, GLANCE) {
                alone if alone > self.rooms.limits.expiry || self.rooms.stop.is_requested() => {
                    return false;
                }
                alone if alone <= DROWSY => return true,
                _ => {}
            }
        }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        if let Some(Some(room)) = self.rooms.open.lock().remove(&self.name) {
            room.feed.close();
        }
    }
}
