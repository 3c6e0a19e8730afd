//! The room that a program's files take, and their permissions.
//!
//! Landlock doesn't guard permissions, so a program that may change them could do so for any file
//! of the user's. Its `chmod` therefore does nothing. To make up for that, each of its own files is
//! unlocked here: made readable, writable and executable.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::os::fd::AsRawFd;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::fs::{Mode, OFlags, ResolveFlags};
use walkdir::WalkDir;

use super::journal::Event;
use crate::{MAX_DEPTH, MAX_DISK_MEGABYTES, MAX_FILES};

/// A deleted file that is only mapped into memory can't be measured. It counts as this many bytes,
/// unless it was seen to be larger, so that a program can hide only a few.
const UNMEASURED: u64 = (MAX_DISK_MEGABYTES << 20) / 8;

/// The room that files took at the last inspection, by their inodes.
#[derive(Default)]
pub struct LastSizes(HashMap<u64, u64>);

/// Unlocks the files in `home`, and says which limit they pass together with those that `tasks`
/// have deleted but still hold.
pub fn inspect(home: &Path, tasks: &[i32], last: &mut LastSizes) -> Option<Event> {
    let mut usage = Usage::default();
    for entry in WalkDir::new(home) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if is_too_long_a_path(&error) => return Some(Event::PassedFileLimit),
            // The file is gone, or the folder is unlocked only now, and is counted next time.
            Err(_) => continue,
        };
        let Ok(metadata) = entry.metadata() else { continue };
        if is_locked(&metadata) {
            let _ = unlock(home, entry.path());
        }
        usage.add(&metadata);
        if usage.files > MAX_FILES || entry.depth() > MAX_DEPTH {
            return Some(Event::PassedFileLimit);
        }
    }
    for metadata in tasks.iter().flat_map(|&task| deleted_files_of(task)) {
        usage.add(&metadata);
    }
    let mapped: HashSet<u64> =
        tasks.iter().flat_map(|&task| deleted_mappings_of(task, home)).collect();
    for inode in mapped {
        let size = last.0.get(&inode).map_or(UNMEASURED, |&size| size.max(UNMEASURED));
        usage.sizes.entry(inode).or_insert(size);
    }
    last.0 = usage.sizes;
    (last.0.values().sum::<u64>() > MAX_DISK_MEGABYTES << 20).then_some(Event::PassedDiskLimit)
}

/// Lets `home` be deleted, whatever permissions its folders were made with.
pub fn unlock_all(home: &Path) {
    let mut folders = vec![home.to_owned()];
    while let Some(folder) = folders.pop() {
        let _ = unlock(home, &folder);
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let inner = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        folders.extend(inner.map(|entry| entry.path()));
    }
}

#[derive(Default)]
struct Usage {
    files: u64,
    /// By inode, because a file with two names takes its room once.
    sizes: HashMap<u64, u64>,
}

impl Usage {
    fn add(&mut self, metadata: &Metadata) {
        const BYTES_IN_A_BLOCK: u64 = 512;
        self.files += 1;
        self.sizes.insert(metadata.ino(), metadata.blocks() * BYTES_IN_A_BLOCK);
    }
}

fn is_too_long_a_path(error: &walkdir::Error) -> bool {
    error.io_error().is_some_and(|cause| cause.kind() == ErrorKind::InvalidFilename)
}

fn deleted_files_of(task: i32) -> impl Iterator<Item = Metadata> {
    let descriptors = fs::read_dir(format!("/proc/{task}/fd")).into_iter().flatten().flatten();
    let files = descriptors.filter_map(|descriptor| fs::metadata(descriptor.path()).ok());
    files.filter(|file| file.is_file() && file.nlink() == 0)
}

/// The inodes of the deleted files that `task` has made itself, and has mapped into its memory.
fn deleted_mappings_of(task: i32, home: &Path) -> Vec<u64> {
    const INODE: usize = 4;
    let maps = fs::read(format!("/proc/{task}/maps")).unwrap_or_default();
    let places =
        [&*home.to_string_lossy(), "/memfd:", "/dev/zero"].map(|place| format!(" {place}"));
    let maps = String::from_utf8_lossy(&maps);
    let deleted = maps.lines().filter(|line| line.ends_with(" (deleted)"));
    let own = deleted.filter(|line| places.iter().any(|place| line.contains(place)));
    own.filter_map(|line| line.split_whitespace().nth(INODE)?.parse().ok()).collect()
}

fn is_locked(metadata: &Metadata) -> bool {
    !Mode::from_raw_mode(metadata.mode()).contains(Mode::RWXU)
}

/// The program may swap a part of `path` for a link at any moment. So the file is opened in a way
/// that follows no link, and is then changed through its descriptor.
fn unlock(home: &Path, path: &Path) -> io::Result<()> {
    let inside = Path::new(".").join(path.strip_prefix(home).map_err(io::Error::other)?);
    let file = rustix::fs::openat2(
        File::open(home)?,
        inside,
        OFlags::PATH | OFlags::CLOEXEC,
        Mode::empty(),
        ResolveFlags::BENEATH | ResolveFlags::NO_SYMLINKS,
    )?;
    Ok(rustix::fs::chmod(format!("/proc/self/fd/{}", file.as_raw_fd()), Mode::RWXU)?)
}
