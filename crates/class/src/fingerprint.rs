//! Tells whether two things are the same, without keeping either.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::{HandInError, MAX_FILES, MAX_MEGABYTES};

/// A hash of all that was added. Nobody can make something else that has the same.
#[derive(Clone, Default)]
pub struct Fingerprint(Sha256);

impl Fingerprint {
    /// Adds some bytes. Where they end counts too.
    pub fn add(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.update((bytes.as_ref().len() as u64).to_le_bytes());
        self.0.update(bytes);
    }

    /// Adds a file, or the names and contents of all in a folder. Links in it are not followed.
    pub fn add_files(&mut self, path: &Path) -> Result<(), HandInError> {
        let mut bytes_left = MAX_MEGABYTES << 20;
        for (count, entry) in (0..).zip(WalkDir::new(path).sort_by_file_name()) {
            let entry = entry?;
            if count > MAX_FILES {
                return Err(HandInError::TooManyFiles);
            }
            let name = entry.path().strip_prefix(path).unwrap_or(entry.path());
            self.add(name.as_os_str().as_encoded_bytes());
            if entry.file_type().is_file() {
                let size = entry.metadata()?.len();
                bytes_left = bytes_left.checked_sub(size).ok_or(HandInError::TooLarge)?;
                self.add(format!("file of {size}"));
                let file = File::open(entry.path()).map_err(HandInError::Unreadable)?;
                io::copy(&mut file.take(size), &mut self.0).map_err(HandInError::Unreadable)?;
            } else if entry.file_type().is_symlink() {
                self.add(format!("link to {:?}", entry.path().read_link().ok()));
            } else {
                self.add("folder");
            }
        }
        Ok(())
    }

    /// As 64 hexadecimal digits.
    pub fn finish(self) -> String {
        format!("{:x}", self.0.finalize())
    }
}
