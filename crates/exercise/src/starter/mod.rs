//! Programs to start from. Each is written without its language's plumbing, and gets that when it
//! is put together, so that a student has one file which needs nothing else.

mod language;
mod plumbing;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gifcast_files::OutputError;
use gifcast_kit::Senses;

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
            senses: Senses::NONE,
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

const HANDOUT: &str = "README.md";

/// What students get for a built-in exercise.
#[derive(Debug)]
pub struct Skeletons {
    /// The exercise's name.
    pub exercise: &'static str,
    /// What they take besides the usual keys.
    pub senses: Senses,
    /// `{source_file}` and `{command}` in it are filled in.
    handout: &'static str,
    programs: InEachLanguage,
}

impl Skeletons {
    /// Those of every built-in exercise.
    pub const ALL: &[Skeletons] = &[
        skeletons_of!("snake"),
        skeletons_of!("maze"),
        skeletons_of!("middle"),
        Skeletons { senses: Senses::POINTER, ..skeletons_of!("life") },
    ];

    /// Those of the exercise with this name, in any letter case.
    pub fn of(exercise: &str) -> Option<&'static Skeletons> {
        Skeletons::ALL.iter().find(|skeletons| skeletons.exercise.eq_ignore_ascii_case(exercise))
    }

    /// The skeleton in one language, with the handout.
    pub fn starter(&self, language: Language) -> Starter {
        let source = whole_program(self.programs[language as usize], language);
        Starter::of_exercise(self.exercise, language, source, self.handout)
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
    extras: Vec<(String, Vec<u8>)>,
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
        let source = whole_program(COLORS[language as usize], language);
        Starter::new("game", source, language, language.command("game"))
    }

    /// `{source_file}` and `{command}` in the `handout` are filled in.
    pub(crate) fn of_exercise(
        name: &str,
        language: Language,
        source: String,
        handout: &str,
    ) -> Starter {
        let starter = Starter::new(name, source, language, language.command_for_speed(name));
        let handout = handout.replace("{source_file}", &starter.source_file);
        let handout = handout.replace("{command}", &starter.command);
        starter.with_files(vec![(HANDOUT.into(), handout.into())])
    }

    /// Fills in `{check}` in the handout, which depends on where the student works.
    pub fn fill_in_check(&mut self, command: &str) {
        if let Some((_, handout)) = self.extras.iter_mut().find(|(name, _)| name == HANDOUT) {
            *handout = String::from_utf8_lossy(handout).replace("{check}", command).into();
        }
    }

    pub(crate) fn with_files(mut self, files: Vec<(String, Vec<u8>)>) -> Starter {
        self.extras.extend(files);
        self
    }

    fn new(name: &str, source: String, language: Language, command: String) -> Starter {
        let manifest =
            (language == Language::Rust).then(|| ("Cargo.toml".into(), CARGO_TOML.into()));
        let extras = Vec::from_iter(manifest);
        Starter { source_file: language.source_file(name), source, command, extras }
    }

    /// Writes its files into `folder`, which is made if need be, and returns them. If any of them
    /// exists already, it writes none.
    pub fn write(&self, folder: &Path) -> Result<Vec<PathBuf>, StarterError> {
        let source = (&*self.source_file, self.source.as_bytes());
        let extras = self.extras.iter().map(|(name, contents)| (&**name, &**contents));
        write_new_files(folder, [source].into_iter().chain(extras))
    }
}

/// The `program` with its language's plumbing around it.
pub fn whole_program(program: &str, language: Language) -> String {
    plumbing::join(program, PLUMBING[language as usize])
}

/// Writes all of the `files`, or none if one of them exists.
pub fn write_new_files<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
) -> Result<Vec<PathBuf>, StarterError> {
    let files = Vec::from_iter(files.into_iter().map(|(name, bytes)| (folder.join(name), bytes)));
    // A link that leads nowhere counts as existing too.
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(StarterError::Exists(path.clone()));
    }
    let write = |(path, contents): (PathBuf, &[u8])| match write_new(&path, contents) {
        Ok(()) => Ok(path),
        Err(cause) => Err(OutputError::new(&path, cause).into()),
    };
    files.into_iter().map(write).collect()
}

fn write_new(path: &Path, contents: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(contents)
}
