//! The sandbox on Linux: Landlock for files and signals, seccomp for the other system calls, and
//! ptrace to count processes.

mod calls;
mod copy;
mod disk;
mod environment;
mod gate;
mod journal;
mod memory;
mod readable;
mod shortage;
mod toolchains;
mod warden;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::{Incidents, SandboxError, SandboxOptions};
pub use calls::give_up_the_network;
pub use disk::unlock_all;
pub use environment::variables_passed_on;
use journal::Event;

/// The names under which our executable is started as a helper.
const WARDEN: &str = "gifcast-warden";
const GATE: &str = "gifcast-gate";

/// What programs may read and use.
pub struct Sandbox {
    options: SandboxOptions,
    /// The system, the toolchains, and what the options add.
    readable: Vec<PathBuf>,
}

/// A private copy of a folder, to run a program in. Dropping it deletes the copy.
pub struct Workplace {
    site: Site,
    memory_megabytes: u64,
    _folder: TempDir,
}

/// The temporary folder of a workplace. The program gets only `home`, so it can't touch what the
/// helpers read and write beside that.
struct Site(PathBuf);

/// What the helpers are told.
#[derive(Serialize, Deserialize)]
struct Plan {
    command: Vec<OsString>,
    readable: Vec<OsString>,
    /// Folders whose names may all be seen, even where their files are private.
    listable: Vec<OsString>,
    memory_megabytes: u64,
    pause: std::time::Duration,
}

impl Sandbox {
    /// Finds the toolchains, and tries out whether this system can make a sandbox.
    pub fn new(options: SandboxOptions) -> Result<Sandbox, SandboxError> {
        let mut readable = readable::system_and(&toolchains::of_this_user(), &options.private);
        readable.extend(readable::without(&options.readable, &options.private));
        let sandbox = Sandbox { options, readable };
        sandbox.try_out()?;
        Ok(sandbox)
    }

    /// Without a command, the gate ends as soon as it has given up its rights.
    fn try_out(&self) -> Result<(), SandboxError> {
        let workplace = self.empty_workplace(Vec::new(), Vec::new())?;
        let status = workplace.command().stdin(Stdio::null()).status()?;
        match workplace.incidents() {
            Ok(_) if status.success() => Ok(()),
            Ok(_) => Err(SandboxError::Unavailable(format!("a trial ended with {status}"))),
            Err(SandboxError::Failed(cause)) => Err(SandboxError::Unavailable(cause.to_string())),
            Err(other) => Err(other),
        }
    }

    /// Copies `folder`.
    pub fn workplace(&self, folder: &Path) -> Result<Workplace, SandboxError> {
        let folder = folder.canonicalize()?;
        let command: Vec<OsString> =
            self.options.command.iter().map(|word| seen_from_a_copy(word, &folder)).collect();
        let named =
            readable::without_the_users_own(&toolchains::named_in(&command), &self.options.private);
        let workplace = self.empty_workplace(command, named)?;

        let mut left_out = self.options.private.clone();
        left_out.push(workplace.site.0.clone());
        copy::folder(&folder, &workplace.site.work(), &left_out)?;
        copy::version_files(&folder, &workplace.site.home())?;
        Ok(workplace)
    }

    fn empty_workplace(
        &self,
        command: Vec<OsString>,
        also_readable: Vec<PathBuf>,
    ) -> Result<Workplace, SandboxError> {
        let folder = tempfile::Builder::new().prefix("gifcast-").tempdir()?;
        let site = Site(folder.path().canonicalize()?);
        site.create()?;
        toolchains::link_downloads_into(&site.home())?;

        let memory_megabytes = self.options.memory_megabytes;
        let readable = self.readable.iter().cloned().chain(also_readable).map(OsString::from);
        // Python finds a module by listing its folder.
        let listable = self.options.readable.iter().filter(|path| path.is_dir());
        let listable =
            listable.flat_map(|folder| folder.canonicalize()).map(OsString::from).collect();
        let pause = self.options.pause;
        let plan =
            Plan { command, readable: readable.collect(), listable, memory_megabytes, pause };
        fs::write(site.plan(), serde_json::to_vec(&plan).map_err(io::Error::from)?)?;
        Ok(Workplace { site, memory_megabytes, _folder: folder })
    }
}

/// A word such as `../../venv/bin/python` would lead nowhere from the copy of `folder`.
fn seen_from_a_copy(word: &OsStr, folder: &Path) -> OsString {
    let leads_out = Path::new(word).components().next() == Some(Component::ParentDir);
    let path = folder.join(word);
    if leads_out && path.exists() { path.into() } else { word.to_owned() }
}

impl Workplace {
    /// A command that starts the program in the copy. It takes its streams and any further
    /// variables along, and ends as the program does.
    pub fn command(&self) -> Command {
        let mut command = helper(WARDEN, &self.site);
        command.env_clear();
        command.envs(environment::of_a_program(&self.site, self.memory_megabytes));
        command
    }

    /// Lets [`Workplace::command`] start this program from now on, with the same rights.
    pub fn switch_to(&self, command: &[OsString]) -> io::Result<()> {
        let plan = Plan { command: command.to_vec(), ..self.site.read_plan()? };
        fs::write(self.site.plan(), serde_json::to_vec(&plan)?)
    }

    /// The copy. Once a program has run, anything in it may be a link to anywhere.
    pub fn folder(&self) -> PathBuf {
        self.site.work()
    }

    /// Makes an empty folder beside the copy, which programs may use too. Call it before any has run.
    pub fn make_scratch_folder(&self) -> io::Result<PathBuf> {
        let scratch = self.site.home().join("scratch");
        fs::create_dir(&scratch).map(|()| scratch)
    }

    /// Fails if a shortage of the machine explains a program's `complaint`.
    pub fn rule_out_shortage(&self, complaint: &str) -> Result<(), SandboxError> {
        shortage::rule_out(&self.site.home(), complaint)
    }

    /// What has happened in all runs so far.
    pub fn incidents(&self) -> Result<Incidents, SandboxError> {
        journal::read(&self.site, self.memory_megabytes)
    }
}

impl Drop for Workplace {
    fn drop(&mut self) {
        unlock_all(&self.site.home());
    }
}

impl Site {
    fn create(&self) -> io::Result<()> {
        // Other users of the machine have no business with a student's files.
        rustix::fs::chmod(&self.0, rustix::fs::Mode::RWXU)?;
        fs::create_dir_all(self.work())?;
        fs::create_dir(self.temporary_files())
    }

    fn plan(&self) -> PathBuf {
        self.0.join("plan.json")
    }

    fn journal(&self) -> PathBuf {
        self.0.join("journal.json")
    }

    fn home(&self) -> PathBuf {
        self.0.join("home")
    }

    fn work(&self) -> PathBuf {
        self.home().join("work")
    }

    fn temporary_files(&self) -> PathBuf {
        self.home().join("tmp")
    }

    fn read_plan(&self) -> io::Result<Plan> {
        Ok(serde_json::from_slice(&fs::read(self.plan())?)?)
    }
}

/// Our own executable, under the `name` of a helper.
fn helper(name: &str, site: &Site) -> Command {
    let mut command = Command::new("/proc/self/exe");
    command.arg0(name).arg(&site.0);
    command
}

/// If this process was started as a sandbox's helper, does that job and never returns.
pub fn act_as_helper_if_asked() {
    let mut arguments = std::env::args_os();
    let job = match arguments.next() {
        Some(name) if name == WARDEN => warden::run,
        Some(name) if name == GATE => gate::run,
        _ => return,
    };
    let Some(site) = arguments.next().map(|path| Site(path.into())) else { return };
    let Err(cause) = site.read_plan().and_then(|plan| job(&site, &plan));
    journal::write(&site, &Event::Failed(cause.to_string()));
    std::process::exit(1);
}
