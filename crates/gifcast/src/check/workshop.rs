//! Makes hand-ins ready to run, as for a check, for those who only want to play them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use gifcast_class::{Class, HandIn, Opened};
use gifcast_exercise::Exercise;
use gifcast_sandbox::{Sandbox, SandboxOptions, TemporaryFiles, Workplace};
use gifcast_session::Stop;
use gifcast_source::command_in;

use super::build::{self, Build};
use super::{Confinement, hand_in};
use crate::exercise::Choice;
use crate::marks::class_of;

/// With a whole class running at once, measuring as often as in a check would take up a core.
const PAUSE: Duration = Duration::from_millis(200);

pub struct Workshop<'a> {
    /// If it is empty, each hand-in's program is found and built.
    command: &'a [OsString],
    sandbox: Option<Sandbox>,
    /// The folder that all hand-ins lie in.
    class: PathBuf,
    _temporary: Option<TemporaryFiles>,
}

/// A program that can be started again and again. Dropping this deletes all its temporary files.
pub enum Ready {
    InSandbox(Workplace),
    WithOurRights { folder: PathBuf, command: Vec<OsString>, _kept: (Opened, Option<Build>) },
}

impl<'a> Workshop<'a> {
    pub fn new(
        class: &Class,
        choice: &Choice,
        command: &'a [OsString],
        confinement: &Confinement,
    ) -> Result<Workshop<'a>> {
        let sources: Vec<&Path> = class.sources.iter().map(PathBuf::as_path).collect();
        // If there is no room for it, that is said where something needs the room.
        let temporary = TemporaryFiles::gather().ok();
        let options =
            confinement.options(command, &sources, &choice.private_paths(), temporary.as_ref())?;
        let options = options.map(|options| SandboxOptions { pause: PAUSE, ..options });
        let sandbox = options.map(super::confinement::sandbox).transpose()?;
        Ok(Workshop { command, sandbox, class: class_of(&sources), _temporary: temporary })
    }

    /// `None` if the program doesn't compile.
    pub fn prepare(
        &self,
        hand_in: &HandIn,
        exercise: &Exercise,
        stop: &Stop,
    ) -> Result<Option<Ready>> {
        if self.sandbox.is_some() {
            hand_in::refuse_a_link(hand_in, &self.class)?;
        }
        let files = hand_in.open()?;
        let Some(sandbox) = &self.sandbox else {
            return self.prepare_with_our_rights(files, exercise, stop);
        };
        let workplace = sandbox.workplace(hand_in::folder_for(self.command, &files))?;
        exercise.given_files.add_to(&workplace.folder())?;
        let is_built =
            !self.command.is_empty() || build::in_workplace(&workplace, exercise, stop)?.is_ok();
        Ok(is_built.then_some(Ready::InSandbox(workplace)))
    }

    fn prepare_with_our_rights(
        &self,
        files: Opened,
        exercise: &Exercise,
        stop: &Stop,
    ) -> Result<Option<Ready>> {
        let folder = hand_in::folder_for(self.command, &files).to_owned();
        let (command, build) = if self.command.is_empty() {
            let build = Build::with_our_rights(&folder, exercise, stop)?;
            let Ok(command) = build.outcome.clone() else { return Ok(None) };
            (command, Some(build))
        } else {
            (self.command.to_vec(), None)
        };
        Ok(Some(Ready::WithOurRights { folder, command, _kept: (files, build) }))
    }
}

impl Ready {
    pub fn command(&self) -> Command {
        match self {
            Ready::InSandbox(workplace) => workplace.command(),
            Ready::WithOurRights { folder, command, .. } => command_in(folder, command),
        }
    }

    /// Has the sandbox ended it for that?
    pub fn has_passed_a_limit(&self) -> bool {
        matches!(self, Ready::InSandbox(it) if it.incidents().is_ok_and(|it| it.limit.is_some()))
    }

    /// From outside the sandbox, that looks like a crash.
    pub fn has_failed_to_start(&self) -> bool {
        matches!(self, Ready::InSandbox(it) if it.incidents().is_ok_and(|it| it.start_error.is_some()))
    }
}
