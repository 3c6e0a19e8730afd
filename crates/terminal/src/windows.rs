//! The terminal's mode on Windows, where raw mode affects only the input.

use std::io;

use crossterm::terminal;

pub struct Mode;

impl Mode {
    /// The console reports releases without being asked.
    pub fn new(_wants_releases: bool) -> io::Result<Mode> {
        terminal::enable_raw_mode().map(|()| Mode)
    }

    pub fn note_key(&mut self) -> io::Result<()> {
        Ok(())
    }

    pub fn suspend(&self) {}

    /// There are no background jobs, so the terminal is always ours.
    pub fn claim(&mut self) -> io::Result<bool> {
        Ok(true)
    }
}

impl Drop for Mode {
    fn drop(&mut self) {
        let _ = terminal::disable_raw_mode();
    }
}
