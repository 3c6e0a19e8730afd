//! The options for the sandbox, which `check --each` and `wall --each` share.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use clap::{Args, value_parser};
use gifcast_sandbox::{Sandbox, SandboxError, SandboxOptions, TemporaryFiles};

use super::{CLASS, kept};
use crate::exit::Usage;
use crate::marks::class_of;

/// Between two measurements of what a hand-in uses.
pub const PAUSE: Duration = Duration::from_millis(20);

#[derive(Args)]
pub struct Confinement {
    /// The memory that a hand-in may use, in megabytes
    #[arg(long, help_heading = CLASS, value_name = "MB", default_value_t = 1024)]
    #[arg(requires = "each", value_parser = value_parser!(u64).range(16..=1 << 20))]
    pub memory: u64,

    /// Let hand-ins also read this file or folder, such as a library of yours
    #[arg(long, help_heading = CLASS, value_name = "PATH", requires = "each")]
    pub readable: Vec<PathBuf>,

    /// Run hand-ins in their own folders, with your rights and without limits
    #[arg(long, help_heading = CLASS, conflicts_with_all = ["memory", "readable"])]
    pub no_sandbox: bool,
}

impl Confinement {
    /// The options of a sandbox for the hand-ins in these `sources`, which also keeps the `secrets`
    /// from them. There are none with `--no-sandbox`.
    pub fn options(
        &self,
        command: &[OsString],
        sources: &[&Path],
        secrets: &[PathBuf],
        temporary: Option<&TemporaryFiles>,
    ) -> Result<Option<SandboxOptions>> {
        if self.no_sandbox {
            return Ok(None);
        }
        if let Some(tool) = other_sandbox(command) {
            bail!(Usage(format!(
                "{tool} can't run inside gifcast's own sandbox; add --no-sandbox"
            )));
        }
        if let Some(missing) = self.readable.iter().find(|path| !path.exists()) {
            bail!(Usage(format!("--readable names {}, which doesn't exist", missing.display())));
        }
        let mut private = self.private_paths(sources, secrets);
        private.extend(kept::folder());
        private.extend(temporary.map(|files| files.path().to_owned()));
        let options = SandboxOptions {
            command: command.to_vec(),
            memory_megabytes: self.memory,
            readable: self.readable.clone(),
            private,
            pause: PAUSE,
        };
        Ok(Some(options))
    }

    /// The hand-ins, the `secrets`, and the folders around the hand-ins, which may hold further ones.
    fn private_paths(&self, folders: &[&Path], secrets: &[PathBuf]) -> Vec<PathBuf> {
        let resolve = |path: &Path| Path::new(".").join(path).canonicalize().ok();
        let readable: Vec<PathBuf> =
            self.readable.iter().filter_map(|path| resolve(path)).collect();
        let class = class_of(folders);
        let parents = folders.iter().filter_map(|folder| folder.parent());
        let around = parents.chain([class.as_path()]).filter_map(resolve);
        let mut paths: Vec<PathBuf> = around.filter(|folder| !readable.contains(folder)).collect();

        let secrets = secrets.iter().map(PathBuf::as_path);
        paths.extend(folders.iter().copied().chain(secrets).filter_map(resolve));
        paths.sort();
        paths.dedup();
        paths
    }
}

pub fn sandbox(options: SandboxOptions) -> Result<Sandbox> {
    Sandbox::new(options).map_err(|error| match error {
        SandboxError::Unavailable(_) => anyhow!(
            "{error}. To run the students' code with your rights, or in a container of your \
             own, add --no-sandbox"
        ),
        _ => anyhow!("{error}; check the room for temporary files, and `ulimit -a`"),
    })
}

/// The sandbox or container that `command` starts, if it does. In ours, that would fail for every
/// student alike.
fn other_sandbox(command: &[OsString]) -> Option<&'static str> {
    const TOOLS: [&str; 5] = ["bwrap", "docker", "firejail", "nsjail", "podman"];
    let line = command.join(" ".as_ref());
    let line = line.to_string_lossy();
    let names: Vec<_> =
        line.split_whitespace().filter_map(|word| word.rsplit('/').next()).collect();
    TOOLS.into_iter().find(|tool| names.contains(tool))
}
