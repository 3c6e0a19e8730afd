//! Files that gifcast writes. None of them destroys a user's file, or is ever left half written.

mod error;
mod file;
mod kind;

pub use error::{OutputError, OutputProblem};
pub use file::{OutputFile, real_place};
pub use kind::FileKind;
