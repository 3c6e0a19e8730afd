//! Finds the program in a student's folder, and builds it somewhere else.

mod find;
mod java;
mod recipe;
mod source_file;
mod toolchain;

use std::ffi::OsString;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use gifcast_session::Stop;
use gifcast_source::run_to_its_end;

use crate::Exercise;
pub use find::FindError;
use recipe::Recipe;
use source_file::SourceFile;
pub use toolchain::Toolchain;

/// Only a compiler that is stuck takes this long.
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// This much of the start of a compiler's messages is kept, in bytes.
const MAX_MESSAGES: u64 = 1 << 20;

/// The program in a folder.
#[derive(Debug)]
pub struct Source {
    folder: PathBuf,
    main: SourceFile,
    /// The other files in its language, any of which it may use.
    others: Vec<SourceFile>,
    candidates: Vec<PathBuf>,
    is_untouched: bool,
}

/// Why there is nothing to run.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The machine lacks the language's compiler or interpreter, or that doesn't work.
    #[error("{} is not installed, or doesn't work; {}", .0.title(), .0.how_to_install())]
    NoCompiler(Toolchain),
    /// The compiler has refused the program.
    #[error("the program doesn't compile")]
    Refused {
        /// What it said, with the files' own names. `Report::not_compiled` finds the first error.
        messages: String,
    },
    /// The compiler was ended.
    #[error("its build took more than {} seconds", TIME_LIMIT.as_secs())]
    TooSlow,
    /// The end was asked for.
    #[error("the check was interrupted")]
    Interrupted,
    /// The system has refused something.
    #[error("the program can't be built: {0}")]
    Io(#[from] io::Error),
}

impl Source {
    /// Finds the one program in `folder` that can be meant for the `exercise`. It follows no link,
    /// so it reads nothing outside the folder.
    pub fn find(folder: &Path, exercise: &Exercise) -> Result<Source, FindError> {
        let mut others = find::source_files_in(folder)?;
        let handed_out = find::handed_out(exercise);
        let (index, candidates) = find::the_program(&others, exercise, &handed_out)?;
        let main = others.remove(index);
        let is_untouched = handed_out.iter().any(|given| main.reads_like(given));
        others.retain(|file| file.toolchain == main.toolchain);
        Ok(Source { folder: folder.to_owned(), main, others, candidates, is_untouched })
    }

    /// Its file, and any other programs that lost to it only by their names.
    pub fn candidates(&self) -> &[PathBuf] {
        &self.candidates
    }

    /// Is it a skeleton, just as it was handed out?
    pub fn is_untouched(&self) -> bool {
        self.is_untouched
    }

    /// The file that it starts in, from within its folder.
    pub fn file(&self) -> &Path {
        &self.main.path
    }

    /// What builds or runs it.
    pub fn toolchain(&self) -> Toolchain {
        self.main.toolchain
    }

    /// Builds it, and returns the words of the command that starts it from within its folder.
    ///
    /// All that is written goes into `scratch`, the absolute path of an empty folder. `launch` gives
    /// a command that runs some words in the program's folder, for instance inside a sandbox.
    pub fn build(
        &self,
        scratch: &Path,
        launch: impl Fn(&[OsString]) -> io::Result<Command>,
        stop: &Stop,
    ) -> Result<Vec<OsString>, BuildError> {
        let no_compiler = || BuildError::NoCompiler(self.toolchain());
        let tool = self.toolchain().installed_tool().ok_or_else(no_compiler)?;
        let recipe = Recipe::prepare(self, tool, scratch)?;
        if let Some(build) = &recipe.build
            && let Err(messages) = run(launch(build)?, stop)?
        {
            // A system may have a stand-in under the tool's name, which only says how to get it.
            let trial = [tool, self.toolchain().version_option()].map(OsString::from);
            run(launch(&trial)?, stop)?.map_err(|_| no_compiler())?;
            return Err(BuildError::Refused { messages: recipe.with_own_names(&messages) });
        }
        Ok(recipe.start()?)
    }
}

/// The inner error is what the command has written, if it fails.
fn run(mut command: Command, stop: &Stop) -> Result<Result<(), String>, BuildError> {
    let mut log = tempfile::tempfile()?;
    command.stdout(log.try_clone()?).stderr(log.try_clone()?);
    match run_to_its_end(&mut command, TIME_LIMIT, stop)? {
        _ if stop.is_requested() => Err(BuildError::Interrupted),
        None => Err(BuildError::TooSlow),
        Some(status) if status.success() => Ok(Ok(())),
        Some(_) => {
            let mut messages = Vec::new();
            log.rewind()?;
            log.take(MAX_MESSAGES).read_to_end(&mut messages)?;
            Ok(Err(String::from_utf8_lossy(&messages).into_owned()))
        }
    }
}
