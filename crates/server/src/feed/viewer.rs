//! The two ways to follow a feed: delta by delta, or from one newest picture to the next.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};
use std::time::Duration;

use gifcast_codec::Layout;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, sleep_until, timeout};

use super::{Feed, Next, SharedPicture, Step};

/// Stills come at most about 60 times a second, which is all that most screens show.
const STILL_INTERVAL: Duration = Duration::from_millis(15);

/// Counts as a viewer for as long as it lives.
pub(crate) struct ViewerSlot {
    pub feed: Arc<Feed>,
    _place: Option<OwnedSemaphorePermit>,
}

impl ViewerSlot {
    /// `None` if the server is full.
    pub fn take(feed: &Arc<Feed>) -> Option<ViewerSlot> {
        let place = feed.shared.admit()?;
        Some(ViewerSlot::new(feed, Some(place)))
    }

    /// For a viewer that comes through a channel, which has a place for all its screens.
    pub(super) fn without_place(feed: &Arc<Feed>) -> ViewerSlot {
        ViewerSlot::new(feed, None)
    }

    fn new(feed: &Arc<Feed>, _place: Option<OwnedSemaphorePermit>) -> ViewerSlot {
        feed.viewers.fetch_add(1, Ordering::Relaxed);
        feed.metrics().viewers.inc();
        ViewerSlot { feed: feed.clone(), _place }
    }
}

impl Drop for ViewerSlot {
    fn drop(&mut self) {
        self.feed.viewers.fetch_sub(1, Ordering::Relaxed);
        self.feed.metrics().viewers.dec();
    }
}

/// Makes a feed encode deltas for as long as it lives.
struct NeedForDeltas<'a>(&'a Feed);

impl NeedForDeltas<'_> {
    fn new(feed: &Feed) -> NeedForDeltas<'_> {
        if feed.gif_viewers.fetch_add(1, Ordering::Relaxed) == 0 {
            // Under the lock, the pump either has yet to look at the count or is already waiting.
            let _state = feed.state.lock();
            feed.wake_pump.notify_one();
        }
        NeedForDeltas(feed)
    }
}

impl Drop for NeedForDeltas<'_> {
    fn drop(&mut self) {
        self.0.gif_viewers.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Follows a feed's deltas.
pub(crate) struct GifViewer<'a> {
    feed: &'a Feed,
    _need: NeedForDeltas<'a>,
    /// A GIF can't change its header, so a viewer keeps the layout that it joined with.
    layout: Arc<Layout>,
    /// The number of the last step that it was given.
    seen: Option<u64>,
    is_behind: bool,
}

impl GifViewer<'_> {
    /// Waits for the feed's first frame. `None` if the feed closes without one.
    pub async fn join(ViewerSlot { feed, .. }: &ViewerSlot) -> Option<GifViewer<'_>> {
        let _need = NeedForDeltas::new(feed);
        let layout = feed.after(None, &feed.priority_bell).await?.picture?.layout().clone();
        Some(GifViewer { feed, _need, layout, seen: None, is_behind: false })
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Is its next image there already?
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// The next image for this viewer, or `None` at the end.
    pub async fn next(&mut self) -> Option<Step> {
        let seen = self.seen.map(|number| (number, &self.layout));
        let Next { number, mut step, picture, builds_on, has_more } =
            self.feed.after(seen, &self.feed.gif_bell).await?;
        self.is_behind = has_more;
        if self.seen.is_some_and(|seen| number > seen + 1) {
            self.feed.metrics().skips.inc();
        }
        self.seen = Some(number);
        if let Some(picture) = picture {
            step.image = picture.image(&self.layout, builds_on, self.feed.metrics()).await?;
        }
        Some(step)
    }
}

/// Follows a feed's newest picture.
pub(crate) struct StillViewer<'a> {
    feed: &'a Feed,
    /// Weak, because a slow viewer would otherwise keep a whole frame to itself.
    shown: Weak<SharedPicture>,
    earliest: Instant,
    repeat: Duration,
}

impl StillViewer<'_> {
    /// A picture that hasn't changed is given again after the time to `repeat`.
    pub fn join(ViewerSlot { feed, .. }: &ViewerSlot, repeat: Duration) -> StillViewer<'_> {
        StillViewer { feed, shown: Weak::new(), earliest: Instant::now(), repeat }
    }

    /// The next picture for this viewer, or `None` at the end.
    pub async fn next(&mut self) -> Option<Arc<SharedPicture>> {
        let mut is_overdue = false;
        loop {
            let changed = self.feed.still_bell.notified();
            let (newest, closed) = {
                let state = self.feed.state.lock();
                (state.newest.as_ref().map(|(_, picture)| picture.clone()), state.closed)
            };
            if let Some(newest) = newest
                && (is_overdue || Arc::as_ptr(&newest) != self.shown.as_ptr())
            {
                let now = Instant::now();
                if now < self.earliest {
                    sleep_until(self.earliest).await;
                    continue;
                }
                self.earliest = now + STILL_INTERVAL;
                self.shown = Arc::downgrade(&newest);
                return Some(newest);
            }
            if closed {
                return None;
            }
            is_overdue = timeout(self.repeat, changed).await.is_err();
        }
    }
}
