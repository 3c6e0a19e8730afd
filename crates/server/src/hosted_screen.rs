//! A screen, as the server's URLs see it.

use std::sync::Arc;
use std::time::Instant;

use gifcast_port::{About, Appearance, Condition, Guide, Status};
use parking_lot::{Condvar, Mutex};

use crate::access::Access;
use crate::demand::Supply;
use crate::feed::{Feed, HEARTBEAT};
use crate::tickets::Tickets;
use crate::{Gallery, Links};

pub(crate) const NO_FRAME: &str = "There is no frame yet.";

pub(crate) struct HostedScreen {
    pub name: String,
    pub about: About,
    pub feed: Arc<Feed>,
    pub links: Links,
    pub gallery: Option<Gallery>,
    pub access: Access,
    pub tickets: Tickets,
    /// New for each screen, so that a page notices a restart.
    pub id: String,
    pub source: Mutex<Source>,
    pub origin: Mutex<Origin>,
    /// When somebody last asked for the picture or sent a key.
    pub last_visit: Mutex<Instant>,
    pub visited: Condvar,
}

/// What the source has said about itself.
#[derive(Clone, Default)]
pub(crate) struct Source {
    pub caption: String,
    pub condition: Condition,
    pub guide: Guide,
    pub appearance: Appearance,
    pub last_frame: Option<Instant>,
    pub supply: Supply,
}

/// What is known of the machine that the frames come from, if that is another.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    /// Its status, and when that came.
    pub status: Option<(Status, Instant)>,
    /// Why the picture is stale.
    pub trouble: Option<&'static str>,
}

impl HostedScreen {
    /// An edge gives its origin's status, with its own viewers.
    pub fn status(&self) -> Status {
        let origin = self.origin.lock().clone();
        let Source { condition, caption, appearance, last_frame, .. } = self.source.lock().clone();
        let of_the_source = origin.status.map(aged).unwrap_or_else(|| Status {
            phase: Some(condition.phase),
            message: Some(condition.message.into_owned()),
            caption: Some(caption).filter(|caption| !caption.is_empty()),
            frame_age: last_frame.map(seconds_since),
            title: Some(appearance.title.unwrap_or_else(|| self.about.title.clone())),
            run_id: Some(self.id.clone()),
            bytes_streamed: Some(self.feed.bytes_streamed()),
            ..Status::new(&self.about, self.feed.newest_moment().as_ref())
        });
        Status {
            viewers: self.feed.viewers(),
            server_id: Some(self.id.clone()),
            full: Some(self.feed.shared.budget.is_full()),
            stale: Some(origin.trouble.is_some()),
            ..of_the_source
        }
    }

    /// Why the screen is not healthy.
    pub fn trouble(&self) -> Option<&'static str> {
        let at_origin = self.origin.lock().trouble;
        at_origin.or(match self.feed.newest_moment() {
            Some(moment) => moment.is_notice.then_some("The program makes no frames."),
            None => Some(NO_FRAME),
        })
    }

    /// Changes whenever the page that belongs to this `status` may have.
    pub fn page_id(&self, status: &Status) -> String {
        format!("{} {}", self.id, status.run_id.as_deref().unwrap_or_default())
    }

    pub fn note_frame(&self) {
        let last_frame = self.source.lock().last_frame.replace(Instant::now());
        self.report(Condition::LIVE);
        // Pages may be saying how old the last frame is.
        if last_frame.is_some_and(|time| time.elapsed() > HEARTBEAT) {
            self.feed.announce_news();
        }
    }

    pub fn report(&self, condition: Condition) {
        if std::mem::replace(&mut self.source.lock().condition, condition.clone()) != condition {
            self.feed.announce_news();
        }
    }

    pub fn report_trouble(&self, trouble: Option<&'static str>) {
        if std::mem::replace(&mut self.origin.lock().trouble, trouble) != trouble {
            self.feed.announce_news();
        }
    }

    pub fn caption(&self, text: &str) {
        if std::mem::replace(&mut self.source.lock().caption, text.to_owned()) != text {
            self.feed.announce_news();
        }
    }

    pub fn guide(&self, guide: Guide) {
        let mut source = self.source.lock();
        if source.guide != guide {
            source.guide = guide;
            self.feed.announce_news();
        }
    }

    pub fn dress(&self, appearance: Appearance) {
        self.source.lock().appearance = appearance;
        self.feed.announce_news();
    }

    pub fn note_visit(&self) {
        *self.last_visit.lock() = Instant::now();
        self.visited.notify_all();
    }

    /// Lets the streams end, and wakes a source that waits for a visit.
    pub fn close(&self) {
        self.feed.close();
        self.note_visit();
    }
}

/// An origin's `status` as it is by now, though it `came` earlier.
fn aged((status, came): (Status, Instant)) -> Status {
    Status { frame_age: status.frame_age.map(|age| age + seconds_since(came)), ..status }
}

/// To the millisecond.
fn seconds_since(time: Instant) -> f64 {
    time.elapsed().as_millis() as f64 / 1000.0
}
