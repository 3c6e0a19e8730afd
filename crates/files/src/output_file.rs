//! The right to write a file, and a way to replace it that loses nothing.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{FileKind, OutputError, OutputProblem, is_stream};

/// A file that may be written, and that no other run can claim meanwhile.
pub struct OutputFile {
    path: PathBuf,
    /// `None` for a pipe or a device. Opening a pipe would wait for its reader.
    regular: Option<Regular>,
}

struct Regular {
    /// It holds the lock.
    handle: File,
    /// With all links resolved, so that replacing the file leaves a link to it standing.
    place: PathBuf,
    /// It was made only to be locked, and goes again unless something is written.
    is_placeholder: bool,
    /// It was there and empty, so whoever made it may hold it open, as a shell does after `>`.
    is_held_by_others: bool,
}

impl OutputFile {
    /// Claims `path` for a file of this `kind`, without changing what it holds. It must be new,
    /// empty or of that kind already.
    pub fn claim(path: &Path, kind: &FileKind) -> Result<OutputFile, OutputError> {
        let claim = || {
            kind.check_name(path)?;
            if is_stream(path) { Ok(None) } else { Regular::claim(path, kind).map(Some) }
        };
        let regular = claim().map_err(|problem| OutputError::new(path, problem))?;
        Ok(OutputFile { path: path.to_owned(), regular })
    }

    /// The name under which it was claimed.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes the file hold what `write` writes. If that fails, it keeps what it held. `write` may
    /// be called twice.
    pub fn replace(
        &mut self,
        mut write: impl FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), OutputError> {
        let outcome = match &mut self.regular {
            Some(regular) => regular.replace(&mut write),
            None => self.open_stream().and_then(|stream| fill(&stream, &mut write)),
        };
        outcome.map_err(|cause| OutputError::new(&self.path, cause))
    }

    /// The open file, unless it is a pipe or a device.
    pub fn regular(&self) -> Option<&File> {
        self.regular.as_ref().map(|regular| &regular.handle)
    }

    /// Opens a pipe or a device. For a pipe, that waits for its reader.
    pub fn open_stream(&self) -> io::Result<File> {
        File::options().write(true).open(&self.path)
    }
}

type Contents<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

impl Regular {
    fn claim(path: &Path, kind: &FileKind) -> Result<Regular, OutputProblem> {
        let size_before = path.metadata().ok().map(|found| found.len());
        let handle = open_alone(path)?;
        lock(&handle)?;
        kind.check_contents(&handle)?;
        Ok(Regular {
            handle,
            place: path.canonicalize().unwrap_or_else(|_| path.to_owned()),
            is_placeholder: size_before.is_none(),
            is_held_by_others: size_before == Some(0),
        })
    }

    fn replace(&mut self, contents: Contents) -> io::Result<()> {
        if self.is_held_by_others || !self.swap(contents)? {
            self.overwrite(contents)?;
        }
        self.is_placeholder = false;
        Ok(())
    }

    /// Writes a new file beside this one, and lets it take over the name. Returns false where the
    /// system forbids that, as it does for a single file that is mounted into a container.
    fn swap(&mut self, contents: Contents) -> io::Result<bool> {
        let folder = self.place.parent().unwrap_or(&self.place);
        let new = match NamedTempFile::with_prefix_in(".gifcast-", folder) {
            Ok(new) => new,
            Err(cause) if is_forbidden(&cause) => return Ok(false),
            Err(cause) => return Err(cause),
        };
        fill(new.as_file(), contents)?;
        let old = self.handle.metadata()?;
        if old.len() > 0 {
            // A power cut must not take both the old and the new.
            new.as_file().sync_all()?;
        }
        // Some disks know no permissions.
        let _ = new.as_file().set_permissions(old.permissions());
        lock(new.as_file()).map_err(io::Error::other)?;
        let Ok(handle) = new.persist(&self.place) else { return Ok(false) };
        self.handle = handle;
        Ok(true)
    }

    fn overwrite(&mut self, contents: Contents) -> io::Result<()> {
        self.handle.rewind()?;
        self.handle.set_len(0)?;
        fill(&self.handle, contents).inspect_err(|_| {
            // A part of a file would pass for the whole.
            let _ = self.handle.set_len(0);
        })
    }
}

impl Drop for Regular {
    fn drop(&mut self) {
        if self.is_placeholder {
            let _ = fs::remove_file(&self.place);
        }
    }
}

fn is_forbidden(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem)
}

fn fill(file: &File, contents: Contents) -> io::Result<()> {
    let mut buffer = BufWriter::with_capacity(64 << 10, file);
    contents(&mut buffer)?;
    buffer.flush()
}

fn open_alone(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;
        const OTHERS_MAY_READ: u32 = 1;
        // Without this, not even we could remove a placeholder.
        const OTHERS_MAY_DELETE: u32 = 4;
        options.share_mode(OTHERS_MAY_READ | OTHERS_MAY_DELETE);
    }
    options.open(path)
}

/// On Windows a lock would keep readers out too, and [`open_alone`] has done the job.
fn lock(file: &File) -> Result<(), OutputProblem> {
    // Some network disks have no locks, which is no reason to write nothing.
    let is_busy = cfg!(unix) && matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
    if is_busy { Err(OutputProblem::Busy) } else { Ok(()) }
}

/// Where a file is or would be, with the links in its folder's path resolved.
pub fn real_place(path: &Path) -> Option<PathBuf> {
    Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?))
}
