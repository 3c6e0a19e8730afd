//! `gifcast new`: writes a starter program.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};
use gifcast_exercise::{Language, Skeletons, Starter};

use crate::shell::shell_word;

/// Write a small program to start from
#[derive(Args)]
#[command(
    after_help = "Examples:\n  gifcast new my-game --lang python\n  gifcast new snake --lang c --exercise snake"
)]
pub struct New {
    /// The folder to write it into. No file is ever overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Its language
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Language::ALL.map(names)))]
    lang: String,

    /// Write this exercise's handout, and a skeleton to fill in
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Skeletons::ALL.iter().map(|skeletons| skeletons.exercise)))]
    exercise: Option<String>,
}

fn names(language: Language) -> PossibleValue {
    PossibleValue::new(language.name()).aliases(language.aliases())
}

impl New {
    pub fn run(self) -> Result<()> {
        let language =
            Language::ALL.into_iter().find(|&language| names(language).matches(&self.lang, true));
        let language = language.context("unknown language")?;
        let skeletons = self.exercise.as_deref().and_then(Skeletons::of);
        let starter = match skeletons {
            Some(skeletons) => skeletons.starter(language),
            None => Starter::colors(language),
        };
        let files = starter.write(&self.folder)?;

        let mut output = io::stdout();
        for file in files {
            writeln!(output, "Wrote {}", file.display())?;
        }
        let is_like_an_option = self.folder.to_string_lossy().starts_with('-');
        let folder =
            if is_like_an_option { Path::new(".").join(&self.folder) } else { self.folder };
        writeln!(output, "Start it with:\n\n  cd {}", shell_word(folder))?;
        writeln!(output, "  gifcast run --watch {} -- {}", starter.source_file, starter.command)?;
        if let Some(Skeletons { exercise, .. }) = skeletons {
            writeln!(output, "\nREADME.md has the tasks. Check them with:\n")?;
            writeln!(output, "  gifcast check {exercise}")?;
        }
        Ok(())
    }
}
