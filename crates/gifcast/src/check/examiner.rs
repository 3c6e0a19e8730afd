//! Checks one folder, and tells what is the program's fault from what is not.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gifcast_class::{HandIn, Opened, Student};
use gifcast_exercise::{Breakdown, CheckOptions, Diagnosis, Exercise, Failure, Report, Source};
use gifcast_sandbox::{Limit, Sandbox};
use gifcast_source::Fault;
use gifcast_source::command_in;

use super::blame::tells_of_a_lack;
use super::build::{self, Build};
use super::status::{Obstacle, Status};
use super::{Checked, doubts, hand_in, machine};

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

    pub fn check(&self, folder: &Path) -> Checked {
        let mut source = None;
        let name = folder.components().as_path().to_string_lossy().replace(char::is_control, " ");
        let outcome = self.try_to_check(folder, &mut source);
        Checked { name, source, ..self.result_of(outcome) }
    }

    /// A result that doesn't say yet whose it is.
    pub fn result_of(&self, outcome: Result<Finding>) -> Checked {
        let (report, status, limit) = match outcome {
            Ok((report, limit)) => (Ok(report), Status::Marked, limit),
            Err(error) => {
                let is_stopped = self.options.stop.is_requested();
                let status = if is_stopped { Status::Interrupted } else { Status::of(&error) };
                // It may quote the name of a student's file.
                (Err(error.to_string().replace(char::is_control, " ")), status, None)
            }
        };
        let (name, student) = (String::new(), Student::default());
        Checked { name, student, source: None, report, status, limit }
    }

    pub fn open(&self, hand_in: &HandIn) -> Result<Opened> {
        if self.options.stop.is_requested() {
            return Err(gifcast_exercise::CheckError::Interrupted.into());
        }
        let guarded = hand_in.own_path().filter(|_| self.sandbox.is_some());
        if let Some(link) = guarded.and_then(|path| hand_in::link_on_the_way(path, &self.class)) {
            let cause = format!(
                "{} is a link, which may lead to another's work; to check it, name the real folder",
                link.display()
            );
            anyhow::bail!(Obstacle(Status::Refused, cause));
        }
        Ok(hand_in.open()?)
    }

    pub fn check_files(&self, files: &Opened) -> Result<Finding> {
        let outcome = self.try_to_check(hand_in::folder_for(self.command, files), &mut None);
        if outcome.as_ref().is_err_and(|error| Status::of(error) == Status::NoProgram)
            && let Some(obstacle) = doubts::packed_otherwise(files)
        {
            anyhow::bail!(obstacle);
        }
        let (report, limit) = outcome?;
        if self.command.is_empty()
            && let Some(obstacle) = doubts::about(&report, files, self.exercise)
        {
            anyhow::bail!(obstacle);
        }
        if let Some(failure) = report.failures().find(|failure| failure.tick == 0) {
            let folder = hand_in::folder_for(self.command, files);
            let missed = hand_in::files_missed(self.command, &failure.last_words);
            let expected = [&self.expected_files[..], &missed].concat();
            if let Some(cause) = hand_in::missing_file(folder, &expected) {
                anyhow::bail!(Obstacle(Status::NoProgram, cause));
            }
        }
        Ok((report, limit))
    }

    /// A program in an inner folder may open its files from there, or from the top.
    fn try_to_check(&self, folder: &Path, source: &mut Option<PathBuf>) -> Result<Finding> {
        let from_top = self.check_from(folder, source)?;
        let misses_a_file = from_top.0.failures().any(|it| tells_of_a_lack(&it.last_words));
        if self.command.is_empty()
            && misses_a_file
            && let Ok(found) = Source::find(folder, self.exercise)
            && let Some(inner) = found.file().parent().filter(|inner| *inner != Path::new(""))
            && let Ok(from_inside) = self.check_from(&folder.join(inner), &mut None)
            && from_inside.0.points() > from_top.0.points()
        {
            return Ok(from_inside);
        }
        Ok(from_top)
    }

    fn check_from(&self, folder: &Path, source: &mut Option<PathBuf>) -> Result<Finding> {
        if self.options.stop.is_requested() {
            return Err(gifcast_exercise::CheckError::Interrupted.into());
        }
        let (report, limit) = match &self.sandbox {
            Some(sandbox) => self.check_in(sandbox, folder)?,
            None => (self.check_with_our_rights(folder, source)?, None),
        };
        if limit.is_none() && report.failures().any(|failure| failure.breakdown.is_some()) {
            machine::check_for_room()?;
        }
        let is_late = |failure: &Failure| failure.breakdown == Some(Breakdown::OutOfTime);
        if report.failures().any(is_late) && machine::is_overloaded() {
            anyhow::bail!("it ran out of time while the machine was too busy to be fair to it");
        }
        Ok((report, limit))
    }

    fn check_with_our_rights(&self, folder: &Path, source: &mut Option<PathBuf>) -> Result<Report> {
        if let Err(cause) = folder.read_dir() {
            anyhow::bail!("its folder can't be read: {cause}");
        }
        let mut command = self.command;
        let built;
        if command.is_empty() {
            built = Build::with_our_rights(folder, self.exercise, &self.options.stop)?;
            *source = Some(built.file.clone());
            match &built.outcome {
                Ok(start) => command = start,
                Err(messages) => return Ok(Report::not_compiled(self.exercise, messages)),
            }
        }
        Ok(self.exercise.check(|| command_in(folder, command), &self.options)?)
    }

    fn check_in(&self, sandbox: &Sandbox, folder: &Path) -> Result<Finding> {
        let workplace = sandbox.workplace(folder)?;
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
            return Ok((
                Report::not_started(self.exercise, Fault::Start { program, cause })?,
                None,
            ));
        }
        report.left_children = incidents.left_children;

        let ran_out_of_memory = report.failures().any(says_out_of_memory);
        let limit =
            incidents.limit.or(ran_out_of_memory.then_some(Limit::Memory(self.memory_megabytes)));
        for failure in report.failures_mut() {
            if let Some(limit) = incidents.limit.filter(|_| machine::was_killed(failure)) {
                let what = format!("the program was ended, because it went over {limit}");
                failure.diagnosis = Diagnosis::new(what, "");
            }
            failure.last_words = without_greeting_of_java(&failure.last_words);
            // The copy's path tells a student nothing, and is another in each run.
            for folder in workplace.folder().ancestors().take(2) {
                failure.last_words =
                    failure.last_words.replace(&format!("{}/", folder.display()), "");
            }
            if failure.breakdown.is_some() {
                workplace
                    .rule_out_shortage(&format!("{} {}", failure.diagnosis, failure.last_words))?;
            }
            if failure.last_words.contains("Permission denied") {
                failure.diagnosis.advice = "the sandbox may have refused it something".into();
            }
        }
        Ok((report, limit))
    }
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
