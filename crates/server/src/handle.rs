//! A screen, as its source sees it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_kit::KeyEvent;
use gifcast_port::{KeyQueue, Moment, Port};

use crate::hosted_screen::HostedScreen;
use crate::{Links, Screens, Tap};

/// An open screen: it takes frames and yields events. It closes when its last clone is dropped.
#[derive(Clone)]
pub struct ScreenHandle {
    pub(crate) screen: Arc<HostedScreen>,
    pub(crate) keys: KeyQueue,
    pub(crate) _listing: Arc<Listing>,
}

/// Keeps a screen among those of its server.
pub(crate) struct Listing {
    pub screens: Screens,
    pub name: String,
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.screens.close(&self.name);
    }
}

impl Port for ScreenHandle {
    fn show(&self, moment: Moment) {
        self.screen.feed.publish(moment);
    }

    fn take_events(&self) -> Vec<KeyEvent> {
        self.keys.take()
    }
}

impl ScreenHandle {
    /// The addresses under which people reach it.
    pub fn links(&self) -> &Links {
        &self.screen.links
    }

    /// Its encoded frames, to send to other machines.
    pub fn tap(&self) -> Tap {
        Tap::new(self.screen.clone())
    }

    /// For how long nobody has watched or steered. If that is more than `long`, it first waits up
    /// to `patience` for somebody to come.
    pub fn time_alone(&self, long: Duration, patience: Duration) -> Duration {
        let mut last_visit = self.screen.last_visit.lock();
        if self.screen.feed.viewers() > 0 {
            *last_visit = Instant::now();
        } else if last_visit.elapsed() > long {
            self.screen.visited.wait_for(&mut last_visit, patience);
        }
        last_visit.elapsed()
    }
}
