//! Checks one folder, and tells what is the program's fault from what is not.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gifcast_class::{HandIn, Opened, Student};
use gifcast_exercise::{
    Breakdown, CheckError, CheckOptions, Diagnosis, Exercise, Failure, Report, Source,
};
use gifcast_sandbox::{Limit, Sandbox, Workplace};
use gifcast_source::{Fault, command_in};

use super::blame::tells_of_a_lack;
use super::build::{self, Build};
use super::{Checked, doubts, hand_in, machine};
use crate::exit::in_one_line;
use crate::marks::status::Status;

/// The folder of a single check, and its label.
pub const HERE: &str = ".";

/// How runtimes say that they were refused memory, before they had used it.
const OUT_OF_MEMORY: [&str; 3] = ["MemoryError", "std::bad_alloc", "memory allocation of"];

/// A report, and the limit of the sandbox that the program has passed.
pub type Finding = (Report, Option<Limit>);

pub struct Examiner<'a> {
    pub exercise: &'a Exercise,
    /// If it is empty, each folder's program is found and built.
    pub command: &'a [OsString],
    pub options: CheckOptions,
    /// The files that the command names, and that other hand-ins have.
    pub expected_files: Vec<&'a Path>,
    /// The folder that all hand-ins lie in.
    pub class: PathBuf,
    pub sandbox: Option<Sandbox>,
    pub memory_megabytes: u64,
}

impl<'a> Examiner<'a> {
    /// One for the same program, without a sandbox and with other `options`.
    pub fn with_our_rights(&self, options: CheckOptions) -> Examiner<'a> {
        let (expected_files, class) = (self.expected_files.clone(), self.class.clone());
        Examiner { options, expected_files, class, sandbox: None, ..*self }
    }

    /// Checks the current folder for its own author, who sees the cause of any failure at once.
    pub fn check_here(&self) -> Checked {
        let mut source = None;
        let outcome = self.check_folder(Path::new(HERE), &mut source);
        Checked { source, ..self.result_of(HERE, outcome) }
    }

    /// The result of the hand-in with this `label`. It doesn't say yet whose that is.
    pub fn result_of(&self, label: &str, outcome: Result<Finding>) -> Checked {
        let (report, status, limit) = match outcome {
            Ok((report, limit)) => (Ok(report), Status::Marked, limit),
            Err(error) => {
                let is_stopped = self.options.stop.is_requested();
                let status = if is_stopped { Status::Interrupted } else { Status::of(&error) };
                (Err(in_one_line(error)), status, None)
            }
        };
        let (label, student) = (label.to_owned(), Student::default());
        Checked { label, student, source: None, report, status, limit }
    }

    pub fn open(&self, hand_in: &HandIn) -> Result<Opened> {
        self.give_up_if_stopped()?;
        if self.sandbox.is_some() {
            hand_in::refuse_a_link(hand_in, &self.class)?;
        }
        Ok(hand_in.open()?)
    }

    /// Checks a hand-in whose marks nobody will question, and so gives none that is in doubt.
    pub fn check_files(&self, files: &Opened) -> Result<Finding> {
        let folder = hand_in::folder_for(self.command, files);
        doubts::withhold_if_any(self, self.check_folder(folder, &mut None), files, folder)
    }

    /// `source` gets the file that was found and built, if that was done with our rights.
    pub fn check_folder(&self, folder: &Path, source: &mut Option<PathBuf>) -> Result<Finding> {
        self.check_folder_by(folder, |start| match &self.sandbox {
            Some(sandbox) => self.check_in(sandbox, start),
            None => Ok((self.check_with_our_rights(start, source)?, None)),
        })
    }

    /// Lets `check_from` run the program from the top of its `folder`. A program in an inner folder
    /// may open its files from there instead, so if it misses one, that is tried too.
    pub fn check_folder_by(
        &self,
        folder: &Path,
        mut check_from: impl FnMut(&Path) -> Result<Finding>,
    ) -> Result<Finding> {
        let mut check_fairly = |start: &Path| -> Result<Finding> {
            self.give_up_if_stopped()?;
            let (report, limit) = check_from(start)?;
            machine::rule_out_its_fault(&report, limit)?;
            Ok((report, limit))
        };
        let (report, limit) = check_fairly(folder)?;
        if report.failures().any(|failure| tells_of_a_lack(&failure.last_words))
            && let Some(inner) = self.inner_folder_of_program(folder)
            && let Ok((from_inside, limit)) = check_fairly(&inner)
            && from_inside.points() > report.points()
        {
            return Ok((from_inside, limit));
        }
        Ok((report, limit))
    }

    /// There is none if the program lies at the top, or if a command says how it is started.
    fn inner_folder_of_program(&self, folder: &Path) -> Option<PathBuf> {
        if !self.command.is_empty() {
            return None;
        }
        let source = Source::find(folder, self.exercise).ok()?;
        let inner = source.file().parent().filter(|inner| *inner != Path::new(""))?;
        Some(folder.join(inner))
    }

    fn give_up_if_stopped(&self) -> Result<(), CheckError> {
        if self.options.stop.is_requested() { Err(CheckError::Interrupted) } else { Ok(()) }
    }

    fn check_with_our_rights(&self, folder: &Path, source: &mut Option<PathBuf>) -> Result<Report> {
        if let Err(cause) = folder.read_dir() {
            anyhow::bail!("its folder can't be read: {cause}");
        }
        let mut command = self.command;
        let built;
        if command.is_empty() {
            built = Build::with_our_rights(folder, self.exercise, &self.options.stop)?;
            source.get_or_insert_with(|| built.file.clone());
            match &built.outcome {
                Ok(start) => command = start,
                Err(messages) => return Ok(Report::not_compiled(self.exercise, messages)),
            }
        }
        Ok(self.exercise.check(|| command_in(folder, command), &self.options)?)
    }

    fn check_in(&self, sandbox: &Sandbox, folder: &Path) -> Result<Finding> {
        let workplace = sandbox.workplace(folder)?;
        self.exercise.given_files.add_to(&workplace.folder())?;
        let mut command = self.command.to_vec();
        if command.is_empty() {
            match build::in_workplace(&workplace, self.exercise, &self.options.stop)? {
                Ok(start) => command = start,
                Err(messages) => return Ok((Report::not_compiled(self.exercise, &messages), None)),
            }
        }
        let mut report = self.exercise.check(|| workplace.command(), &self.options)?;
        let incidents = workplace.incidents()?;
        if let Some(cause) = incidents.start_error {
            workplace.rule_out_shortage(&cause.to_string())?;
            let program = command[0].to_string_lossy().into_owned();
            let report = Report::not_started(self.exercise, Fault::Start { program, cause })?;
            return Ok((report, None));
        }
        report.left_children = incidents.left_children;

        let ran_out_of_memory = report.failures().any(says_out_of_memory);
        let limit =
            incidents.limit.or(ran_out_of_memory.then_some(Limit::Memory(self.memory_megabytes)));
        for failure in report.failures_mut() {
            account_for_the_sandbox(failure, &workplace, incidents.limit)?;
        }
        Ok((report, limit))
    }
}

/// Says what the sandbox has done to the program, which it may have ended at a `limit`. Takes all
/// else of the sandbox out of the program's messages.
fn account_for_the_sandbox(
    failure: &mut Failure,
    workplace: &Workplace,
    limit: Option<Limit>,
) -> Result<()> {
    if let Some(limit) = limit.filter(|_| machine::was_killed(failure)) {
        let what = format!("the program was ended, because it went over {limit}");
        failure.diagnosis = Diagnosis::new(what, "");
    }
    failure.last_words = without_greeting_of_java(&failure.last_words);
    // The copy's path tells a student nothing, and is another in each run.
    for folder in workplace.folder().ancestors().take(2) {
        failure.last_words = failure.last_words.replace(&format!("{}/", folder.display()), "");
    }
    if failure.breakdown.is_some() {
        workplace.rule_out_shortage(&format!("{} {}", failure.diagnosis, failure.last_words))?;
    }
    if failure.last_words.contains("Permission denied") {
        failure.diagnosis.advice = "the sandbox may have refused it something".into();
    }
    Ok(())
}

fn says_out_of_memory(failure: &Failure) -> bool {
    matches!(failure.breakdown, Some(Breakdown::Crashed(_)))
        && OUT_OF_MEMORY.iter().any(|words| failure.last_words.contains(words))
}

/// Java repeats the options that the sandbox gives it.
fn without_greeting_of_java(last_words: &str) -> String {
    let lines = last_words.lines().filter(|line| !line.starts_with("Picked up JAVA_TOOL_OPTIONS"));
    lines.collect::<Vec<_>>().join("\n")
}
