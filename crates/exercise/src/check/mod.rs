//! The checker. It plays a program through the protocol, and reads nothing but its frames.
//!
//! Each task has a [trial](trials), played on a fresh start of the program. A [`Referee`] keeps a
//! model of the game and compares every frame with it. What is wrong counts against the task that
//! it belongs to, whichever trial came upon it.

mod diagnosis;
mod model;
mod referee;
mod sight;
mod submission;
mod trials;

use std::collections::VecDeque;
use std::io;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use gifcast_kit::TickLine;
use gifcast_session::Stop;
use gifcast_source::Fault;

use referee::Referee;
pub use sight::{Sight, Tile};
use submission::Submission;

/// The exercise's tasks, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// The first frame shows the snake and the food.
    Board,
    /// The snake moves, turns and grows.
    Movement,
    /// Food stays, and then appears on a random free cell.
    Food,
    /// A wall or the body starts the game again.
    GameOver,
}

impl Task {
    /// All four.
    pub const ALL: [Task; 4] = [Task::Board, Task::Movement, Task::Food, Task::GameOver];

    /// Its name in the handout.
    pub fn name(self) -> &'static str {
        ["board", "movement", "food", "game-over"][self as usize]
    }
}

/// The first thing that is wrong with a task.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The task that it belongs to.
    pub task: Task,
    /// The first wrong tick; 0 is the first frame.
    pub tick: u64,
    /// What is probably wrong, in one sentence.
    pub hint: String,
    /// The frame that was expected and the one that came, where that explains something.
    pub sights: Option<[Sight; 2]>,
    /// The seed of that run. There is none if the program could not be started.
    pub seed: Option<u64>,
    /// The ticks with keys that led there.
    pub keys: Vec<TickLine>,
    /// How the program broke down, if the failure is not that of a wrong frame.
    pub breakdown: Option<Breakdown>,
    /// The end of the program's standard error, if it broke down.
    pub last_words: String,
}

impl Failure {
    /// The last line of its [`last_words`](Failure::last_words).
    pub fn last_line(&self) -> Option<&str> {
        self.last_words.lines().next_back()
    }
}

/// Why no frame came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breakdown {
    /// The program could not be started.
    NotStarted,
    /// It ended with a failure.
    Crashed(ExitStatus),
    /// It took too long for a frame, or for all of them.
    OutOfTime,
    /// It ended too early, or wrote something else.
    NoFrame,
}

/// How a task went.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// It works.
    Passed,
    /// It doesn't.
    Failed(Box<Failure>),
    /// It can't be checked until this other task works.
    Needs(Task),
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
            Verdict::Failed(failure) if failure.tick == 0 => {
                format!("In the first frame: {}", failure.hint)
            }
            Verdict::Failed(failure) => format!("At tick {}: {}", failure.tick, failure.hint),
            Verdict::Needs(task) => format!("Not checked yet, because it needs {}.", task.name()),
        }
    }
}

/// What the checker found.
#[derive(Clone, Debug)]
pub struct Report {
    /// For each of [`Task::ALL`].
    pub verdicts: [Verdict; 4],
    /// The program ended, but left processes running, which were then ended too.
    pub left_children: bool,
}

impl Report {
    /// The report on a program that can't be started because of `fault`.
    pub fn not_started(fault: Fault) -> Result<Report, CheckError> {
        if fault.is_the_machines() {
            return Err(CheckError::Start(fault));
        }
        let mut failure = Failure::without_a_run(&fault.to_string());
        failure.breakdown = Some(Breakdown::NotStarted);
        Ok(Report::without_a_board(failure))
    }

    fn without_a_board(failure: Box<Failure>) -> Report {
        let mut verdicts = [const { Verdict::Needs(Task::Board) }; 4];
        verdicts[Task::Board as usize] = Verdict::Failed(failure);
        Report { verdicts, left_children: false }
    }

    /// How many tasks work.
    pub fn points(&self) -> usize {
        self.verdicts.iter().filter(|verdict| verdict.is_passed()).count()
    }

    /// Do all tasks work?
    pub fn is_passed(&self) -> bool {
        self.verdicts.iter().all(Verdict::is_passed)
    }

    /// The tasks with their verdicts.
    pub fn tasks(&self) -> impl Iterator<Item = (Task, &Verdict)> {
        Task::ALL.into_iter().zip(&self.verdicts)
    }

    /// The failures, in the order of their tasks.
    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.verdicts.iter().filter_map(|verdict| match verdict {
            Verdict::Failed(failure) => Some(&**failure),
            _ => None,
        })
    }

    /// The failures, for a caller who knows more about their cause.
    pub fn failures_mut(&mut self) -> impl Iterator<Item = &mut Failure> {
        self.verdicts.iter_mut().filter_map(|verdict| match verdict {
            Verdict::Failed(failure) => Some(&mut **failure),
            _ => None,
        })
    }

    /// The failure of the earliest task that has one.
    pub fn first_failure(&self) -> Option<&Failure> {
        self.failures().next()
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
}

/// Food that goes wrong now and then may spare the last trial with another seed.
const FURTHER_TRIES: u64 = 5;

/// Checks a solution of the Snake exercise. `command` is called for each start of the program.
pub fn check_snake(
    command: impl Fn() -> Command,
    options: &CheckOptions,
) -> Result<Report, CheckError> {
    let report = play_trials(command, options);
    // A program that was cut short looks like one that failed.
    if options.stop.is_requested() { Err(CheckError::Interrupted) } else { report }
}

fn play_trials(
    command: impl Fn() -> Command,
    options: &CheckOptions,
) -> Result<Report, CheckError> {
    let mut time_left = options.timeout.saturating_mul(20);
    let mut report = Report { verdicts: [const { Verdict::Passed }; 4], left_children: false };
    let mut planned = VecDeque::from(trials::ALL.map(|(task, trial)| (task, trial, 0)));
    while let Some((task, trial, tries)) = planned.pop_front() {
        let options = CheckOptions { seed: options.seed.wrapping_add(tries), ..options.clone() };
        let submission = match Submission::start(command(), options, time_left) {
            Err(CheckError::Start(fault)) => return Report::not_started(fault),
            started => started?,
        };
        let mut referee = match Referee::new(submission) {
            Ok(referee) => referee,
            Err(failure) => return Ok(Report::without_a_board(failure)),
        };
        let obstacle = trial(&mut referee).err();
        let findings = referee.finish();
        time_left = findings.time_left;
        report.left_children |= findings.left_children;
        for failure in findings.failures {
            // A task's own trial shows its mistake the most plainly.
            let verdict = &mut report.verdicts[failure.task as usize];
            if failure.task == task || !matches!(verdict, Verdict::Failed(_)) {
                *verdict = Verdict::Failed(Box::new(failure));
            }
        }
        let Some(obstacle) = obstacle else { continue };
        if (task, obstacle) == (Task::GameOver, Task::Food)
            && tries < FURTHER_TRIES
            && !findings.has_hung
        {
            planned.push_back((task, trial, tries + 1));
            continue;
        }
        // A program that hangs would only make each further trial wait as long.
        let held_up = if findings.has_hung { &Task::ALL[task as usize..] } else { &[task] };
        for &task in held_up {
            if report.verdicts[task as usize].is_passed() {
                report.verdicts[task as usize] = Verdict::Needs(obstacle);
            }
        }
        if findings.has_hung {
            break;
        }
    }
    Ok(report)
}
