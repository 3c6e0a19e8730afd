//! What the checker found.

use gifcast_codec::Raster;
use gifcast_source::Fault;

use super::trouble::Trouble;
use super::{CheckError, Exercise, Failure, Task, compiler};

/// How a task went.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// It works.
    Passed,
    /// It doesn't.
    Failed(Box<Failure>),
    /// It can't be checked until the task with this name works.
    Needs(String),
}

impl Verdict {
    /// Does the task work?
    pub fn is_passed(&self) -> bool {
        matches!(self, Verdict::Passed)
    }

    /// The verdict in one line.
    pub fn detail(&self) -> String {
        match self {
            Verdict::Passed => "Works.".into(),
            Verdict::Failed(failure) => failure.detail(),
            Verdict::Needs(task) => format!("Not checked yet, because it needs {task}."),
        }
    }
}

/// A task and its verdict.
#[derive(Clone, Debug)]
pub struct TaskReport {
    /// The task's name.
    pub name: String,
    /// What the task is worth.
    pub worth: f64,
    /// How it went.
    pub verdict: Verdict,
}

impl TaskReport {
    pub(super) fn new(task: &Task, verdict: Verdict) -> TaskReport {
        TaskReport { name: task.name.clone(), worth: task.points, verdict }
    }

    /// The points that it has earned.
    pub fn points(&self) -> f64 {
        if self.verdict.is_passed() { self.worth } else { 0.0 }
    }
}

/// What the checker found.
#[derive(Clone, Debug)]
pub struct Report {
    /// For each task of the exercise, in their order.
    pub tasks: Vec<TaskReport>,
    /// The program ended, but left processes running, which were then ended too.
    pub left_children: bool,
    /// A frame that shows much of what the program draws, if it has drawn any.
    pub picture: Option<Raster>,
}

impl Report {
    /// The most pixels on a side of its picture. A page may hold one for each student.
    pub const PICTURE_SIDE: usize = 96;

    /// The report on a program that can't be started because of `fault`.
    pub fn not_started(exercise: &Exercise, fault: Fault) -> Result<Report, CheckError> {
        if fault.is_the_machines() {
            return Err(CheckError::Start(fault));
        }
        Ok(Report::without_a_run(exercise, Trouble::not_started(&fault)))
    }

    /// The report on a program whose build has failed with these `messages`.
    pub fn not_compiled(exercise: &Exercise, messages: &str) -> Report {
        Report::without_a_run(exercise, compiler::refusal(messages))
    }

    /// The first task fails, and the others need it.
    fn without_a_run(exercise: &Exercise, trouble: Trouble) -> Report {
        let mut tasks = Vec::new();
        if let [first, others @ ..] = &exercise.tasks[..] {
            let needs_first = |task| TaskReport::new(task, Verdict::Needs(first.name.clone()));
            tasks.push(TaskReport::new(first, Verdict::Failed(trouble.failure_of(&first.name))));
            tasks.extend(others.iter().map(needs_first));
        }
        Report { tasks, left_children: false, picture: None }
    }

    /// The points of the tasks that work.
    pub fn points(&self) -> f64 {
        total(self.tasks.iter().map(TaskReport::points))
    }

    /// The points of all tasks.
    pub fn worth(&self) -> f64 {
        total(self.tasks.iter().map(|task| task.worth))
    }

    /// Do all tasks work?
    pub fn is_passed(&self) -> bool {
        self.tasks.iter().all(|task| task.verdict.is_passed())
    }

    /// The failures, in the order of their tasks.
    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.tasks.iter().filter_map(|task| match &task.verdict {
            Verdict::Failed(failure) => Some(&**failure),
            _ => None,
        })
    }

    /// The failures, for a caller who knows more about their cause.
    pub fn failures_mut(&mut self) -> impl Iterator<Item = &mut Failure> {
        self.tasks.iter_mut().filter_map(|task| match &mut task.verdict {
            Verdict::Failed(failure) => Some(&mut **failure),
            _ => None,
        })
    }

    /// The failure of the earliest task that has one.
    pub fn first_failure(&self) -> Option<&Failure> {
        self.failures().next()
    }
}

/// Rounded, so that 0.1 and 0.2 make 0.3.
pub fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, points| sum + points) * 1e6).round() / 1e6
}
