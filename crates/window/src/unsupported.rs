//! macOS and Windows have no display that a program could be moved to.

use gifcast_session::Session;

use crate::{WindowError, WindowOptions};

/// It can't be had on this system.
pub enum WindowSource {}

impl WindowSource {
    /// Says what to use instead.
    pub fn new(_options: WindowOptions) -> Result<WindowSource, WindowError> {
        let instead = if cfg!(windows) {
            "Here, run the program directly to get its window, or run gifcast inside WSL."
        } else {
            "Here, run the program directly to get its window, or run gifcast in a Linux container."
        };
        Err(WindowError::Unsupported { instead })
    }

    /// It can't be called.
    pub fn play(self, _session: &mut Session) -> Result<(), WindowError> {
        match self {}
    }
}
