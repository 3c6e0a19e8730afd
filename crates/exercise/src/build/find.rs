//! Picks the program out of a folder as students leave it.

use std::io;
use std::path::{Path, PathBuf};

use gifcast_files::{TextFileError, read_text_file};
use walkdir::{DirEntry, WalkDir};

use super::source_file::{SourceFile, read_name};
use crate::{Exercise, Language, Skeletons, Starter};

const MAX_DEPTH: usize = 12;
const MAX_ENTRIES: usize = 50_000;
const MAX_SOURCE_FILES: usize = 200;
const MAX_MEGABYTES: u64 = 1;

/// Archivers and build tools make these, and put files into them that look like source.
const NOT_THE_STUDENTS: [&str; 5] =
    ["__MACOSX", "CMakeFiles", "dist-newstyle", "node_modules", "site-packages"];

/// Why a folder has no one program.
#[derive(Debug, thiserror::Error)]
pub enum FindError {
    /// Nothing in it looks like one.
    #[error("there is no program for {exercise} in Python, C, C++, Rust, Haskell or Java")]
    Nothing {
        /// The exercise's name.
        exercise: String,
    },
    /// Any of these could be meant.
    #[error("there is more than one program: {}", list(.0))]
    Several(Vec<PathBuf>),
    /// It is more than one student's work on one exercise.
    #[error("the folder has more than {MAX_SOURCE_FILES} source files, or {MAX_ENTRIES} in all")]
    TooManyFiles,
    /// A source file or a folder can't be read.
    #[error("can't read {}: {cause}", path.display())]
    Unreadable {
        /// From within the student's folder.
        path: PathBuf,
        /// What is wrong with it.
        cause: TextFileError,
    },
}

fn list(paths: &[PathBuf]) -> String {
    const SHOWN: usize = 5;
    let names: Vec<_> = paths.iter().take(SHOWN).map(|path| path.to_string_lossy()).collect();
    let more = if paths.len() > SHOWN { ", …" } else { "" };
    names.join(", ") + more
}

/// Those nearest to the top come first.
pub fn source_files_in(folder: &Path) -> Result<Vec<SourceFile>, FindError> {
    let unreadable = |path: &Path, cause| {
        let inside = path.strip_prefix(folder).ok().filter(|path| path.file_name().is_some());
        FindError::Unreadable { path: inside.unwrap_or(Path::new("the folder")).into(), cause }
    };
    let walk = WalkDir::new(folder).min_depth(1).max_depth(MAX_DEPTH).sort_by_file_name();
    let mut files = Vec::new();
    for (count, entry) in walk.into_iter().filter_entry(is_the_students).enumerate() {
        let entry = entry.map_err(|error| {
            let kind = error.io_error().map_or(io::ErrorKind::Other, io::Error::kind);
            unreadable(error.path().unwrap_or(folder), io::Error::from(kind).into())
        })?;
        let name = read_name(entry.path()).filter(|_| entry.file_type().is_file());
        if let Some((stem, toolchain)) = name {
            let text = read_text_file(entry.path(), MAX_MEGABYTES)
                .map_err(|cause| unreadable(entry.path(), cause))?;
            let path = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_owned();
            files.push(SourceFile { path, toolchain, stem, text });
        }
        if count >= MAX_ENTRIES || files.len() > MAX_SOURCE_FILES {
            return Err(FindError::TooManyFiles);
        }
    }
    files.sort_by_key(|file| file.path.components().count());
    Ok(files)
}

fn is_the_students(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    // These mark Cargo's `target` and Python's virtual environments, whatever they are called.
    let is_marked = entry.file_type().is_dir()
        && ["CACHEDIR.TAG", "pyvenv.cfg"].iter().any(|mark| entry.path().join(mark).exists());
    !name.starts_with('.') && !NOT_THE_STUDENTS.contains(&&*name) && !is_marked
}

/// Which of the `files` the program starts in, and all that could be meant but for their names.
pub fn the_program(
    files: &[SourceFile],
    exercise: &Exercise,
    handed_out: &[String],
) -> Result<(usize, Vec<PathBuf>), FindError> {
    let name = exercise.name.to_lowercase();
    let is_program: Vec<bool> = files.iter().map(|file| file.is_program_among(files)).collect();
    let is_named = |at: usize| files[at].stem.contains(&name);
    let is_telling = |at: usize| is_named(at) || files[at].seems_to_write_frames();
    // In the wrong folder, some script that has nothing to do with the exercise must not be run.
    let may_be_meant = |at: usize| {
        let is_its_library =
            |other: usize| !is_program[other] && files[other].is_beside(&files[at]);
        is_telling(at) || (0..files.len()).any(|other| is_its_library(other) && is_telling(other))
    };
    let is_for_another = |at: usize| {
        !is_named(at) && Skeletons::ALL.iter().any(|other| files[at].stem.contains(other.exercise))
    };

    let mut candidates: Vec<usize> = (0..files.len())
        .filter(|&at| is_named(at) || (is_program[at] && may_be_meant(at) && !is_for_another(at)))
        .collect();
    prefer(&mut candidates, |at| is_program[at]);
    prefer(&mut candidates, |at| !handed_out.iter().any(|given| files[at].reads_like(given)));
    let whatever_their_names = candidates.clone();
    prefer(&mut candidates, |at| is_named(at) || files[at].stem == "main");
    let paths = |all: &[usize]| all.iter().map(|&at| files[at].path.clone()).collect();

    match candidates[..] {
        [] => Err(FindError::Nothing { exercise: exercise.name.clone() }),
        [first, ..] if candidates.iter().all(|&at| files[at].reads_like(&files[first].text)) => {
            let mut different = whatever_their_names;
            different.retain(|&at| at == first || !files[at].reads_like(&files[first].text));
            Ok((first, paths(&different)))
        }
        _ => Err(FindError::Several(paths(&candidates))),
    }
}

/// Keeps only the better candidates, if there are any.
fn prefer(candidates: &mut Vec<usize>, is_better: impl Fn(usize) -> bool) {
    if candidates.iter().any(|&at| is_better(at)) {
        candidates.retain(|&at| is_better(at));
    }
}

/// The starters and skeletons, as they are before a student has touched them.
pub fn handed_out(exercise: &Exercise) -> Vec<String> {
    let skeletons =
        Skeletons::of(&exercise.name).map(|all| Language::ALL.map(|one| all.starter(one)));
    let starters = Language::ALL.map(Starter::colors);
    let built_in = skeletons.into_iter().flatten().chain(starters).map(|starter| starter.source);
    built_in.chain(exercise.own_skeletons.clone()).collect()
}
