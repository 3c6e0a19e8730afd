//! Checks a class's folders, several at a time.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};
use gifcast_class::{HandIn, Student};
use gifcast_exercise::{Breakdown, Exercise, Failure, Report};
use gifcast_sandbox::Limit;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::examiner::Examiner;
use super::machine;
use crate::exit::say;
use crate::progress::progress_bar;

/// One student's result.
pub struct Checked {
    /// Where the hand-in lies. No other has the same, and it may hold a path of the lecturer's.
    pub name: String,
    pub student: Student,
    /// The file that was found and built, if that was done with our rights.
    pub source: Option<PathBuf>,
    /// Without a report there are no marks, and the text says why.
    pub report: Result<Report, String>,
    /// The limit of the sandbox that the program has passed.
    pub limit: Option<Limit>,
}

impl Checked {
    pub fn is_passed(&self) -> bool {
        self.report.as_ref().is_ok_and(Report::is_passed)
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

/// Something that is made of the results, beside the table.
pub trait ClassOutput: Sync {
    /// Takes a student's result with all its pictures, once, as soon as it is known. Several threads
    /// call this, in any order. Students whom an interruption has left unchecked don't come here.
    fn student(&self, _exercise: &Exercise, _checked: &Checked) -> Result<()> {
        Ok(())
    }

    /// Takes all results in their order, without pictures. It is not called if nobody has marks.
    fn finish(self: Box<Self>, exercise: &Exercise, class: &[Checked]) -> Result<()>;
}

/// Finishes each of the `outputs`, and tells of those that fail. Returns whether all are written.
pub fn finish(
    outputs: Vec<Box<dyn ClassOutput + '_>>,
    exercise: &Exercise,
    class: &[Checked],
) -> bool {
    let errors = outputs.into_iter().filter_map(|output| output.finish(exercise, class).err());
    errors.inspect(|error| say(format_args!("error: {error:#}"))).count() == 0
}

/// A result that may come from a crowded machine doesn't count. That folder is checked again with
/// fewer others beside it, and in the end alone.
pub fn check(
    examiner: &Examiner,
    folders: &[HandIn],
    jobs: Option<NonZeroUsize>,
    outputs: &[Box<dyn ClassOutput + '_>],
) -> Result<Vec<Checked>> {
    let wanted = jobs.map_or_else(machine::cores, NonZeroUsize::get).min(folders.len());
    let jobs = machine::make_room_for_checks(wanted);
    let mut rounds = vec![jobs, jobs.min(machine::cores()), 1];
    rounds.dedup();

    let progress = progress_bar("Checking", folders.len() as u64);
    progress.tick();
    let mut results: Vec<Option<Checked>> = folders.iter().map(|_| None).collect();
    for jobs in rounds {
        let workers = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
        let check_if_open = |(result, folder): (&mut Option<Checked>, &HandIn)| {
            if result.is_none() {
                *result = check_one(examiner, folder, jobs, &progress, outputs);
            }
        };
        match workers {
            _ if jobs == 1 => results.iter_mut().zip(folders).for_each(check_if_open),
            // The bridge hands out one folder at a time, so that a slow one holds up no others.
            Ok(workers) => {
                let open = results.iter_mut().zip(folders).par_bridge();
                workers.install(|| open.for_each(check_if_open));
            }
            // A later round needs fewer threads.
            Err(_) => {}
        }
    }
    drop(progress);
    let class: Vec<Checked> = results.into_iter().flatten().collect();
    refuse_a_wrong_command(&class, examiner.sandbox.is_some())?;
    Ok(class)
}

/// Returns `None` if the folder has to be checked again.
fn check_one(
    examiner: &Examiner,
    hand_in: &HandIn,
    jobs: usize,
    progress: &ProgressBar,
    outputs: &[Box<dyn ClassOutput + '_>],
) -> Option<Checked> {
    let mut checked = examiner.check_hand_in(hand_in);
    if jobs > 1 && is_in_doubt(&checked, jobs) {
        return None;
    }
    let outcome = match &checked.report {
        Ok(report) if report.failures().any(never_ran) => "it does not start".to_owned(),
        Ok(report) => format!("{} of {}", report.points(), report.worth()),
        Err(_) if examiner.options.stop.is_requested() => return Some(checked),
        Err(cause) => format!("not marked, because {cause}"),
    };
    // Even a run that is killed has then told what it found so far.
    progress.suspend(|| say(format_args!("{}: {outcome}", checked.name)));
    for output in outputs {
        if let Err(error) = output.student(examiner.exercise, &checked) {
            progress.suspend(|| say(format_args!("error: {error:#}")));
        }
    }
    checked.drop_pictures();
    progress.inc(1);
    Some(checked)
}

fn is_in_doubt(checked: &Checked, jobs: usize) -> bool {
    let Ok(report) = &checked.report else { return true };
    checked.limit.is_none()
        && report.failures().any(|failure| machine::may_be_due_to_others(failure, jobs))
}

/// A mistyped command or a missing compiler is not the students' fault, and must not overwrite
/// their marks.
fn refuse_a_wrong_command(class: &[Checked], is_sandboxed: bool) -> Result<()> {
    let reports = class.iter().filter_map(|checked| checked.report.as_ref().ok());
    let failures: Option<Vec<&Failure>> = reports.map(Report::first_failure).collect();
    let Some(failures @ [failure, ..]) = failures.as_deref() else { return Ok(()) };
    if !failures.iter().all(|failure| never_ran(failure)) && !all_lack_the_same(failures) {
        return Ok(());
    }
    let cause = failure.last_line().map_or_else(|| failure.diagnosis.to_string(), str::to_owned);
    let advice = if is_sandboxed {
        "\nIf it runs outside the sandbox, name what it needs with --readable."
    } else {
        ""
    };
    bail!("nothing was marked, because the command fails in every folder: {cause}{advice}")
}

/// Do several programs end at once with the same words about something that they can't reach, such
/// as a library?
fn all_lack_the_same(failures: &[&Failure]) -> bool {
    const SIGNS: [&str; 5] = [
        "No module named",
        "No such file",
        "NoClassDefFound",
        "Cannot find module",
        "Permission denied",
    ];
    let [first, _, ..] = failures else { return false };
    first.last_line().is_some_and(|line| SIGNS.iter().any(|sign| line.contains(sign)))
        && failures.iter().all(|other| other.tick == 0 && other.last_line() == first.last_line())
}

fn never_ran(failure: &Failure) -> bool {
    /// How a shell ends if it can't start a command, or can't find it.
    const SHELLS_STATUSES: [Option<i32>; 2] = [Some(126), Some(127)];
    match failure.breakdown {
        Some(Breakdown::NotStarted) => true,
        Some(Breakdown::Crashed(status)) => {
            failure.tick == 0 && SHELLS_STATUSES.contains(&status.code())
        }
        _ => false,
    }
}
