//! A class's hand-ins.
//!
//! [`Class::list`] finds out who has handed in. [`HandIn::open`] gives one student's files as a
//! folder.

mod student;

use std::io;
use std::path::{Path, PathBuf};

pub use student::{Platform, Student};

/// All that was handed in.
pub struct Class {
    /// One for each student.
    pub hand_ins: Vec<HandIn>,
    /// Files that are nobody's hand-in.
    pub left_out: Vec<PathBuf>,
    /// The folders and zips that hold the hand-ins.
    pub sources: Vec<PathBuf>,
}

/// One student's work.
pub struct HandIn {
    /// Whose it is.
    pub student: Student,
    /// Where it lies, in one line. No other hand-in of the class has the same.
    pub label: String,
    folder: PathBuf,
}

/// A folder with one student's files and no other's. Keep this for as long as the folder is used.
pub struct Opened(PathBuf);

/// Why there is no list of the class.
#[derive(Debug, thiserror::Error)]
pub enum ClassError {
    /// A path leads nowhere.
    #[error("there is no folder {}", .0.display())]
    Missing(PathBuf),
}

/// Why a hand-in can't be opened.
#[derive(Debug, thiserror::Error)]
pub enum HandInError {
    /// The system refuses.
    #[error("its folder can't be read: {0}")]
    Unreadable(#[from] io::Error),
}

impl Class {
    /// The hand-ins that these `paths` are or hold.
    pub fn list(paths: &[PathBuf]) -> Result<Class, ClassError> {
        if let Some(missing) = paths.iter().find(|path| !path.exists()) {
            return Err(ClassError::Missing(missing.clone()));
        }
        let (sources, left_out): (Vec<_>, Vec<_>) =
            paths.iter().cloned().partition(|path| path.is_dir());
        let hand_ins = sources.iter().map(|folder| HandIn::of_folder(folder)).collect();
        Ok(Class { hand_ins, left_out, sources })
    }
}

impl HandIn {
    fn of_folder(folder: &Path) -> HandIn {
        let label = folder.components().as_path().to_string_lossy().replace(char::is_control, " ");
        let name = label.rsplit(std::path::is_separator).next().unwrap_or_default().to_owned();
        let student = Student { prefix: name.clone(), name, ..Student::default() };
        HandIn { student, label, folder: folder.to_owned() }
    }

    /// The student's files.
    pub fn open(&self) -> Result<Opened, HandInError> {
        self.folder.read_dir()?;
        Ok(Opened(self.folder.clone()))
    }
}

impl Opened {
    /// The folder.
    pub fn path(&self) -> &Path {
        &self.0
    }
}
