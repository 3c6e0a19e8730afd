//! The screens of one server, by name.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;
use std::time::Instant;

use axum::response::Response;
use gifcast_port::{About, KeyQueue};
use parking_lot::{Condvar, Mutex};

use crate::access::Access;
use crate::feed::Feed;
use crate::handle::Listing;
use crate::hosted_screen::HostedScreen;
use crate::shared::Shared;
use crate::{Links, ScreenHandle, Token, random_word};

/// The name of the screen at the server's own address.
pub(crate) const MAIN: &str = "";

/// The most that the main screen keeps for clips, in bytes.
const MAIN_HISTORY_BYTES: usize = 64 << 20;

/// How a server shows many screens, such as the rooms of an arcade.
#[derive(Clone, Copy)]
pub struct Gallery {
    /// A screen's URLs are under `/FOLDER/NAME/`.
    pub folder: &'static str,
    /// The most that each screen keeps for clips, in bytes.
    pub history_bytes: usize,
    /// The reply for a name that no screen has.
    pub missing: fn(&str) -> Response,
}

/// Opens screens on a server. Clones share them.
#[derive(Clone)]
pub struct Screens {
    pub(crate) shared: Arc<Shared>,
    pub(crate) links: Links,
    pub(crate) gallery: Option<Gallery>,
    /// The token of the main screen. Those in a gallery get random ones.
    pub(crate) token: Option<Token>,
    pub(crate) is_private: bool,
    pub(crate) open: Arc<Mutex<HashMap<String, Arc<HostedScreen>>>>,
}

impl Screens {
    /// Opens a screen under a `name` that is free, and fit for a URL.
    pub fn open(&self, name: &str, about: About) -> io::Result<ScreenHandle> {
        let (mut links, token, history_bytes) = match self.gallery {
            Some(Gallery { folder, history_bytes, .. }) => {
                (self.links.under(&format!("{folder}/{name}/")), None, history_bytes)
            }
            None => (self.links.clone(), self.token.clone(), MAIN_HISTORY_BYTES),
        };
        let keys = KeyQueue::default();
        let token = token.map_or_else(Token::random, Ok)?;
        let access = Access::new(token, &about, self.is_private, &keys);
        links.queries = access.steering.iter().map(|link| link.token.query()).collect();
        links.watching_query = access.watching.as_ref().map(Token::query);

        let mut open = self.open.lock();
        if open.contains_key(name) {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        let screen = Arc::new(HostedScreen {
            name: name.to_owned(),
            about,
            links,
            access,
            id: random_word()?,
            feed: Feed::start(self.shared.clone(), history_bytes)?,
            source: Mutex::default(),
            origin: Mutex::default(),
            last_visit: Mutex::new(Instant::now()),
            visited: Condvar::new(),
        });
        open.insert(name.to_owned(), screen.clone());
        let listing = Listing { screens: self.clone(), name: name.to_owned() };
        Ok(ScreenHandle { screen, keys, _listing: Arc::new(listing) })
    }

    pub(crate) fn find(&self, name: &str) -> Option<Arc<HostedScreen>> {
        self.open.lock().get(name).cloned()
    }

    pub(crate) fn close(&self, name: &str) {
        let screen = self.open.lock().remove(name);
        if let Some(screen) = screen {
            screen.close();
        }
    }

    pub(crate) fn close_all(&self) {
        self.open.lock().values().for_each(|screen| screen.close());
    }
}
