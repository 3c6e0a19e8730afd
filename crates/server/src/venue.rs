use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};

use crate::metrics::Metrics;

/// What all rooms of one server share.
pub(crate) struct Venue {
    pub metrics: Metrics,
    places: Arc<Semaphore>,
    /// Of the thread that serves the sockets.
    runtime: Handle,
}

impl Venue {
    pub fn new(max_viewers: u32, runtime: Handle) -> Venue {
        let places = Semaphore::new((max_viewers as usize).min(Semaphore::MAX_PERMITS));
        Venue { metrics: Metrics::new(max_viewers), places: Arc::new(places), runtime }
    }

    pub fn is_full(&self) -> bool {
        self.places.available_permits() == 0
    }

    /// A place for one more viewer, if there is one.
    pub fn admit(&self) -> Option<OwnedSemaphorePermit> {
        let place = self.places.clone().try_acquire_owned().ok();
        if place.is_none() {
            let refused = self.metrics.refused_viewers.inc() + 1;
            // A crowd at the door must not fill the disk.
            if refused.is_power_of_two() {
                tracing::warn!(refused, "the server is full; see --max-viewers");
            }
        }
        place
    }

    /// Wakes the viewers who wait on `bell`. It is rung on their own thread, because from any
    /// other each of them would cost a system call.
    pub fn ring(&self, bell: &Arc<Notify>) {
        let bell = bell.clone();
        self.runtime.spawn(async move { bell.notify_waiters() });
    }
}
