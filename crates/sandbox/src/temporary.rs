//! One folder for all temporary files, which goes away however this process ends.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::system;

/// The first argument of our executable when it is to be the sweeper.
const SWEEPER: &str = "--sweep-temporary-files";
const PREFIX: &str = "gifcast-class-";

/// The file that is locked for as long as its folder is in use.
const IN_USE: &str = "in-use";

/// The folder in which `tempfile` makes everything from now on. Only this user can read it.
///
/// Dropping this deletes it. If the process is killed, a second one does that, the *sweeper*. If both
/// are, as in a power cut, the next [`TemporaryFiles::gather`] does.
pub struct TemporaryFiles {
    folder: PathBuf,
    sweeper: Option<Child>,
    lock: Option<File>,
}

impl TemporaryFiles {
    /// Makes the folder. A process can do this once.
    pub fn gather() -> io::Result<TemporaryFiles> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(PREFIX).tempdir()?.keep();
        let mut files = TemporaryFiles { folder, sweeper: None, lock: None };
        // Compilers on Windows can't use a path that begins with \\?\.
        files.folder = dunce::canonicalize(&files.folder)?;
        // Without these two, the folder is still deleted at any ordinary end.
        files.sweeper = start_sweeper(&files.folder).ok();
        sweep_abandoned_beside(&files.folder);
        files.lock = lock(&files.folder).ok();
        tempfile::env::override_temp_dir(&files.folder)
            .map_err(|_| io::Error::from(io::ErrorKind::AlreadyExists))?;
        Ok(files)
    }

    /// The folder, with its links resolved.
    pub fn path(&self) -> &Path {
        &self.folder
    }
}

impl Drop for TemporaryFiles {
    fn drop(&mut self) {
        self.lock = None;
        sweep(&self.folder);
        if let Some(sweeper) = &mut self.sweeper {
            // This closes its input first.
            let _ = sweeper.wait();
        }
    }
}

/// The file gets its name only once it is locked, or another run could take it for abandoned.
fn lock(folder: &Path) -> io::Result<File> {
    let file = tempfile::NamedTempFile::new_in(folder)?;
    file.as_file().lock()?;
    Ok(file.persist(folder.join(IN_USE))?)
}

fn start_sweeper(folder: &Path) -> io::Result<Child> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(SWEEPER).arg(folder);
    // A signal for our whole group must not reach it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
}

pub fn act_as_sweeper_if_asked() {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [word, folder] = &arguments[..] else { return };
    if word == SWEEPER && is_named_as_ours(folder.as_ref()) {
        // The input ends when the process that started us does.
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        // Programs that ran there may need a moment to die.
        for _ in 0..50 {
            if sweep(folder.as_ref()) {
                break;
            }
            std::thread::sleep(Duration::from_millis(200));
        }
        std::process::exit(0);
    }
}

fn sweep_abandoned_beside(ours: &Path) {
    let entries = ours.parent().and_then(|above| above.read_dir().ok());
    for folder in entries.into_iter().flatten().flatten().map(|entry| entry.path()) {
        if is_named_as_ours(&folder)
            && have_one_owner(&folder, ours)
            && File::open(folder.join(IN_USE)).is_ok_and(|file| file.try_lock().is_ok())
        {
            sweep(&folder);
        }
    }
}

fn is_named_as_ours(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX))
        && !folder.is_symlink()
}

#[cfg(unix)]
fn have_one_owner(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let owner = |path: &Path| path.symlink_metadata().ok().map(|found| found.uid());
    owner(one) == owner(other)
}

/// Each user has a folder for temporary files there.
#[cfg(not(unix))]
fn have_one_owner(_one: &Path, _other: &Path) -> bool {
    true
}

/// Returns whether the `folder` is gone.
fn sweep(folder: &Path) -> bool {
    if fs::remove_dir_all(folder).is_err() {
        system::unlock_all(folder);
        let _ = fs::remove_dir_all(folder);
    }
    !folder.exists()
}
