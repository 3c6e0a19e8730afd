//! A screen, as its source sees it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_kit::Event;
use gifcast_port::{Condition, Guide, KeyQueue, Moment, Port};

use crate::hosted_screen::HostedScreen;
use crate::{Links, Screens, Tap};

/// An open screen: it takes frames and yields events. It closes when its last clone is dropped.
#[derive(Clone)]
pub struct ScreenHandle {
    pub(crate) screen: Arc<HostedScreen>,
    pub(crate) keys: KeyQueue,
    pub(crate) _listing: Arc<Listing>,
}

/// A screen's entry in its server's list. Dropping it closes the screen.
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
        if !moment.is_notice {
            self.screen.note_frame();
        }
        self.screen.feed.publish(moment);
    }

    fn report(&self, condition: Condition) {
        self.screen.report(condition);
    }

    fn guide(&self, guide: Guide) {
        self.screen.guide(guide);
    }

    fn take_events(&self) -> Vec<Event> {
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

    /// For how long nobody has watched or steered. Once that is more than `sleep_after`, it
    /// first sleeps until somebody comes, but for `longest_sleep` at most.
    pub fn time_unwatched(&self, sleep_after: Duration, longest_sleep: Duration) -> Duration {
        let mut last_visit = self.screen.last_visit.lock();
        if self.screen.feed.viewers() > 0 {
            *last_visit = Instant::now();
        } else if last_visit.elapsed() > sleep_after {
            self.screen.visited.wait_for(&mut last_visit, longest_sleep);
        }
        last_visit.elapsed()
    }
}
