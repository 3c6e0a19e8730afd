//! A place on the wall.

use std::io;
use std::sync::Arc;

use gifcast_port::About;
use gifcast_server::{ScreenHandle, Screens, Token};
use parking_lot::{Mutex, MutexGuard};

use crate::Name;
use crate::guest::Guest;

pub(crate) struct Tile {
    pub name: Name,
    /// The joiner that feeds it. Without one, scripts do.
    pub guest: Option<Guest>,
    screen: Mutex<ScreenHandle>,
}

impl Tile {
    pub fn open(
        screens: &Screens,
        name: Name,
        guest: Option<Guest>,
        watchers: Vec<Token>,
    ) -> io::Result<Arc<Tile>> {
        let about = About { name: name.to_string(), title: name.to_string(), ..About::default() };
        let screen = screens.open_for(name.as_str(), about, watchers)?.into();
        Ok(Arc::new(Tile { name, guest, screen }))
    }

    pub fn screen(&self) -> MutexGuard<'_, ScreenHandle> {
        self.screen.lock()
    }

    /// Sends all its viewers away, and from now on lets only these `watchers` in.
    pub fn change_watchers(&self, watchers: Vec<Token>) -> io::Result<()> {
        let mut screen = self.screen();
        *screen = screen.reopen_for(watchers)?;
        Ok(())
    }
}
