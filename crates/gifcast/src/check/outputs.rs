//! The files that the marks go into.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::Result;
use gifcast_files::{FileKind, OutputError, OutputFile};

use super::{Checked, files};
use crate::exit::say;
use crate::files::refuse_shared_files;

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

/// Makes a file's contents.
type Render = fn(&[Checked]) -> Result<Vec<u8>>;

pub struct Outputs(Vec<(OutputFile, Render)>);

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
        let mut outputs: Vec<(OutputFile, Render)> = Vec::new();
        if let Some(path) = csv {
            outputs.push((OutputFile::claim(path, &TABLE)?, files::csv));
        }
        if let Some(path) = junit {
            outputs
                .push((OutputFile::claim(path, &JUNIT)?, |class| Ok(files::junit(class).into())));
        }
        Ok(Outputs(outputs))
    }

    /// Writes each file, and tells of those that fail. Returns whether all are written.
    pub fn write(self, class: &[Checked]) -> bool {
        let mut are_all_written = true;
        for (file, render) in self.0 {
            if let Err(error) = write_one(file, render, class) {
                say(format_args!("error: {error}"));
                are_all_written = false;
            }
        }
        are_all_written
    }
}

fn write_one(mut file: OutputFile, render: Render, class: &[Checked]) -> Result<()> {
    let contents = render(class)?;
    let has_gaps = class.iter().any(|checked| checked.report.is_err());
    let has_older_marks = file.path().metadata().is_ok_and(|old| old.is_file() && old.len() > 0);
    if has_gaps && has_older_marks {
        let copy = keep_a_copy(file.path())?;
        say(format_args!(
            "Some marks are missing, so what {} held is kept in {}.",
            file.path().display(),
            copy.display()
        ));
    }
    Ok(file.replace(|output| output.write_all(&contents))?)
}

/// Copies `marks.csv` to `marks.before-1.csv`, or to the next name that is free.
fn keep_a_copy(path: &Path) -> Result<PathBuf, OutputError> {
    let mut number = 1;
    loop {
        let mut name = path.with_extension(format!("before-{number}"));
        name.add_extension(path.extension().unwrap_or_default());
        match copy_to_new_file(path, &name) {
            Ok(()) => return Ok(name),
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(cause) => return Err(OutputError::new(&name, cause)),
        }
    }
}

fn copy_to_new_file(from: &Path, to: &Path) -> io::Result<()> {
    let mut copy = File::create_new(to)?;
    // Marks that only the teacher may read must stay that way.
    let _ = copy.set_permissions(from.metadata()?.permissions());
    io::copy(&mut File::open(from)?, &mut copy).map(drop)
}
