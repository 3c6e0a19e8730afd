//! `gifcast check`: checks solutions of the Snake exercise.

mod files;
mod hand_in;
mod text;

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, ValueHint, value_parser};
use gifcast_exercise::{CheckOptions, Report, Verdict, check_snake};
use gifcast_source::{OutputError, check_writable};
use rayon::prelude::*;

use crate::exit::{Told, Usage, say};
use crate::files::refuse_shared_files;
use crate::progress::progress_bar;

/// Check a solution of the Snake exercise
///
/// This runs the command with your rights: it can read, change and send whatever you can. Wrap it
/// in a sandbox when it is other people's code, as in the examples.
#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = "gifcast check <EXERCISE> [OPTIONS] -- <CMD>...")]
pub struct Check {
    /// The exercise
    #[arg(value_parser = ["snake"])]
    exercise: String,

    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "CMD")]
    #[arg(value_hint = ValueHint::CommandWithArguments)]
    command: Vec<OsString>,

    /// Run the command in each of these folders, with your rights
    #[arg(long, value_name = "DIR", num_args = 1.., value_hint = ValueHint::DirPath)]
    each: Vec<PathBuf>,

    /// Check this many folders at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Print JSON; with --each, one line for each folder
    #[arg(long)]
    json: bool,

    /// Write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Write a table with one row for each folder
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// The seed that the program is given
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Give up on a frame after this long; on the first after three times as long
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u64).range(1..=3600))]
    timeout: u64,
}

const EXAMPLES: &str = "Examples:
  gifcast check snake -- python3 snake.py

  # A whole class, each student's code in bubblewrap or in a container
  gifcast check snake --each class/*/ --csv marks.csv -- \\
    bwrap --unshare-all --die-with-parent --new-session \\
      --ro-bind /usr /usr --ro-bind /lib /lib --ro-bind-try /lib64 /lib64 \\
      --ro-bind . /code --chdir /code /usr/bin/python3 snake.py
  gifcast check snake --each class/*/ --csv marks.csv -- \\
    sh -c 'exec docker run --rm -i --network none -e GIFCAST_SEED \\
      -v \"$PWD\":/code:ro -w /code python:3 timeout 200 python3 snake.py'";

/// A folder's name, and what was found in it.
struct Checked {
    name: String,
    report: Report,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let folders = self.folders()?;
        self.check_outputs()?;
        let results = if self.each.is_empty() {
            vec![self.check(Path::new("."))]
        } else {
            self.check_all(&folders)?
        };

        let write = |path: &Path, contents: Vec<u8>| {
            anyhow::Ok(
                std::fs::write(path, contents).map_err(|cause| OutputError::new(path, cause))?,
            )
        };
        self.csv.iter().try_for_each(|path| write(path, files::csv(&results)?))?;
        self.junit.iter().try_for_each(|path| write(path, files::junit(&results).into()))?;
        let text = match &results[..] {
            _ if self.json => results.iter().map(|checked| files::json(checked) + "\n").collect(),
            [only] if self.each.is_empty() => text::explanation(&only.report, &self.command),
            class => text::table(class),
        };
        let printed = io::stdout().write_all(text.as_bytes());
        if !results.iter().all(|checked| checked.report.is_passed()) {
            bail!(Told(1));
        }
        Ok(printed?)
    }

    /// `class/*` also names the files beside the folders, such as the last run's table.
    fn folders(&self) -> Result<Vec<&Path>, Usage> {
        if let Some(missing) = self.each.iter().find(|path| !path.exists()) {
            return Err(Usage(format!("there is no folder {}", missing.display())));
        }
        let (folders, files): (Vec<_>, Vec<_>) =
            self.each.iter().map(PathBuf::as_path).partition(|path| path.is_dir());
        files.iter().for_each(|file| {
            say(format_args!("Leaving out {}, which is no folder.", file.display()))
        });
        if folders.is_empty() && !files.is_empty() {
            return Err(Usage("--each needs folders, one for each student".into()));
        }
        Ok(folders)
    }

    /// Grading a class takes minutes, which a mistyped path should not waste.
    fn check_outputs(&self) -> Result<()> {
        let [csv, junit] = [("--csv", &self.csv), ("--junit", &self.junit)];
        for word in &self.command {
            refuse_shared_files(&[
                ("the command", &Some(PathBuf::from(word)).filter(|path| path.is_file())),
                csv,
                junit,
            ])?;
        }
        Ok(self.csv.iter().chain(&self.junit).try_for_each(|path| check_writable(path))?)
    }

    fn check_all(&self, folders: &[&Path]) -> Result<Vec<Checked>> {
        let workers = rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.map_or(0, NonZeroUsize::get))
            .build()?;
        let progress = progress_bar("Checking", folders.len() as u64);
        progress.tick();
        let expected = hand_in::expected_files(&self.command, folders);
        // One folder at a time for each worker, so that a slow one holds up no others.
        let checks = folders.par_iter().with_max_len(1).map(|folder| {
            let mut checked = self.check(folder);
            if let Verdict::Failed(failure) = &mut checked.report.verdicts[0]
                && let Some(hint) = hand_in::missing_file(folder, &expected)
            {
                (failure.hint, failure.last_words) = (hint, String::new());
            }
            // A run that is broken off has then told what it found so far.
            let points =
                checked.report.verdicts.iter().filter(|verdict| verdict.is_passed()).count();
            progress.suspend(|| say(format_args!("{}: {points} of 4", checked.name)));
            progress.inc(1);
            checked
        });
        let class: Vec<Checked> = workers.install(|| checks.collect());

        // A mistyped command is not the students' fault, and must not overwrite their marks.
        let unstarted = |checked: &Checked| {
            checked
                .report
                .first_failure()
                .filter(|failure| failure.seed.is_none())
                .map(|failure| failure.hint.clone())
        };
        match class.iter().map(unstarted).collect::<Option<Vec<_>>>().as_deref() {
            Some([hint, ..]) => bail!("in every folder: {hint}"),
            _ => Ok(class),
        }
    }

    fn check(&self, folder: &Path) -> Checked {
        // Windows looks for ./snake in our own folder, and the others in the program's.
        let is_path = cfg!(windows) && Path::new(&self.command[0]).components().count() > 1;
        let program =
            if is_path { folder.join(&self.command[0]).into() } else { self.command[0].clone() };
        let command = || {
            let mut command = Command::new(&program);
            command.args(&self.command[1..]).current_dir(folder);
            command
        };
        let report = check_snake(
            command,
            CheckOptions { seed: self.seed, timeout: Duration::from_secs(self.timeout) },
        );
        let name = folder.components().as_path().to_string_lossy().replace(char::is_control, " ");
        Checked { name, report }
    }
}
