use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore, watch};

use crate::ServerOptions;
use crate::channel::Predecessors;
use crate::metrics::Metrics;

/// What all screens of one server share.
pub(crate) struct Shared {
    pub metrics: Arc<Metrics>,
    pub name_of_option: fn(&str) -> String,
    pub predecessors: Predecessors,
    places: Arc<Semaphore>,
    /// Each page's WebSocket holds a receiver.
    open_sockets: watch::Sender<()>,
    /// It runs on the thread that serves the sockets.
    runtime: Handle,
}

impl Shared {
    pub fn new(options: &ServerOptions, runtime: Handle) -> Shared {
        let ServerOptions { max_viewers, name_of_option, .. } = *options;
        let places = Semaphore::new((max_viewers as usize).min(Semaphore::MAX_PERMITS));
        Shared {
            metrics: Metrics::new(max_viewers).into(),
            name_of_option,
            predecessors: Predecessors::default(),
            places: Arc::new(places),
            open_sockets: watch::Sender::new(()),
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

    /// A socket that hyper has given away counts as open for as long as this is kept.
    pub fn note_open_socket(&self) -> impl Send + use<> {
        self.open_sockets.subscribe()
    }

    pub async fn wait_for_open_sockets(&self) {
        self.open_sockets.closed().await;
    }

    /// Wakes the viewers who wait on `bell`. It is rung on their own thread, because from any
    /// other each of them would cost a system call.
    pub fn ring(&self, bell: &Arc<Notify>) {
        let bell = bell.clone();
        self.runtime.spawn(async move { bell.notify_waiters() });
    }
}
