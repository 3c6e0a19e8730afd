use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use signal_hook::consts;

use crate::signals::BorrowedSignal;

/// A signal handler can only set a flag, so every wait looks at the flag at least this often.
pub const GLANCE: Duration = Duration::from_millis(40);

/// A request to end in good order. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    is_requested: Arc<AtomicBool>,
    _signals: Arc<[BorrowedSignal]>,
}

impl Stop {
    /// A stop that Ctrl-C, SIGTERM and a closed terminal request, instead of ending the process.
    /// Once its last clone is dropped, they do again what they did before.
    pub fn on_signals() -> io::Result<Stop> {
        let is_requested = Arc::<AtomicBool>::default();
        let mut signals = Vec::new();
        for &signal in consts::TERM_SIGNALS {
            signals.push(BorrowedSignal::new(signal, is_requested.clone())?);
        }
        #[cfg(unix)]
        {
            use std::io::IsTerminal;

            // `nohup` moves the output off the terminal, but on macOS not the input.
            if io::stderr().is_terminal() || (io::stdin().is_terminal() && !ignores_hang_ups()) {
                signals.push(BorrowedSignal::new(consts::SIGHUP, is_requested.clone())?);
            }
            // With a handler, passing `ulimit -f` is a write error that can be explained.
            signals.push(BorrowedSignal::new(consts::SIGXFSZ, Arc::default())?);
        }
        Ok(Stop { is_requested, _signals: signals.into() })
    }

    /// Asks everything to end.
    pub fn request(&self) {
        self.is_requested.store(true, Ordering::Relaxed);
    }

    /// Has the end been asked for?
    pub fn is_requested(&self) -> bool {
        self.is_requested.load(Ordering::Relaxed)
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

/// Has `nohup` asked for that? A child inherits the wish, so a shell can try it out on itself.
#[cfg(unix)]
fn ignores_hang_ups() -> bool {
    let trial = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status();
    trial.is_ok_and(|status| status.success())
}
