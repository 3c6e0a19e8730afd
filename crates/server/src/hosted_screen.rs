//! A screen, as the server's URLs see it.

use std::sync::Arc;
use std::time::Instant;

use gifcast_port::{About, Condition, Guide, Status};
use parking_lot::{Condvar, Mutex};

use crate::Links;
use crate::access::Access;
use crate::feed::Feed;

pub(crate) const NO_FRAME: &str = "There is no frame yet.";

pub(crate) struct HostedScreen {
    pub about: About,
    pub feed: Arc<Feed>,
    pub links: Links,
    pub access: Access,
    /// New for each screen, so that a page notices a restart.
    pub id: String,
    pub source: Mutex<Source>,
    pub origin: Mutex<Origin>,
    /// When somebody last asked for the picture or sent a key.
    pub last_visit: Mutex<Instant>,
    pub visited: Condvar,
}

/// What the source has said about itself.
#[derive(Default)]
pub(crate) struct Source {
    pub condition: Condition,
    pub guide: Guide,
    pub last_frame: Option<Instant>,
}

/// What an edge knows of the machine that its frames come from. Elsewhere it stays empty.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    pub status: Option<Status>,
    /// Why the picture is stale.
    pub trouble: Option<&'static str>,
}

impl HostedScreen {
    /// An edge gives its origin's status, with its own viewers.
    pub fn status(&self) -> Status {
        let origin = self.origin.lock().clone();
        let Source { condition, last_frame, .. } = *self.source.lock();
        let of_the_source = origin.status.unwrap_or_else(|| Status {
            phase: Some(condition.phase),
            message: Some(condition.message.to_owned()),
            frame_age: last_frame.map(|time| time.elapsed().as_millis() as f64 / 1000.0),
            title: Some(self.about.title.clone()),
            run_id: Some(self.id.clone()),
            bytes_streamed: Some(self.feed.bytes_streamed()),
            ..Status::new(&self.about, self.feed.newest_moment().as_ref())
        });
        Status {
            viewers: self.feed.viewers(),
            server_id: Some(self.id.clone()),
            full: Some(self.feed.shared.is_full()),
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

    pub fn note_frame(&self) {
        let mut source = self.source.lock();
        source.condition = Condition::LIVE;
        source.last_frame = Some(Instant::now());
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
