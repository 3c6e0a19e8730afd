//! Lets the server's thread wake ours, which otherwise sleeps on the display's socket.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::Arc;
use std::task::Wake;
use std::time::Duration;

use rustix::event::{EventfdFlags, PollFd, PollFlags, Timespec, eventfd, poll};

pub struct Doorbell(OwnedFd);

impl Doorbell {
    pub fn new() -> io::Result<Arc<Doorbell>> {
        Ok(Arc::new(Doorbell(eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?)))
    }

    /// Sleeps until it is rung, `socket` can be read or a signal comes, but for `longest` at most.
    pub fn wait(&self, socket: impl AsFd, longest: Duration) {
        let mut files = [PollFd::new(&self.0, PollFlags::IN), PollFd::new(&socket, PollFlags::IN)];
        let longest = Timespec::try_from(longest).unwrap_or_default();
        if poll(&mut files, Some(&longest)).is_ok() && !files[0].revents().is_empty() {
            let _ = rustix::io::read(&self.0, &mut [0; 8]);
        }
    }
}

impl Wake for Doorbell {
    fn wake(self: Arc<Doorbell>) {
        let _ = rustix::io::write(&self.0, &1_u64.to_ne_bytes());
    }
}
