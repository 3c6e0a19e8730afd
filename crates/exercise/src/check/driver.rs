//! Starts the student's program for the judges, and keeps what all its runs have in common.

use std::cell::{Cell, RefCell};
use std::io;
use std::process::Command;
use std::time::Duration;

use gifcast_codec::Raster;
use gifcast_session::Stop;
use gifcast_source::Fault;

use super::allowance::Allowance;
use super::submission::Submission;
use super::trouble::Trouble;
use super::{Failure, Layout, Outcome, Run};

/// How a program is checked.
#[derive(Clone, Debug)]
pub struct CheckOptions {
    /// The seed that it is given.
    pub seed: u64,
    /// How long it may take for a frame. The first may take three times as long, and the whole
    /// check twenty times.
    pub timeout: Duration,
    /// Breaks the check off.
    pub stop: Stop,
    /// How many cells the frames of a failure's lead-up may have together.
    pub lead_up_cells: usize,
}

impl CheckOptions {
    /// Options whose reports are small enough to keep those of a whole class.
    pub fn new(seed: u64, timeout: Duration, stop: Stop) -> CheckOptions {
        CheckOptions { seed, timeout, stop, lead_up_cells: 1 << 18 }
    }
}

/// Why a program has no report. None of this says anything about the program.
#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    /// The end was asked for.
    #[error("the check was interrupted")]
    Interrupted,
    /// The machine has no room for the program.
    #[error(transparent)]
    Start(Fault),
    /// The machine has no room for the checker.
    #[error("the checker can't run: {0}; end other programs, or raise the limits of `ulimit`")]
    Checker(#[from] io::Error),
}

/// A judge's way to the program.
pub struct Driver<'a> {
    command: &'a dyn Fn() -> Command,
    pub(super) layout: &'a Layout,
    pub(super) options: &'a CheckOptions,
    pub(super) allowance: Allowance,
    /// The task that is being judged.
    task: RefCell<String>,
    /// At most one for each task, with the task whose judge found it.
    failures: RefCell<Vec<(Failure, String)>>,
    /// Tasks that can't be judged, each with the task whose failure is in the way.
    held_up: RefCell<Vec<(String, String)>>,
    /// What has kept the machine from starting the program.
    error: Cell<Option<CheckError>>,
    has_had_a_run: Cell<bool>,
    pub(super) left_children: Cell<bool>,
    /// With the number of its changes of colour.
    busiest_frame: RefCell<Option<(usize, Raster)>>,
}

impl<'a> Driver<'a> {
    /// A driver for the program that `command` starts. [`Exercise::check`](super::Exercise::check)
    /// makes its own; this is for playing a program without marking it.
    pub fn new(
        command: &'a dyn Fn() -> Command,
        layout: &'a Layout,
        options: &'a CheckOptions,
    ) -> Driver<'a> {
        Driver {
            command,
            layout,
            options,
            allowance: Allowance::new(options, layout),
            task: RefCell::default(),
            failures: RefCell::default(),
            held_up: RefCell::default(),
            error: Cell::default(),
            has_had_a_run: Cell::default(),
            left_children: Cell::default(),
            busiest_frame: RefCell::default(),
        }
    }

    /// Lets `judge` play in the name of `task`. It is called anew if the driver has had to end a
    /// run to find out why a frame was late.
    pub fn attempt<T>(
        &self,
        task: &str,
        judge: impl Fn(&Driver) -> Outcome<T>,
    ) -> Result<Outcome<T>, CheckError> {
        self.task.replace(task.to_owned());
        let earlier_failures = self.failures.borrow().clone();
        let earlier_held_up = self.held_up.borrow().len();
        loop {
            let outcome = judge(self);
            // A program that was cut short looks like one that failed.
            if self.options.stop.is_requested() {
                return Err(CheckError::Interrupted);
            }
            if let Some(error) = self.error.take() {
                return Err(error);
            }
            if !self.allowance.must_repeat.take() {
                return Ok(outcome);
            }
            self.failures.replace(earlier_failures.clone());
            self.held_up.borrow_mut().truncate(earlier_held_up);
        }
    }

    /// The seed of the check.
    pub fn seed(&self) -> u64 {
        self.options.seed
    }

    /// Starts the program with the seed of the check, and waits for its first frame.
    pub fn start(&self) -> Outcome<Run<'_>> {
        self.start_with(self.seed())
    }

    /// The same with another `seed`.
    pub fn start_with(&self, seed: u64) -> Outcome<Run<'_>> {
        let submission = Submission::start((self.command)(), seed, self).map_err(|error| {
            let failure = Trouble::not_started(&error).failure_of(&self.task());
            if !matches!(&error, CheckError::Start(fault) if !fault.is_the_machines()) {
                self.error.set(Some(error));
            }
            failure
        })?;
        let run = Run::begin(submission, seed, self, !self.has_had_a_run.get())?;
        self.has_had_a_run.set(true);
        Ok(run)
    }

    /// Counts a failure that doesn't keep the judge from going on. A task keeps its first failure,
    /// except that its own judge shows a mistake more plainly than another that came upon it.
    pub fn note(&self, failure: Failure) {
        let finder = self.task();
        let mut failures = self.failures.borrow_mut();
        match failures.iter_mut().find(|(earlier, _)| earlier.task == failure.task) {
            None => failures.push((failure, finder)),
            Some(entry) if failure.task == finder && entry.1 != finder => {
                *entry = (failure, finder)
            }
            Some(_) => {}
        }
    }

    /// Leaves a `later` task unchecked, because the failure of the task `obstacle` is in its way.
    /// This is for a judge that tries several tasks in one run.
    pub fn hold_up(&self, later: &str, obstacle: &str) {
        self.held_up.borrow_mut().push((later.to_owned(), obstacle.to_owned()));
    }

    pub(super) fn obstacle_to(&self, task: &str) -> Option<String> {
        let held_up = self.held_up.borrow();
        held_up.iter().find(|(later, _)| later == task).map(|(_, obstacle)| obstacle.clone())
    }

    /// The failure that counts against `task` so far.
    pub fn failure_of(&self, task: &str) -> Option<Box<Failure>> {
        let failures = self.failures.borrow();
        let (failure, _) = failures.iter().find(|(failure, _)| failure.task == task)?;
        Some(Box::new(failure.clone()))
    }

    /// After a failure: is there no use in starting the program again? One that hangs would only
    /// make each further run wait as long, and one without a first frame has nothing to judge.
    pub fn has_given_up(&self) -> bool {
        self.allowance.is_used_up.get() || !self.has_had_a_run.get()
    }

    pub(super) fn task(&self) -> String {
        self.task.borrow().clone()
    }

    /// Keeps `frame` if its colour changes more often than that of all before. A first frame may be
    /// nearly empty.
    pub(super) fn note_frame(&self, frame: &Raster) {
        let changes = frame.pixels().chunk_by(PartialEq::eq).count();
        let mut busiest = self.busiest_frame.borrow_mut();
        if busiest.as_ref().is_none_or(|(most, _)| changes > *most) {
            *busiest = Some((changes, frame.clone()));
        }
    }

    pub(super) fn busiest_frame(&self) -> Option<Raster> {
        self.busiest_frame.borrow().as_ref().map(|(_, frame)| frame.clone())
    }
}
