//! `gifcast exercise`: starts a teacher's own exercise, and makes the students' copy of it.

mod choice;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::{Args, Subcommand, ValueHint, value_parser};
use gifcast_exercise::{CheckOptions, Exercise, Language, OwnExercise};

use crate::exit::say;
use crate::host::stop_on_signals;
use crate::shell::path_word;
pub use choice::{Choice, SEED};

/// Make an exercise of your own
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ExerciseCommand {
    #[command(subcommand)]
    action: Action,
}

const EXAMPLES: &str = "Examples:
  gifcast exercise new paint
  gifcast exercise pack paint -o paint-students
  gifcast new mine --lang python --exercise paint-students";

#[derive(Subcommand)]
enum Action {
    /// Write a small exercise that works, to change into your own
    #[command(after_help = "Examples:\n  gifcast exercise new paint")]
    New {
        /// The folder to write it into. No file is ever overwritten
        #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
        folder: PathBuf,
    },
    /// Make the students' copy, which checks without holding the solution
    ///
    /// This runs the solution and the skeletons, with your rights. It refuses a solution that
    /// differs between two runs, and a task that a skeleton already passes.
    #[command(after_help = EXAMPLES)]
    Pack {
        /// The folder with exercise.toml and the solution
        #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
        folder: PathBuf,

        /// The folder to write: a new one, an empty one, or an earlier pack
        #[arg(short, long, value_name = "OUT", value_hint = ValueHint::DirPath)]
        output: PathBuf,

        /// Give up on a frame after this long; on the first after three times as long
        #[arg(long, value_name = "SECONDS", default_value_t = 10)]
        #[arg(value_parser = value_parser!(u64).range(1..=3600))]
        timeout: u64,
    },
}

impl ExerciseCommand {
    pub fn run(self) -> Result<()> {
        match self.action {
            Action::New { folder } => write_example(&folder),
            Action::Pack { folder, output, timeout } => {
                pack(&folder, &output, Duration::from_secs(timeout))
            }
        }
    }
}

fn write_example(folder: &Path) -> Result<()> {
    tell_of(&OwnExercise::write_example(folder)?)?;
    let [solution, skeleton, keys] =
        ["solution.py", "skeleton.py", "moves.keys"].map(|name| path_word(&folder.join(name)));
    let mut copy = folder.file_name().map(OsString::from).unwrap_or_default();
    copy.push(if copy.is_empty() { "students" } else { "-students" });
    let (folder, copy) = (folder_word(folder), folder_word(copy.as_ref()));
    let python = if cfg!(windows) { "py" } else { "python3" };
    Ok(writeln!(
        io::stdout(),
        "
This is an exercise that works. To make it your own:

1. Change solution.py, and play it to record a task. Ctrl-C ends the recording.

  gifcast run --pointer --save-keys {keys} -- {python} {solution}

2. List the tasks in exercise.toml, and explain them in handout.md.

3. Copy the solution to skeleton.py, and take out what students are to write.
   See what they will be told:

  gifcast check {folder} -- {python} {skeleton}

4. Make their copy:

  gifcast exercise pack {folder} -o {copy}"
    )?)
}

fn pack(folder: &Path, output: &Path, timeout: Duration) -> Result<()> {
    let options = CheckOptions::new(SEED, timeout, stop_on_signals()?);
    let exercise = OwnExercise::open(folder)?;
    choice::announce_solution(&exercise);
    let packed = exercise.pack(output, &options)?;
    tell_of(&packed.files)?;
    for (skeleton, cause) in packed.untried {
        say(format_args!("warning: {skeleton} was not tried, because {cause}"));
    }
    let languages = exercise.languages();
    if languages.is_empty() {
        say(
            "There is no skeleton.py, .c, .rs, .hs or .java, so students start from a general program.",
        );
    }
    let language = languages.first().unwrap_or(&Language::Python).name();
    let output = folder_word(output);
    Ok(writeln!(
        io::stdout(),
        "
Hand out {output}, which doesn't hold the solution. A student starts with:

  gifcast new mine --lang {language} --exercise {output}

Mark the class with:

  gifcast check {output} --each class/*/ --csv marks.csv"
    )?)
}

/// A `folder` as one word of a command, in which it is not taken for a built-in exercise.
fn folder_word(folder: &Path) -> String {
    let is_taken = folder.to_str().and_then(Exercise::named).is_some();
    if is_taken { path_word(&Path::new(".").join(folder)) } else { path_word(folder) }
}

fn tell_of(files: &[PathBuf]) -> io::Result<()> {
    files.iter().try_for_each(|file| writeln!(io::stdout(), "Wrote {}", file.display()))
}
