//! Sorts the files of a platform's download by student.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::archive::Archive;
use crate::hand_in::{Piece, Place, levels_of};
use crate::names::{self, Named};
use crate::{Platform, Student};

/// What a folder or a zip holds, if it is a download.
#[derive(Default)]
pub struct Download {
    pub pieces: Vec<(Student, Piece)>,
    /// What has no platform's name.
    pub strays: Vec<PathBuf>,
}

impl Download {
    /// `is_alone` says that nothing else was named, so that this is hardly one student's work.
    pub fn at(path: &Path, is_alone: bool) -> Option<Download> {
        let is_expected = is_alone || names::last_of(path).starts_with("submissions");
        if path.is_dir() {
            let mut levels = levels_of(path).into_iter().map(|level| Download::in_folder(&level));
            return levels.find(|download| download.is_credible(is_expected));
        }
        Download::in_zip(path).filter(|download| download.is_credible(is_expected))
    }

    /// Moodle's names are unmistakable, but a student may call a file `snake_2026_10_final.py`.
    fn is_credible(&self, is_expected: bool) -> bool {
        let students: HashSet<&Student> = self.pieces.iter().map(|(student, _)| student).collect();
        let names: HashSet<&str> = students.iter().map(|student| &*student.name).collect();
        let enough = if is_expected { 1 } else { 2 };
        students.iter().any(|student| student.platform == Platform::Moodle)
            || (names.len() >= enough && self.pieces.len() > self.strays.len())
    }

    fn in_folder(folder: &Path) -> Download {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        paths.sort();
        let mut download = Download::default();
        for path in paths {
            let name = names::last_of(&path);
            if !name.starts_with('.') && !names::is_litter(&name) {
                match piece_on_disk(&path) {
                    Some(piece) => download.pieces.push(piece),
                    None => download.strays.push(path),
                }
            }
        }
        download
    }

    fn in_zip(path: &Path) -> Option<Download> {
        let zip = Arc::new(Archive::open(path).ok()?);
        let mut download = Download::default();
        for entry in zip.entries().ok()? {
            match whose(&entry.name) {
                Some((Named { student, upload, .. }, name)) => {
                    let place = Place::Zip(zip.clone(), entry.index);
                    download.pieces.push((student, Piece { place, name, upload }));
                }
                None if entry.name.ends_with('/')
                    || entry.name.split('/').any(names::is_litter) => {}
                None => {
                    let stray = format!("{}/{:.200}", path.display(), names::tidy(&entry.name));
                    download.strays.push(stray.into());
                }
            }
        }
        Some(download)
    }
}

/// The first part of a `path` in a zip that a platform has named, and the student's own path.
/// Whoever zips an unpacked download again puts a folder around it.
fn whose(path: &str) -> Option<(Named, String)> {
    let mut rest = path;
    while let Some((folder, inside)) = rest.split_once('/') {
        match Named::read(folder) {
            _ if names::is_litter(folder) => return None,
            Some(named) if named.student.platform == Platform::Moodle => {
                return Some((named, inside.to_owned()));
            }
            _ => rest = inside,
        }
    }
    let named =
        Named::read(rest).filter(|named| !named.own_name.is_empty() && !names::is_litter(rest))?;
    let name = named.own_name.clone();
    Some((named, name))
}

/// The file or folder at `path`, if a platform has named it.
pub fn piece_on_disk(path: &Path) -> Option<(Student, Piece)> {
    let file_name = names::last_of(path);
    let Named { student, own_name, upload } = Named::read(&file_name)?;
    if path.is_dir() && student.platform == Platform::Canvas {
        return None;
    }
    let name = if own_name.is_empty() && !path.is_dir() { file_name } else { own_name };
    Some((student, Piece { place: Place::Disk(path.to_owned()), name, upload }))
}

/// Gives one student's files from Canvas the names by which they know each other. Of a file that
/// was handed in again, only the last upload stays.
pub fn undo_resubmissions(pieces: Vec<Piece>) -> Vec<Piece> {
    let mut by_first_name: HashMap<String, Vec<Piece>> = HashMap::new();
    for piece in pieces {
        let first_name = names::before_resubmission(&piece.name).unwrap_or(piece.name.clone());
        by_first_name.entry(first_name).or_default().push(piece);
    }
    let mut kept = Vec::new();
    for (name, uploads) in by_first_name {
        // Without a `part.py`, `part-1.py` and `part-2.py` are the student's own names.
        if uploads.len() > 1 && uploads.iter().all(|piece| piece.name != name) {
            kept.extend(uploads);
        } else if let Some(last) = uploads.into_iter().max_by_key(|piece| piece.upload) {
            // A program may also open `level-1.txt` by that very name.
            if last.name != name && !names::is_source(&name) && !names::is_zip(&name) {
                kept.push(last.clone());
            }
            kept.push(Piece { name, ..last });
        }
    }
    kept.sort_by(|one, other| one.name.cmp(&other.name));
    kept
}
