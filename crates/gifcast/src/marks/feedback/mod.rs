//! The folder of `--feedback`. Each subject makes its students' pages, and the teacher's page is made
//! here.

mod class;
mod folder;
mod names;
mod overview;
mod seal;
mod sentence;

use std::path::{Path, PathBuf};

use anyhow::Result;
use gifcast_exercise::Diagnosis;
use gifcast_files::OutputError;

use crate::exit::say;
pub use class::ClassPages;
use folder::Folder;
pub use sentence::Sentence;

/// What all of these pages share.
pub const STYLE: &str = include_str!("../../../web/feedback.css");

/// What a student is told in place of the cause, which names the teacher's downloads.
pub const HANDED_IN_TWICE: &str = "there are two different hand-ins of yours";

/// The page of a check without `--each`.
const SINGLE_PAGE: &str = "feedback.html";

/// The teacher's page counts these.
pub struct Mistake {
    pub task: String,
    pub diagnosis: Diagnosis,
    /// Equal for all mistakes of one kind within a task.
    pub kind: String,
}

/// `--each *` also names the folder that an earlier run has written, which is nobody's hand-in.
pub fn without_pages(each: &[PathBuf], feedback: &Option<PathBuf>) -> Vec<PathBuf> {
    let is_named = |path: &Path| {
        feedback.iter().any(|pages| same_file::is_same_file(pages, path).unwrap_or(false))
    };
    let is_pages = |path: &Path| is_named(path) && path.join(class::STUDENTS).is_dir();
    each.iter().filter(|path| !is_pages(path)).cloned().collect()
}

pub struct SinglePage(Folder);

impl SinglePage {
    pub fn claim(path: &Path) -> Result<SinglePage> {
        Ok(SinglePage(Folder::claim(path, &[SINGLE_PAGE])?))
    }

    pub fn write(&self, html: &str) -> Result<()> {
        let SinglePage(folder) = self;
        let file = folder.path.join(SINGLE_PAGE);
        folder
            .prepare_page(SINGLE_PAGE, html)
            .and_then(|()| folder.publish(SINGLE_PAGE, &folder.path))
            .map_err(|cause| OutputError::new(&file, cause))?;
        say(format_args!("Wrote {}", file.display()));
        Ok(())
    }
}
