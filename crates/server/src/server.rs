use std::io;
use std::net::{IpAddr, Ipv4Addr};

use axum::Router;
use gifcast_port::About;

use crate::listener::{Listener, Serving};
use crate::screens::MAIN;
use crate::{Gallery, Links, PublicUrl, ScreenHandle, Screens, ServerError, Token, http};

/// The most viewers unless another limit is chosen.
pub const DEFAULT_MAX_VIEWERS: u32 = 20_000;

/// Where a server listens, and who may watch and steer.
#[derive(Clone, Debug)]
pub struct ServerOptions {
    /// The address to listen on. The default is loopback: only this machine can connect.
    pub host: IpAddr,
    /// The port; 0 picks any. The default is [`DEFAULT_PORT`](crate::DEFAULT_PORT), or any if that
    /// is busy.
    pub port: Option<u16>,
    /// The secret that allows steering. The default is a random one, as it always is in an arcade.
    pub token: Option<Token>,
    /// Watching needs a secret too, which the [links](Links::watching) hold.
    pub private: bool,
    /// The address that viewers use, behind a proxy or a tunnel.
    pub public_url: Option<PublicUrl>,
    /// The most open streams; further ones get status 503. Each takes a file descriptor, and it is
    /// left to you to raise the process's limit for those.
    pub max_viewers: u32,
    /// The most bytes that viewers can make the server hold, beside its screens' own pictures. The
    /// default is [`DEFAULT_VIEWER_MEMORY`](crate::DEFAULT_VIEWER_MEMORY), or more if `max_viewers`
    /// needs that.
    pub viewer_memory: Option<usize>,
    /// The most threads that serve viewers. There is only one until a crowd needs more. The default
    /// is one for each core.
    pub max_threads: Option<usize>,
    /// How messages name one of these options to your users, given the name of its field.
    pub name_of_option: fn(&str) -> String,
}

impl Default for ServerOptions {
    fn default() -> ServerOptions {
        ServerOptions {
            host: Ipv4Addr::LOCALHOST.into(),
            port: None,
            token: None,
            private: false,
            public_url: None,
            max_viewers: DEFAULT_MAX_VIEWERS,
            viewer_memory: None,
            max_threads: None,
            name_of_option: |field| format!("`{field}`"),
        }
    }
}

/// A running server. Dropping it ends every stream in good order.
pub struct Server {
    screens: Screens,
    serving: Serving,
}

impl Server {
    /// Starts to serve one screen at its own address, on threads of its own.
    pub fn start(
        options: &ServerOptions,
        about: About,
    ) -> Result<(Server, ScreenHandle), ServerError> {
        let listener = Listener::bind(options)?;
        let screens = listener.screens(None);
        let screen = screens.open(MAIN, about)?;
        let serving = listener.serve(http::routes(&screens), &screens)?;
        Ok((Server { screens, serving }, screen))
    }

    /// Starts to serve a `gallery` of screens. `home` gets the means to open screens, and makes the
    /// pages at the server's own address. Whatever else it makes is returned.
    pub fn start_gallery<T>(
        options: &ServerOptions,
        gallery: Gallery,
        home: impl FnOnce(Screens) -> io::Result<(Router, T)>,
    ) -> Result<(Server, T), ServerError> {
        let listener = Listener::bind(options)?;
        let screens = listener.screens(Some(gallery));
        let (pages, made) = home(screens.clone())?;
        let serving = listener.serve(http::routes(&screens).merge(pages), &screens)?;
        Ok((Server { screens, serving }, made))
    }

    /// Did it take a free port, because none was asked for and the default one was busy?
    pub fn found_default_port_busy(&self) -> bool {
        self.serving.found_default_port_busy
    }

    /// The addresses under which people reach it.
    pub fn links(&self) -> &Links {
        &self.screens.links
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.screens.close_all();
    }
}
