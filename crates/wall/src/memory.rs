//! The file that carries a wall over a restart.

use std::fs::{self, DirEntry};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::rules::Rules;

/// A wall that has been off for longer than this is a new one, such as that of the next lecture.
const LIFETIME: Duration = Duration::from_secs(3600);

/// The file's age tells for how long the wall has been off, so it is written at least this often.
const REFRESH: Duration = Duration::from_secs(60);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Remembered {
    /// The host's token, unless that was given to the wall.
    pub token: Option<String>,
    pub rules: Rules,
}

pub(crate) struct Memory {
    folder: PathBuf,
    path: PathBuf,
    written: Option<(Remembered, Instant)>,
}

impl Memory {
    /// The memory of the wall on this `port`. Those of walls that are over are deleted.
    pub fn new(folder: &Path, port: u16) -> Memory {
        let folder = folder.join("walls");
        for old in fs::read_dir(&folder).into_iter().flatten().flatten().filter(has_expired) {
            let _ = fs::remove_file(old.path());
        }
        Memory { path: folder.join(format!("{port}.json")), folder, written: None }
    }

    pub fn recall(&self) -> Option<Remembered> {
        serde_json::from_slice(&fs::read(&self.path).ok()?).ok()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the file if that is due.
    pub fn keep(&mut self, present: Remembered) -> io::Result<()> {
        let is_current =
            |(old, time): &(Remembered, Instant)| *old == present && time.elapsed() < REFRESH;
        if self.written.as_ref().is_some_and(is_current) {
            return Ok(());
        }
        let json = serde_json::to_vec(&present)?;
        self.written = Some((present, Instant::now()));
        fs::create_dir_all(&self.folder)?;
        // Only its owner can read such a file.
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(&json)?;
        file.persist(&self.path)?;
        Ok(())
    }
}

fn has_expired(file: &DirEntry) -> bool {
    let written = file.metadata().and_then(|metadata| metadata.modified());
    written.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > LIFETIME))
}
