//! `--gradescope`: checks one hand-in where it can't reach its own result, and writes that.

#[cfg(target_os = "linux")]
mod guest;
mod pictures;
mod results;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use gifcast_class::Opened;
use gifcast_exercise::{Breakdown, Exercise};
use gifcast_files::{FileKind, OutputFile, real_place};
use gifcast_sandbox::{Sandbox, SandboxError, SandboxOptions};
use parking_lot::Mutex;

use super::class::{Checked, ClassOutput};
use super::examiner::{Examiner, Finding};
use super::feedback::Telling;
use super::scores::{Assignment, Row};
use super::{Check, doubts};
use crate::exercise::Choice;
use crate::exit::say;

const RESULTS: FileKind = FileKind {
    name: "result for Gradescope",
    extensions: &["json"],
    is_start: |start| start.starts_with(r#"{"extra_data":{"checker":"gifcast"}"#),
};

struct Results {
    file: Mutex<OutputFile>,
    telling: Telling,
}

/// The output that the `check` asks for, if it does.
pub fn output<'a>(check: &Check, choice: &Choice) -> Result<Option<Box<dyn ClassOutput + 'a>>> {
    let Some(path) = &check.gradescope else { return Ok(None) };
    let file = Mutex::new(OutputFile::claim(path, &RESULTS)?);
    Ok(Some(Box::new(Results { file, telling: Telling::of(check, choice) })))
}

impl ClassOutput for Results {
    /// It is written at once, because a check without marks is never finished.
    fn student(&self, _: &Exercise, checked: &Checked) -> Result<()> {
        let Telling { discretion, rerun } = &self.telling;
        let results = results::of(&discretion.report(checked), rerun)?;
        Ok(self.file.lock().replace(|output| writeln!(output, "{results}"))?)
    }

    fn finish(self: Box<Self>, _: &Assignment, _: &[Row]) -> Result<()> {
        Ok(())
    }
}

/// Checks the current folder, whose program can neither write the `results` nor read the `secrets`,
/// unless it `is_trusted`.
pub fn check(
    examiner: &Examiner,
    results: &Path,
    secrets: &[PathBuf],
    is_trusted: bool,
) -> Checked {
    let results = real_place(results).unwrap_or_else(|| results.to_owned());
    let checked = if is_trusted {
        examiner.check(Path::new("."))
    } else {
        check_confined(examiner, &results, secrets)
            .unwrap_or_else(|cause| of_this_folder(examiner, Err(cause)))
    };
    // The command is the teacher's, so a program that it can't start has earned no zero.
    if let Ok(report) = &checked.report
        && let Some(failure) = report.first_failure()
        && failure.breakdown == Some(Breakdown::NotStarted)
    {
        return of_this_folder(examiner, Err(anyhow!("{}", failure.diagnosis.what)));
    }
    // A score goes into the gradebook unseen, just as a class's marks do.
    if let Ok(report) = &checked.report
        && examiner.command.is_empty()
        && let Some(obstacle) =
            doubts::about(report, &Opened::in_place(Path::new(".")), examiner.exercise)
    {
        return of_this_folder(examiner, Err(obstacle.into()));
    }
    checked
}

fn check_confined(examiner: &Examiner, results: &Path, secrets: &[PathBuf]) -> Result<Checked> {
    let sandbox = Sandbox::new(SandboxOptions {
        pause: super::confinement::PAUSE,
        command: examiner.command.to_vec(),
        memory_megabytes: examiner.memory_megabytes,
        readable: Vec::new(),
        private: [secrets, &[results.to_owned()]].concat(),
    });
    match sandbox {
        Ok(sandbox) => {
            let others = examiner.with_our_rights(examiner.options.clone());
            Ok(Examiner { sandbox: Some(sandbox), ..others }.check(Path::new(".")))
        }
        #[cfg(target_os = "linux")]
        Err(lack @ SandboxError::Unavailable(_)) if guest::is_possible() => {
            say(format_args!("The program runs as a user without rights, since {lack}."));
            let report = guest::Guest::new(results, secrets)?.check(examiner)?;
            Ok(of_this_folder(examiner, Ok((report, None))))
        }
        Err(lack @ SandboxError::Unavailable(_)) => {
            say("Run this as root on Linux, or add --no-sandbox if you trust the program.");
            bail!(lack)
        }
        Err(other) => bail!(other),
    }
}

fn of_this_folder(examiner: &Examiner, outcome: Result<Finding>) -> Checked {
    Checked { name: ".".into(), ..examiner.result_of(outcome) }
}
