//! The checker. It plays a program through the protocol, and knows no exercise in particular.
//!
//! An [`Exercise`] has tasks. The judge of each [`Task`] asks the [`Driver`] for a [`Run`] of the
//! program, plays it tick by tick, and returns a [`Failure`] if a frame is wrong.

mod allowance;
mod compiler;
mod driver;
mod exercise;
mod failure;
mod messages;
mod pictures;
mod report;
mod run;
mod submission;
mod trouble;
mod vitals;

pub use driver::{CheckError, CheckOptions, Driver};
pub use exercise::{Exercise, Layout, Task};
pub use failure::{Breakdown, Diagnosis, Failure, Heading, Outcome};
pub(crate) use pictures::hex_color;
pub use pictures::{Pictures, Symbol};
pub use report::{Report, TaskReport, Verdict};
pub use run::Run;
pub use submission::Printed;
