//! `--feedback`: a page for each student, and one for the lecturer.

mod class;
mod discretion;
mod folder;
mod mistake;
mod names;
mod overview;
mod page;
mod portrait;
mod programs;
mod seal;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use askama::Template;
use gifcast_class::HandIn;
use gifcast_exercise::Exercise;
use gifcast_files::OutputError;

use super::Check;
use super::class::{Checked, ClassOutput};
use super::examiner::Examiner;
use super::scores::{Assignment, Row};
use crate::exercise::{Choice, SEED};
use crate::exit::say;
pub use class::ClassPages;
pub use discretion::{Discretion, HANDED_IN_TWICE};
use folder::Folder;
pub use mistake::Mistake;
pub use page::STYLE;
use page::StudentPage;
use programs::ProgramPages;

/// The page of a check without `--each`.
const SINGLE_PAGE: &str = "feedback.html";

/// What students are told of a check, besides its findings.
#[derive(Clone)]
pub struct Telling {
    pub discretion: Discretion,
    pub rerun: Rerun,
}

/// How a student can see a check again.
#[derive(Clone)]
pub struct Rerun {
    pub command: String,
    /// The command has `FOLDER` in place of the exercise.
    pub needs_folder: bool,
    /// The lecturer has said how programs are started, and the student may have to as well.
    pub needs_command: bool,
}

impl Telling {
    pub fn of(check: &Check, choice: &Choice) -> Telling {
        let (command, needs_folder) = match choice {
            Choice::BuiltIn(exercise) => {
                (check.command_to_watch(&exercise.name, check.seed), false)
            }
            // Each of its tasks has a seed of its own.
            Choice::Own(_) => (check.command_to_watch("FOLDER", SEED), true),
        };
        let rerun = Rerun { command, needs_folder, needs_command: !check.command.is_empty() };

        // The other words name the student's own files.
        let named = check.command.iter().map(PathBuf::from);
        let named = named.filter(|word| word.is_absolute() || word.starts_with(".."));
        let around = check.each.iter().filter_map(|path| path.parent()).map(Path::to_owned);
        let paths: BTreeSet<PathBuf> = named
            .chain(around)
            .chain(check.confinement.readable.clone())
            .chain(choice.private_paths())
            .collect();
        Telling { discretion: Discretion::new().knowing(paths), rerun }
    }
}

/// The output that the `check` asks for, if it does. A single check has no `hand_ins`.
pub fn output<'a>(
    check: &Check,
    choice: &Choice,
    examiner: &'a Examiner,
    hand_ins: &'a [HandIn],
) -> Result<Option<Box<dyn ClassOutput + 'a>>> {
    let Some(path) = &check.feedback else { return Ok(None) };
    let telling = Telling::of(check, choice);
    Ok(Some(if hand_ins.is_empty() {
        Box::new(SingleProgram { page: SinglePage::claim(path)?, telling })
    } else {
        Box::new(ProgramPages {
            pages: ClassPages::claim(path, hand_ins, &examiner.class)?,
            telling,
        })
    }))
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

struct SingleProgram {
    page: SinglePage,
    telling: Telling,
}

impl ClassOutput for SingleProgram {
    /// It is written at once, because a check without marks is never finished.
    fn student(&self, exercise: &Exercise, checked: &Checked) -> Result<()> {
        let Telling { discretion, rerun } = &self.telling;
        let report = &discretion.report(checked);
        let html = StudentPage { exercise, name: None, report, picture: None, rerun }.render()?;
        self.page.write(&html)
    }

    fn finish(self: Box<Self>, _: &Assignment, _: &[Row]) -> Result<()> {
        Ok(())
    }
}
