//! Work that strangers ask for, done so that it can't slow the games down.

use std::sync::Arc;

use axum::http::StatusCode;
use gifcast_server::Refusal;
use tokio::sync::{Semaphore, oneshot};

/// Requests that are worked out one at a time, in the order in which they came.
pub struct Lane {
    places: Semaphore,
    turn: Arc<Semaphore>,
}

impl Lane {
    /// At most `places` requests may wait.
    pub fn new(places: usize) -> Lane {
        Lane { places: Semaphore::new(places), turn: Arc::new(Semaphore::new(1)) }
    }

    /// Waits for its turn, and then does `work` on a thread called `name`.
    pub async fn run<T: Send + 'static>(
        &self,
        name: &str,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let busy = || {
            let message = "Too many ask at once. Try again in a moment.\n";
            (StatusCode::SERVICE_UNAVAILABLE, message.to_owned())
        };
        let _place = self.places.try_acquire().map_err(|_| busy())?;
        let turn = self.turn.clone().acquire_owned().await.map_err(|_| busy())?;
        let (reply, result) = oneshot::channel();
        // The thread holds the turn, because it works on even if its visitor has left.
        let work_in_turn = move || {
            let _turn = turn;
            // On Linux, this lowers the priority of this thread alone.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(19);
            let _ = reply.send(work());
        };
        std::thread::Builder::new().name(name.into()).spawn(work_in_turn).map_err(|_| busy())?;
        result
            .await
            .map_err(|_| (StatusCode::INTERNAL_SERVER_ERROR, "That went wrong.\n".to_owned()))
    }
}
