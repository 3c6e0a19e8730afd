//! The thread that turns a feed's newest frame into a delta.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_codec::Image;
use parking_lot::MutexGuard;

use super::{Feed, State, Step};

/// Deltas come at most 25 times a second. Firefox catches up only through the slack between this
/// and GIF's shortest delay.
pub(crate) const DELTA_INTERVAL: Duration = Duration::from_millis(40);

/// After this much silence viewers get an empty delta, so that proxies keep their stream open.
pub const HEARTBEAT: Duration = Duration::from_secs(1);

impl Feed {
    /// Starts the thread that encodes deltas until the feed is closed.
    pub fn start_pump(self: &Arc<Feed>) -> std::io::Result<()> {
        let feed = self.clone();
        std::thread::Builder::new().name("encoder".into()).spawn(move || feed.pump()).map(drop)
    }

    fn pump(&self) {
        self.metrics().rooms.inc();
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
        self.announce_step();
        self.announce_picture();
        self.metrics().rooms.dec();
    }

    fn add_delta(&self, state: &mut MutexGuard<State>) {
        let Some((moment, picture)) = state.newest.clone() else { return };
        let (at, lasts) = match std::mem::take(&mut state.pending) {
            true => (moment.at, moment.lasts.max(DELTA_INTERVAL)),
            false => (Instant::now(), DELTA_INTERVAL),
        };
        let image = match state.history.present().map(|(picture, _)| picture.clone()) {
            Some(before)
                if !Arc::ptr_eq(&before, &picture) && before.has_layout(&picture.layout) =>
            {
                let encode = || picture.layout.delta(&before.frame, &picture.frame);
                MutexGuard::unlocked(state, || self.metrics().deltas.time(encode))
            }
            // Without a picture to build on, everyone starts from a keyframe.
            _ => Image::unchanged(),
        };
        let step = Step { image: Arc::new(image), frame_size: picture.frame.size(), at, lasts };
        state.history.push(picture, step);
        self.announce_step();
    }
}
