//! `gifcast check`: checks solutions of an exercise.

mod blame;
mod build;
mod class;
mod confinement;
mod doubts;
mod examiner;
mod feedback;
mod gradescope;
mod hand_in;
mod json;
mod kept;
mod machine;
mod page;
mod progress;
mod replay;
mod rows;
mod text;
mod watch;
mod workshop;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueHint};
use gifcast_exercise::Exercise;
use gifcast_sandbox::{Sandbox, TemporaryFiles};

use crate::exercise::{Choice, SEED, TimeoutOption};
use crate::exit::{Usage, say};
use crate::host::stop_on_signals;
use crate::marks::feedback::without_pages;
use crate::marks::gradebook::GradebookOptions;
use crate::marks::outputs::Outputs;
use crate::marks::scores::Row;
use crate::marks::{class_of, deliver, list_class, status};
use crate::shell::shell_word;
use class::{Checked, StudentOutput};
pub use confinement::Confinement;
use examiner::Examiner;
use kept::Kept;
pub use machine::cores;
use watch::WatchOptions;
pub use workshop::{Ready, Workshop};

/// Check a solution of an exercise
///
/// Without --each, this runs the program here, with your rights. With --each, every hand-in runs
/// in a sandbox, on a private copy of its folder. If the exercise is a folder that is not packed,
/// its solution runs too, with your rights.
#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = "gifcast check <EXERCISE> [OPTIONS] [-- <CMD>...]")]
pub struct Check {
    #[arg(help = format!("The exercise: {}", Choice::help()), value_hint = ValueHint::DirPath)]
    exercise: PathBuf,

    /// The program and its arguments [default: find its source, and build that]
    #[arg(trailing_var_arg = true, value_name = "CMD")]
    #[arg(value_hint = ValueHint::CommandWithArguments)]
    command: Vec<OsString>,

    #[command(flatten)]
    page: WatchOptions,

    /// Print JSON; with --each, one line for each folder
    #[arg(long)]
    json: bool,

    /// Write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Write a table with one row for each folder
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Write a page for each student into this folder; with --each, also one about the class
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, conflicts_with = "watch")]
    feedback: Option<PathBuf>,

    /// Write Gradescope's results.json, and keep the program away from it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["each", "watch"])]
    gradescope: Option<PathBuf>,

    /// The seed that the program is given
    #[arg(long, value_name = "N", default_value_t = SEED)]
    seed: u64,

    #[command(flatten)]
    timeout: TimeoutOption,

    /// Check these in a sandbox: a download from Moodle or Canvas, or each student's folder or zip
    #[arg(long, help_heading = CLASS, value_name = "PATH", num_args = 1..)]
    #[arg(value_hint = ValueHint::AnyPath)]
    each: Vec<PathBuf>,

    /// Check this many folders at a time [default: one for each core]
    #[arg(long, help_heading = CLASS, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Check every hand-in, also those whose results are kept from an earlier run
    #[arg(long, help_heading = CLASS, requires = "each")]
    recheck: bool,

    #[command(flatten)]
    confinement: Confinement,

    #[command(flatten)]
    gradebook: GradebookOptions,
}

/// The heading in `--help` of the options for `--each`.
pub const CLASS: &str = "A whole class";

const EXAMPLES: &str = "Examples:
  gifcast check snake
  gifcast check snake --watch
  gifcast check snake -- python3 snake.py
  gifcast check snake --each class/*/ --csv marks.csv";

impl Check {
    pub fn run(self) -> Result<()> {
        let stop = stop_on_signals()?;
        let choice = Choice::of(&self.exercise)?;
        self.refuse_a_download_as_command()?;
        let class = list_class(&without_pages(&self.each, &self.feedback))?;
        let folders: Vec<&Path> = class.sources.iter().map(PathBuf::as_path).collect();
        // Grading a class takes minutes, which a mistyped path should not waste.
        let tables = [("--csv", &self.csv), ("--junit", &self.junit)];
        let gradebook = self.gradebook.claim(&class.hand_ins, &tables)?;
        let outputs = Outputs::claim(&self.csv, &self.junit, &self.command)?;
        let options = self.timeout.check_options(self.seed, stop);
        let (exercise, essence) = choice.exercise(&options)?;
        // If there is no room for it, that is said where something needs the room.
        let temporary = (!self.each.is_empty()).then(TemporaryFiles::gather).and_then(Result::ok);
        let examiner = Examiner {
            exercise: &exercise,
            command: &self.command,
            options,
            expected_files: hand_in::expected_files(&self.command, &folders),
            class: class_of(&folders),
            sandbox: self.sandbox(&folders, &choice, temporary.as_ref())?,
            memory_megabytes: self.confinement.memory,
        };
        if self.page.watch {
            return self.page.run(&examiner, &self.way_round());
        }
        let pages = feedback::output(&self, &choice, &class.hand_ins, &examiner.class)?;
        let for_students =
            Vec::from_iter(pages.into_iter().chain(gradescope::output(&self, &choice)?));
        let results = if self.each.is_empty() {
            let checked = self.check_here(&examiner, &choice);
            for_students.iter().try_for_each(|output| output.take(&exercise, &checked))?;
            vec![checked]
        } else {
            let kept = self.kept(&examiner, &essence);
            class::check(&examiner, &class.hand_ins, self.jobs, kept.as_ref(), &for_students)?
        };
        let (assignment, rows) = (rows::assignment(&exercise), rows::of(&exercise, &results));
        self.refuse_if_nobody_is_marked(&results, &rows)?;
        let text = self.text_of(&exercise, &results, &rows);
        let for_class = for_students.into_iter().filter_map(StudentOutput::into_class_output);
        let further = gradebook.into_iter().chain(for_class).collect();
        deliver(&assignment, &rows, outputs, further, &text)
    }

    fn refuse_a_download_as_command(&self) -> Result<(), Usage> {
        let is_zip =
            |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
        match self.command.first() {
            Some(word) if is_zip(word.as_ref()) => Err(Usage(format!(
                "{0} is no program; to check the hand-ins in it, write --each {0}",
                shell_word(word)
            ))),
            _ => Ok(()),
        }
    }

    fn check_here(&self, examiner: &Examiner, choice: &Choice) -> Checked {
        let Some(results) = &self.gradescope else { return examiner.check_here() };
        gradescope::check(examiner, results, &choice.private_paths(), self.confinement.no_sandbox)
    }

    /// A table without any marks would only replace one that has some.
    fn refuse_if_nobody_is_marked(&self, results: &[Checked], rows: &[Row]) -> Result<()> {
        let Some(Checked { report: Err(cause), status, .. }) = results.first() else {
            return Ok(());
        };
        if results.iter().any(|checked| checked.report.is_ok()) {
            return Ok(());
        }
        if results.iter().any(|other| other.report.as_ref().err() != Some(cause)) {
            bail!("nothing was marked. {}", status::to_do(rows).trim_end());
        }
        let advice = if status.is_cured_by_a_command() { self.way_round() } else { String::new() };
        bail!("nothing was marked, because {cause}{advice}");
    }

    fn text_of(&self, exercise: &Exercise, results: &[Checked], rows: &[Row]) -> String {
        match results {
            _ if self.json => results.iter().map(|checked| json::of(checked) + "\n").collect(),
            [Checked { report: Ok(report), source, .. }] if self.each.is_empty() => {
                let mut text = text::explanation(report, source.as_deref());
                // A program that never ran has nothing to replay.
                if report.failures().any(|failure| failure.seed.is_some()) {
                    text += "\nWatch it in the browser, and have each save checked:\n";
                    text += &format!("\n  {}\n", self.same_with_its_page());
                }
                text
            }
            class => text::table(exercise, class) + &status::to_do(rows),
        }
    }

    /// The command that replays this check on a page, where this word names the `exercise`.
    fn command_to_watch(&self, exercise: &str, seed: u64) -> String {
        let mut line = format!("gifcast check {exercise} --watch");
        if seed != SEED {
            line += &format!(" --seed {seed}");
        }
        if let Some(seconds) = self.timeout.unusual() {
            line += &format!(" --timeout {seconds}");
        }
        line
    }

    /// The command for whoever has typed this one.
    fn same_with_its_page(&self) -> String {
        let mut line = self.command_to_watch(&shell_word(&self.exercise), self.seed);
        if !self.command.is_empty() {
            line += " --";
            line.extend(self.command.iter().map(|word| format!(" {}", shell_word(word))));
        }
        line
    }

    /// What a student can do whose program is not found or not built.
    fn way_round(&self) -> String {
        if !self.command.is_empty() || !self.each.is_empty() {
            return String::new();
        }
        let (exercise, python) = (shell_word(&self.exercise), gifcast_source::python());
        format!(
            ".\nTo name your program, put its command behind --, as in: gifcast check {exercise} -- {python} FILE"
        )
    }

    /// Without a sandbox nothing is kept, because a hand-in could change it.
    fn kept(&self, examiner: &Examiner, essence: &str) -> Option<Kept> {
        examiner.sandbox.as_ref()?;
        let warn = |cause: &anyhow::Error| {
            say(format_args!("warning: no results are kept for a second run, because {cause:#}"))
        };
        Kept::open(examiner, essence, &self.confinement.readable, self.recheck)
            .inspect_err(warn)
            .ok()
    }

    fn sandbox(
        &self,
        folders: &[&Path],
        choice: &Choice,
        temporary: Option<&TemporaryFiles>,
    ) -> Result<Option<Sandbox>> {
        if self.each.is_empty() {
            return Ok(None);
        }
        let mut secrets = choice.private_paths();
        secrets.extend([&self.csv, &self.junit, &self.feedback].into_iter().flatten().cloned());
        secrets.extend(self.gradebook.files().map(Path::to_owned));
        let options = self.confinement.options(&self.command, folders, &secrets, temporary)?;
        options.map(confinement::sandbox).transpose()
    }
}
