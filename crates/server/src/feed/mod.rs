//! Encode once; a viewer is a cursor.
//!
//! The source publishes frames and never waits. One thread turns the newest frame into a delta and
//! adds it to the [`History`]. A viewer takes the next delta if it is a recent one, and otherwise
//! the present as a keyframe. So a late joiner and a slow viewer are the same case, and nobody has
//! a queue of their own.

mod clip;
mod history;
mod picture;
mod viewer;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use gifcast_codec::Image;
use gifcast_source::Moment;
use parking_lot::{Condvar, Mutex, MutexGuard};
use tokio::sync::watch;

pub(crate) use clip::{Clip, MAX_CLIP};
pub(crate) use history::Step;
pub(crate) use picture::Picture;
pub(crate) use viewer::{GifViewer, StillViewer};

use history::History;

/// Deltas come at most 25 times a second. Firefox catches up only through the slack between this
/// and GIF's shortest delay.
pub(crate) const DELTA_INTERVAL: Duration = Duration::from_millis(40);

/// After this much silence viewers get an empty delta, so that proxies keep their stream open.
const HEARTBEAT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct Feed {
    state: Mutex<State>,
    wake_pump: Condvar,
    /// These two only wake viewers, who then look at the state.
    picture_changed: watch::Sender<()>,
    delta_added: watch::Sender<()>,
    viewers: AtomicUsize,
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

impl Feed {
    /// A feed that keeps up to `history_bytes` for clips.
    pub fn new(history_bytes: usize) -> Feed {
        let state = State { history: History::keeping(history_bytes), ..State::default() };
        Feed { state: Mutex::new(state), ..Feed::default() }
    }

    pub fn publish(&self, moment: Moment) {
        let before = self.newest().map(|(_, picture)| picture);
        // A picture that stays the same keeps what was encoded of it.
        let unchanged = before.filter(|picture| picture.is_of(&moment));
        let has_changed = unchanged.is_none();
        let picture = unchanged.unwrap_or_else(|| Arc::new(Picture::of(&moment)));

        let mut state = self.state.lock();
        state.newest = Some((moment, picture));
        state.pending = true;
        drop(state);
        self.wake_pump.notify_one();
        if has_changed {
            self.picture_changed.send_replace(());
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
        let mut added = self.delta_added.subscribe();
        loop {
            let (begun, closed) = {
                let state = self.state.lock();
                (state.history.present().is_some(), state.closed)
            };
            if begun || closed || added.changed().await.is_err() {
                return begun;
            }
        }
    }

    pub fn viewers(&self) -> usize {
        self.viewers.load(Ordering::Relaxed)
    }

    /// The bytes of all deltas so far.
    pub fn bytes_streamed(&self) -> u64 {
        self.state.lock().history.bytes_ever()
    }

    /// The last `length` of the stream, or as much of its end as fits in `max_bytes`.
    pub fn clip(&self, length: Duration, max_bytes: usize) -> Option<Clip> {
        Clip::cut(&self.state.lock().history, length, max_bytes)
    }

    /// Starts the thread that encodes deltas until the feed is closed.
    pub fn start_pump(self: &Arc<Feed>) -> std::io::Result<()> {
        let feed = self.clone();
        std::thread::Builder::new().name("encoder".into()).spawn(move || feed.pump()).map(drop)
    }

    fn pump(&self) {
        let mut state = self.state.lock();
        let mut earliest = Instant::now();
        while state.pending || !state.closing {
            let now = Instant::now();
            let due = match state.history.end_time() {
                _ if state.closing => now,
                _ if state.pending => earliest,
                Some(end) => end + HEARTBEAT,
                None => now + HEARTBEAT,
            };
            if now < due {
                self.wake_pump.wait_until(&mut state, due);
                continue;
            }
            // Half an interval of credit lets a source at exactly this rate pass undelayed.
            earliest = (earliest + DELTA_INTERVAL).max(now + DELTA_INTERVAL / 2);
            self.add_delta(&mut state);
        }
        state.closed = true;
        self.delta_added.send_replace(());
        self.picture_changed.send_replace(());
    }

    fn add_delta(&self, state: &mut MutexGuard<State>) {
        let Some((moment, picture)) = state.newest.clone() else { return };
        let (at, lasts) = match std::mem::take(&mut state.pending) {
            true => (moment.at, moment.lasts.max(DELTA_INTERVAL)),
            false => (Instant::now(), DELTA_INTERVAL),
        };
        let before = state.history.present().map(|(picture, _)| picture.clone());
        let image = MutexGuard::unlocked(state, || match before {
            Some(before)
                if !Arc::ptr_eq(&before, &picture) && before.has_layout(&picture.layout) =>
            {
                picture.layout.delta(&before.frame, &picture.frame)
            }
            // Without a picture to build on, everyone starts from a keyframe.
            _ => Image::unchanged(),
        });
        state.history.push(picture, Step { image: Arc::new(image), at, lasts });
        self.delta_added.send_replace(());
    }
}
