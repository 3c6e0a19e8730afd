//! Systems on which there is no sandbox. The types have no values, so only the refusal can happen.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Incidents, SandboxError, SandboxOptions};

/// What programs may read and use. There is none on this system.
pub enum Sandbox {}

/// A private copy of a folder. There is none on this system.
pub enum Workplace {}

impl Sandbox {
    /// Says that this system has no sandbox.
    pub fn new(_options: SandboxOptions) -> Result<Sandbox, SandboxError> {
        Err(SandboxError::Unavailable("it needs Linux on x86-64 or 64-bit ARM".into()))
    }

    /// Copies `folder`.
    pub fn workplace(&self, _folder: &Path) -> Result<Workplace, SandboxError> {
        match *self {}
    }
}

impl Workplace {
    /// A command that starts the program in the copy.
    pub fn command(&self) -> Command {
        match *self {}
    }

    /// Lets [`Workplace::command`] start this program from now on.
    pub fn switch_to(&self, _command: &[OsString]) -> io::Result<()> {
        match *self {}
    }

    /// The copy.
    pub fn folder(&self) -> PathBuf {
        match *self {}
    }

    /// Makes an empty folder beside the copy.
    pub fn make_scratch_folder(&self) -> io::Result<PathBuf> {
        match *self {}
    }

    /// Fails if a shortage of the machine explains a program's `complaint`.
    pub fn rule_out_shortage(&self, _complaint: &str) -> Result<(), SandboxError> {
        match *self {}
    }

    /// What has happened in all runs so far.
    pub fn incidents(&self) -> Result<Incidents, SandboxError> {
        match *self {}
    }
}

/// Returns at once, because no helper is ever started on this system.
pub fn act_as_helper_if_asked() {}

/// Does nothing, because no program has locked a folder in a sandbox.
pub fn unlock_all(_folder: &Path) {}

/// The user's variables that programs get. No program runs on this system.
pub fn variables_passed_on() -> Vec<(&'static str, OsString)> {
    Vec::new()
}

/// Fails, because this system can't keep a process from the network.
pub fn give_up_the_network() -> io::Result<()> {
    Err(io::Error::other("that needs Linux on x86-64 or 64-bit ARM"))
}
