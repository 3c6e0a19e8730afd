//! Reads an exercise's files. The folder may be a stranger's, so no name or link leads out of it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use gifcast_files::read_text_file;

use super::manifest::Mention;
use super::{MANIFEST, MAX_TEXT_MEGABYTES, OwnError, Place};

#[derive(Debug)]
pub struct Folder {
    /// As the user has spelt it.
    pub path: PathBuf,
    /// With its links resolved.
    pub real: PathBuf,
}

impl Folder {
    /// `path` may also name the manifest, or the folder that unzipping has put around the exercise.
    pub fn find(path: &Path) -> Result<Folder, OwnError> {
        let names_manifest =
            path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST));
        let around = path.parent().filter(|_| names_manifest && path.is_file());
        let around = around.map(|folder| if folder == "" { Path::new(".") } else { folder });
        let candidates = [around.map(Path::to_owned), Some(path.to_owned()), only_folder_in(path)];
        let found = candidates.into_iter().flatten().find_map(|path| Folder::at(&path));
        found.ok_or_else(|| OwnError::NoExercise(path.to_owned()))
    }

    /// Exactly the folder at `path`, if it has a manifest.
    pub fn at(path: &Path) -> Option<Folder> {
        entry_in(path, MANIFEST)?;
        Some(Folder { path: path.to_owned(), real: path.canonicalize().ok()? })
    }

    /// The real path of a `file` within this folder.
    pub fn resolve(&self, file: &Mention) -> Result<PathBuf, OwnError> {
        let name = &file.name;
        let path = self.locate(name).ok_or_else(|| {
            file.refusal(format!("there is no file {name} in {}", self.path.display()))
        })?;
        match path.canonicalize() {
            Ok(real) if real.starts_with(&self.real) && real.is_file() => Ok(real),
            Ok(real) if real.starts_with(&self.real) => {
                Err(file.refusal(format!("{name} is no ordinary file; name each file by itself")))
            }
            _ => Err(file.refusal(format!(
                "{name} is a link to nothing within the exercise's folder; put a copy in its place"
            ))),
        }
    }

    /// The text of the file with this `name`, with Unix line ends.
    pub fn text_if_there(&self, name: &str) -> Result<Option<String>, OwnError> {
        if self.locate(name).is_none() {
            return Ok(None);
        }
        let file = Mention { name: name.to_owned(), place: self.place_of(name) };
        let text = read_text_file(&self.resolve(&file)?, MAX_TEXT_MEGABYTES)
            .map_err(|cause| file.refusal(cause.to_string()))?;
        Ok(Some(text.replace("\r\n", "\n").replace('\r', "\n")))
    }

    /// `None` if the `file` has more than `limit` bytes.
    pub fn bytes(&self, file: &Mention, limit: u64) -> Result<Option<Vec<u8>>, OwnError> {
        let mut bytes = Vec::new();
        File::open(self.resolve(file)?)
            .and_then(|input| input.take(limit + 1).read_to_end(&mut bytes))
            .map_err(|cause| file.refusal(format!("can't read {}: {cause}", file.name)))?;
        Ok((bytes.len() as u64 <= limit).then_some(bytes))
    }

    pub fn place_of(&self, name: &str) -> Place {
        Place { file: self.path.join(name), line: None }
    }

    fn locate(&self, name: &str) -> Option<PathBuf> {
        name.split('/').try_fold(self.real.clone(), |folder, part| entry_in(&folder, part))
    }
}

/// Hidden files, such as git's, and what archivers and file managers leave behind.
pub fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&&*name)
}

/// An exercise that works on macOS or Windows, where letter case doesn't count, must work on Linux.
fn entry_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.symlink_metadata().is_ok() {
        return Some(exact);
    }
    let entries = folder.read_dir().ok()?.flatten();
    entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name)).map(|it| it.path()).min()
}

fn only_folder_in(folder: &Path) -> Option<PathBuf> {
    let entries = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    let mut entries = entries.filter(|path| !is_clutter(path));
    entries.next().filter(|only| !only.is_symlink() && entries.next().is_none())
}
