//! `gifcast new`: writes a starter program.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, ValueHint};
use gifcast_exercise::{Language, Starter};

use crate::exercise::Choice;
use crate::shell::path_word;

/// Write a small program to start from
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct New {
    /// The folder to write it into. No file is ever overwritten
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,

    /// Its language
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Language::ALL.map(names)))]
    lang: String,

    #[arg(long, value_hint = ValueHint::DirPath)]
    #[arg(help = format!("Write the handout and a skeleton of this exercise: {}", Choice::help()))]
    exercise: Option<PathBuf>,
}

const EXAMPLES: &str = "Examples:
  gifcast new my-game --lang python
  gifcast new snake --lang c --exercise snake";

fn names(language: Language) -> PossibleValue {
    PossibleValue::new(language.name()).aliases(language.aliases())
}

impl New {
    pub fn run(self) -> Result<()> {
        let language =
            Language::ALL.into_iter().find(|&language| names(language).matches(&self.lang, true));
        let language = language.context("unknown language")?;
        let choice = self.exercise.as_deref().map(Choice::of).transpose()?;
        let mut starter = match &choice {
            Some(choice) => choice.starter(language)?,
            None => Starter::colors(language),
        };
        // Only a folder that exists has a way to the exercise. If it can't be made, `write` says why.
        let _ = std::fs::create_dir_all(&self.folder);
        let way = choice.as_ref().map(|choice| choice.as_seen_from(&self.folder));
        let check = way.map(|exercise| format!("gifcast check {exercise}"));
        if let Some(check) = &check {
            starter.fill_in_check(check);
        }
        tell_of_written(&starter.write(&self.folder)?)?;

        let mut output = io::stdout();
        let senses = choice.as_ref().map_or("", Choice::options_for_senses);
        let Starter { source_file, command, .. } = &starter;
        writeln!(output, "Start it with:\n\n  cd {}", path_word(&self.folder))?;
        writeln!(output, "  gifcast run {senses}--watch {source_file} -- {command}")?;
        if let Some(check) = check {
            writeln!(output, "\nREADME.md has the tasks. Check them with:\n")?;
            writeln!(output, "  {check}")?;
        }
        Ok(())
    }
}

pub fn tell_of_written(files: &[PathBuf]) -> io::Result<()> {
    files.iter().try_for_each(|file| writeln!(io::stdout(), "Wrote {}", file.display()))
}
