//! Runs a program as a user who owns nothing but a copy of its folder. That needs only root, which
//! a container has even where it has neither Landlock nor ptrace.

use std::cell::OnceCell;
use std::ffi::{OsStr, OsString};
use std::os::unix::fs::lchown;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use anyhow::{Context, Result, anyhow, bail, ensure};
use gifcast_exercise::{BuildError, Report, Source};
use gifcast_sandbox::{Limit, MAX_DISK_MEGABYTES, MAX_FILES, MAX_TASKS, SandboxError};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::check::examiner::Examiner;

/// No distribution gives these ids to anybody. Containers on one host count a user's processes
/// together, so each check takes one at random.
const FIRST_ID: u32 = 60_578;
const IDS: u32 = 600;

/// When memory runs out, the system should end the program and not its checker.
const STEP_BACK: &str = r#"echo 1000 2>/dev/null >/proc/self/oom_score_adj; exec "$@""#;

/// How the last tool before the program says that it can't start that.
const NOT_STARTED: &str = "prlimit: failed to execute ";

pub fn is_possible() -> bool {
    rustix::process::geteuid().is_root()
}

pub struct Guest {
    id: u32,
    home: TempDir,
}

impl Guest {
    /// Fails unless the files' permissions keep this user from the `results` and the `secrets`.
    /// From here on, neither gifcast nor what it starts has the network.
    pub fn new(results: &Path, secrets: &[PathBuf]) -> Result<Guest> {
        gifcast_sandbox::give_up_the_network()
            .map_err(|cause| anyhow!("the program can't be kept from the network: {cause}"))?;
        let id = FIRST_ID + getrandom::u32()? % IDS;
        let guest = Guest { id, home: tempfile::Builder::new().prefix("gifcast-").tempdir()? };
        fs::create_dir(guest.work())?;
        guest.hand_over()?;
        let can_run = guest.can("true", Path::new("/")).unwrap_or(false);
        ensure!(can_run, "there is no sandbox here, and no other user can run a program");

        for (depth, place) in results.ancestors().enumerate() {
            // In a sticky folder such as /tmp, nobody can replace another's folder.
            let test = if depth < 2 { r#"[ -w "$1" ]"# } else { r#"[ -w "$1" ] && [ ! -k "$1" ]"# };
            if guest.can(test, place)? {
                bail!("anybody may write {}; take that right away with chmod", place.display());
            }
        }
        for secret in secrets {
            if guest.can(r#"[ -r "$1" ] || [ -x "$1" ]"#, secret)? {
                bail!("anybody may read {}; take that right away with chmod", secret.display());
            }
        }
        Ok(guest)
    }

    /// Checks the program in a `folder`. A guest can do that once.
    pub fn check(self, examiner: &Examiner, folder: &Path) -> Result<Report> {
        let Examiner { exercise, options, .. } = examiner;
        copy(folder, &self.work())?;
        exercise.given_files.add_to(&self.work())?;
        let start = match self.build(examiner)? {
            Err(BuildError::Refused { messages }) => {
                return Ok(Report::not_compiled(exercise, &messages));
            }
            built => built?,
        };
        let report = exercise.check(|| self.command(&start), options)?;
        for failure in report.failures().filter(|failure| failure.breakdown.is_some()) {
            if let Some(cause) = failure.last_words.strip_prefix(NOT_STARTED) {
                bail!("it can't be started: {cause}");
            }
        }
        Ok(report)
    }

    /// The command that starts the program.
    fn build(&self, examiner: &Examiner) -> Result<Result<Vec<OsString>, BuildError>> {
        // A build is prepared with our rights. Once anything of the student's has run, there may be
        // links to anywhere, so the files are handed over before that, and never again.
        let handed_over = OnceCell::new();
        let hand_over_once = || match handed_over.set(()) {
            Ok(()) => self.hand_over(),
            Err(()) => Ok(()),
        };
        let start = if examiner.command.is_empty() {
            let source = Source::find(&self.work(), examiner.exercise)?;
            let scratch = std::path::absolute(self.home.path().join("scratch"))?;
            fs::create_dir(&scratch)?;
            let launch = |words: &[OsString]| hand_over_once().map(|()| self.command(words));
            source.build(&scratch, launch, &examiner.options.stop)
        } else {
            Ok(examiner.command.to_vec())
        };
        hand_over_once()?;
        Ok(start)
    }

    fn work(&self) -> PathBuf {
        self.home.path().join("work")
    }

    fn hand_over(&self) -> io::Result<()> {
        let mut entries = WalkDir::new(&self.home).into_iter();
        entries.try_for_each(|entry| lchown(entry?.path(), Some(self.id), Some(self.id)))
    }

    /// Does this `test` of the shell hold for this user and this `path`?
    fn can(&self, test: &str, path: &Path) -> io::Result<bool> {
        let words = ["sh".as_ref(), "-c".as_ref(), test.as_ref(), "sh".as_ref(), path.as_os_str()];
        Ok(self.command(&words).output()?.status.success())
    }

    fn command(&self, words: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", STEP_BACK, "sh", "setpriv", "--no-new-privs", "prlimit"]);
        command.arg(format!("--nproc={MAX_TASKS}"));
        command.arg(format!("--fsize={}", MAX_DISK_MEGABYTES << 20));
        command.arg("--").args(words);
        command.uid(self.id).gid(self.id).current_dir(self.work());
        // A container's own variables may hold the platform's secrets.
        command.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command.env("HOME", self.home.path()).env("TMPDIR", self.home.path());
        // Many runtimes start a thread for each of the host's cores, which could pass the limit.
        command.env("LANG", "C.UTF-8").env("OMP_NUM_THREADS", "2");
        command
    }
}

/// Links are left out, because we would follow them with our own rights.
fn copy(original: &Path, copy: &Path) -> Result<()> {
    let mut bytes = 0;
    for (count, entry) in (1..).zip(WalkDir::new(original).min_depth(1)) {
        let entry = entry?;
        bytes += entry.metadata()?.len();
        ensure!(bytes <= MAX_DISK_MEGABYTES << 20, SandboxError::TooLarge(Limit::Disk));
        ensure!(count <= MAX_FILES, SandboxError::TooLarge(Limit::Files));
        let target = copy.join(entry.path().strip_prefix(original)?);
        if entry.file_type().is_dir() {
            fs::create_dir(target)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), target).context("its files can't be copied")?;
        }
    }
    Ok(())
}
