//! Whether a hand-in may be run, from which of its folders, and whether it holds the program's file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use gifcast_class::{HandIn, Opened};
use walkdir::WalkDir;

use super::blame::tells_of_a_lack;
use crate::marks::link_on_the_way;
use crate::marks::status::{Obstacle, Status};

/// A sandbox is no use if the `hand_in` itself leads out of the student's own work.
pub fn refuse_a_link(hand_in: &HandIn, class: &Path) -> Result<(), Obstacle> {
    let Some(link) = hand_in.own_path().and_then(|path| link_on_the_way(path, class)) else {
        return Ok(());
    };
    let cause = format!(
        "{} is a link, which may lead to another's work; to check it, name the real folder",
        link.display()
    );
    Err(Obstacle(Status::Refused, cause))
}

/// The words of `command` that name a file in some of the `folders`.
pub fn expected_files<'a>(command: &'a [OsString], folders: &[&Path]) -> Vec<&'a Path> {
    let words = command.iter().map(Path::new).filter(|word| word.is_relative());
    words.filter(|word| folders.iter().any(|folder| folder.join(word).is_file())).collect()
}

/// The words of `command` that a program's `last_words` complain of as missing files.
pub fn files_missed<'a>(command: &'a [OsString], last_words: &str) -> Vec<&'a Path> {
    let complaints: Vec<&str> = last_words.lines().filter(|line| tells_of_a_lack(line)).collect();
    let is_missed = |word: &&str| complaints.iter().any(|line| line.contains(word));
    let words = command.iter().filter_map(|word| word.to_str()).filter(is_missed).map(Path::new);
    words.filter(|word| word.is_relative() && word.extension().is_some()).collect()
}

/// Where to run the `command`, among folders that a student has put around their work.
pub fn folder_for<'a>(command: &[OsString], files: &'a Opened) -> &'a Path {
    if command.is_empty() {
        return files.path();
    }
    let lines: Vec<_> = command.iter().map(|word| word.to_string_lossy()).collect();
    let words = lines.iter().flat_map(|line| line.split_whitespace().chain([&**line]));
    let names: Vec<&Path> = words.map(Path::new).filter(|word| word.is_relative()).collect();
    let has_one = |level: &&PathBuf| names.iter().any(|name| level.join(name).is_file());
    files.levels().iter().find(has_one).unwrap_or(&files.levels()[0])
}

/// Says which of the `expected` files is missing, and what may have been meant for it.
pub fn missing_file(folder: &Path, expected: &[&Path]) -> Option<String> {
    let file = expected.iter().find(|file| !folder.join(file).exists())?;
    let found = match likeliest(folder, file) {
        Some(other) => format!(", but there is {other:?}"),
        None => String::new(),
    };
    Some(format!("there is no {file:?} here{found}"))
}

/// Such as `snake/snake.py`, `Snake.py` or `snake.py.txt`.
fn likeliest(folder: &Path, file: &Path) -> Option<PathBuf> {
    const MAX_ENTRIES: usize = 10_000;
    let stem = file.file_stem()?.to_string_lossy().to_lowercase();
    let entries = WalkDir::new(folder).max_depth(3).into_iter().flatten().take(MAX_ENTRIES);
    let similar = entries.filter(|entry| {
        entry.file_type().is_file()
            && entry.file_name().to_string_lossy().to_lowercase().starts_with(&stem)
    });
    let best = similar.min_by_key(|entry| (entry.file_name().len(), entry.path().to_owned()))?;
    Some(best.path().strip_prefix(folder).ok()?.to_owned())
}
