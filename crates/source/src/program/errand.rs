//! Runs a program that writes no frames, such as a compiler.

use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use gifcast_session::Stop;

use super::family::Family;
use crate::stopwatch::Stopwatch;

/// Runs `command`, and then ends all that it has started. There is no status if it was cut short,
/// by the `limit` or by `stop`.
pub fn run_to_its_end(
    command: &mut Command,
    limit: Duration,
    stop: &Stop,
) -> io::Result<Option<ExitStatus>> {
    let family = Family::new()?;
    let mut child = family.spawn(command.stdin(Stdio::null()))?;
    let mut watch = Stopwatch::start();
    while watch.counted() < limit && !stop.is_requested() {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        std::thread::sleep(Duration::from_millis(10));
        watch.look();
    }
    family.end();
    child.wait().map(|_| None)
}
