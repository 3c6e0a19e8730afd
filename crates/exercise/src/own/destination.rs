//! The folder that a pack goes into. Only the files of an earlier pack are ever replaced.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use gifcast_files::OutputError;
use walkdir::WalkDir;

use super::folder::{Folder, is_clutter};
use super::manifest::Manifest;
use super::{HANDOUT, MANIFEST, OwnError, skeleton_file};
use crate::Language;

pub struct Destination {
    folder: PathBuf,
    /// The files of the earlier pack.
    outdated: Vec<PathBuf>,
}

impl Destination {
    /// Hidden files are left as they are, so that a pack can be a git repository.
    pub fn claim(folder: &Path) -> Result<Destination, OwnError> {
        let in_the_way = || OwnError::InTheWay(folder.to_owned());
        let mut destination = Destination { folder: folder.to_owned(), outdated: Vec::new() };
        if folder.symlink_metadata().is_err() {
            return Ok(destination);
        }
        if !folder.is_dir() {
            return Err(in_the_way());
        }
        let own_files = files_of_pack(folder);
        let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| !is_clutter(entry.path())) {
            let entry = entry.map_err(|error| OutputError::new(folder, io::Error::from(error)))?;
            let own_files = own_files.as_ref().ok_or_else(in_the_way)?;
            if entry.file_type().is_file() && own_files.iter().any(|own| own == entry.path()) {
                destination.outdated.push(entry.into_path());
            } else if !entry.file_type().is_dir() {
                return Err(OwnError::Foreign(entry.into_path()));
            }
        }
        Ok(destination)
    }

    /// Writes the `files`, and returns their paths. A full disk leaves the earlier pack whole.
    pub fn write(self, files: &[(String, Vec<u8>)]) -> Result<Vec<PathBuf>, OutputError> {
        self.try_to_write(files).map_err(|cause| OutputError::new(&self.folder, cause))
    }

    fn try_to_write(&self, files: &[(String, Vec<u8>)]) -> io::Result<Vec<PathBuf>> {
        fs::create_dir_all(&self.folder)?;
        let staging = tempfile::Builder::new().prefix(".gifcast-").tempdir_in(&self.folder)?;
        let staged = |index: usize| staging.path().join(index.to_string());
        for (index, (_, contents)) in files.iter().enumerate() {
            fs::write(staged(index), contents)?;
        }
        let paths: Vec<PathBuf> = files.iter().map(|(name, _)| self.folder.join(name)).collect();
        for path in self.outdated.iter().filter(|path| !paths.contains(path)) {
            fs::remove_file(path)?;
        }
        for (index, path) in paths.iter().enumerate() {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::rename(staged(index), path)?;
        }
        Ok(paths)
    }
}

/// `None` if the folder at `path` is no pack.
fn files_of_pack(path: &Path) -> Option<Vec<PathBuf>> {
    let manifest = Manifest::read(&Folder::at(path)?).ok()?;
    if manifest.solution.is_some() {
        return None;
    }
    let mut names = Language::ALL.map(skeleton_file).to_vec();
    names.extend([MANIFEST, HANDOUT].map(String::from));
    let of_tasks = manifest.tasks.into_iter().flat_map(|task| [Some(task.keys_file), task.frames]);
    names.extend(of_tasks.flatten().chain(manifest.files).map(|file| file.name));
    Some(names.iter().map(|name| path.join(name)).collect())
}
