//! What a program does while its frame is late. Only Linux tells; elsewhere, nothing is known.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The unit of the times in `/proc`.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// Most frames come sooner, and need no look at all.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Follows a program and its descendants during one wait. Unlike the clock, neither figure grows
/// while they only queue for a core, so a busy machine changes nothing.
pub struct Vitals {
    program: u32,
    last_look: Duration,
    /// How much each thread had computed when it was first seen.
    computed_before: HashMap<PathBuf, Duration>,
    /// The most that one thread has computed since.
    pub computed: Duration,
    /// For how long all threads have slept.
    slept: Duration,
    is_asleep: bool,
    has_seen_threads: bool,
    /// A client such as `docker` or `ssh` sleeps while the program works at the far end of a socket.
    has_seen_a_socket: bool,
}

impl Vitals {
    pub fn of(program: u32) -> Vitals {
        Vitals {
            program,
            last_look: Duration::ZERO,
            computed_before: HashMap::new(),
            computed: Duration::ZERO,
            slept: Duration::ZERO,
            is_asleep: false,
            has_seen_threads: false,
            has_seen_a_socket: false,
        }
    }

    /// Brings the figures up to the moment at which the frame has been due for `waited`.
    pub fn look(&mut self, waited: Duration) {
        let since = waited.saturating_sub(self.last_look);
        if since < BETWEEN_LOOKS {
            return;
        }
        self.last_look = waited;
        let threads = threads_of(self.program);
        for thread in &threads {
            let before = self.computed_before.entry(thread.path.clone()).or_insert(thread.computed);
            self.computed = self.computed.max(thread.computed.saturating_sub(*before));
        }
        self.has_seen_threads |= !threads.is_empty();
        self.is_asleep = !threads.is_empty() && threads.iter().all(|thread| thread.is_asleep);
        if self.is_asleep {
            self.slept += since;
            self.has_seen_a_socket |= threads.iter().any(Thread::has_a_socket);
        }
    }

    /// For how long it has slept, or zero if it is awake now. `None` if that says nothing.
    pub fn idle_time(&self) -> Option<Duration> {
        self.are_telling().then_some(if self.is_asleep { self.slept } else { Duration::ZERO })
    }

    /// How much of the time that we have `waited` was its own doing, as far as that is known.
    pub fn own_time(&self, waited: Duration) -> Duration {
        if self.are_telling() { self.slept + self.computed } else { waited }
    }

    fn are_telling(&self) -> bool {
        self.has_seen_threads && !self.has_seen_a_socket
    }
}

struct Thread {
    path: PathBuf,
    is_asleep: bool,
    is_traced: bool,
    computed: Duration,
}

impl Thread {
    fn read(path: PathBuf) -> Option<Thread> {
        let stat = fs::read(path.join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The fields follow the name, which may hold anything.
        let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        let time = |at: usize| Some(CLOCK_TICK * fields.get(at)?.parse::<u32>().ok()?);
        let status = fs::read(path.join("status")).ok()?;
        Some(Thread {
            is_asleep: *fields.first()? == "S",
            is_traced: !String::from_utf8_lossy(&status).contains("\nTracerPid:\t0\n"),
            computed: time(11)? + time(12)?,
            path,
        })
    }

    fn has_a_socket(&self) -> bool {
        let is_socket = |file: PathBuf| {
            file.read_link().is_ok_and(|target| target.to_string_lossy().starts_with("socket:"))
        };
        entries(&self.path.join("fd")).any(is_socket)
    }
}

fn threads_of(program: u32) -> Vec<Thread> {
    let mut threads = Vec::new();
    let mut processes = vec![program.to_string()];
    while let Some(process) = processes.pop() {
        for path in entries(&Path::new("/proc").join(process).join("task")) {
            let children = fs::read_to_string(path.join("children")).unwrap_or_default();
            processes.extend(children.split_whitespace().map(String::from));
            threads.extend(Thread::read(path));
        }
    }
    // A sandbox traces the program, and its own work is not the program's.
    if threads.iter().any(|thread| thread.is_traced) {
        threads.retain(|thread| thread.is_traced);
    }
    threads
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}
