//! The files that the marks go into.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use gifcast_files::{FileKind, OutputFile, read_text_file};

use super::scores::{Assignment, Row};
use super::tables;
use crate::exit::say;
use crate::files::{is_stdout, keep_a_copy, refuse_shared_files};

/// A table of ours begins with these two columns, however a spreadsheet has saved it.
const TABLE: FileKind = FileKind {
    name: "table of marks",
    extensions: &["csv", "txt"],
    is_start: |start| {
        let words = start.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        words.take(2).eq(["folder", "passed"])
    },
};

const JUNIT: FileKind = FileKind {
    name: "JUnit report",
    extensions: &["xml"],
    is_start: |start| start.trim_start().starts_with('<') && start.contains("<testsuite"),
};

struct Format {
    kind: FileKind,
    render: fn(&Assignment, &[Row]) -> Result<Vec<u8>>,
    /// What a file's text has of marks. A teacher may have corrected those in a table.
    marks_in: fn(&str) -> Vec<&str>,
}

const CSV: Format = Format {
    kind: TABLE,
    render: tables::csv,
    marks_in: |text| {
        let is_blank = |row: &str| {
            row.split_once("\",").is_some_and(|(_, rest)| rest.starts_with("\"\",\"\""))
        };
        text.lines().skip(1).filter(|row| !is_blank(row)).collect()
    },
};

const XML: Format = Format {
    kind: JUNIT,
    render: |assignment, class| Ok(tables::junit(assignment, class).into()),
    marks_in: |text| {
        let suites = text.split("<testsuite name=\"").skip(1);
        let marked = suites.filter(|suite| !suite.contains("<error "));
        marked.filter_map(|suite| suite.split('"').next()).collect()
    },
};

/// Without a file, an output goes to standard output.
pub struct Outputs(Vec<(Option<OutputFile>, Format)>);

impl Outputs {
    pub fn claim(
        csv: &Option<PathBuf>,
        junit: &Option<PathBuf>,
        command: &[OsString],
    ) -> Result<Outputs> {
        for word in command {
            let file = Some(PathBuf::from(word)).filter(|path| path.is_file());
            refuse_shared_files(&[("the command", &file), ("--csv", csv), ("--junit", junit)])?;
        }
        let mut outputs = Vec::new();
        for (path, format) in [(csv, CSV), (junit, XML)] {
            let Some(path) = path else { continue };
            let file =
                if is_stdout(path) { None } else { Some(OutputFile::claim(path, &format.kind)?) };
            outputs.push((file, format));
        }
        Ok(Outputs(outputs))
    }

    /// The second are pipes and devices, which may wait for a reader.
    pub fn files_and_streams(self) -> (Outputs, Outputs) {
        let (streams, files) = self
            .0
            .into_iter()
            .partition(|(file, _)| file.as_ref().is_some_and(|file| file.regular().is_none()));
        (Outputs(files), Outputs(streams))
    }

    /// Writes each file, and tells of those that fail. Returns whether all are written.
    pub fn write(self, assignment: &Assignment, class: &[Row]) -> bool {
        let mut are_all_written = true;
        for (file, format) in self.0 {
            if let Err(error) = write_one(file, &format, assignment, class) {
                say(format_args!("error: {error}"));
                are_all_written = false;
            }
        }
        are_all_written
    }
}

fn write_one(
    file: Option<OutputFile>,
    format: &Format,
    assignment: &Assignment,
    class: &[Row],
) -> Result<()> {
    let contents = (format.render)(assignment, class)?;
    let Some(mut file) = file else { return Ok(io::stdout().write_all(&contents)?) };
    if file.regular().is_none() {
        say(format_args!("Writing to {}, which may wait for a reader.", file.path().display()));
    } else if would_lose_marks(file.path(), &contents, format) {
        let copy = keep_a_copy(file.path())?;
        say(format_args!(
            "{} had marks that this run has not, so it is kept as {}.",
            file.path().display(),
            copy.display()
        ));
    }
    Ok(file.replace(|output| output.write_all(&contents))?)
}

/// Does the file at `path` have marks that its new `contents` have not?
fn would_lose_marks(path: &Path, contents: &[u8], format: &Format) -> bool {
    const MAX_MEGABYTES: u64 = 64;
    let Ok(old) = read_text_file(path, MAX_MEGABYTES) else { return true };
    let new = String::from_utf8_lossy(contents);
    let kept: HashSet<&str> = (format.marks_in)(&new).into_iter().collect();
    (format.marks_in)(&old).iter().any(|marks| !kept.contains(marks))
}
