//! Any program as a source of frames.

mod command;
mod errand;
#[cfg_attr(unix, path = "family_unix.rs")]
#[cfg_attr(not(unix), path = "family_windows.rs")]
mod family;
mod fault;
mod lockstep;
mod overheard;
mod source;

pub use command::{command_in, command_of, is_installed, python};
pub use errand::run_to_its_end;
pub use family::Family;
pub use fault::Fault;
pub use lockstep::{Program, Reply};
pub use source::{ProgramSource, RunError};
