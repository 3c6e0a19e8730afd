//! Finds and builds the program of a folder, when no command is given.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gifcast_exercise::{BuildError, Exercise, Source};
use gifcast_sandbox::Workplace;
use gifcast_session::Stop;
use gifcast_source::command_in;
use tempfile::TempDir;

/// A program that was built with our rights. Dropping this deletes what was built.
pub struct Build {
    /// Its source, from within its folder.
    pub file: PathBuf,
    /// The command that starts it, or its compiler's messages.
    pub outcome: Result<Vec<OsString>, String>,
    _scratch: TempDir,
}

impl Build {
    pub fn with_our_rights(folder: &Path, exercise: &Exercise, stop: &Stop) -> Result<Build> {
        let source = Source::find(folder, exercise)?;
        let scratch = tempfile::Builder::new().prefix("gifcast-").tempdir()?;
        let launch = |words: &[OsString]| Ok(command_in(folder, words));
        let outcome = blame(source.build(&std::path::absolute(&scratch)?, launch, stop))?;
        Ok(Build { file: source.file().to_owned(), outcome, _scratch: scratch })
    }
}

/// Builds the program in the sandbox, and lets the `workplace` start it from then on. Returns its
/// command, or its compiler's messages.
pub fn in_workplace(
    workplace: &Workplace,
    exercise: &Exercise,
    stop: &Stop,
) -> Result<Result<Vec<OsString>, String>> {
    let source = Source::find(&workplace.folder(), exercise)?;
    let launch = |words: &[OsString]| workplace.switch_to(words).map(|()| workplace.command());
    let built = source.build(&workplace.make_scratch_folder()?, launch, stop);
    // The limits are meant for the program, so a compiler that needs more costs no marks.
    if let Some(limit) = workplace.incidents()?.limit {
        bail!("its compiler went over {limit}");
    }
    let outcome = blame(built)?;
    match &outcome {
        Ok(command) => workplace.switch_to(command)?,
        Err(messages) => workplace.rule_out_shortage(messages)?,
    }
    Ok(outcome)
}

/// Only a compiler's refusal is the student's fault. That becomes the inner error.
fn blame(built: Result<Vec<OsString>, BuildError>) -> Result<Result<Vec<OsString>, String>> {
    match built {
        Ok(command) => Ok(Ok(command)),
        Err(BuildError::Refused { messages }) => Ok(Err(messages)),
        Err(other) => Err(other.into()),
    }
}
