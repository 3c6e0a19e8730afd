//! `--gradebook`: the marks in a platform's own table.

mod summary;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use gifcast_class::{HandIn, Platform as Origin, Student};
use gifcast_files::{FileKind, OutputFile};
use gifcast_gradebook::{
    Columns, Entry, Gradebook, GradebookError, MAX_BYTES, Mark, OldGrades, Platform,
};

use super::ClassOutput;
use super::scores::{Assignment, Row, Total, rounded};
use crate::exit::{Usage, say};
use crate::files::{is_stdout, keep_a_copy, refuse_shared_files};

const HEADING: &str = "A gradebook";

/// The start of a file can't tell a gradebook in any language and encoding, so `claim` reads it all.
const GRADEBOOK: FileKind =
    FileKind { name: "gradebook", extensions: &["csv", "tsv", "txt"], is_start: |_| true };

#[derive(Args)]
pub struct GradebookOptions {
    /// A Moodle grading worksheet or a Canvas export to fill in. It is not changed
    #[arg(long, help_heading = HEADING, value_name = "IN.csv")]
    #[arg(requires_all = ["each", "gradebook_out"])]
    gradebook: Option<PathBuf>,

    /// Write it here, with the grades in it
    #[arg(long, help_heading = HEADING, value_name = "OUT.csv", requires = "gradebook")]
    gradebook_out: Option<PathBuf>,

    /// The heading of the column for the grades, or a Canvas assignment's title or id
    #[arg(long, help_heading = HEADING, value_name = "NAME", requires = "gradebook")]
    gradebook_column: Option<String>,

    /// The heading of Moodle's column for comments
    #[arg(long, help_heading = HEADING, value_name = "NAME", requires = "gradebook")]
    gradebook_comments: Option<String>,

    /// Replace grades that are already there, and list them
    #[arg(long, help_heading = HEADING, requires = "gradebook")]
    gradebook_replace: bool,
}

struct GradebookOutput {
    book: Gradebook,
    file: OutputFile,
    old_grades: OldGrades,
}

impl GradebookOptions {
    /// What hand-ins must not read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.gradebook, &self.gradebook_out].into_iter().filter_map(Option::as_deref)
    }

    /// Finds all that is wrong with the gradebook, before any of the `hand_ins` has run. The
    /// `others` are the files of the other options.
    pub fn claim(
        &self,
        hand_ins: &[HandIn],
        others: &[(&str, &Option<PathBuf>)],
    ) -> Result<Option<Box<dyn ClassOutput>>> {
        let (Some(input), Some(output)) = (&self.gradebook, &self.gradebook_out) else {
            return Ok(None);
        };
        let ours = [("--gradebook", &self.gradebook), ("--gradebook-out", &self.gradebook_out)];
        refuse_shared_files(&[&ours, others].concat())?;
        if is_stdout(output) {
            bail!(Usage("--gradebook-out needs a file, because the table is printed too".into()));
        }
        let columns = Columns {
            grades: self.gradebook_column.clone(),
            comments: self.gradebook_comments.clone(),
        };
        let bytes = read(input).with_context(|| format!("can't read {}", input.display()))?;
        let book = Gradebook::read(&bytes, &columns).map_err(|error| refusal(input, &error))?;
        refuse_another_class(input, &book, hand_ins)?;
        refuse_another_kind(output, &columns)?;
        let file = OutputFile::claim(output, &GRADEBOOK)?;
        say(summary::plan(&book));
        let old_grades = if self.gradebook_replace { OldGrades::Replace } else { OldGrades::Keep };
        Ok(Some(Box::new(GradebookOutput { book, file, old_grades })))
    }
}

/// Reads just enough to see that a file is too large.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn refusal(input: &Path, error: &GradebookError) -> Usage {
    let advice = match error {
        GradebookError::WhichColumn(_) => "\nName it with --gradebook-column.",
        _ => "",
    };
    Usage(format!("can't fill in {}: {error}{advice}", input.display()))
}

fn refuse_another_class(input: &Path, book: &Gradebook, hand_ins: &[HandIn]) -> Result<(), Usage> {
    let platform = book.platform();
    let ids: Vec<String> = hand_ins.iter().filter_map(|it| id_on(platform, &it.student)).collect();
    let problem = if ids.is_empty() {
        format!("no hand-in has an id from {platform}; give --each the download from there")
    } else if !ids.iter().any(|id| book.has(id)) {
        "it has none of the hand-ins' ids; download both from the same assignment".to_owned()
    } else {
        return Ok(());
    };
    Err(Usage(format!("can't fill in {}: {problem}", input.display())))
}

fn refuse_another_kind(output: &Path, columns: &Columns) -> Result<(), Usage> {
    let old = if gifcast_files::is_regular_file(output) {
        read(output).unwrap_or_default()
    } else {
        Vec::new()
    };
    match Gradebook::read(&old, columns) {
        Err(GradebookError::UnknownPlatform | GradebookError::NotText) if !old.is_empty() => {
            let output = output.display();
            Err(Usage(format!(
                "{output} is no gradebook, so it is not replaced; choose another name"
            )))
        }
        _ => Ok(()),
    }
}

/// The same number means somebody else on another platform.
fn id_on(platform: Platform, student: &Student) -> Option<String> {
    match (platform, student.platform) {
        (Platform::Moodle, Origin::Canvas) | (Platform::Canvas, Origin::Moodle) => None,
        _ => student.id.clone(),
    }
}

impl ClassOutput for GradebookOutput {
    fn finish(mut self: Box<Self>, assignment: &Assignment, class: &[Row]) -> Result<()> {
        let entry = |row: &Row| Entry {
            id: id_on(self.book.platform(), &row.student),
            name: row.student.name.clone(),
            mark: row.total.as_ref().ok().map(|total| mark(total, assignment.worth())),
        };
        let filled = self.book.fill(&class.iter().map(entry).collect::<Vec<_>>(), self.old_grades);
        let path = self.file.path().to_owned();
        // The teacher may have entered grades there since the last run.
        let would_lose = |old: Vec<u8>| Gradebook::would_lose(&old, &filled.file);
        if path.is_file() && read(&path).map_or(true, would_lose) {
            let copy = keep_a_copy(&path)?;
            let (path, copy) = (path.display(), copy.display());
            say(format_args!("{path} had cells that this run has not, so it is kept as {copy}."));
        }
        self.file.replace(|output| output.write_all(&filled.file))?;
        say(summary::outcome(&self.book, &filled, &path));
        Ok(())
    }
}

fn mark(Total { points, comment, .. }: &Total, worth: f64) -> Mark {
    let comment = format!("{} of {} points.{comment}", rounded(*points), rounded(worth));
    Mark { share: points / worth, comment }
}
