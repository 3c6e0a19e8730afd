//! `gifcast logic check --questions`: marks one student's homework, or a whole class's.

mod class;
mod documents;
mod marked;
mod markup;
mod page;
mod papers;
mod print;
pub mod wording;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::{Args, ValueHint};
use gifcast_logic::{Rigour, Sheet, SheetError};

use super::{Style, text_of, with_flags};
use crate::exit::{Told, Usage, say};
use crate::files::refuse_shared_files;
use crate::marks::deliver;
use crate::marks::feedback::SinglePage;
use crate::marks::gradebook::GradebookOptions;
use crate::marks::outputs::Outputs;
use marked::{Marked, Marker};
use papers::Papers;

const HEADING: &str = "Marking";

#[derive(Args)]
pub struct Homework {
    /// Mark the answers to the questions in this file
    #[arg(long, help_heading = HEADING, value_name = "SHEET")]
    questions: Option<PathBuf>,

    /// Also want one law for each step, rightly named
    #[arg(long, help_heading = HEADING, requires = "questions")]
    strict: bool,

    /// Mark a download from Moodle or Canvas, or each student's file, folder or zip
    #[arg(long, help_heading = HEADING, value_name = "PATH", num_args = 1..)]
    #[arg(value_hint = ValueHint::AnyPath, requires = "questions", conflicts_with = "file")]
    each: Vec<PathBuf>,

    /// Write a table with one row for each student
    #[arg(long, help_heading = HEADING, value_name = "FILE", requires = "questions")]
    csv: Option<PathBuf>,

    /// Write a JUnit report
    #[arg(long, help_heading = HEADING, value_name = "FILE", requires = "questions")]
    junit: Option<PathBuf>,

    /// Write a page for each student into this folder; with --each, also one about the class
    #[arg(long, help_heading = HEADING, value_name = "DIR", requires = "questions")]
    #[arg(value_hint = ValueHint::DirPath)]
    feedback: Option<PathBuf>,

    #[command(flatten)]
    gradebook: GradebookOptions,
}

impl Homework {
    /// Marks the `file`, or the class. Gives `None` if there are no questions to mark against.
    pub(super) fn run(&self, file: Option<&str>, json: bool, style: &Style) -> Option<Result<()>> {
        let marking = |sheet: Sheet| {
            let rigour = if self.strict { Rigour::Strict } else { Rigour::Lenient };
            let marker = Marker { sheet: &sheet, rigour, style };
            let file = file.filter(|&file| file != "-");
            for input in [self.questions.clone(), file.map(PathBuf::from)] {
                let tables = [("--csv", &self.csv), ("--junit", &self.junit)];
                refuse_shared_files(&[&[("an input", &input)], &tables[..]].concat())?;
            }
            if self.each.is_empty() {
                self.mark_one(&marker, file, json)
            } else {
                class::mark(self, &marker, json)
            }
        };
        self.questions.as_ref().map(|path| read_sheet(path, style).and_then(marking))
    }

    fn mark_one(&self, marker: &Marker, file: Option<&str>, json: bool) -> Result<()> {
        let papers = match file.map(Path::new) {
            Some(path) => Papers::at(path)?,
            None => Papers::of_text(text_of(None)?),
        };
        let answers = marker.answers(&papers).map_err(|obstacle| Usage(obstacle.1))?;
        let marked = Marked::single(file.unwrap_or("."), answers);
        let outputs = Outputs::claim(&self.csv, &self.junit, &[])?;
        let assignment = marker.assignment();
        if let Some(folder) = &self.feedback {
            SinglePage::claim(folder)?.write(&page::of(&assignment, None, &marked)?)?;
        }
        let text =
            if json { print::json(&marked, &assignment) } else { print::explanation(&marked) };
        let rows = [marked.row(&assignment)];
        match deliver(&assignment, &rows, outputs, Vec::new(), &text) {
            Err(error) if error.is::<Told>() && rows[0].total.is_err() => bail!(Told(2)),
            outcome => outcome,
        }
    }
}

fn read_sheet(path: &Path, style: &Style) -> Result<Sheet> {
    let name = path.display();
    let document = documents::read(path).map_err(|cause| anyhow!("can't read {name}: {cause}"))?;
    let sheet = Sheet::read(&document.text, style.names()).map_err(|error| {
        let cause = match &error {
            SheetError::Unreadable(error) => with_flags(error),
            other => other.to_string(),
        };
        Usage(format!("can't use the questions in {name}: {cause}"))
    })?;
    for problem in sheet.problems.iter().filter(|problem| problem.is_solved_already) {
        say(format_args!(
            "note: Question {} is minimal as it stands, so a copy of it gets all its points. \
             To have it rewritten, ask for a form.",
            problem.label
        ));
    }
    Ok(sheet)
}
