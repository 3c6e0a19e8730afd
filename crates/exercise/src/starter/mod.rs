//! Programs to start from. Each is written without its language's plumbing, and gets that when it
//! is put together, so that a student has one file which needs nothing else.

mod language;
mod plumbing;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gifcast_files::OutputError;

pub use language::Language;

/// A file in each language, in the order of [`Language::ALL`].
type InEachLanguage = [&'static str; Language::ALL.len()];

macro_rules! in_each_language {
    ($($path:literal),+) => {
        [
            include_str!(concat!("../../", $($path),+, ".py")),
            include_str!(concat!("../../", $($path),+, ".c")),
            include_str!(concat!("../../", $($path),+, ".rs")),
            include_str!(concat!("../../", $($path),+, ".hs")),
            include_str!(concat!("../../", $($path),+, ".java")),
        ]
    };
}

/// The exercise's folder holds `handout.md`, and `skeleton.py` and so on.
macro_rules! skeletons_of {
    ($exercise:literal) => {
        Skeletons {
            exercise: $exercise,
            handout: include_str!(concat!("../../", $exercise, "/handout.md")),
            programs: in_each_language!($exercise, "/skeleton"),
        }
    };
}

const PLUMBING: InEachLanguage = in_each_language!("starters/plumbing");
const COLORS: InEachLanguage = in_each_language!("starters/colors");

/// The empty workspace keeps the project apart from any other that it is written into.
const CARGO_TOML: &str =
    "[package]\nname = \"game\"\nversion = \"0.1.0\"\nedition = \"2021\"\n\n[workspace]\n";

/// What students get for a built-in exercise.
#[derive(Debug)]
pub struct Skeletons {
    /// The exercise's name.
    pub exercise: &'static str,
    /// `{source_file}` and `{command}` in it are filled in.
    handout: &'static str,
    programs: InEachLanguage,
}

impl Skeletons {
    /// Those of every built-in exercise.
    pub const ALL: &[Skeletons] = &[skeletons_of!("snake")];

    /// Those of the exercise with this name, in any letter case.
    pub fn of(exercise: &str) -> Option<&'static Skeletons> {
        Skeletons::ALL.iter().find(|skeletons| skeletons.exercise.eq_ignore_ascii_case(exercise))
    }

    /// The skeleton in one language, with the handout.
    pub fn starter(&self, language: Language) -> Starter {
        let command = language.command_for_speed(self.exercise);
        let mut starter = Starter::new(self.exercise, &self.programs, language, command);
        let handout = self.handout.replace("{source_file}", &starter.source_file);
        starter.extras.push(("README.md", handout.replace("{command}", &starter.command)));
        starter
    }
}

/// A program to start from.
#[derive(Debug)]
pub struct Starter {
    /// The file that the student edits.
    pub source_file: String,
    /// What that file holds.
    pub source: String,
    /// The command that builds and starts the program, from within its folder.
    pub command: String,
    /// Further files, by name.
    extras: Vec<(&'static str, String)>,
}

/// Why a starter can't be written.
#[derive(Debug, thiserror::Error)]
pub enum StarterError {
    /// One of its files is there already.
    #[error("{} exists already, and nothing was written; choose another folder", .0.display())]
    Exists(PathBuf),
    /// The system refused.
    #[error(transparent)]
    Io(#[from] OutputError),
}

impl Starter {
    /// Fills the screen with a colour for each direction key.
    pub fn colors(language: Language) -> Starter {
        Starter::new("game", &COLORS, language, language.command("game"))
    }

    fn new(name: &str, programs: &InEachLanguage, language: Language, command: String) -> Starter {
        let manifest = (language == Language::Rust).then(|| ("Cargo.toml", CARGO_TOML.to_owned()));
        Starter {
            source_file: language.source_file(name),
            source: plumbing::join(programs[language as usize], PLUMBING[language as usize]),
            command,
            extras: Vec::from_iter(manifest),
        }
    }

    /// Writes its files into `folder`, which is made if need be, and returns them. If any of them
    /// exists already, it writes none.
    pub fn write(&self, folder: &Path) -> Result<Vec<PathBuf>, StarterError> {
        let mut files = vec![(folder.join(&self.source_file), &self.source)];
        files.extend(self.extras.iter().map(|(name, text)| (folder.join(name), text)));
        // A link that leads nowhere counts as existing too.
        if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(StarterError::Exists(path.clone()));
        }
        let write = |(path, text): (PathBuf, &String)| match write_new(&path, text) {
            Ok(()) => Ok(path),
            Err(cause) => Err(OutputError::new(&path, cause).into()),
        };
        files.into_iter().map(write).collect()
    }
}

fn write_new(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(text.as_bytes())
}
