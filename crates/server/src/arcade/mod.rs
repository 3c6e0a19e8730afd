//! The arcade: a lobby, and a room of their own for whoever starts a game.

mod lobby;
mod preview;
mod rooms;
mod tools;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use gifcast_kit::Table;
use gifcast_source::About;

use crate::listener::{Listener, Serving};
use crate::{Links, ServerError, ServerOptions};
use rooms::Rooms;
pub use tools::Tool;

/// Sets up a game from a visitor's options and a seed, or says in a sentence why not. It must
/// refuse whatever would be too much work.
pub type Starter =
    Box<dyn Fn(BTreeMap<String, String>, u64) -> Result<Table, String> + Send + Sync>;

/// A game in the lobby.
pub struct Offer {
    /// Its name, title, controls and tick rate. The seed and the seats come with each room.
    pub about: About,
    /// One line that says what it is about.
    pub summary: &'static str,
    /// The options that a visitor can set.
    pub fields: Vec<Field>,
    /// Sets it up.
    pub start: Starter,
}

/// An option in the lobby's form.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its name.
    pub name: &'static str,
    /// What it does.
    pub help: String,
    /// Its value unless another is chosen.
    pub default: &'static str,
    /// The values to choose from; none for free text.
    pub choices: &'static [&'static str],
}

/// How many rooms there can be, and for how long.
#[derive(Clone, Copy, Debug)]
pub struct RoomLimits {
    /// The most rooms at one time.
    pub count: usize,
    /// A room closes when nobody has watched for this long.
    pub expiry: Duration,
}

/// A running arcade. Dropping it closes every room in good order.
pub struct Arcade {
    rooms: Arc<Rooms>,
    serving: Serving,
}

impl Arcade {
    /// Starts to serve on threads of its own.
    pub fn start(
        options: &ServerOptions,
        limits: RoomLimits,
        offers: Vec<Offer>,
        tools: &[Tool],
    ) -> Result<Arcade, ServerError> {
        let listener = Listener::bind(options)?;
        let rooms = Arc::new(Rooms::new(limits, listener.links(), listener.venue.clone()));
        Ok(Arcade {
            serving: listener
                .serve(lobby::routes(rooms.clone(), offers, tools).merge(tools::routes(tools)))?,
            rooms,
        })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.serving.address
    }

    /// The addresses of the lobby.
    pub fn links(&self) -> &Links {
        &self.rooms.links
    }
}

impl Drop for Arcade {
    fn drop(&mut self) {
        self.rooms.close_all();
    }
}
