//! Reads users' text files, and writes files. No output destroys a user's file, or is ever left
//! half written.

mod kind;
mod output_error;
mod output_file;
mod streams;
mod text_file;

pub use kind::FileKind;
pub use output_error::{OutputError, OutputProblem};
pub use output_file::{OutputFile, real_place};
pub use streams::{is_on_disk, is_regular_file, is_stream};
pub use text_file::{TextFileError, read_text, read_text_file};
