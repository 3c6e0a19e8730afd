//! Wakes viewers, each on their own thread.

use std::sync::Arc;
use std::thread::{self, ThreadId};

use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::sync::Notify;
use tokio::sync::futures::OwnedNotified;

/// Waking a viewer from another thread costs a system call. So a bell wakes each thread once, and
/// that wakes its own viewers. A thread on which nobody listens sleeps on.
///
/// A bell carries no news: whoever wakes looks at what they were waiting for.
#[derive(Default)]
pub(crate) struct Bell(Mutex<Vec<Listeners>>);

/// Those on one thread who wait for the next ring.
struct Listeners {
    thread: ThreadId,
    runtime: Handle,
    wake: Arc<Notify>,
}

impl Bell {
    /// Waits for the first ring after this call.
    pub fn listen(&self) -> OwnedNotified {
        let thread = thread::current().id();
        let mut all = self.0.lock();
        let wake = match all.iter().find(|listeners| listeners.thread == thread) {
            Some(here) => here.wake.clone(),
            None => {
                let here = Listeners { thread, runtime: Handle::current(), wake: Arc::default() };
                all.push_mut(here).wake.clone()
            }
        };
        wake.notified_owned()
    }

    pub fn ring(&self) {
        let all = std::mem::take(&mut *self.0.lock());
        for Listeners { runtime, wake, .. } in all {
            runtime.spawn(async move { wake.notify_waiters() });
        }
    }
}
