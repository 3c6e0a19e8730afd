//! What can be wrong with a gradebook.

use crate::MAX_BYTES;
use crate::table::{MAX_COLUMNS, MAX_ROWS};

/// Why a file can't be filled in.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum GradebookError {
    /// It is past a limit.
    #[error(
        "it has more than {} MB, {MAX_ROWS} rows or {MAX_COLUMNS} columns", MAX_BYTES >> 20
    )]
    TooLarge,
    /// It is in a spreadsheet's own format, or no text at all.
    #[error("it is no CSV file; if it is a spreadsheet, save it as CSV")]
    NotText,
    /// A quoted cell never ends.
    #[error("a quotation mark in row {0} is never closed; download the file again")]
    OpenQuote(usize),
    /// It is some other table.
    #[error(
        "it is neither a Moodle grading worksheet, with cells such as \"Participant 101\", nor a \
         Canvas export, with the columns Student and ID"
    )]
    UnknownPlatform,
    /// Somebody has two rows.
    #[error("rows {first} and {second} both have the id {id}; delete one of them")]
    SameId {
        /// The id.
        id: String,
        /// One row's number, as a spreadsheet shows it.
        first: usize,
        /// The other's.
        second: usize,
    },
    /// The caller has to name one of these columns.
    #[error("it doesn't tell which of these columns is for the grades:{}", listed(.0))]
    WhichColumn(Vec<String>),
    /// A name fits no column, or several.
    #[error("{name:?} names none or several of these columns:{}", listed(.choices))]
    NoSuchColumn {
        /// The name.
        name: String,
        /// The headings that could be named.
        choices: Vec<String>,
    },
    /// The column that was named is for something else.
    #[error("the column {0:?} holds something else")]
    WrongColumn(String),
    /// The assignment is not graded in points.
    #[error(
        "the assignment is graded on a scale ({0}), and points don't say which step is meant; set \
         its type of grade to Point in Moodle, and download the worksheet again"
    )]
    Scale(String),
    /// There is nothing to scale the marks to.
    #[error(
        "it doesn't say clearly how many points {0:?} is worth; give the assignment points, and \
         download the file again with all its rows and columns"
    )]
    NoMaximum(String),
    /// The platform would take no grade.
    #[error(
        "none of its grades can be changed; unlock them in Moodle's gradebook or release them \
         from Canvas's anonymous grading, and download the file again"
    )]
    AllLocked,
    /// Canvas exports have no comments.
    #[error("a Canvas export has no place for comments")]
    NoComments,
}

fn listed(headings: &[String]) -> String {
    headings.iter().map(|heading| format!("\n  {heading}")).collect()
}
