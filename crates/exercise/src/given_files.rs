//! The files that come with an exercise, such as a level or a helper module.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Each with its name, which stays within a folder, and its contents.
#[derive(Clone, Debug, Default)]
pub struct GivenFiles(Arc<[(String, Vec<u8>)]>);

impl GivenFiles {
    pub(crate) fn new(files: &[(String, Vec<u8>)]) -> GivenFiles {
        GivenFiles(files.into())
    }

    /// The names of those that `folder` lacks.
    pub fn missing_in<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a str> {
        let names = self.0.iter().map(|(name, _)| name.as_str());
        names.filter(|name| has_room_for(folder, name))
    }

    /// Writes those that `folder` lacks. It is a private copy of a hand-in, in which nothing runs yet.
    pub fn add_to(&self, folder: &Path) -> io::Result<()> {
        for (name, contents) in self.0.iter().filter(|(name, _)| has_room_for(folder, name)) {
            let path = folder.join(name);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            File::create_new(path)?.write_all(contents)?;
        }
        Ok(())
    }
}

/// Is nothing there by this `name`, and nothing but folders on the way? A link may lead anywhere.
fn has_room_for(folder: &Path, name: &str) -> bool {
    let mut path = PathBuf::from(folder);
    for part in name.split('/') {
        path.push(part);
        match path.symlink_metadata() {
            Ok(found) if found.is_dir() => {}
            Ok(_) => return false,
            Err(_) => return true,
        }
    }
    false
}
