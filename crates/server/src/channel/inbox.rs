//! From a page to its channel's screens.

use std::sync::Arc;

use bytes::Bytes;
use futures_util::stream::{self, AbortHandle, Stream, StreamExt};
use serde::Deserialize;

use super::Link;
use super::page_clock::PageClock;
use super::predecessors::PageId;
use crate::Screens;
use crate::budget::{Account, Share};
use crate::feed::{PageViewer, Size};
use crate::hosted_screen::HostedScreen;
use crate::record::{self, End};
use crate::screens::MAIN;
use crate::steering::{HeldKeys, Steerer};

/// The most screens that one channel may have at one time.
const MAX_SCREENS: usize = 1000;

/// What each of them needs for as long as it is watched. The page's place has paid for the first.
const SCREEN_BYTES: usize = 2 << 10;

/// Keys that were held up for longer than this many milliseconds are dropped. The player has given
/// up on them, and now they would only do harm.
const MAX_KEY_DELAY: f64 = 2000.0;

/// What a page sends, as JSON. `at` is its own clock, in milliseconds.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Message {
    /// I am this page, so my earlier channel is of no more use.
    Hello { page: PageId },
    /// Send me this screen, under the next number. The token is here and not in the address,
    /// because proxies log that. In a gallery, the empty name is that of the bulletin.
    Watch {
        name: String,
        token: Option<String>,
        #[serde(default)]
        size: Size,
    },
    /// Send me no more of the screen with this number.
    Leave { screen: u32 },
    /// Key words for the screen with this number.
    Keys { screen: u32, words: String, at: f64 },
    /// The answer to a mark.
    Drawn { at: f64 },
}

/// The page has asked for more screens than a channel takes, or than there is memory for.
pub(crate) struct TooManyScreens;

pub(crate) struct Inbox {
    link: Arc<Link>,
    screens: Screens,
    account: Account,
    watched: Vec<Watched>,
    next_number: u32,
    page: Option<PageId>,
    clock: PageClock,
}

/// A screen that the page has asked for.
struct Watched {
    number: u32,
    /// The keys that the page holds, if it may steer.
    held: Option<Box<HeldKeys>>,
    end_records: AbortHandle,
    _memory: Option<Arc<Share>>,
}

impl Inbox {
    pub(super) fn new(link: Arc<Link>, screens: Screens, account: Account) -> Inbox {
        let (watched, clock) = (Vec::with_capacity(1), PageClock::default());
        Inbox { link, screens, account, watched, next_number: 0, page: None, clock }
    }

    pub fn take(&mut self, message: Message) -> Result<(), TooManyScreens> {
        match message {
            Message::Hello { page } => self.greet(page),
            Message::Watch { .. } if self.is_full() => return Err(TooManyScreens),
            Message::Watch { name, token, size } => {
                let memory = (self.next_number > 0).then(|| self.account.keep(SCREEN_BYTES));
                self.watch(&name, token, size, memory.transpose().map_err(|_| TooManyScreens)?);
            }
            Message::Leave { screen } => self.leave(screen),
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

    /// Waits until the page has opened another channel, or keeps memory that others need.
    pub fn until_sent_away(&self) -> impl Future<Output = ()> + use<> {
        let (link, account) = (self.link.clone(), self.account.clone());
        async move {
            tokio::select! {
                () = link.replaced.notified() => {}
                () = account.until_cut_off() => {}
            }
        }
    }

    fn greet(&mut self, page: PageId) {
        if self.page.is_none() {
            self.page = Some(page);
            self.screens.shared.predecessors.replace(page, &self.link);
        }
    }

    /// Screens that were left at once still count until the outbox has dropped them.
    fn is_full(&self) -> bool {
        self.watched.len() >= MAX_SCREENS || self.link.new_screens.lock().len() >= MAX_SCREENS
    }

    fn watch(&mut self, name: &str, token: Option<String>, size: Size, memory: Option<Share>) {
        let screen = self.screens.find(name);
        let steerer =
            screen.as_ref().and_then(|screen| Steerer::new(screen, token.as_deref()).ok());
        let records = if name == MAIN && self.screens.gallery.is_some() {
            self.screens.bulletin.records(token).boxed()
        } else {
            let join = |screen| join(&screen, token.as_deref(), size, &self.account);
            records_of(screen.ok_or(End::Missing).and_then(join), self.link.clone()).boxed()
        };

        let number = self.next_number;
        self.next_number = number.wrapping_add(1);
        let (records, end_records) = stream::abortable(records);
        let held = steerer.map(HeldKeys::new).map(Box::new);
        // Either end may be the last to let go of the screen.
        let memory = memory.map(Arc::new);
        self.watched.push(Watched { number, held, end_records, _memory: memory.clone() });
        let numbered = records.map(move |record| {
            let _memory = &memory;
            (number, record)
        });
        self.link.new_screens.lock().push(numbered.boxed());
        self.link.wake_outbox.notify_one();
    }

    fn leave(&mut self, screen: u32) {
        for left in self.watched.extract_if(.., |watched| watched.number == screen) {
            left.end_records.abort();
        }
    }

    fn press(&mut self, screen: u32, words: &str, at: f64) {
        let watched = self.watched.iter_mut().find(|watched| watched.number == screen);
        let Some(Watched { held: Some(held), .. }) = watched else { return };
        if self.clock.delay_of(at) > MAX_KEY_DELAY {
            held.release_all();
        } else {
            // Words that are refused are no reason to take the picture away too.
            let _ = held.send(words);
        }
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        if let Some(page) = self.page {
            self.screens.shared.predecessors.forget(page, &self.link);
        }
    }
}

fn join(
    screen: &Arc<HostedScreen>,
    token: Option<&str>,
    size: Size,
    account: &Account,
) -> Result<PageViewer, End> {
    if !screen.access.lets_watch(token) {
        return Err(End::Private);
    }
    screen.note_visit();
    PageViewer::join(&screen.feed, size, screen.clone(), account.clone()).map_err(|_| End::Full)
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
