//! A class's marks, whatever their subject. `check` and `logic check` each turn their findings into
//! [rows](scores::Row), of which tables, gradebooks and the teacher's page are made.

pub mod feedback;
pub mod gradebook;
pub mod outputs;
mod roster;
pub mod scores;
pub mod status;
mod tables;

use std::io::{self, Write};

use anyhow::{Result, bail};

use crate::exit::{Told, say};
use outputs::Outputs;
pub use roster::{class_of, link_on_the_way, list_class, with_hand_ins};
use scores::{Assignment, Row};

/// Something that is made of the marks, beside the tables.
pub trait ClassOutput {
    /// Takes all marks in their order. It is not called if nobody has marks.
    fn finish(self: Box<Self>, assignment: &Assignment, class: &[Row]) -> Result<()>;
}

/// That is how a class looks that was marked against another week's exercise or sheet.
fn has_only_zeros(class: &[Row]) -> bool {
    const FEWEST_STUDENTS: usize = 3;
    let totals = Vec::from_iter(class.iter().filter_map(|row| row.total.as_ref().ok()));
    totals.len() >= FEWEST_STUDENTS && totals.iter().all(|total| total.points == 0.0)
}

/// Writes all outputs, and prints the `text`. Fails unless everybody has passed.
pub fn deliver(
    assignment: &Assignment,
    class: &[Row],
    outputs: Outputs,
    further: Vec<Box<dyn ClassOutput>>,
    text: &str,
) -> Result<()> {
    // Whichever output fails or blocks, the others still get the marks.
    let (files, streams) = outputs.files_and_streams();
    let mut are_written = files.write(assignment, class);
    for output in further {
        if let Err(error) = output.finish(assignment, class) {
            say(format_args!("error: {error:#}"));
            are_written = false;
        }
    }
    let printed = io::stdout().write_all(text.as_bytes());
    are_written &= streams.write(assignment, class);
    if has_only_zeros(class) {
        say(
            "Nobody has a point. Before you upload anything, make sure that these hand-ins are for this task.",
        );
    }
    let is_passed = |row: &Row| row.total.as_ref().is_ok_and(|total| total.is_passed);
    match printed {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            bail!("can't write to standard output: {cause}")
        }
        _ if are_written && class.iter().all(is_passed) => Ok(()),
        _ => bail!(Told(1)),
    }
}
