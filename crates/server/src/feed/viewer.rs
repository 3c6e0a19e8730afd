//! The two ways to follow a feed: delta by delta, or from one newest picture to the next.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};
use std::time::Duration;

use gifcast_codec::Layout;
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::broadcast::Progress;
use super::{Feed, Next, SharedPicture, Step, Timeline};

/// Stills come at most about 60 times a second, which is all that most screens show.
const STILL_INTERVAL: Duration = Duration::from_millis(15);

/// A viewer that has found no memory for a picture tries again after this long.
pub(super) const PAUSE_FOR_MEMORY: Duration = Duration::from_secs(1);

/// Counts as a viewer of a feed for as long as it lives.
pub(crate) struct ViewerSlot {
    pub feed: Arc<Feed>,
}

impl ViewerSlot {
    pub fn new(feed: &Arc<Feed>) -> ViewerSlot {
        feed.viewers.fetch_add(1, Ordering::Relaxed);
        feed.metrics().viewers.inc();
        ViewerSlot { feed: feed.clone() }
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
    feed: &'a Arc<Feed>,
    _need: NeedForDeltas<'a>,
    /// A GIF can't change its header, so a viewer keeps the layout that it joined with.
    layout: Arc<Layout>,
    /// The number of the last step that it was given.
    seen: Option<u64>,
    is_behind: bool,
}

impl GifViewer<'_> {
    /// Waits for the feed's first frame. `None` if the feed closes without one.
    pub async fn join(ViewerSlot { feed }: &ViewerSlot) -> Option<GifViewer<'_>> {
        let _need = NeedForDeltas::new(feed);
        let layout = feed.after_with_priority(None).await?.picture?.layout().clone();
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
        let Next { number, mut step, picture, builds_on, has_more } = self.wait_for_next().await?;
        self.is_behind = has_more;
        if self.seen.is_some_and(|seen| number > seen + 1) {
            self.feed.metrics().skips.inc();
        }
        self.seen = Some(number);
        if let Some(picture) = picture {
            step.image = picture.image(&self.layout, builds_on, self.feed.workshop()).await?;
        }
        Some(step)
    }

    async fn wait_for_next(&self) -> Option<Next> {
        let workshop = self.feed.workshop();
        loop {
            let next = self.feed.after(self.seen.map(|number| (number, &self.layout))).await?;
            let material = next.picture.as_ref().map(SharedPicture::material);
            let Some(wait) = material.and_then(|material| workshop.wait_before(material)) else {
                return Some(next);
            };
            drop(next);
            wait.await;
        }
    }

    /// There was no memory to send the last image. After a pause, it goes on with the present.
    pub async fn start_over(&mut self) {
        self.seen = None;
        self.feed.metrics().skips.inc();
        Box::pin(sleep(PAUSE_FOR_MEMORY)).await;
    }

    /// Lets the [broadcast](super::broadcast) write to `socket` for as long as it can. Returns the
    /// bytes that must be sent before the next image.
    pub async fn follow_broadcast(
        &mut self,
        socket: Weak<TcpStream>,
        timeline: &mut Option<Timeline>,
    ) -> Option<Vec<u8>> {
        let progress = Progress { seen: self.seen?, timeline: timeline.take() };
        let (progress, unsent) = self.feed.follow_broadcast(socket, &self.layout, progress).await?;
        self.seen = Some(progress.seen);
        *timeline = progress.timeline;
        Some(unsent)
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
    pub fn join(ViewerSlot { feed }: &ViewerSlot, repeat: Duration) -> StillViewer<'_> {
        StillViewer { feed, shown: Weak::new(), earliest: Instant::now(), repeat }
    }

    /// There was no memory to send the last picture. After a pause, it gets the present one.
    pub fn start_over(&mut self) {
        self.shown = Weak::new();
        self.earliest = Instant::now() + PAUSE_FOR_MEMORY;
    }

    /// The next picture for this viewer, or `None` at the end.
    pub async fn next(&mut self) -> Option<Arc<SharedPicture>> {
        let mut is_overdue = false;
        loop {
            let changed = self.feed.still_bell.listen();
            let (newest, closed) = {
                let state = self.feed.state.lock();
                (state.newest.as_ref().map(|(_, picture)| picture.clone()), state.closed)
            };
            if let Some(newest) = newest
                && (is_overdue || Arc::as_ptr(&newest) != self.shown.as_ptr())
            {
                let now = Instant::now();
                if now < self.earliest {
                    drop(newest);
                    sleep_until(self.earliest).await;
                    continue;
                }
                if let Some(wait) = self.feed.workshop().wait_before(newest.material()) {
                    drop(newest);
                    wait.await;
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
