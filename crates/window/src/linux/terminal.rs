//! The terminal belongs to the program. We read it only between two runs.

use std::io;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::getpgrp;
use rustix::termios::{
    OptionalActions, QueueSelector, Termios, tcflush, tcgetattr, tcgetpgrp, tcsetattr,
};

/// A job in the background would be stopped if it touched the terminal.
pub fn is_ours() -> bool {
    tcgetpgrp(io::stdin()).is_ok_and(|foreground| foreground == getpgrp())
}

/// The terminal's settings. They come back when this is dropped, because a program that is ended
/// while it asks for a password, for one, leaves the echo off.
pub struct Settings(Option<Termios>);

impl Settings {
    pub fn save() -> Settings {
        Settings(tcgetattr(io::stdin()).ok().filter(|_| is_ours()))
    }
}

impl Drop for Settings {
    fn drop(&mut self) {
        if let Some(settings) = self.0.as_ref().filter(|_| is_ours()) {
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, settings);
        }
    }
}

/// What has been typed so far was meant for the program.
pub fn forget_typing() {
    if is_ours() {
        let _ = tcflush(io::stdin(), QueueSelector::IFlush);
    }
}

/// Has a line been ended since the last call?
pub fn has_new_enter() -> bool {
    let input = io::stdin();
    let mut files = [PollFd::new(&input, PollFlags::IN)];
    let has_line = is_ours() && poll(&mut files, Some(&Timespec::default())) == Ok(1);
    has_line && rustix::io::read(&input, &mut [0; 4096]).is_ok_and(|length| length > 0)
}
