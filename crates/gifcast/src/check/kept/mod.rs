//! Results that are kept, so that a second run checks only what is new. They only save time: one
//! that can't be written or read is checked again.

mod conditions;
mod record;

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use gifcast_class::{Fingerprint, Opened};
use gifcast_exercise::Report;
use gifcast_sandbox::Limit;

use super::examiner::{Examiner, Finding};
use crate::files::state_folder;
use record::Record;

const MAX_BYTES: u64 = 200 << 20;
const MAX_AGE: Duration = Duration::from_secs(30 * 24 * 3600);

/// The results under one set of conditions.
pub struct Kept {
    folder: PathBuf,
    conditions: Fingerprint,
    /// Results are still kept, but none is used.
    is_rechecking: bool,
}

/// Where the result for some files lies.
#[derive(PartialEq, Eq)]
pub struct Key(PathBuf);

/// Makes the folder of all results, which only this user may enter.
pub fn folder() -> Result<PathBuf> {
    let folder = state_folder()?.join("checked");
    let made = fs::create_dir_all(&folder).and_then(|()| {
        #[cfg(unix)]
        fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        folder.canonicalize()
    });
    made.with_context(|| format!("{} can't be made", folder.display()))
}

impl Kept {
    /// `essence` is all that the exercise judges by, and `readable` what hand-ins may read.
    pub fn open(
        examiner: &Examiner,
        essence: &str,
        readable: &[PathBuf],
        is_rechecking: bool,
    ) -> Result<Kept> {
        let conditions = conditions::of(examiner, essence, readable)?;
        let folder = folder()?;
        prune(&folder);
        Ok(Kept { folder, conditions, is_rechecking })
    }

    pub fn key_of(&self, files: &Opened) -> Option<Key> {
        let mut fingerprint = self.conditions.clone();
        fingerprint.add(files.fingerprint().ok()?);
        Some(Key(self.folder.join(fingerprint.finish())))
    }

    pub fn recall(&self, Key(path): &Key) -> Option<Finding> {
        let file = File::open(path).ok().filter(|_| !self.is_rechecking)?;
        // What is in use is the last to be pruned.
        let _ = file.set_modified(SystemTime::now());
        let record: Record = serde_json::from_reader(BufReader::new(GzDecoder::new(file))).ok()?;
        record.into_result()
    }

    pub fn keep(&self, Key(path): &Key, report: &Report, limit: Option<Limit>) -> io::Result<()> {
        let file = tempfile::NamedTempFile::new_in(&self.folder)?;
        let mut packer = GzEncoder::new(file, Compression::fast());
        packer.write_all(&serde_json::to_vec(&Record::of(report, limit))?)?;
        packer.finish()?.persist(path)?;
        Ok(())
    }

    pub fn forget(&self, Key(path): &Key) {
        let _ = fs::remove_file(path);
    }
}

impl Drop for Kept {
    fn drop(&mut self) {
        prune(&self.folder);
    }
}

/// Deletes what is too old, and then the oldest until the rest is within the limit.
fn prune(folder: &Path) {
    /// Even the smallest file takes a block of the disk.
    const BLOCK: u64 = 4096;
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut files: Vec<(SystemTime, u64, PathBuf)> = entries
        .filter_map(|entry| {
            let metadata = entry.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len().max(BLOCK), entry.path()))
        })
        .collect();
    files.sort_by_key(|&(used, ..)| Reverse(used));
    let mut total = 0;
    for (used, bytes, path) in files {
        total += bytes;
        if total > MAX_BYTES || used.elapsed().is_ok_and(|age| age > MAX_AGE) {
            let _ = fs::remove_file(path);
        }
    }
}
