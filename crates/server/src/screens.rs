//! The screens of one server, by name.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;
use std::time::Instant;

use axum::response::Response;
use gifcast_port::{About, KeyQueue};
use parking_lot::{Condvar, Mutex};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::access::Access;
use crate::bulletin::Bulletin;
use crate::feed::Feed;
use crate::handle::Listing;
use crate::hosted_screen::HostedScreen;
use crate::shared::Shared;
use crate::tickets::Tickets;
use crate::{Edition, Links, ScreenHandle, Token, random_word};

/// The name of the screen at the server's own address.
pub(crate) const MAIN: &str = "";

/// The most that the main screen keeps for clips, in bytes.
const MAIN_HISTORY_BYTES: usize = 64 << 20;

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// How a server shows many screens, such as the rooms of an arcade.
#[derive(Clone, Copy)]
pub struct Gallery {
    /// A screen's URLs are under `/FOLDER/NAME/`.
    pub folder: &'static str,
    /// What a screen's page calls the page at the server's own address.
    pub home: &'static str,
    /// The most that each screen keeps for clips, in bytes.
    pub history_bytes: usize,
    /// A screen that has closed may open again, so its page waits for that.
    pub reuses_names: bool,
    /// The reply for a name that no screen has.
    pub missing: fn(&str) -> Response,
}

/// Opens screens on a server. Clones share them.
#[derive(Clone)]
pub struct Screens {
    pub(crate) shared: Arc<Shared>,
    pub(crate) links: Links,
    pub(crate) gallery: Option<Gallery>,
    /// The token that steers every screen. Without one, each gets its own.
    pub(crate) token: Option<Token>,
    pub(crate) is_private: bool,
    pub(crate) open: Arc<Mutex<HashMap<String, Arc<HostedScreen>>>>,
    pub(crate) bulletin: Bulletin,
}

impl Screens {
    /// The server's own addresses.
    pub fn links(&self) -> &Links {
        &self.links
    }

    /// Opens a screen under a `name` that is free, and is neither `.` nor `..`.
    pub fn open(&self, name: &str, about: About) -> io::Result<ScreenHandle> {
        let token = self.token.clone().map_or_else(Token::random, Ok)?;
        let keys = KeyQueue::default();
        let access = Access::new(token, &about, self.is_private, &keys);
        self.add(name, about, access, keys)
    }

    /// Opens a screen that nobody can steer. If there are `watchers`, watching needs one of these
    /// tokens, and its links hold the first.
    pub fn open_for(
        &self,
        name: &str,
        about: About,
        watchers: Vec<Token>,
    ) -> io::Result<ScreenHandle> {
        self.add(name, about, Access { steering: Vec::new(), watchers }, KeyQueue::default())
    }

    fn add(
        &self,
        name: &str,
        about: About,
        access: Access,
        keys: KeyQueue,
    ) -> io::Result<ScreenHandle> {
        let name = without_slashes(name);
        let (mut links, history_bytes) = match self.gallery {
            Some(Gallery { folder, history_bytes, .. }) => {
                let path = format!("{folder}/{}/", utf8_percent_encode(&name, ESCAPED_IN_PATHS));
                (self.links.under(&path), history_bytes)
            }
            None => (self.links.clone(), MAIN_HISTORY_BYTES),
        };
        links.queries = access.steering.iter().map(|link| link.token.query()).collect();
        links.watching_query = access.watchers.first().map(Token::query);

        let mut open = self.open.lock();
        if open.contains_key(&name) {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        let screen = Arc::new(HostedScreen {
            name: name.clone(),
            about,
            links,
            gallery: self.gallery,
            access,
            tickets: Tickets::default(),
            id: random_word()?,
            feed: Feed::start(self.shared.clone(), history_bytes)?,
            source: Mutex::default(),
            origin: Mutex::default(),
            last_visit: Mutex::new(Instant::now()),
            visited: Condvar::new(),
        });
        open.insert(name, screen.clone());
        let listing = Arc::new(Listing { screens: self.clone(), screen: screen.clone() });
        Ok(ScreenHandle { screen, keys, listing })
    }

    /// Tells the gallery's own page what it should show from now on.
    pub fn post_bulletin(&self, editions: Vec<Edition>) {
        self.bulletin.post(editions);
    }

    pub(crate) fn find(&self, name: &str) -> Option<Arc<HostedScreen>> {
        self.open.lock().get(&without_slashes(name)).cloned()
    }

    pub(crate) fn close(&self, screen: &Arc<HostedScreen>) {
        let mut open = self.open.lock();
        // Another screen may have its name by now.
        if open.get(&screen.name).is_some_and(|listed| Arc::ptr_eq(listed, screen)) {
            open.remove(&screen.name);
        }
        drop(open);
        screen.close();
    }

    pub(crate) fn close_all(&self) {
        self.bulletin.close();
        self.open.lock().values().for_each(|screen| screen.close());
    }
}

/// Proxies turn an escaped slash into a real one, so signs that only look like them stand in.
fn without_slashes(name: &str) -> String {
    name.replace('/', "\u{2215}").replace('\\', "\u{29f5}")
}
