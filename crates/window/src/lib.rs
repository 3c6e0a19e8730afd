//! Any graphical program as a source of frames. It runs unchanged on a display of its own, which
//! needs Linux and Xvfb.
//!
//! gifcast is that display's window manager, its camera, its keyboard and its mouse. All four share
//! one connection and one thread, which sleeps until the display or a viewer has news.

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod system;

#[cfg(not(target_os = "linux"))]
#[path = "unsupported.rs"]
mod system;

use std::process::{Command, ExitStatus};
use std::time::Duration;

use gifcast_session::SessionError;
use gifcast_source::{Fault, Watch};

pub use system::WindowSource;

/// A program, and how to run it.
pub struct WindowOptions {
    /// What to start. It keeps our terminal, unless this says otherwise.
    pub command: Command,
    /// The display's width and height. No window shows more than fits on it.
    pub screen_size: (u16, u16),
    /// What restarts it.
    pub watch: Watch,
    /// What happens when it ends.
    pub attendance: Attendance,
    /// The end of the warning that a window is larger than the display.
    pub how_to_enlarge: &'static str,
    /// Pages take the window's title.
    pub shows_title: bool,
}

/// Whether anybody is there to start a program again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attendance {
    /// The session outlives the program, which a save or Enter starts again. The user is told
    /// that in these words, if there are any.
    Attended(Option<&'static str>),
    /// The session ends with the program, or if that has no window after this long.
    Unattended(Duration),
}

/// Why a program's window can't be shown.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// This is not Linux.
    #[error(
        "showing a program's window needs Linux. {instead} A Python program can also show its \
         pictures with `import gifcast`, on any system."
    )]
    Unsupported {
        /// What to use on this system.
        instead: &'static str,
    },
    /// Xvfb is not installed.
    #[error("this needs Xvfb, a display without a monitor. {how_to_install}")]
    NoXvfb {
        /// The command for this system, in a sentence.
        how_to_install: String,
    },
    /// Xvfb has ended at its start.
    #[error("the display, Xvfb, didn't start. It said:\n{0}")]
    XvfbFailed(String),
    /// The display can't be set up, or has gone.
    #[error("the program's display has failed: {0}")]
    Display(Box<dyn std::error::Error + Send + Sync>),
    /// The program can't be started.
    #[error(transparent)]
    Start(Fault),
    /// It has ended with a failure.
    #[error("the program has failed ({0}); look for its own message above")]
    Crashed(ExitStatus),
    /// It has ended well, but never had a window.
    #[error("the program ended without opening a window")]
    NoWindow,
    /// It is still running, but has no window yet.
    #[error("the program has opened no window within {} s", .0.as_secs())]
    Timeout(Duration),
    /// The program did something wrong, which was told when it happened.
    #[error("the program's last run failed")]
    Told,
    /// The session can't go on.
    #[error(transparent)]
    Session(#[from] SessionError),
}
