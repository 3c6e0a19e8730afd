//! The files of one hand-in: those with text, and those that only a person can read.

use std::path::Path;

use anyhow::{Result, anyhow};
use walkdir::{DirEntry, WalkDir};

use super::documents;

const MAX_FILES: usize = 100;

/// What editors, LaTeX and file managers leave beside the work. A zip is unpacked already.
const BY_PRODUCTS: [&str; 9] =
    ["~", ".aux", ".bak", ".log", ".out", ".swp", ".zip", "desktop.ini", "thumbs.db"];

pub struct Paper {
    pub name: String,
    pub text: String,
}

#[derive(Default)]
pub struct Papers {
    /// No two are the same.
    pub texts: Vec<Paper>,
    /// For each file that may hold more than was read, a clause that says so.
    pub unread: Vec<String>,
}

impl Papers {
    pub fn of_text(text: String) -> Papers {
        Papers { texts: vec![Paper { name: String::new(), text }], unread: Vec::new() }
    }

    /// A file, or a folder's files.
    pub fn at(path: &Path) -> Result<Papers> {
        let found =
            path.metadata().map_err(|cause| anyhow!("can't read {}: {cause}", path.display()));
        if found?.is_dir() {
            return Ok(Papers::in_folder(path));
        }
        let mut papers = Papers::default();
        papers.add(path);
        Ok(papers)
    }

    pub fn in_folder(folder: &Path) -> Papers {
        let mut papers = Papers::default();
        for (count, entry) in files_in(folder).enumerate() {
            match entry {
                _ if count == MAX_FILES => {
                    papers.unread.push(format!("it has more than {MAX_FILES} files"));
                    break;
                }
                Ok(file) if file.file_type().is_file() => papers.add(file.path()),
                Ok(link) => papers.unread.push(format!("{:?} is no plain file", link.file_name())),
                Err(_) => papers.unread.push("a folder in it can't be read".into()),
            }
        }
        papers
    }

    /// How many files there are in a folder, if they are few.
    pub fn count_in(folder: &Path) -> usize {
        files_in(folder).take(MAX_FILES).count()
    }

    fn add(&mut self, path: &Path) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = format!("{:.100}", name.replace(char::is_control, " "));
        match documents::read(path) {
            Ok(document) => {
                if document.has_pictures {
                    self.unread.push(format!("\"{name}\" has a picture in it"));
                }
                if self.texts.iter().all(|other| other.text != document.text) {
                    self.texts.push(Paper { name, text: document.text });
                }
            }
            Err(cause) => self.unread.push(format!("\"{name}\" can't be read: {cause}")),
        }
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_work = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_by_product =
            !entry.file_type().is_dir() && BY_PRODUCTS.iter().any(|end| name.ends_with(end));
        !(name.starts_with('.') || name.starts_with("~$") || name == "__macosx" || is_by_product)
    };
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let is_folder =
        |entry: &walkdir::Result<DirEntry>| entry.as_ref().is_ok_and(|it| it.file_type().is_dir());
    entries.filter_entry(is_work).filter(move |entry| !is_folder(entry))
}
