//! The terminal's mode on Unix.
//!
//! Only echo and line editing are turned off. Full raw mode would also garble what a hosted
//! program prints, and disable Ctrl-C and Ctrl-Z.

use std::io::{self, IsTerminal, Write, stderr, stdin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use gifcast_session::BorrowedSignal;
use rustix::process::getpgrp;
use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
use signal_hook::consts::{SIGSTOP, SIGTSTP};
use signal_hook::low_level;

/// kitty's keyboard protocol: push the flags 1, 2 and 8, which report every key
/// unambiguously and with its release, and pop them.
const REPORT_RELEASES: &[u8] = b"\x1b[>11u";
const REPORT_AS_BEFORE: &[u8] = b"\x1b[<u";

pub struct Mode {
    /// The settings to go back to, while the terminal is claimed.
    original: Option<Termios>,
    suspend: Arc<AtomicBool>,
    _ctrl_z: BorrowedSignal,
    wants_releases: bool,
    has_asked_for_releases: bool,
}

impl Mode {
    pub fn new(wants_releases: bool) -> io::Result<Mode> {
        let suspend = Arc::new(AtomicBool::new(false));
        let _ctrl_z = BorrowedSignal::new(SIGTSTP, suspend.clone())?;
        Ok(Mode { original: None, suspend, _ctrl_z, wants_releases, has_asked_for_releases: false })
    }

    /// Once somebody plays here, the terminal is asked to report releases. Those that don't know
    /// the request ignore it.
    pub fn note_key(&mut self) -> io::Result<()> {
        if self.wants_releases && !self.has_asked_for_releases && stderr().is_terminal() {
            stderr().write_all(REPORT_RELEASES)?;
            self.has_asked_for_releases = true;
        }
        Ok(())
    }

    /// Does what Ctrl-Z does, at the next [`claim`](Mode::claim).
    pub fn suspend(&self) {
        self.suspend.store(true, Ordering::Relaxed);
    }

    /// Carries out a Ctrl-Z, and makes the terminal deliver single keys if it is ours. Returns
    /// false for a background job, which the system would stop for touching the terminal.
    pub fn claim(&mut self) -> io::Result<bool> {
        if self.suspend.swap(false, Ordering::Relaxed) {
            self.restore()?;
            low_level::raise(SIGSTOP)?;
        }
        if !is_ours() {
            return Ok(false);
        }
        if self.original.is_none() {
            let original = termios::tcgetattr(stdin())?;
            let mut single_keys = original.clone();
            single_keys.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
            single_keys.special_codes[SpecialCodeIndex::VMIN] = 1;
            single_keys.special_codes[SpecialCodeIndex::VTIME] = 0;
            termios::tcsetattr(stdin(), OptionalActions::Now, &single_keys)?;
            self.original = Some(original);
        }
        Ok(true)
    }

    fn restore(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.has_asked_for_releases) {
            stderr().write_all(REPORT_AS_BEFORE)?;
        }
        // A shell that has taken the terminal back has put its own settings in place.
        if let Some(original) = self.original.take().filter(|_| is_ours()) {
            // Flushing keeps the last game keys from landing at the shell's prompt.
            termios::tcsetattr(stdin(), OptionalActions::Flush, &original)?;
        }
        Ok(())
    }
}

/// A terminal without job control has no foreground, and is anyone's.
fn is_ours() -> bool {
    termios::tcgetpgrp(stdin()).ok().is_none_or(|foreground| foreground == getpgrp())
}

impl Drop for Mode {
    fn drop(&mut self) {
        let _ = self.restore();
    }
}
