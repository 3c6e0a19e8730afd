//! The terminal's mode on Windows.
//!
//! Only echo and line editing are turned off. So the console still makes a signal of Ctrl-C, which
//! it knows in every keyboard layout.

use std::io;

use crossterm_winapi::{ConsoleMode, Handle};

const LINE_INPUT: u32 = 0x2;
const ECHO_INPUT: u32 = 0x4;

pub struct Mode {
    console: ConsoleMode,
    original: u32,
}

impl Mode {
    /// The console reports releases without being asked.
    pub fn new(_wants_releases: bool) -> io::Result<Mode> {
        let console = ConsoleMode::from(Handle::current_in_handle()?);
        let original = console.mode()?;
        console.set_mode(original & !(LINE_INPUT | ECHO_INPUT))?;
        Ok(Mode { console, original })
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
        let _ = self.console.set_mode(self.original);
    }
}
