//! The warden traces every process and thread of a program, and keeps them within their limits.
//!
//! The system's own limits can't do that. They count memory for each process, and by what it has
//! reserved, which Java and GHC do by the gigabyte. They count processes for each user, so that one
//! program could use up another's, and for root not at all.

use std::collections::HashSet;
use std::convert::Infallible;
use std::io;
use std::path::Path;
use std::process::exit;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use nix::libc::{self, SIGKILL, SIGSTOP, SIGXFSZ};
use nix::sys::ptrace::{self, Options};
use nix::sys::signal::Signal;
use nix::unistd::Pid;
use rustix::process::{WaitOptions, WaitStatus};

use super::journal::{self, Event};
use super::{GATE, Plan, Site, disk, helper, memory};
use crate::MAX_TASKS;

/// The program's processes and threads. Linux calls both tasks.
#[derive(Default)]
struct Tasks {
    running: HashSet<i32>,
    /// These keep their id for as long as their parent doesn't ask how they ended.
    ended: HashSet<i32>,
}

struct Warden<'a> {
    site: &'a Site,
    /// Memory and disk are measured at most this often.
    pause: Duration,
    tasks: Mutex<Tasks>,
}

pub fn run(site: &Site, plan: &Plan) -> io::Result<Infallible> {
    // The warden ends by the signal that ended the program, which is not worth a core file.
    super::gate::limit(rustix::process::Resource::Core, 0)?;
    let warden = Warden { site, pause: plan.pause, tasks: Mutex::default() };
    thread::scope(|scope| {
        let Err(cause) = warden.guard(scope, plan);
        // Returning would wait for the other threads, which never end.
        warden.end_because(&Event::Failed(cause.to_string()))
    })
}

impl Warden<'_> {
    fn guard<'scope>(
        &'scope self,
        scope: &'scope thread::Scope<'scope, '_>,
        plan: &'scope Plan,
    ) -> io::Result<Infallible> {
        // Each has a thread, so that the memory is still watched while many files are counted.
        thread::Builder::new().spawn_scoped(scope, || {
            self.measure(|tasks| {
                memory::is_above(plan.memory_megabytes, tasks).then_some(Event::PassedMemoryLimit)
            })
        })?;
        thread::Builder::new().spawn_scoped(scope, || {
            let mut sizes = disk::LastSizes::default();
            self.measure(|tasks| disk::inspect(&self.site.home(), tasks, &mut sizes))
        })?;

        let first = helper(GATE, self.site).spawn()?.id() as i32;
        let status = self.trace(first)?;
        if self.tasks().running.iter().any(|&task| exists(task)) {
            journal::write(self.site, &Event::LeftChildren);
        }
        match status.terminating_signal() {
            Some(signal) => end_by(signal),
            None => exit(status.exit_status().unwrap_or(1)),
        }
    }

    fn tasks(&self) -> MutexGuard<'_, Tasks> {
        self.tasks.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Asks again and again whether a limit is `passed`, with at most a third of a core.
    fn measure(&self, mut passed: impl FnMut(&[i32]) -> Option<Event>) -> ! {
        loop {
            let start = Instant::now();
            let running: Vec<i32> = self.tasks().running.iter().copied().collect();
            if let Some(event) = passed(&running) {
                self.end_because(&event);
            }
            thread::sleep(self.pause.max(2 * start.elapsed()));
        }
    }

    /// Returns how the `first` process ended.
    fn trace(&self, first: i32) -> io::Result<WaitStatus> {
        loop {
            let Some((task, status)) = rustix::process::wait(WaitOptions::empty())? else {
                continue;
            };
            let task = task.as_raw_pid();
            if let Some(signal) = status.stopping_signal() {
                self.admit(task, first)?;
                let signal = self.look_at_stop(status, signal);
                // A task that was killed meanwhile is reported as ended next.
                let _ = ptrace::cont(Pid::from_raw(task), signal);
                continue;
            }
            let mut tasks = self.tasks();
            tasks.running.remove(&task);
            tasks.ended.insert(task);
            if task == first {
                return Ok(status);
            }
        }
    }

    /// A new task stops before it has done anything, so no more than the limit ever run.
    fn admit(&self, task: i32, first: i32) -> io::Result<()> {
        let mut tasks = self.tasks();
        if !tasks.running.insert(task) {
            return Ok(());
        }
        if task == first {
            let all_descendants = Options::PTRACE_O_TRACEFORK
                | Options::PTRACE_O_TRACEVFORK
                | Options::PTRACE_O_TRACECLONE;
            let new_programs = Options::PTRACE_O_TRACESECCOMP | Options::PTRACE_O_TRACEEXEC;
            let end_with_the_warden = Options::PTRACE_O_EXITKILL;
            let options = all_descendants | new_programs | end_with_the_warden;
            ptrace::setoptions(Pid::from_raw(task), options)?;
        }
        tasks.ended.retain(|&task| exists(task));
        if tasks.running.len() + tasks.ended.len() > MAX_TASKS {
            self.end_because(&Event::PassedProcessLimit);
        }
        Ok(())
    }

    /// Returns the signal that the stopped task gets when it goes on.
    fn look_at_stop(&self, status: WaitStatus, signal: i32) -> Option<Signal> {
        const NO_EVENT: i32 = 0;
        match (status.as_raw() >> 16, signal) {
            // A program is about to be started, perhaps one that was just built.
            (libc::PTRACE_EVENT_SECCOMP, _) => {
                let passed = disk::inspect(&self.site.home(), &[], &mut Default::default());
                passed.map(|event| self.end_because(&event))
            }
            (NO_EVENT, SIGXFSZ) => self.end_because(&Event::PassedDiskLimit),
            // This is how a new task announces itself.
            (NO_EVENT, SIGSTOP) => None,
            // Real-time signals have no `Signal`, and so don't arrive.
            (NO_EVENT, _) => Signal::try_from(signal).ok(),
            _ => None,
        }
    }

    /// The system ends all traced tasks when their tracer ends.
    fn end_because(&self, event: &Event) -> ! {
        journal::write(self.site, event);
        end_by(SIGKILL)
    }
}

fn exists(task: i32) -> bool {
    Path::new(&format!("/proc/{task}")).exists()
}

fn end_by(signal: i32) -> ! {
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    // This is what a shell makes of a signal, and serves for those that can't be imitated.
    exit(128 + signal)
}
