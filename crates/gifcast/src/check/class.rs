//! Checks a class's hand-ins, several at a time.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use gifcast_class::{HandIn, Opened, Student};
use gifcast_exercise::{Breakdown, Exercise, Report};
use gifcast_sandbox::Limit;
use rayon::prelude::*;

use super::blame::{self, never_ran};
use super::examiner::{Examiner, Finding};
use super::kept::Kept;
use super::machine;
use super::progress::Progress;
use crate::marks::status::Status;
use crate::marks::{ClassOutput, scores};

/// One student's result.
pub struct Checked {
    /// Where the hand-in lies. No other has the same, and it may hold a path of the lecturer's.
    pub label: String,
    pub student: Student,
    /// The file that was found and built, if that was done with our rights.
    pub source: Option<PathBuf>,
    /// Without a report there are no marks, and the text says why.
    pub report: Result<Report, String>,
    pub status: Status,
    /// The limit of the sandbox that the program has passed.
    pub limit: Option<Limit>,
}

impl Checked {
    pub fn is_passed(&self) -> bool {
        self.report.as_ref().is_ok_and(Report::is_passed)
    }

    /// What the lecturer knows the student by.
    pub fn who(&self) -> String {
        scores::who(&self.label, &self.student)
    }

    /// A whole class's pictures would fill the memory.
    fn drop_pictures(&mut self) {
        for failure in self.report.iter_mut().flat_map(Report::failures_mut) {
            failure.lead_up = Vec::new();
            failure.keys = Vec::new();
            failure.pictures = None;
        }
    }
}

/// Something that is made of each student's whole result.
pub trait StudentOutput: Sync {
    /// Takes a student's result with all its pictures, once, as soon as it is known. Several threads
    /// call this, in any order. Students whom an interruption has left unchecked don't come here.
    fn take(&self, exercise: &Exercise, checked: &Checked) -> Result<()>;

    /// What remains to be written once all marks are known.
    fn into_class_output(self: Box<Self>) -> Option<Box<dyn ClassOutput>> {
        None
    }
}

/// A result that may come from a crowded machine doesn't count. That folder is checked again with
/// fewer others beside it, and in the end alone.
pub fn check(
    examiner: &Examiner,
    hand_ins: &[HandIn],
    jobs: Option<NonZeroUsize>,
    kept: Option<&Kept>,
    outputs: &[Box<dyn StudentOutput>],
) -> Result<Vec<Checked>> {
    let wanted = jobs.map_or_else(machine::cores, NonZeroUsize::get).min(hand_ins.len());
    let jobs = machine::make_room_for_checks(wanted);
    let mut rounds = vec![jobs, jobs.min(machine::cores()), 1];
    rounds.dedup();

    let grader = Grader { examiner, kept, outputs, progress: Progress::new(hand_ins.len()) };
    let mut results: Vec<Option<Checked>> = hand_ins.iter().map(|_| None).collect();
    for jobs in rounds {
        let workers = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
        let check_if_open = |(result, hand_in): (&mut Option<Checked>, &HandIn)| {
            if result.is_none() {
                *result = grader.grade(hand_in, jobs);
            }
        };
        match workers {
            _ if jobs == 1 => results.iter_mut().zip(hand_ins).for_each(check_if_open),
            // The bridge hands out one folder at a time, so that a slow one holds up no others.
            Ok(workers) => {
                let open = results.iter_mut().zip(hand_ins).par_bridge();
                workers.install(|| open.for_each(check_if_open));
            }
            // A later round needs fewer threads.
            Err(_) => {}
        }
    }
    grader.progress.finish();
    let class: Vec<Checked> = results.into_iter().flatten().collect();
    blame::refuse_a_wrong_command(&class, examiner.sandbox.is_some())?;
    Ok(class)
}

/// What all of a class's checks share.
struct Grader<'a> {
    examiner: &'a Examiner<'a>,
    kept: Option<&'a Kept>,
    outputs: &'a [Box<dyn StudentOutput>],
    progress: Progress,
}

impl Grader<'_> {
    /// Returns `None` if the hand-in has to be checked again.
    fn grade(&self, hand_in: &HandIn, jobs: usize) -> Option<Checked> {
        let (outcome, is_recalled) = match self.examiner.open(hand_in) {
            Ok(files) => self.recall_or_check(&files, jobs),
            Err(error) => (Err(error), false),
        };
        let mut checked = Checked {
            student: hand_in.student.clone(),
            ..self.examiner.result_of(&hand_in.label, outcome)
        };
        if checked.status == Status::Interrupted {
            return Some(checked);
        }
        if jobs > 1 && !is_recalled && is_in_doubt(&checked, jobs) {
            return None;
        }
        let outcome = match &checked.report {
            Ok(report) if report.failures().any(never_ran) => "it does not start".to_owned(),
            Ok(report) => format!("{} of {}", report.points(), report.worth()),
            Err(cause) => format!("not marked, because {cause}"),
        };
        // Even a run that is killed has then told what it found so far.
        self.progress.say(format_args!("{}: {outcome}", checked.who()));
        for output in self.outputs {
            if let Err(error) = output.take(self.examiner.exercise, &checked) {
                self.progress.say(format_args!("error: {error:#}"));
            }
        }
        checked.drop_pictures();
        self.progress.advance(is_recalled);
        Some(checked)
    }

    /// Also says whether it was recalled.
    fn recall_or_check(&self, files: &Opened, jobs: usize) -> (Result<Finding>, bool) {
        let Some((kept, key)) = self.kept.and_then(|kept| Some((kept, kept.key_of(files)?))) else {
            return (self.examiner.check_files(files), false);
        };
        if let Some(finding) = kept.recall(&key) {
            return (Ok(finding), true);
        }
        let outcome = self.examiner.check_files(files);
        match &outcome {
            // A folder may be edited while it is being checked.
            Ok((report, limit))
                if is_lasting(report, *limit, jobs)
                    && kept.key_of(files).as_ref() == Some(&key) =>
            {
                if let Err(cause) = kept.keep(&key, report, *limit) {
                    self.progress.say(format_args!("warning: a result can't be kept: {cause}"));
                }
            }
            Ok(_) => kept.forget(&key),
            Err(_) => {}
        }
        (outcome, false)
    }
}

/// Would the `report` be the same on a quiet machine that has all that the program asks for?
fn is_lasting(report: &Report, limit: Option<Limit>, jobs: usize) -> bool {
    !report.failures().any(|failure| {
        never_ran(failure)
            || blame::tells_of_a_lack(&failure.last_words)
            || (limit.is_none() && machine::may_be_due_to_others(failure, jobs))
            || (failure.breakdown == Some(Breakdown::OutOfTime) && machine::is_busy())
    })
}

fn is_in_doubt(checked: &Checked, jobs: usize) -> bool {
    let Ok(report) = &checked.report else { return checked.status == Status::NotChecked };
    checked.limit.is_none()
        && report.failures().any(|failure| machine::may_be_due_to_others(failure, jobs))
}
