//! Makes the private copy of a folder.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::{Limit, MAX_DEPTH, MAX_DISK_MEGABYTES, MAX_FILES, SandboxError};

/// These choose a toolchain's version for all folders below their own.
const VERSION_FILES: [&str; 4] =
    [".python-version", ".tool-versions", "rust-toolchain", "rust-toolchain.toml"];

/// Copies what is in `original` into the empty folder `copy`.
pub fn folder(original: &Path, copy: &Path, left_out: &[PathBuf]) -> Result<(), SandboxError> {
    let entries = WalkDir::new(original).min_depth(1).into_iter();
    let entries = entries.filter_entry(|entry| left_out.iter().all(|path| path != entry.path()));
    let mut bytes: u64 = 0;
    for (count, entry) in (1..).zip(entries) {
        let entry = entry.map_err(unreadable)?;
        let metadata = entry.metadata().map_err(unreadable)?;
        bytes = bytes.saturating_add(metadata.len());
        if bytes > MAX_DISK_MEGABYTES << 20 {
            return Err(SandboxError::TooLarge(Limit::Disk));
        }
        if count > MAX_FILES || entry.depth() >= MAX_DEPTH {
            return Err(SandboxError::TooLarge(Limit::Files));
        }
        let inside = entry.path().strip_prefix(original).map_err(io::Error::other)?;
        let copied = if metadata.is_symlink() {
            // Following a link would bring in whatever the student has pointed it at.
            entry.path().read_link().and_then(|target| {
                let target =
                    target.strip_prefix(original).map_or(target.clone(), |own| copy.join(own));
                symlink(target, copy.join(inside))
            })
        } else {
            copy_one(entry.path(), &copy.join(inside), &metadata)
        };
        copied.map_err(|cause| SandboxError::Copy { path: entry.into_path(), cause })?;
    }
    Ok(())
}

/// Puts the version files that hold for `original` into `home`, from where they hold for its copy.
pub fn version_files(original: &Path, home: &Path) -> io::Result<()> {
    for name in VERSION_FILES {
        let mut candidates = original.ancestors().skip(1).map(|folder| folder.join(name));
        // A student may own a folder on the way, and could point a link there at anything.
        if let Some(nearest) = candidates.find(|file| file.is_file() && !file.is_symlink()) {
            fs::copy(nearest, home.join(name))?;
        }
    }
    Ok(())
}

/// Pipes and devices are left out.
fn copy_one(from: &Path, to: &Path, metadata: &Metadata) -> io::Result<()> {
    if metadata.is_dir() {
        fs::create_dir(to)?;
    } else if metadata.is_file() {
        let mut copy = File::create_new(to)?;
        io::copy(&mut File::open(from)?, &mut copy)?;
        // Build tools go by this time.
        copy.set_modified(metadata.modified()?)?;
    }
    Ok(())
}

fn unreadable(error: walkdir::Error) -> SandboxError {
    let path = error.path().map(Path::to_owned).unwrap_or_default();
    let cause = error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into());
    SandboxError::Copy { path, cause }
}
