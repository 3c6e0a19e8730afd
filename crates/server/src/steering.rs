//! From the words of whoever holds a token to a screen's key queue.

use std::sync::Arc;

use gifcast_kit::{Event, UnknownKey};
use gifcast_port::{KeyQueue, TooManyKeys};

use crate::access::Right;
use crate::hosted_screen::HostedScreen;

/// Somebody who has one of the screen's tokens.
pub(crate) struct Steerer {
    screen: Arc<HostedScreen>,
    right: Right,
    /// The POSTs of one link count as one sender, and each connection as another.
    keys: KeyQueue,
}

impl Steerer {
    /// Refuses with a sentence if `token` can't steer this `screen`.
    pub fn new(screen: &Arc<HostedScreen>, token: Option<&str>) -> Result<Steerer, &'static str> {
        if !screen.about.takes_input() {
            return Err("Here the picture can only be watched.");
        }
        let link = screen.access.recognize(token);
        let link = link.ok_or("Steering needs ?token=… from the link that steers.")?;
        Ok(Steerer { screen: screen.clone(), right: link.right, keys: link.keys.clone() })
    }

    /// The events in `words`, as those of the steerer's seat if there is one.
    pub fn events_in(&self, words: &str) -> Result<Vec<Event>, UnknownKey> {
        let mut events = Event::parse_all(words, self.screen.about.senses)?;
        if let Right::Seat(player) = self.right {
            for event in &mut events {
                if let Event::Key(key) = event {
                    key.player = player;
                }
            }
        }
        Ok(events)
    }

    pub fn send(&self, events: &[Event]) -> Result<(), TooManyKeys> {
        self.screen.note_visit();
        self.keys.push(events)
    }
}

/// A message was not key words, or there were too many.
pub(crate) struct BadKeys;

/// The keys and buttons of one page. When the page goes away, they are let go.
pub(crate) struct HeldKeys {
    steerer: Steerer,
    releases: Vec<Event>,
}

impl HeldKeys {
    pub fn new(mut steerer: Steerer) -> HeldKeys {
        steerer.keys = steerer.keys.new_sender();
        HeldKeys { steerer, releases: Vec::new() }
    }

    pub fn release_all(&mut self) {
        // Releases are taken even when the queue is full.
        let _ = self.steerer.keys.push(&std::mem::take(&mut self.releases));
    }

    pub fn send(&mut self, words: &str) -> Result<(), BadKeys> {
        let events = self.steerer.events_in(words).map_err(|_| BadKeys)?;
        match self.steerer.send(&events) {
            Ok(()) => {}
            Err(TooManyKeys::FromSender) => return Err(BadKeys),
            // Others have used up this tick, which is no reason to send this page away.
            Err(TooManyKeys::FromGroup) => return Ok(()),
        }
        for event in events {
            let Some(release) = event.release() else { continue };
            self.releases.retain(|known| *known != release);
            if event != release {
                self.releases.push(release);
            }
        }
        Ok(())
    }
}

impl Drop for HeldKeys {
    fn drop(&mut self) {
        self.release_all();
    }
}
