//! Signs that a program broke down because of the machine, and not by its own fault.

use std::io::{self, ErrorKind, Write};
use std::num::NonZeroUsize;
use std::sync::RwLock;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use gifcast_exercise::{Breakdown, Failure, Report};
use gifcast_sandbox::Limit;

/// How shells, compilers and runtimes say that the system has refused them something.
const REFUSALS: [&str; 7] = [
    "Cannot allocate memory",
    "Cannot fork",
    "No space left on device",
    "Resource temporarily unavailable",
    "Text file busy",
    "Too many open files",
    "quota exceeded",
];

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Raises the process's limit of descriptors, and returns how many of the `wanted` checks can run
/// at a time within it.
pub fn make_room_for_checks(wanted: usize) -> usize {
    const FOR_EACH: u64 = 24;
    const SPARE: u64 = 32;
    let ample = (wanted as u64).saturating_mul(FOR_EACH).saturating_add(SPARE);
    let limit = rlimit::increase_nofile_limit(ample).unwrap_or(ample).min(ample);
    (limit.saturating_sub(SPARE) / FOR_EACH).max(1) as usize
}

/// Fails if the machine may be to blame for the `report` on a program, which may have passed a
/// `limit` of the sandbox.
pub fn rule_out_its_fault(report: &Report, limit: Option<Limit>) -> Result<()> {
    if limit.is_none() && report.failures().any(|failure| failure.breakdown.is_some()) {
        check_for_room()?;
    }
    let is_late = |failure: &Failure| failure.breakdown == Some(Breakdown::OutOfTime);
    if report.failures().any(is_late) && is_overloaded() {
        bail!("it ran out of time while the machine was too busy to be fair to it");
    }
    Ok(())
}

/// Fails unless there is room for what even a small build needs.
fn check_for_room() -> Result<()> {
    const FULL: [ErrorKind; 3] =
        [ErrorKind::StorageFull, ErrorKind::QuotaExceeded, ErrorKind::FileTooLarge];
    let written = tempfile::tempfile().and_then(|mut file| file.write_all(&vec![1; 1 << 20]));
    if let Some(cause) = written.err().filter(|cause| FULL.contains(&cause.kind())) {
        bail!("there is no room for temporary files ({cause})");
    }
    if let Err(cause) = start_threads(32) {
        bail!("the system allows too few processes ({cause}); see `ulimit -u`");
    }
    Ok(())
}

/// Threads count against the same limits as processes do.
fn start_threads(count: usize) -> io::Result<()> {
    let gate = RwLock::new(());
    thread::scope(|scope| {
        let _closed_until_all_run = gate.write();
        for _ in 0..count {
            thread::Builder::new().spawn_scoped(scope, || drop(gate.read()))?;
        }
        Ok(())
    })
}

/// Could this `failure` come from the other checks that ran beside it, `jobs` in all?
pub fn may_be_due_to_others(failure: &Failure, jobs: usize) -> bool {
    match failure.breakdown {
        Some(Breakdown::OutOfTime) => jobs > cores() || was_crowded(),
        // The system kills a process when it runs out of memory.
        Some(_) => {
            was_killed(failure) || REFUSALS.iter().any(|words| failure.last_words.contains(words))
        }
        None => false,
    }
}

/// Would a program get less than a fifth of a core just now? This tries it out.
fn is_overloaded() -> bool {
    const TRIAL: Duration = Duration::from_millis(300);
    /// Reading the clock takes far less, so after a longer gap another process has had its turn.
    const GAP: Duration = Duration::from_micros(500);
    let start = Instant::now();
    let mut last = start;
    let mut ours = Duration::ZERO;
    while last - start < TRIAL {
        let now = Instant::now();
        if now - last < GAP {
            ours += now - last;
        }
        last = now;
    }
    ours < (last - start) / 5
}

/// Has each core had more than two programs to run of late?
pub fn is_busy() -> bool {
    load_is_above(2.0)
}

fn was_crowded() -> bool {
    load_is_above(4.0)
}

/// Only Linux tells its load this way.
fn load_is_above(for_each_core: f64) -> bool {
    let loads = std::fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let last_minute = loads.split(' ').next().and_then(|load| load.parse::<f64>().ok());
    last_minute.is_some_and(|load| load > for_each_core * cores() as f64)
}

#[cfg(unix)]
pub fn was_killed(failure: &Failure) -> bool {
    use std::os::unix::process::ExitStatusExt;
    const SIGKILL: i32 = 9;
    matches!(failure.breakdown, Some(Breakdown::Crashed(status)) if status.signal() == Some(SIGKILL))
}

#[cfg(not(unix))]
pub fn was_killed(_failure: &Failure) -> bool {
    false
}
