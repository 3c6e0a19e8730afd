//! From a page to its channel's screens.

use std::sync::Arc;

use bytes::Bytes;
use futures_util::stream::{self, Stream, StreamExt};
use serde::Deserialize;

use super::Link;
use super::page_clock::PageClock;
use crate::Screens;
use crate::feed::PageViewer;
use crate::hosted_screen::HostedScreen;
use crate::record::{self, End};
use crate::steering::{HeldKeys, Steerer};

/// The most screens that one channel may ask for.
const MAX_SCREENS: usize = 1000;

/// Keys that were held up for longer than this many milliseconds are dropped. The player has given
/// up on them, and now they would only do harm.
const MAX_KEY_DELAY: f64 = 2000.0;

/// What a page sends, as JSON. `at` is its own clock, in milliseconds.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Message {
    /// Send me this screen, under the next number. The token is here and not in the address,
    /// because proxies log that.
    Watch { name: String, token: Option<String> },
    /// Key words for the screen with this number.
    Keys { screen: usize, words: String, at: f64 },
    /// The answer to a mark.
    Drawn { at: f64 },
}

/// The page has asked for more screens than a channel takes.
pub(crate) struct TooManyScreens;

pub(crate) struct Inbox {
    link: Arc<Link>,
    screens: Screens,
    /// For each screen, the keys that the page holds, if it may steer.
    held: Vec<Option<Box<HeldKeys>>>,
    clock: PageClock,
}

impl Inbox {
    pub(super) fn new(link: Arc<Link>, screens: Screens) -> Inbox {
        Inbox { link, screens, held: Vec::new(), clock: PageClock::default() }
    }

    pub fn take(&mut self, message: Message) -> Result<(), TooManyScreens> {
        match message {
            Message::Watch { .. } if self.held.len() == MAX_SCREENS => return Err(TooManyScreens),
            Message::Watch { name, token } => self.watch(&name, token.as_deref()),
            Message::Keys { screen, words, at } => self.press(screen, &words, at),
            Message::Drawn { at } => {
                if let Some(round_trip) = self.link.window.lock().note_answer() {
                    self.clock.set(at, round_trip);
                }
                self.link.wake_outbox.notify_one();
            }
        }
        Ok(())
    }

    fn watch(&mut self, name: &str, token: Option<&str>) {
        let number = self.held.len() as u16;
        let screen = self.screens.find(name);
        let steerer = screen.as_ref().and_then(|screen| Steerer::new(screen, token).ok());
        self.held.push(steerer.map(HeldKeys::new).map(Box::new));

        let viewer = screen.ok_or(End::Missing).and_then(|screen| join(&screen, token));
        let records = records_of(viewer, self.link.clone()).map(move |record| (number, record));
        self.link.new_screens.lock().push(records.boxed());
        self.link.wake_outbox.notify_one();
    }

    fn press(&mut self, screen: usize, words: &str, at: f64) {
        let Some(Some(held)) = self.held.get_mut(screen) else { return };
        if self.clock.delay_of(at) > MAX_KEY_DELAY {
            held.release_all();
        } else {
            // Words that are refused are no reason to take the picture away too.
            let _ = held.send(words);
        }
    }
}

fn join(screen: &Arc<HostedScreen>, token: Option<&str>) -> Result<PageViewer, End> {
    if !screen.access.lets_watch(token) {
        return Err(End::Private);
    }
    screen.note_visit();
    PageViewer::join(&screen.feed, screen.clone()).map_err(|_| End::Full)
}

/// All that a `viewer` gives, and then why there is no more.
fn records_of(viewer: Result<PageViewer, End>, link: Arc<Link>) -> impl Stream<Item = Bytes> {
    let end = record::end(viewer.as_ref().err().copied().unwrap_or(End::Closed));
    // The screens wait in the link until the outbox takes them, so they must not keep it alive.
    let link = Arc::downgrade(&link);
    let records = stream::unfold((viewer.ok(), link), async |(viewer, link)| {
        let mut viewer = viewer?;
        let is_slow = || link.upgrade().is_some_and(|link| link.window.lock().is_slow());
        let record = viewer.next(is_slow).await?;
        Some((record, (Some(viewer), link)))
    });
    records.chain(stream::iter([end]))
}
