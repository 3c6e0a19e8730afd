//! Gradebooks as platforms write them, and as spreadsheets save them.

mod canvas;
mod dialects;
mod moodle;

use gifcast_gradebook::{Columns, Entry, Finding, Gradebook, GradebookError, Mark, OldGrades};

fn entry(id: &str, share: f64) -> Entry {
    let mark = Some(Mark { share, comment: "Fine.".into() });
    Entry { id: Some(id.into()), name: format!("hand-in {id}"), mark }
}

fn named(grades: &str) -> Columns {
    Columns { grades: Some(grades.into()), comments: None }
}

fn read(text: &str) -> Result<Gradebook, GradebookError> {
    Gradebook::read(text.as_bytes(), &Columns::default())
}

fn fill(text: &str, entries: &[Entry], old: OldGrades) -> (String, Vec<(Finding, String)>) {
    let filled = read(text).unwrap().fill(entries, old);
    (String::from_utf8(filled.file).unwrap(), filled.findings)
}
