//! Puts a screen on a wall that runs elsewhere.
//!
//! The source leaves its frames in a [`Mailbox`] and goes on. A thread of its own takes them from
//! there, so no wall can slow the source.

mod address;
mod client;
mod composer;
mod identity;
mod lookup;
mod mailbox;
mod sender;
mod standing;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use gifcast_port::Port;

pub use address::{AddressError, WallAddress};
pub use standing::{Standing, Trouble};

use crate::Name;
use identity::Identity;
use mailbox::Mailbox;
use sender::Sender;

/// How long the last frame and the goodbye may take.
const FAREWELL_TIME: Duration = Duration::from_millis(1500);

/// Where to join, and as who.
#[derive(Clone, Debug)]
pub struct JoinerOptions {
    /// The wall's address, with its code.
    pub address: WallAddress,
    /// The name for the tile.
    pub name: Name,
    /// Where it keeps the secret by which walls know it again.
    pub state_folder: PathBuf,
}

/// Keeps a screen on a wall. Dropping it says goodbye.
pub struct Joiner {
    mailbox: Arc<Mailbox>,
    /// The thread has the other end.
    until_done: Receiver<()>,
}

impl Joiner {
    /// Starts to join, and returns at once. `tell` hears of every change in how that goes.
    pub fn start(
        options: JoinerOptions,
        tell: impl Fn(&Standing) + Send + 'static,
    ) -> io::Result<Joiner> {
        let identity = Identity::new(&options)?;
        let mailbox = Arc::<Mailbox>::default();
        let (done, until_done) = mpsc::channel();
        let its_mailbox = mailbox.clone();
        std::thread::Builder::new().name("joiner".into()).spawn(move || {
            Sender::new(&options.address, identity, &its_mailbox, &tell).run();
            drop(done);
        })?;
        Ok(Joiner { mailbox, until_done })
    }

    /// Where the source shows its frames. No event ever comes from there.
    pub fn port(&self) -> impl Port + Sync + use<> {
        mailbox::Slot(self.mailbox.clone())
    }
}

impl Drop for Joiner {
    fn drop(&mut self) {
        self.mailbox.close();
        let _ = self.until_done.recv_timeout(FAREWELL_TIME);
    }
}
