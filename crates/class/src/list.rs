//! Finds out who has handed in.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::download::{Download, piece_on_disk, undo_resubmissions};
use crate::hand_in::{Contents, Piece, Version};
use crate::{ClassError, HandIn, Platform, Student, names};

/// All that was handed in.
#[derive(Default)]
pub struct Class {
    /// One for each student, in the order in which they were named or lie in their download.
    pub hand_ins: Vec<HandIn>,
    /// Files that are nobody's hand-in.
    pub left_out: Vec<PathBuf>,
    /// The folders and zips that hold the hand-ins.
    pub sources: Vec<PathBuf>,
    /// Where in the list a platform's student is, by id or else by prefix.
    places: HashMap<(Platform, String), usize>,
    takes_files: bool,
}

impl Class {
    /// The hand-ins that these `paths` are or hold. Each is a download, a part of one, or a folder
    /// or a zip of one student's.
    pub fn list(paths: &[PathBuf]) -> Result<Class, ClassError> {
        Class::default().with(paths)
    }

    /// Like [`Class::list`], but any other file is one student's work too.
    pub fn list_with_files(paths: &[PathBuf]) -> Result<Class, ClassError> {
        Class { takes_files: true, ..Class::default() }.with(paths)
    }

    fn with(self, paths: &[PathBuf]) -> Result<Class, ClassError> {
        if let Some(missing) = paths.iter().find(|path| !path.exists()) {
            return Err(ClassError::Missing(missing.clone()));
        }
        let mut class = self;
        let mut seen = HashSet::new();
        for path in paths.iter().filter(|path| seen.insert(*path)) {
            // With a slash at its end, a link would not be seen as one.
            let path = path.components().as_path();
            if !names::is_litter(&names::last_of(path)) {
                class.add(path, paths.len() == 1);
            }
        }
        for hand_in in &mut class.hand_ins {
            if let Contents::Downloaded(versions) = &mut hand_in.contents
                && hand_in.student.platform == Platform::Canvas
            {
                for Version { pieces, .. } in versions {
                    *pieces = undo_resubmissions(std::mem::take(pieces));
                }
            }
        }
        Ok(class)
    }

    fn add(&mut self, path: &Path, is_alone: bool) {
        let name = names::last_of(path);
        let is_archive = path.is_file() && (names::is_zip(&name) || names::is_other_archive(&name));
        let holds_files = path.is_dir() || is_archive;
        if let Some((student, piece)) = piece_on_disk(path) {
            let label = if path.is_dir() { label_of(path) } else { student.prefix.clone() };
            let around = path.parent().filter(|around| *around != Path::new(""));
            self.add_piece(student, label, around.unwrap_or(Path::new(".")), piece);
        } else if !holds_files && !self.takes_files {
            self.left_out.push(path.to_owned());
            return;
        } else if holds_files && let Some(download) = Download::at(path, is_alone) {
            for (student, piece) in download.pieces {
                let label = student.prefix.clone();
                self.add_piece(student, label, path, piece);
            }
            self.left_out.extend(download.strays);
        } else {
            self.hand_ins.push(own_hand_in(path));
        }
        self.sources.push(path.to_owned());
    }

    fn add_piece(&mut self, student: Student, label: String, download: &Path, piece: Piece) {
        let key = (student.platform, student.id.clone().unwrap_or(student.prefix.clone()));
        let place = *self.places.entry(key).or_insert(self.hand_ins.len());
        if place == self.hand_ins.len() {
            let contents = Contents::Downloaded(Vec::new());
            self.hand_ins.push(HandIn { student, label, contents });
        }
        if let Contents::Downloaded(versions) = &mut self.hand_ins[place].contents {
            match versions.iter_mut().find(|version| version.download == download) {
                Some(version) => version.pieces.push(piece),
                None => versions.push(Version { download: download.into(), pieces: vec![piece] }),
            }
        }
    }
}

/// The work at `path`, which no platform has named. Its student is called after it.
fn own_hand_in(path: &Path) -> HandIn {
    let file_name = names::last_of(path);
    let stem = match file_name.rsplit_once('.') {
        Some((stem, _)) if !path.is_dir() => stem,
        _ => &file_name,
    };
    let name = names::tidy(stem.trim_end_matches(".tar"));
    let student = Student { prefix: name.clone(), name, ..Student::default() };
    HandIn { student, label: label_of(path), contents: Contents::Own(path.to_owned()) }
}

fn label_of(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, " ")
}
