//! The two kinds of cursor into a feed.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use gifcast_codec::Layout;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until, timeout};

use super::{Feed, Picture, Step};

/// Stills come at most about 60 times a second, which is all that most screens show.
const STILL_INTERVAL: Duration = Duration::from_millis(15);

/// A still that hasn't changed is sent again after this long, so that proxies keep the stream.
const STILL_HEARTBEAT: Duration = Duration::from_secs(15);

/// Counts as a viewer for as long as it lives.
struct Seat {
    feed: Arc<Feed>,
    wake: watch::Receiver<()>,
}

impl Seat {
    fn take(feed: &Arc<Feed>, wake: &watch::Sender<()>) -> Seat {
        feed.viewers.fetch_add(1, Ordering::Relaxed);
        Seat { feed: feed.clone(), wake: wake.subscribe() }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.feed.viewers.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Follows a feed's deltas.
pub(crate) struct GifViewer {
    seat: Seat,
    /// A GIF can't change its header, so a viewer keeps the layout that it joined with.
    layout: Arc<Layout>,
    next_number: Option<u64>,
}

impl GifViewer {
    /// Waits for the feed's first frame. `None` if the feed closes without one.
    pub async fn join(feed: Arc<Feed>) -> Option<GifViewer> {
        let seat = Seat::take(&feed, &feed.delta_added);
        feed.has_begun().await;
        let layout = feed.state.lock().history.present()?.0.layout.clone();
        Some(GifViewer { seat, layout, next_number: None })
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The next image for this viewer, or `None` at the end.
    pub async fn next(&mut self) -> Option<Step> {
        let (picture, step) = loop {
            self.seat.wake.mark_unchanged();
            {
                let state = self.seat.feed.state.lock();
                let history = &state.history;
                let (picture, step) = history.present()?;
                if let Some(number) = self.next_number
                    && let Some(delta) = history.recent(number)
                    && picture.has_layout(&self.layout)
                {
                    self.next_number = Some(number + 1);
                    return Some(delta.clone());
                }
                if self.next_number != Some(history.next_number()) {
                    self.next_number = Some(history.next_number());
                    break (picture.clone(), step.clone());
                }
                if state.closed {
                    return None;
                }
            }
            self.seat.wake.changed().await.ok()?;
        };
        Some(Step { image: picture.keyframe(&self.layout).await?, ..step })
    }
}

/// Follows a feed's newest picture.
pub(crate) struct StillViewer {
    seat: Seat,
    shown: Option<Arc<Picture>>,
    earliest: Instant,
}

impl StillViewer {
    pub fn join(feed: &Arc<Feed>) -> StillViewer {
        let seat = Seat::take(feed, &feed.picture_changed);
        StillViewer { seat, shown: None, earliest: Instant::now() }
    }

    /// The last picture that [`next`](StillViewer::next) returned.
    pub fn shown(&self) -> Option<&Arc<Picture>> {
        self.shown.as_ref()
    }

    /// The next picture for this viewer, or `None` at the end.
    pub async fn next(&mut self) -> Option<Arc<Picture>> {
        sleep_until(self.earliest).await;
        let mut is_overdue = false;
        loop {
            self.seat.wake.mark_unchanged();
            let (newest, closed) = {
                let state = self.seat.feed.state.lock();
                (state.newest.as_ref().map(|(_, picture)| picture.clone()), state.closed)
            };
            let is_new = newest.as_ref().map(Arc::as_ptr) != self.shown.as_ref().map(Arc::as_ptr);
            if newest.is_some() && (is_new || is_overdue) {
                self.earliest = Instant::now() + STILL_INTERVAL;
                self.shown.clone_from(&newest);
                return newest;
            }
            if closed {
                return None;
            }
            is_overdue = timeout(STILL_HEARTBEAT, self.seat.wake.changed()).await.is_err();
        }
    }
}
