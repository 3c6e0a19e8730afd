//! One student's work, and the folder that it becomes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use crate::archive::Archive;
use crate::unpack::{Destination, files_in};
use crate::{Fingerprint, HandInError, MAX_DEPTH, Student, names};

/// One student's work.
pub struct HandIn {
    /// Whose it is.
    pub student: Student,
    /// Its path if that was named, and otherwise the platform's name for it. It is one line, and
    /// no other hand-in of the class has the same.
    pub label: String,
    pub(crate) contents: Contents,
}

pub enum Contents {
    /// A folder, an archive or a file that is all the student's.
    Own(PathBuf),
    /// One version from each download that has the student.
    Downloaded(Vec<Version>),
}

pub struct Version {
    pub download: PathBuf,
    pub pieces: Vec<Piece>,
}

/// A part of a download.
#[derive(Clone)]
pub struct Piece {
    pub place: Place,
    /// Its path within the student's folder. It is empty for that folder itself.
    pub name: String,
    pub upload: u64,
}

#[derive(Clone)]
pub enum Place {
    Disk(PathBuf),
    Zip(Arc<Archive>, usize),
}

/// A folder with one student's files and no other's. Keep this for as long as the folder is used.
pub struct Opened {
    /// From the outside in.
    levels: Vec<PathBuf>,
    _copy: Option<TempDir>,
}

impl HandIn {
    /// The folder or the archive, if it was named and no platform made it.
    pub fn own_path(&self) -> Option<&Path> {
        match &self.contents {
            Contents::Own(path) => Some(path),
            Contents::Downloaded(_) => None,
        }
    }

    /// The student's files. A plain folder without zips is given as it is. All else is unpacked
    /// among the temporary files, where only this user can read it.
    pub fn open(&self) -> Result<Opened, HandInError> {
        let opened = match &self.contents {
            Contents::Own(path) => open_own(path)?,
            Contents::Downloaded(versions) => open_the_one(versions)?,
        };
        let mut entries = opened.path().read_dir().map_err(HandInError::Unreadable)?.flatten();
        if entries.all(|entry| names::is_litter(&entry.file_name().to_string_lossy())) {
            return Err(HandInError::Empty);
        }
        Ok(opened)
    }
}

fn open_own(path: &Path) -> Result<Opened, HandInError> {
    if path.is_dir() && files_in(path, names::is_zip).is_empty() {
        return Ok(Opened::in_place(path));
    }
    let name = names::last_of(path);
    let mut destination = Destination::new()?;
    if path.is_file() && names::is_zip(&name) {
        Archive::open(path)?.extract_all(&destination.top(), &mut destination)?;
        return Ok(Opened::of(destination.finish(1)?));
    }
    destination.copy(path, &name)?;
    Ok(Opened::of(destination.finish(0)?))
}

/// Nothing in two downloads says for sure which is the later, so they have to agree.
fn open_the_one(versions: &[Version]) -> Result<Opened, HandInError> {
    let (first, others) = versions.split_first().ok_or(HandInError::Empty)?;
    let opened = first.open()?;
    for other in others {
        if other.open()?.fingerprint()? != opened.fingerprint()? {
            let [first, other] = [first, other].map(|it| it.download.display().to_string());
            return Err(HandInError::Twice(first, other));
        }
    }
    Ok(opened)
}

impl Version {
    fn open(&self) -> Result<Opened, HandInError> {
        let mut destination = Destination::new()?;
        let top = destination.top();
        for Piece { place, name, .. } in &self.pieces {
            match place {
                Place::Disk(path) if path.is_symlink() => {
                    return Err(HandInError::Link(names::last_of(path)));
                }
                Place::Disk(path) => destination.copy(path, name)?,
                Place::Zip(zip, index) => zip.extract(*index, name, &top, &mut destination)?,
            }
        }
        Ok(Opened::of(destination.finish(0)?))
    }
}

impl Opened {
    /// A `folder` as it is, with nothing unpacked.
    pub fn in_place(folder: &Path) -> Opened {
        Opened { levels: levels_of(folder), _copy: None }
    }

    fn of(copy: TempDir) -> Opened {
        Opened { levels: levels_of(copy.path()), _copy: Some(copy) }
    }

    /// The folder with the work, inside any folders that hold nothing else.
    pub fn path(&self) -> &Path {
        &self.levels[self.levels.len() - 1]
    }

    /// The whole hand-in's folder, and those within it down to [`Opened::path`].
    pub fn levels(&self) -> &[PathBuf] {
        &self.levels
    }

    /// An archive in it that is no zip, and so was not unpacked.
    pub fn other_archive(&self) -> Option<String> {
        files_in(self.path(), names::is_other_archive).first().map(|path| names::last_of(path))
    }

    /// The same for the same names and contents, however they were packed.
    pub fn fingerprint(&self) -> Result<String, HandInError> {
        let mut fingerprint = Fingerprint::default();
        fingerprint.add_files(&self.levels[0])?;
        Ok(fingerprint.finish())
    }
}

/// A `folder`, the only folder in that, and so on.
pub fn levels_of(folder: &Path) -> Vec<PathBuf> {
    let inner = |folder: &PathBuf| {
        let mut entries = folder.read_dir().ok()?.flatten().filter(|entry| {
            let name = entry.file_name().to_string_lossy().into_owned();
            !name.starts_with('.') && !names::is_litter(&name)
        });
        let only = entries.next().filter(|_| entries.next().is_none())?;
        only.file_type().ok()?.is_dir().then(|| only.path())
    };
    std::iter::successors(Some(folder.to_owned()), inner).take(MAX_DEPTH).collect()
}
