//! Tells one version of a file from the next by looking at it. Unlike the system's notices, that
//! works on network drives, through links, and while the file's folder doesn't exist.

use std::fs::Metadata;
use std::path::Path;
use std::time::SystemTime;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Version {
    length: u64,
    modified: Option<SystemTime>,
    /// A file that is moved into place may bring the same length and time.
    identity: (u64, i64),
}

impl Version {
    /// `None` while there is no regular file at `path`.
    pub fn of(path: &Path) -> Option<Version> {
        let metadata = path.metadata().ok().filter(Metadata::is_file)?;
        Some(Version {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            identity: identity(&metadata),
        })
    }
}

#[cfg(unix)]
fn identity(metadata: &Metadata) -> (u64, i64) {
    use std::os::unix::fs::MetadataExt;
    (metadata.ino(), metadata.ctime_nsec())
}

#[cfg(not(unix))]
fn identity(_: &Metadata) -> (u64, i64) {
    (0, 0)
}
