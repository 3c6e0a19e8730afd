//! `--feedback`: a page for each student's program.

mod discretion;
mod mistake;
mod page;
mod portrait;
mod programs;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gifcast_class::HandIn;

use super::Check;
use super::class::StudentOutput;
use crate::exercise::{Choice, SEED};
use crate::marks::feedback::{ClassPages, SinglePage};
use discretion::Discretion;
use programs::{ProgramPages, SingleProgram};

/// What students are told of a check, besides its findings.
#[derive(Clone)]
pub struct Telling {
    pub discretion: Discretion,
    pub rerun: Rerun,
}

/// How a student can see a check again.
#[derive(Clone)]
pub struct Rerun {
    pub command: String,
    /// The command has `FOLDER` in place of the exercise.
    pub needs_folder: bool,
    /// The lecturer has said how programs are started, and the student may have to as well.
    pub needs_command: bool,
}

impl Telling {
    pub fn of(check: &Check, choice: &Choice) -> Telling {
        let (command, needs_folder) = match choice {
            Choice::BuiltIn(exercise) => {
                (check.command_to_watch(&exercise.name, check.seed), false)
            }
            // Each of its tasks has a seed of its own.
            Choice::Own(_) => (check.command_to_watch("FOLDER", SEED), true),
        };
        let rerun = Rerun { command, needs_folder, needs_command: !check.command.is_empty() };

        // The other words name the student's own files.
        let named = check.command.iter().map(PathBuf::from);
        let named = named.filter(|word| word.is_absolute() || word.starts_with(".."));
        let around = check.each.iter().filter_map(|path| path.parent()).map(Path::to_owned);
        let paths: BTreeSet<PathBuf> = named
            .chain(around)
            .chain(check.confinement.readable.clone())
            .chain(choice.private_paths())
            .collect();
        Telling { discretion: Discretion::new().knowing(paths), rerun }
    }
}

/// The output that the `check` asks for, if it does. `class` is the folder that all `hand_ins` lie
/// in. A single check has none.
pub fn output(
    check: &Check,
    choice: &Choice,
    hand_ins: &[HandIn],
    class: &Path,
) -> Result<Option<Box<dyn StudentOutput>>> {
    let Some(path) = &check.feedback else { return Ok(None) };
    let telling = Telling::of(check, choice);
    Ok(Some(if hand_ins.is_empty() {
        Box::new(SingleProgram { page: SinglePage::claim(path)?, telling })
    } else {
        Box::new(ProgramPages { pages: ClassPages::claim(path, hand_ins, class)?, telling })
    }))
}
