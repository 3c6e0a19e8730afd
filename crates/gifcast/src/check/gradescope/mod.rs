//! `--gradescope`: checks one hand-in where it can't reach its own result, and writes that.

#[cfg(target_os = "linux")]
mod guest;
mod pictures;
mod results;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gifcast_class::Opened;
use gifcast_exercise::{Breakdown, Exercise};
use gifcast_files::{FileKind, OutputFile, real_place};
use gifcast_sandbox::{Sandbox, SandboxError, SandboxOptions};
use parking_lot::Mutex;

use super::class::{Checked, StudentOutput};
use super::examiner::{Examiner, Finding, HERE};
use super::feedback::Telling;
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
pub fn output(check: &Check, choice: &Choice) -> Result<Option<Box<dyn StudentOutput>>> {
    let Some(path) = &check.gradescope else { return Ok(None) };
    let file = Mutex::new(OutputFile::claim(path, &RESULTS)?);
    Ok(Some(Box::new(Results { file, telling: Telling::of(check, choice) })))
}

impl StudentOutput for Results {
    fn take(&self, _: &Exercise, checked: &Checked) -> Result<()> {
        let Telling { discretion, rerun } = &self.telling;
        let results = results::of(&discretion.report(checked), rerun)?;
        Ok(self.file.lock().replace(|output| writeln!(output, "{results}"))?)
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
    let (here, mut source) = (Path::new(HERE), None);
    let outcome = if is_trusted {
        examiner.check_folder(here, &mut source)
    } else {
        check_confined(examiner, &results, secrets)
    };
    let outcome = outcome.and_then(unless_never_started);
    // A score goes into the gradebook unseen, just as a class's marks do.
    let outcome = doubts::withhold_if_any(examiner, outcome, &Opened::in_place(here), here);
    Checked { source, ..examiner.result_of(HERE, outcome) }
}

/// The command is the teacher's, so a program that it can't start has earned no zero.
fn unless_never_started((report, limit): Finding) -> Result<Finding> {
    if let Some(failure) = report.first_failure()
        && failure.breakdown == Some(Breakdown::NotStarted)
    {
        bail!("{}", failure.diagnosis.what);
    }
    Ok((report, limit))
}

fn check_confined(examiner: &Examiner, results: &Path, secrets: &[PathBuf]) -> Result<Finding> {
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
            Examiner { sandbox: Some(sandbox), ..others }.check_folder(Path::new(HERE), &mut None)
        }
        #[cfg(target_os = "linux")]
        Err(lack @ SandboxError::Unavailable(_)) if guest::is_possible() => {
            say(format_args!("The program runs as a user without rights, since {lack}."));
            examiner.check_folder_by(Path::new(HERE), |folder| {
                let report = guest::Guest::new(results, secrets)?.check(examiner, folder)?;
                Ok((report, None))
            })
        }
        Err(lack @ SandboxError::Unavailable(_)) => {
            say("Run this as root on Linux, or add --no-sandbox if you trust the program.");
            bail!(lack)
        }
        Err(other) => bail!(other),
    }
}
