//! A class's hand-ins.
//!
//! [`Class::list`] finds out who has handed in, and reads only names for that. [`HandIn::open`] gives
//! one student's files as a folder. Nothing that was handed in is ever changed.

mod archive;
mod download;
mod error;
mod fingerprint;
mod hand_in;
mod list;
mod names;
mod student;
mod unpack;

pub use error::{ClassError, HandInError};
pub use fingerprint::Fingerprint;
pub use hand_in::{HandIn, Opened};
pub use list::Class;
pub use student::{Platform, Student};

/// The most that a hand-in's files may take, with all its zips unpacked.
pub const MAX_MEGABYTES: u64 = 500;

/// The most files and folders that a hand-in may have.
pub const MAX_FILES: u64 = 50_000;

/// How deep a hand-in's folders may lie within each other.
pub const MAX_DEPTH: usize = 60;

/// How deep a hand-in's zips may lie within each other.
pub const MAX_NESTED_ZIPS: usize = 4;
