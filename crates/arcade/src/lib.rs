//! The arcade: a lobby, and a room of their own for whoever starts a game.

mod lane;
mod lobby;
mod lobby_page;
mod order;
mod preview;
mod register;
mod rooms;
mod signpost;
mod tools;
mod visitor;

use std::time::Duration;

use gifcast_games::Entry;
use gifcast_server::{Gallery, Server, ServerError, ServerOptions};
use gifcast_session::Stop;

use rooms::Rooms;
pub use tools::Tool;

const STYLE: &str = include_str!("../web/lobby.css");

const ROOMS: Gallery = Gallery {
    folder: "rooms",
    home: "Lobby",
    history_bytes: 4 << 20,
    reuses_names: false,
    missing: signpost::no_such_room,
};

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
    /// The server that it runs on.
    pub server: Server,
    stop: Stop,
}

impl Arcade {
    /// Starts to serve on threads of its own.
    pub fn start(
        options: &ServerOptions,
        limits: RoomLimits,
        games: &'static [Entry],
        tools: &[Tool],
    ) -> Result<Arcade, ServerError> {
        let stop = Stop::default();
        // Each room has a token of its own.
        let options = ServerOptions { token: None, ..options.clone() };
        let (server, ()) = Server::start_gallery(&options, ROOMS, |screens| {
            let rooms = Rooms::new(screens, limits, stop.clone());
            Ok((lobby::routes(rooms, games, tools).merge(tools::routes(tools)), ()))
        })?;
        Ok(Arcade { server, stop })
    }
}

impl Drop for Arcade {
    fn drop(&mut self) {
        self.stop.request();
    }
}
