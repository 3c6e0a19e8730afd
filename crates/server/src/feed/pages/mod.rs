//! A screen's pictures on their way to pages, which draw them on a canvas.
//!
//! Pages are not bound to GIF's 255 colours and 25 frames a second, so they have a feed of their
//! own. While any is open, a [`painter`] turns each new picture into a step, once for all of them.
//! A [`PageViewer`] takes the next step if that is still kept, and otherwise the whole present.

mod painter;
mod steps;
mod thumbnails;
mod viewer;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use parking_lot::{Condvar, Mutex};
use serde::Deserialize;

pub(crate) use painter::{Look, Narrator};
pub use thumbnails::THUMBNAIL_SIDE;
pub(crate) use viewer::PageViewer;

use super::SharedPicture;
use crate::bell::Bell;
use crate::shared::Shared;
use steps::Steps;

/// Of two pictures that wait, and are closer together than this, only the later is painted.
const LEAST_SPACING: Duration = Duration::from_millis(10);

/// A picture waits for a busy painter until there is one that is this much newer.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Pictures that are thumbnails already are quick to paint, and may come in bursts from afar.
const LONGEST_WAIT_OF_THUMBNAIL: Duration = Duration::from_millis(500);

/// How large a page wants a screen. Each size has a feed of its own.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Size {
    #[default]
    Full,
    Thumbnail,
}

pub(crate) struct PageFeed {
    size: Size,
    shared: Arc<Shared>,
    work: Mutex<Work>,
    wake_painter: Condvar,
    painted: Mutex<Painted>,
    /// Wakes the viewers.
    bell: Bell,
}

/// What the painter is given.
#[derive(Default)]
struct Work {
    /// The source's last frame, and not a notice. Pages put those into words.
    newest: Option<Arc<SharedPicture>>,
    waiting: VecDeque<(Instant, Arc<SharedPicture>)>,
    /// Something that pages are told in words has changed.
    has_news: bool,
    viewers: usize,
    has_painter: bool,
    is_closing: bool,
}

/// What viewers take from the painter.
#[derive(Default)]
struct Painted {
    /// The picture that the steps lead to.
    present: Option<Arc<SharedPicture>>,
    steps: Steps,
    /// The present is a photograph that has stood still for long enough to be sharpened.
    is_settled: bool,
    status: Numbered,
    pulse: Numbered,
    is_closed: bool,
}

/// A record of which only the newest counts. Its number is 0 until there is one.
#[derive(Default)]
struct Numbered {
    number: u64,
    record: Bytes,
}

impl Numbered {
    fn replace(&mut self, record: Bytes) {
        *self = Numbered { number: self.number + 1, record };
    }

    /// The record, unless it is the one that was `seen` last.
    fn take_if_new(&self, seen: &mut u64) -> Option<Bytes> {
        (std::mem::replace(seen, self.number) != self.number).then(|| self.record.clone())
    }
}

impl PageFeed {
    pub(super) fn new(size: Size, shared: Arc<Shared>) -> Arc<PageFeed> {
        let (work, wake_painter, painted, bell) = Default::default();
        Arc::new(PageFeed { size, shared, work, wake_painter, painted, bell })
    }

    /// Takes the frame of a tick that began `at` this time.
    pub(super) fn offer(&self, picture: &Arc<SharedPicture>, at: Instant) {
        let mut work = self.work.lock();
        let old = work.newest.replace(picture.clone());
        if work.has_painter && old.is_none_or(|old| !Arc::ptr_eq(&old, picture)) {
            let is_thumbnail =
                self.size == Size::Thumbnail && !picture.picture.is_larger_than(THUMBNAIL_SIDE);
            let longest_wait = if is_thumbnail { LONGEST_WAIT_OF_THUMBNAIL } else { LONGEST_WAIT };
            let is_worth_painting = LEAST_SPACING..longest_wait;
            work.waiting.retain(|(since, _)| is_worth_painting.contains(&(at - *since)));
            work.waiting.push_back((at, picture.clone()));
            self.wake_painter.notify_one();
        }
    }

    /// The source's last frame, even while a notice stands in for it.
    pub fn newest_frame(&self) -> Option<Arc<SharedPicture>> {
        self.work.lock().newest.clone()
    }

    pub(super) fn announce_news(&self) {
        self.work.lock().has_news = true;
        self.wake_painter.notify_one();
    }

    pub(super) fn close(&self) {
        self.work.lock().is_closing = true;
        self.wake_painter.notify_one();
    }
}
