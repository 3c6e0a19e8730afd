//! `gifcast new`: writes a starter program.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};
use gifcast_exercise::Language;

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
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Language::ALL.iter().map(names)))]
    lang: String,

    /// Write this exercise's handout, and a skeleton to fill in
    #[arg(long, ignore_case = true, value_parser = ["snake"])]
    exercise: Option<String>,
}

fn names(language: &Language) -> PossibleValue {
    PossibleValue::new(language.name).aliases(language.aliases)
}

impl New {
    pub fn run(self) -> Result<()> {
        let language =
            Language::ALL.iter().find(|language| names(language).matches(&self.lang, true));
        let language = language.context("unknown language")?;
        let starter = if self.exercise.is_some() { &language.snake } else { &language.colors };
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
        if self.exercise.is_some() {
            writeln!(output, "\nREADME.md has the tasks. Check them with:\n")?;
            writeln!(output, "  gifcast check snake -- {}", starter.command)?;
        }
        Ok(())
    }
}
