//! A screen, as its source sees it.

use std::io;
use std::sync::Arc;
use std::task::Waker;
use std::time::{Duration, Instant};

use gifcast_kit::Event;
use gifcast_port::{Appearance, Condition, Guide, KeyQueue, Moment, Port, Status};

use crate::feed::Audience;
use crate::hosted_screen::HostedScreen;
use crate::{Links, Screens, Tap, Token};

/// An open screen: it takes frames and yields events. It closes when its last clone is dropped.
#[derive(Clone)]
pub struct ScreenHandle {
    pub(crate) screen: Arc<HostedScreen>,
    pub(crate) keys: KeyQueue,
    pub(crate) listing: Arc<Listing>,
}

/// A screen's entry in its server's list. Dropping it closes the screen.
pub(crate) struct Listing {
    pub screens: Screens,
    pub screen: Arc<HostedScreen>,
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.screens.close(&self.screen);
    }
}

impl Port for ScreenHandle {
    fn show(&self, moment: Moment) {
        if !moment.is_notice {
            self.screen.note_frame();
        }
        self.screen.feed.publish(moment, Audience::All);
        self.screen.note_end_of_rest();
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

    fn wake_on_events(&self, waker: Waker) {
        self.keys.wake_on_push(waker);
    }

    fn dress(&self, appearance: Appearance) {
        self.screen.dress(appearance);
    }

    fn wants_frame(&self) -> bool {
        self.screen.wants_frame()
    }

    fn confirm_frame(&self) {
        self.screen.note_end_of_rest();
    }
}

impl ScreenHandle {
    /// The addresses under which people reach it.
    pub fn links(&self) -> &Links {
        &self.screen.links
    }

    /// New for each screen that is opened.
    pub fn id(&self) -> &str {
        &self.screen.id
    }

    /// The tick after that of its newest frame, for a source that doesn't count them itself.
    pub fn next_tick(&self) -> u64 {
        self.screen.feed.newest_moment().map_or(0, |newest| newest.tick + 1)
    }

    /// What `status.json` says.
    pub fn status(&self) -> Status {
        self.screen.status()
    }

    /// How many watch it at its full size.
    pub fn viewers(&self) -> usize {
        self.screen.feed.viewers()
    }

    /// Shows `moment` everywhere but in its thumbnail.
    pub fn show_large(&self, moment: Moment) {
        self.screen.note_frame();
        self.screen.feed.publish(moment, Audience::AllButThumbnails);
    }

    /// Shows `moment` only in its thumbnail, for a source that makes those itself.
    pub fn show_thumbnail(&self, moment: Moment) {
        self.screen.note_frame();
        self.screen.feed.publish_thumbnail(moment);
    }

    /// Puts a line of `text` under its heading. An empty one takes that away.
    pub fn caption(&self, text: &str) {
        self.screen.caption(text);
    }

    /// Says whether the machine that its frames come from is out of reach.
    pub fn report_away(&self, is_away: bool) {
        self.screen.report_trouble(is_away.then_some("The source is away."));
    }

    /// Lets a frame at `enter#TICKET` steer it, if that comes within half a minute. It works once.
    pub fn issue_ticket(&self, ticket: Token) {
        self.screen.tickets.issue(ticket);
    }

    /// Closes it now, whatever clones there are.
    pub fn close(&self) {
        self.listing.screens.close(&self.screen);
    }

    /// Closes it for all who watch, and opens it again as it was, [for](Screens::open_for) these
    /// `watchers`.
    pub fn reopen_for(&self, watchers: Vec<Token>) -> io::Result<ScreenHandle> {
        self.close();
        let old = &self.screen;
        let new = self.listing.screens.open_for(&old.name, old.about.clone(), watchers)?;
        if let Some(moment) = old.feed.newest_moment() {
            new.show(moment);
        }
        *new.screen.source.lock() = old.source.lock().clone();
        *new.screen.origin.lock() = old.origin.lock().clone();
        Ok(new)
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
