use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};

use crate::ServerOptions;
use crate::metrics::Metrics;

/// What all screens of one server share.
pub(crate) struct Shared {
    pub metrics: Metrics,
    pub name_of_option: fn(&str) -> String,
    places: Arc<Semaphore>,
    /// It runs on the thread that serves the sockets.
    runtime: Handle,
}

impl Shared {
    pub fn new(options: &ServerOptions, runtime: Handle) -> Shared {
        let ServerOptions { max_viewers, name_of_option, .. } = *options;
        let places = Semaphore::new((max_viewers as usize).min(Semaphore::MAX_PERMITS));
        Shared {
            metrics: Metrics::new(max_viewers),
            name_of_option,
            places: Arc::new(places),
            runtime,
        }
    }

    pub fn is_full(&self) -> bool {
        self.places.available_permits() == 0
    }

    /// A place for one more viewer, if there is one.
    pub fn admit(&self) -> Option<OwnedSemaphorePermit> {
        let place = self.places.clone().try_acquire_owned().ok();
        if place.is_none() {
            let refused = self.metrics.refused_viewers.inc() + 1;
            // Logging every refusal would let a crowd fill the disk.
            if refused.is_power_of_two() {
                let option = (self.name_of_option)("max_viewers");
                tracing::warn!(refused, "the server is full; see {option}");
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
