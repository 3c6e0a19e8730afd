//! A screen's pictures on their way to viewers. Each is encoded once, for all of them.
//!
//! The source publishes frames and never waits. The [`pump`] turns the newest frame into a delta
//! and adds it to the [`History`]. A viewer takes the next delta if it is a recent one, and
//! otherwise the present as a keyframe. So a late joiner and a slow viewer are the same case, and
//! nobody has a queue of their own.
//!
//! While nobody watches a GIF, none is encoded. The history then keeps the bytes that have changed,
//! so that a clip can still be made of them. [`pages`] get the same pictures in their own way.

mod broadcast;
mod clip;
mod clips;
mod history;
mod pages;
mod pump;
mod rebuild;
mod rest;
mod shared_picture;
mod timeline;
mod viewer;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use gifcast_codec::{Frame, Image, Layout};
use gifcast_port::{Moment, Picture};
use parking_lot::{Condvar, Mutex};
use tokio::sync::Notify;

pub(crate) use clip::{Ending, MAX_CLIP};
pub(crate) use clips::NoClip;
pub(crate) use history::Step;
pub use pages::THUMBNAIL_SIDE;
pub(crate) use pages::{Look, Narrator, PageViewer, Size};
pub use pump::HEARTBEAT;
pub(crate) use shared_picture::{Form, SharedPicture};
pub(crate) use timeline::Timeline;
pub(crate) use viewer::{GifViewer, StillViewer, ViewerSlot};

use crate::bell::Bell;
use crate::metrics::Metrics;
use crate::shared::Shared;
use crate::workshop::Workshop;
use broadcast::Broadcasts;
use clips::Clips;
use history::{Change, History, Present};
use pages::PageFeed;
use shared_picture::Series;

pub(crate) struct Feed {
    pub shared: Arc<Shared>,
    state: Mutex<State>,
    clips: Clips,
    pub pages: Arc<PageFeed>,
    thumbnails: Arc<PageFeed>,
    /// Viewers of all kinds, and those of them who follow the deltas.
    viewers: AtomicUsize,
    gif_viewers: AtomicUsize,
    wake_pump: Condvar,
    broadcasts: Broadcasts,
    /// Wakes the viewers of stills.
    still_bell: Bell,
    /// Wakes the viewers of the GIF.
    gif_bell: Bell,
    /// Rings at the same times, for edges and newcomers, who should not queue behind a crowd.
    priority_bell: Notify,
}

#[derive(Default)]
struct State {
    newest: Option<(Moment, Arc<SharedPicture>)>,
    /// The newest moment is not in the history yet.
    pending: bool,
    history: History,
    /// Edges have viewers that can't be counted here.
    feeds_edges: bool,
    /// Whoever asks for a clip is likely to ask again, and so counts as watching for a while.
    clip_asked_at: Option<Instant>,
    /// Nothing more will be published.
    closing: bool,
    /// Nothing more will be added to the history.
    closed: bool,
}

impl State {
    fn has_uncounted_viewers(&self) -> bool {
        self.feeds_edges || self.clip_asked_at.is_some_and(|time| time.elapsed() < MAX_CLIP)
    }
}

/// Who gets a moment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    All,
    AllButThumbnails,
}

/// What a viewer should get after the step that it saw last.
pub(crate) struct Next {
    pub number: u64,
    pub step: Step,
    /// The picture to encode in place of the step's image, for a viewer who is new, is far behind
    /// or has an older layout.
    pub picture: Option<Arc<SharedPicture>>,
    /// What a viewer with an older layout shows now, so that it can get a delta all the same.
    pub builds_on: Option<Frame>,
    /// A further step is there already.
    pub has_more: bool,
}

impl Feed {
    /// Starts a feed that keeps up to `history_bytes` for clips. It runs until it is closed.
    pub fn start(shared: Arc<Shared>, history_bytes: usize) -> io::Result<Arc<Feed>> {
        let state = State { history: History::keeping(history_bytes), ..State::default() };
        let feed = Arc::new(Feed {
            pages: PageFeed::new(Size::Full, shared.clone()),
            thumbnails: PageFeed::new(Size::Thumbnail, shared.clone()),
            shared,
            state: Mutex::new(state),
            clips: Clips::new(history_bytes),
            viewers: AtomicUsize::new(0),
            gif_viewers: AtomicUsize::new(0),
            wake_pump: Condvar::new(),
            broadcasts: Broadcasts::default(),
            still_bell: Bell::default(),
            gif_bell: Bell::default(),
            priority_bell: Notify::new(),
        });
        let pumped = feed.clone();
        std::thread::Builder::new().name("encoder".into()).spawn(move || pumped.pump())?;
        feed.metrics().rooms.inc();
        Ok(feed)
    }

    pub fn metrics(&self) -> &Arc<Metrics> {
        &self.shared.metrics
    }

    pub fn workshop(&self) -> &Arc<Workshop> {
        &self.shared.workshop
    }

    pub fn publish(&self, moment: Moment, audience: Audience) {
        tracing::trace!(tick = moment.tick, micros_ago = moment.at.elapsed().as_micros(), "frame");
        self.metrics().late_ticks.inc_by(moment.is_late.into());
        let series = self.series().filter(|series| series.scale == moment.scale);
        let series = series.unwrap_or_else(|| Arc::new(Series::new(moment.scale)));
        self.show(moment, series, audience, |state, _| state.pending = true);
        self.wake_pump.notify_one();
    }

    pub fn publish_thumbnail(&self, moment: Moment) {
        let picture = SharedPicture::new(moment.picture, Arc::new(Series::new(moment.scale)));
        self.thumbnails.offer(&Arc::new(picture), moment.at);
    }

    /// Publishes a moment whose `image` another machine has encoded for this `layout`.
    pub fn publish_encoded(&self, moment: Moment, layout: &Arc<Layout>, image: Arc<Image>) {
        let series = self.series().filter(|series| series.has_layout(layout));
        let series = series.unwrap_or_else(|| Arc::new(Series::with_layout(layout.clone())));
        let Moment { at, lasts, .. } = moment;
        let frame = series.frame_of(&moment.picture);
        self.show(moment, series, Audience::All, |state, picture| {
            let present = Present::encoded(picture.clone(), frame);
            state.history.push(present, Change::Delta(image), at, lasts);
        });
        self.announce_step();
    }

    fn series(&self) -> Option<Arc<Series>> {
        self.newest_picture().map(|picture| picture.series.clone())
    }

    fn show(
        &self,
        moment: Moment,
        series: Arc<Series>,
        audience: Audience,
        update_state: impl FnOnce(&mut State, &Arc<SharedPicture>),
    ) {
        self.metrics().frames.inc();
        // A picture that stays the same keeps what was encoded of it.
        let unchanged = self
            .newest_picture()
            .filter(|old| Arc::ptr_eq(&old.series, &series) && old.picture == moment.picture);
        let has_changed = unchanged.is_none();
        let picture = unchanged
            .unwrap_or_else(|| Arc::new(SharedPicture::new(moment.picture.clone(), series)));
        if !moment.is_notice {
            self.pages.offer(&picture, moment.at);
            if audience == Audience::All {
                self.thumbnails.offer(&picture, moment.at);
            }
        }

        let mut state = self.state.lock();
        update_state(&mut state, &picture);
        state.newest = Some((moment, picture));
        drop(state);
        if has_changed {
            self.still_bell.ring();
        }
    }

    /// Lets pages have the status now, and not only with the next pulse.
    pub fn announce_news(&self) {
        self.pages.announce_news();
        self.thumbnails.announce_news();
    }

    fn announce_step(&self) {
        self.priority_bell.notify_waiters();
        self.gif_bell.ring();
        self.clips.forget();
    }

    /// Lets the streams end after the newest frame.
    pub fn close(&self) {
        self.state.lock().closing = true;
        self.wake_pump.notify_one();
        self.pages.close();
        self.thumbnails.close();
    }

    pub fn newest_moment(&self) -> Option<Moment> {
        self.state.lock().newest.as_ref().map(|(moment, _)| moment.clone())
    }

    pub fn newest_picture(&self) -> Option<Arc<SharedPicture>> {
        self.state.lock().newest.as_ref().map(|(_, picture)| picture.clone())
    }

    /// From now on, every frame is encoded, whether or not anybody watches here.
    pub fn encode_for_edges(&self) {
        self.state.lock().feeds_edges = true;
        self.wake_pump.notify_one();
    }

    /// Should this `picture` be encoded as a delta?
    fn needs_deltas(&self, state: &State, picture: &Picture) -> bool {
        // With a palette that takes microseconds, and gives other viewers far longer clips.
        let is_cheap = matches!(picture, Picture::Indexed(_));
        self.gif_viewers.load(Ordering::Relaxed) > 0
            || (is_cheap && self.viewers() > 0)
            || state.has_uncounted_viewers()
    }

    /// Does anybody want its frames?
    pub fn has_audience(&self) -> bool {
        self.viewers() > 0 || self.state.lock().has_uncounted_viewers()
    }

    /// Waits until the history has a picture, or never will.
    pub async fn wait_for_first_picture(&self) {
        let listen = || self.priority_bell.notified();
        self.wait_for(listen, |history| history.present().map(drop)).await;
    }

    /// Waits for what follows the step that was `seen`, which is given by its number and the layout
    /// that it was sent for. `None` at the end.
    async fn after(&self, seen: Option<(u64, &Arc<Layout>)>) -> Option<Next> {
        self.wait_for(|| self.gif_bell.listen(), |history| history.after(seen)).await
    }

    /// The same, ahead of a crowd.
    pub async fn after_with_priority(&self, seen: Option<(u64, &Arc<Layout>)>) -> Option<Next> {
        self.wait_for(|| self.priority_bell.notified(), |history| history.after(seen)).await
    }

    /// Listens for a bell until `find` finds something. `None` if the feed closes first.
    async fn wait_for<T, Rung: Future>(
        &self,
        listen: impl Fn() -> Rung,
        find: impl Fn(&History) -> Option<T>,
    ) -> Option<T> {
        loop {
            let rung = listen();
            {
                let state = self.state.lock();
                let next = find(&state.history);
                if next.is_some() || state.closed {
                    return next;
                }
            }
            rung.await;
        }
    }

    pub fn viewers(&self) -> usize {
        self.viewers.load(Ordering::Relaxed)
    }

    /// The bytes of all deltas so far.
    pub fn bytes_streamed(&self) -> u64 {
        self.state.lock().history.delta_bytes()
    }
}
