//! Reads a zip, and believes nothing that it says.

use std::fmt::Display;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use parking_lot::Mutex;
use zip::ZipArchive;

use crate::unpack::Destination;
use crate::{HandInError, names};

/// An open zip. All hand-ins of a download share one.
pub struct Archive {
    name: String,
    zip: Mutex<ZipArchive<BufReader<File>>>,
}

/// A file or a folder in a zip.
pub struct Entry {
    pub index: usize,
    /// With `/` between its parts, and at the end of a folder's.
    pub name: String,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Archive, HandInError> {
        let name = names::last_of(path);
        let file = File::open(path).map_err(|cause| damaged(&name, cause))?;
        let zip = ZipArchive::new(BufReader::new(file))
            .map_err(|_| damaged(&name, "it is damaged, cut short, or no zip"))?;
        Ok(Archive { name, zip: Mutex::new(zip) })
    }

    /// A name that is not UTF-8 is read in the code page of DOS.
    pub fn entries(&self) -> Result<Vec<Entry>, HandInError> {
        let mut entries = Vec::new();
        for (index, name) in self.zip.lock().file_names().enumerate() {
            // Some archivers on Windows write its own separator.
            let name = name.map_err(|cause| damaged(&self.name, cause))?.replace('\\', "/");
            let name = name.trim_start_matches("./").to_owned();
            if !name.is_empty() {
                entries.push(Entry { index, name });
            }
        }
        Ok(entries)
    }

    /// Writes the entry at `index` to `name`, within the `folder` of the `destination`,
    /// unless it is litter.
    pub fn extract(
        &self,
        index: usize,
        name: &str,
        folder: &Path,
        destination: &mut Destination,
    ) -> Result<(), HandInError> {
        if name.split('/').any(names::is_litter) {
            return Ok(());
        }
        let mut zip = self.zip.lock();
        let about = zip.by_index_data(index).map_err(|cause| damaged(name, cause))?;
        if about.is_symlink() {
            return Err(HandInError::Link(name.to_owned()));
        }
        if about.encrypted() {
            return Err(damaged(name, "it has a password"));
        }
        if name.is_empty() || name.ends_with('/') {
            return destination.add_folder(folder, name);
        }
        let mut file = zip.by_index(index).map_err(|cause| damaged(name, cause))?;
        destination.add_file(folder, name, file.size(), &mut file)
    }

    pub fn extract_all(
        &self,
        folder: &Path,
        destination: &mut Destination,
    ) -> Result<(), HandInError> {
        let mut entries = self.entries()?.into_iter();
        entries.try_for_each(|entry| self.extract(entry.index, &entry.name, folder, destination))
    }
}

pub fn damaged(name: &str, cause: impl Display) -> HandInError {
    HandInError::Archive { name: name.to_owned(), cause: cause.to_string() }
}
