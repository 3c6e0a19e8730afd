//! Encode once; a viewer is a cursor.
//!
//! The source publishes frames and never waits. The [`pump`] turns the newest frame into a delta
//! and adds it to the [`History`]. A viewer takes the next delta if it is a recent one, and
//! otherwise the present as a keyframe. So a late joiner and a slow viewer are the same case, and
//! nobody has a queue of their own.

mod clip;
mod clips;
mod history;
mod picture;
mod pump;
mod viewer;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use gifcast_codec::{Frame, Image, Layout};
use gifcast_source::Moment;
use parking_lot::{Condvar, Mutex};
use tokio::sync::Notify;

pub(crate) use clip::MAX_CLIP;
pub(crate) use clips::NoClip;
pub(crate) use history::Step;
pub(crate) use picture::Picture;
pub(crate) use pump::DELTA_INTERVAL;
pub use pump::HEARTBEAT;
pub(crate) use viewer::{GifViewer, StillViewer, Ticket};

use crate::metrics::Metrics;
use crate::venue::Venue;
use clips::Clips;
use history::History;

pub(crate) struct Feed {
    pub venue: Arc<Venue>,
    state: Mutex<State>,
    clips: Clips,
    viewers: AtomicUsize,
    wake_pump: Condvar,
    /// The bells only wake whoever waits, who then looks at the state.
    still_bell: Arc<Notify>,
    gif_bell: Arc<Notify>,
    /// Rings with the one for GIFs, for the few who should not queue behind a crowd.
    pub side_bell: Notify,
}

#[derive(Default)]
struct State {
    newest: Option<(Moment, Arc<Picture>)>,
    /// The newest moment has no delta yet.
    pending: bool,
    history: History,
    /// Nothing more will be published.
    closing: bool,
    /// Nothing more will be added to the history.
    closed: bool,
}

/// The way on from a step.
pub(crate) struct Next {
    pub number: u64,
    pub step: Step,
    /// The picture to encode, if the step's own image is of no use.
    pub picture: Option<Arc<Picture>>,
    /// The frame that was seen, if only the layout keeps the step's image from being of use.
    pub builds_on: Option<Frame>,
    /// A further step is there already.
    pub has_more: bool,
}

impl Feed {
    /// A feed that keeps up to `history_bytes` for clips.
    pub fn new(venue: Arc<Venue>, history_bytes: usize) -> Feed {
        let state = State { history: History::keeping(history_bytes), ..State::default() };
        Feed {
            venue,
            state: Mutex::new(state),
            clips: Clips::new(history_bytes),
            viewers: AtomicUsize::new(0),
            wake_pump: Condvar::new(),
            still_bell: Arc::default(),
            gif_bell: Arc::default(),
            side_bell: Notify::new(),
        }
    }

    pub fn metrics(&self) -> &Metrics {
        &self.venue.metrics
    }

    pub fn publish(&self, moment: Moment) {
        tracing::trace!(tick = moment.tick, micros_ago = moment.at.elapsed().as_micros(), "frame");
        self.metrics().late_ticks.inc_by(moment.is_late.into());
        self.show(moment, |state, _| state.pending = true);
        self.wake_pump.notify_one();
    }

    /// Publishes a moment whose delta another machine has encoded.
    pub fn publish_encoded(&self, moment: Moment, image: Arc<Image>) {
        let Moment { at, lasts, .. } = moment;
        let step = Step { image, frame_size: moment.frame.size(), at, lasts };
        self.show(moment, |state, picture| state.history.push(picture.clone(), step));
        self.announce_step();
    }

    fn show(&self, moment: Moment, also: impl FnOnce(&mut State, &Arc<Picture>)) {
        self.metrics().frames.inc();
        let before = self.newest().map(|(_, picture)| picture);
        // A picture that stays the same keeps what was encoded of it.
        let unchanged = before.filter(|picture| picture.is_of(&moment));
        let has_changed = unchanged.is_none();
        let picture = unchanged.unwrap_or_else(|| Arc::new(Picture::of(&moment)));

        let mut state = self.state.lock();
        also(&mut state, &picture);
        state.newest = Some((moment, picture));
        drop(state);
        if has_changed {
            self.announce_picture();
        }
    }

    fn announce_picture(&self) {
        if self.viewers() > 0 {
            self.venue.ring(&self.still_bell);
        }
    }

    fn announce_step(&self) {
        self.side_bell.notify_waiters();
        if self.viewers() > 0 {
            self.venue.ring(&self.gif_bell);
        }
    }

    /// Lets the streams end after the newest frame.
    pub fn close(&self) {
        self.state.lock().closing = true;
        self.wake_pump.notify_one();
    }

    pub fn newest(&self) -> Option<(Moment, Arc<Picture>)> {
        self.state.lock().newest.clone()
    }

    /// Waits until there is a frame, or never will be. Returns whether there is.
    pub async fn has_begun(&self) -> bool {
        self.after(None, &self.side_bell).await.is_some()
    }

    /// Waits on `bell` for what follows the step that was `seen`, which is given by its number and
    /// the layout that it was sent for. `None` at the end.
    pub async fn after(&self, seen: Option<(u64, &Arc<Layout>)>, bell: &Notify) -> Option<Next> {
        loop {
            let rung = bell.notified();
            {
                let state = self.state.lock();
                let next = state.history.after(seen);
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
        self.state.lock().history.bytes_ever()
    }
}
