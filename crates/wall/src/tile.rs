//! A place on the wall.

use std::io;
use std::sync::Arc;

use gifcast_server::{ScreenHandle, Token};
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
    pub fn new(name: Name, guest: Option<Guest>, screen: ScreenHandle) -> Arc<Tile> {
        Arc::new(Tile { name, guest, screen: screen.into() })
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
