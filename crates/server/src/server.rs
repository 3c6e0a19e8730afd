use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::Extension;
use gifcast_source::{About, KeyQueue, Moment};

use crate::feed::Feed;
use crate::listener::{Listener, Serving};
use crate::room::Room;
use crate::{Links, PublicUrl, ServerError, Tap, Token, http};

/// The most that is kept for clips, in bytes.
const HISTORY_BYTES: usize = 64 << 20;

/// The most viewers unless another limit is chosen.
pub const DEFAULT_MAX_VIEWERS: u32 = 20_000;

/// Where a server listens, and who may steer.
#[derive(Clone, Debug)]
pub struct ServerOptions {
    /// The address to listen on. The default is loopback: only this machine can connect.
    pub host: IpAddr,
    /// The port; 0 picks any. The default is [`DEFAULT_PORT`](crate::DEFAULT_PORT), or any if that
    /// is busy.
    pub port: Option<u16>,
    /// The secret that allows steering. The default is a random one, as it always is in an arcade.
    pub token: Option<Token>,
    /// The address that viewers use, behind a proxy or a tunnel.
    pub public_url: Option<PublicUrl>,
    /// The most open streams; further ones get status 503. Each takes a file descriptor, and it is
    /// left to you to raise the process's limit for those.
    pub max_viewers: u32,
}

impl Default for ServerOptions {
    fn default() -> ServerOptions {
        ServerOptions {
            host: Ipv4Addr::LOCALHOST.into(),
            port: None,
            token: None,
            public_url: None,
            max_viewers: DEFAULT_MAX_VIEWERS,
        }
    }
}

/// A running server for one picture. Dropping it ends every stream in good order.
pub struct Server {
    pub(crate) room: Arc<Room>,
    serving: Serving,
}

impl Server {
    /// Starts to serve on threads of its own. Keys from pages go to `keys`.
    pub fn start(
        options: ServerOptions,
        about: About,
        keys: KeyQueue,
    ) -> Result<Server, ServerError> {
        let listener = Listener::bind(&options)?;
        let room = Arc::new(Room::new(
            about,
            keys,
            options.token,
            listener.links(),
            Feed::new(listener.venue.clone(), HISTORY_BYTES),
        )?);
        let serving = listener.serve(http::server_routes().layer(Extension(room.clone())))?;
        room.feed.start_pump()?;
        Ok(Server { room, serving })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.serving.address
    }

    /// The addresses under which people reach it.
    pub fn links(&self) -> &Links {
        &self.room.links
    }

    /// A function that shows a moment to all viewers. It never waits for them.
    pub fn audience(&self) -> impl Fn(Moment) + Send + use<> {
        let feed = self.room.feed.clone();
        move |moment| feed.publish(moment)
    }

    /// Its encoded frames, to send to other machines.
    pub fn tap(&self) -> Tap {
        Tap::new(self.room.clone())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.room.feed.close();
    }
}
