use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use signal_hook::{consts, flag};

/// A signal handler can only set a flag, so every wait looks at the flag at least this often.
pub(crate) const GLANCE: Duration = Duration::from_millis(40);

/// A request to end in good order. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A stop that Ctrl-C, SIGTERM and a closed terminal request, instead of ending the process.
    pub fn on_signals() -> io::Result<Stop> {
        let stop = Stop::default();
        for &signal in consts::TERM_SIGNALS {
            flag::register(signal, stop.0.clone())?;
        }
        #[cfg(unix)]
        {
            use std::io::IsTerminal;

            // `nohup` moves the streams off the terminal, and its request to ignore a hang-up
            // must stand.
            if io::stdin().is_terminal() || io::stderr().is_terminal() {
                flag::register(consts::SIGHUP, stop.0.clone())?;
            }
            // With a handler, passing `ulimit -f` is a write error that can be explained.
            flag::register(consts::SIGXFSZ, Arc::default())?;
        }
        Ok(stop)
    }

    /// Asks everything to end.
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Has the end been asked for?
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Sleeps until the end is asked for.
    pub fn wait(&self) {
        while !self.is_requested() {
            std::thread::sleep(GLANCE);
        }
    }

    /// Sleeps until `deadline`, or until the end is asked for.
    pub fn sleep_until(&self, deadline: Instant) {
        while let Some(rest) = deadline.checked_duration_since(Instant::now())
            && !self.is_requested()
        {
            std::thread::sleep(rest.min(GLANCE));
        }
    }
}
