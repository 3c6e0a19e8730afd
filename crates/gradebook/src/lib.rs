//! Fills marks into a Moodle grading worksheet or a Canvas export.
//!
//! A [`Gradebook`] is never written anew. New cells are spliced into the bytes that were read, so
//! all else comes back as it was, in whatever dialect a spreadsheet has saved it.

mod canvas;
mod comment;
mod encoding;
mod error;
mod fill;
mod gradebook;
mod moodle;
mod number;
mod table;
mod words;

pub use error::GradebookError;
pub use fill::{Entry, Filled, Finding, Mark, OldGrades};
pub use gradebook::{Columns, Gradebook, MAX_BYTES, Platform};
