//! A place on the wall.

use std::io;
use std::sync::Arc;

use gifcast_port::{Condition, Moment, Port};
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

/// A tile of an exhibition. Hiding it replaces its screen, so its program doesn't hold that itself.
pub struct Exhibit(pub(crate) Arc<Tile>);

impl Exhibit {
    /// Shows the `moment` as its next tick.
    pub fn show(&self, moment: Moment) {
        let screen = self.0.screen();
        screen.show(Moment { tick: screen.next_tick(), ..moment });
    }

    /// Says how its program is doing.
    pub fn report(&self, condition: Condition) {
        self.0.screen().report(condition);
    }
}
