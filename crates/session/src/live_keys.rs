//! The players' events on their way to a source.

use std::collections::HashSet;

use gifcast_kit::{Event, TickLine};
use gifcast_port::thin_out_moves;

/// This many events may wait for a tick. Beyond that, only releases are taken.
const MAX_WAITING: usize = 4096;

/// The same for the bytes of typed text.
const MAX_WAITING_TEXT: usize = 256 * 1024;

/// Text is cut into words of this many characters. Each takes up to twelve bytes when it is
/// percent-encoded, so every word fits into a tick line.
const CHARACTERS_IN_WORD: usize = 256;

/// A source gets the release of each key and button that it saw pressed, and of no other.
#[derive(Default)]
pub(crate) struct LiveKeys {
    /// The events for the next ticks.
    waiting: Vec<Event>,
    /// The releases that the source is owed once it has had those.
    owed_releases: HashSet<Event>,
}

impl LiveKeys {
    /// The events for the next tick. What doesn't fit into its line waits for the one after.
    pub fn take(&mut self) -> Vec<Event> {
        let count = TickLine::room_for(&self.waiting);
        self.waiting.drain(..count).collect()
    }

    /// Adds events for the next tick.
    pub fn add(&mut self, events: &[Event]) {
        for event in events {
            match event {
                Event::Text(text) => self.add_text(text),
                _ if event.is_release() => self.waiting.extend(self.owed_releases.take(event)),
                _ if self.waiting.len() < MAX_WAITING => {
                    self.owed_releases.extend(event.release());
                    self.waiting.push(event.clone());
                }
                _ => {}
            }
        }
        thin_out_moves(&mut self.waiting, |event| event);
    }

    fn add_text(&mut self, text: &str) {
        let bytes_of = |event: &Event| match event {
            Event::Text(text) => text.len(),
            _ => 0,
        };
        let bytes = text.len() + self.waiting.iter().map(bytes_of).sum::<usize>();
        if bytes <= MAX_WAITING_TEXT && self.waiting.len() < MAX_WAITING {
            let characters: Vec<char> = text.chars().collect();
            let words = characters.chunks(CHARACTERS_IN_WORD).map(String::from_iter);
            self.waiting.extend(words.map(Event::Text));
        }
    }

    /// Drops all events so far, for a source that knows nothing of them.
    pub fn forget(&mut self) {
        self.waiting.clear();
        self.owed_releases.clear();
    }
}
