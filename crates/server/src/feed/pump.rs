//! The thread that adds a feed's newest picture to its history.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_codec::{Image, Patch};
use gifcast_port::Picture;
use parking_lot::MutexGuard;

use super::history::{Change, Present};
use super::{Feed, SharedPicture, State};

/// Deltas come at most 25 times a second. Firefox catches up only through the slack between this
/// and GIF's shortest delay.
const DELTA_INTERVAL: Duration = Duration::from_millis(40);

/// After this much silence viewers get an empty delta, so that proxies keep their stream open.
pub const HEARTBEAT: Duration = Duration::from_secs(1);

impl Feed {
    /// Runs until the feed is closed.
    pub(super) fn pump(&self) {
        let mut state = self.state.lock();
        let mut earliest = Instant::now();
        loop {
            self.prepare_for_viewers(&mut state);
            let now = Instant::now();
            let due = match state.history.end_time() {
                _ if state.closing && !state.pending => break,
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
            self.add_entry(&mut state);
        }
        state.closed = true;
        self.announce_step();
        self.still_bell.ring();
        self.metrics().rooms.dec();
    }

    /// Gives the present picture a frame, so that a first viewer need not wait for the next one.
    fn prepare_for_viewers(&self, state: &mut MutexGuard<State>) {
        if let Some(Present { picture, frame: None, .. }) = state.history.present().cloned()
            && self.needs_deltas(state, &picture.picture)
        {
            let frame = MutexGuard::unlocked(state, || picture.ready_frame());
            state.history.start_deltas_from(frame);
            self.announce_step();
        }
    }

    fn add_entry(&self, state: &mut MutexGuard<State>) {
        let Some((moment, picture)) = state.newest.clone() else { return };
        let (at, lasts) = if std::mem::take(&mut state.pending) {
            (moment.at, moment.lasts.max(DELTA_INTERVAL))
        } else {
            (Instant::now(), DELTA_INTERVAL)
        };
        let before = state.history.present().cloned();
        let before = before.filter(|old| Arc::ptr_eq(&old.picture.series, &picture.series));
        let (present, change) = match before {
            // This keeps the lock. On an edge, a newer picture could otherwise come in meanwhile,
            // and a heartbeat would put the older one back as the present.
            Some(before) if Arc::ptr_eq(&before.picture, &picture) => repeat(before),
            _ if self.needs_deltas(state, &picture.picture) => {
                MutexGuard::unlocked(state, || self.encode(before, picture))
            }
            _ => MutexGuard::unlocked(state, || self.keep(before, picture)),
        };
        state.history.push(present, change, at, lasts);
        self.announce_step();
    }

    fn encode(&self, before: Option<Present>, picture: Arc<SharedPicture>) -> (Present, Change) {
        let frame = picture.ready_frame();
        let change = match before.and_then(|before| before.frame) {
            Some(old) => {
                let delta = self.metrics().deltas.time(|| picture.layout().delta(&old, &frame));
                Change::Delta(Arc::new(delta))
            }
            // Without a frame to build on, everyone starts from a keyframe.
            None => Change::Whole,
        };
        (Present::encoded(picture, frame), change)
    }

    /// For a picture that nobody needs as a delta.
    fn keep(&self, before: Option<Present>, picture: Arc<SharedPicture>) -> (Present, Change) {
        // Where there is a JPEG anyway, it takes a twentieth of the room.
        let has_jpeg = matches!(picture.picture, Picture::Jpeg { .. })
            || (self.viewers() > 0 && picture.is_photograph());
        let jpeg = has_jpeg.then(|| picture.photograph(&self.metrics().jpegs)).flatten();
        let kept = jpeg.map_or_else(|| picture.picture.clone(), Picture::from);
        let change = match before {
            Some(Present { kept: old, frame: None, .. }) if old.is_stored_like(&kept) => {
                Change::Patch(Arc::new(Patch::between(old.bytes(), kept.bytes())))
            }
            _ => Change::Whole,
        };
        (Present { picture, frame: None, kept }, change)
    }
}

/// For a picture that has not changed.
fn repeat(present: Present) -> (Present, Change) {
    let change = match present.frame {
        Some(_) => Change::Delta(Arc::new(Image::unchanged())),
        None => Change::Patch(Arc::default()),
    };
    (present, change)
}
