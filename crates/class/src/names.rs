//! What the name of a file or a folder tells.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::{Platform, Student};

/// No file system takes a longer name, but a zip may hold one.
const MAX_NAME_BYTES: usize = 1024;

/// A name that a platform has given.
pub struct Named {
    pub student: Student,
    /// What the student called the file. It is empty for a folder of Moodle's.
    pub own_name: String,
    /// Canvas counts all uploads, so a later one has a greater number.
    pub upload: u64,
}

impl Named {
    pub fn read(name: &str) -> Option<Named> {
        if name.len() > MAX_NAME_BYTES {
            return None;
        }
        let name = tidy(name);
        Named::by_moodle(&name).or_else(|| Named::by_canvas(&name))
    }

    /// `Ada Lovelace_101_assignsubmission_file`, perhaps with `_` and a file's name behind it. Text
    /// that was typed in has `onlinetext` for `file`.
    fn by_moodle(name: &str) -> Option<Named> {
        let (who, rest) = name.split_once("_assignsubmission_")?;
        let own_name = rest.split_once('_').map_or("", |(_, own_name)| own_name);
        // The group of all who are in no other has no number.
        let (name, id) = match who.rsplit_once('_') {
            Some((name, id)) if is_number(id) => (name, Some(id.to_owned())),
            _ => (who, None),
        };
        let prefix = format!("{who}_assignsubmission_file");
        let student = Student { name: name.to_owned(), id, platform: Platform::Moodle, prefix };
        Some(Named { student, own_name: own_name.to_owned(), upload: 0 })
    }

    /// `lovelaceada_LATE_3143_207797_snake.py`, or `lovelaceada_3143_text.html` for typed text. With
    /// anonymous marking, `anon_x7Kq2` stands for both the name and the id.
    fn by_canvas(name: &str) -> Option<Named> {
        let words: Vec<&str> = name.split('_').collect();
        let (student, upload, own_name) = (1..words.len()).find_map(|at| {
            let (upload, own_name) = match &words[at + 1..] {
                [typed @ ("text.html" | "link.html")] => (0, (*typed).to_owned()),
                [upload, rest @ ..] if !rest.is_empty() => (upload.parse().ok()?, rest.join("_")),
                _ => return None,
            };
            Some((student_of_canvas(&words[..at], words[at])?, upload, own_name))
        })?;
        (!own_name.is_empty()).then_some(Named { student, own_name, upload })
    }
}

fn student_of_canvas(before: &[&str], id: &str) -> Option<Student> {
    let platform = Platform::Canvas;
    let name = match before {
        ["anon"] | ["LATE", "anon"] => {
            let name = format!("anon_{id}");
            return Some(Student { prefix: name.clone(), name, id: None, platform });
        }
        [name @ .., "LATE" | "late"] if !name.is_empty() => name.join("_"),
        name => name.join("_"),
    };
    let is_canvases = is_number(id) && !name.is_empty() && !name.contains(char::is_uppercase);
    let prefix = format!("{name}_{id}");
    is_canvases.then(|| Student { name, id: Some(id.to_owned()), platform, prefix })
}

/// Canvas calls a second `snake.py` `snake-1.py`. This gives the first name back.
pub fn before_resubmission(name: &str) -> Option<String> {
    let (stem, extension) = name.rsplit_once('.')?;
    let (stem, count) = stem.rsplit_once('-')?;
    (is_number(count) && count.len() <= 2 && !stem.is_empty())
        .then(|| format!("{stem}.{extension}"))
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// In one line, and with each accent joined to its letter, which macOS writes apart.
pub fn tidy(name: &str) -> String {
    name.nfc().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

pub fn last_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Is it something that a file manager or an archiver leaves?
pub fn is_litter(name: &str) -> bool {
    name.starts_with("._") || ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"].contains(&name)
}

pub fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

/// Is it an archive of a kind that is not unpacked here?
pub fn is_other_archive(name: &str) -> bool {
    let name = name.to_lowercase();
    [".7z", ".rar", ".tar", ".tgz", ".gz", ".bz2", ".xz"].iter().any(|end| name.ends_with(end))
}

/// Would a second copy of it be taken for a second program, or be compiled twice?
pub fn is_source(name: &str) -> bool {
    let name = name.to_lowercase();
    [".py", ".c", ".cpp", ".cc", ".cxx", ".rs", ".hs", ".java"]
        .iter()
        .any(|end| name.ends_with(end))
}
