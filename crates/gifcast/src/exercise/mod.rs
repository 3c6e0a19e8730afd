//! `gifcast exercise`: starts a teacher's own exercise, and makes the students' copy of it.

mod autograder;
mod choice;
mod timeout;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, Subcommand, ValueHint};
use gifcast_exercise::{CheckOptions, Exercise, Language, OtherKeys, OwnExercise};

use crate::exit::{Usage, say};
use crate::host::stop_on_signals;
use crate::new::tell_of_written;
use crate::shell::path_word;
use autograder::Autograder;
pub use choice::{Choice, SEED};
pub use timeout::TimeoutOption;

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
  gifcast new mine --lang python --exercise paint-students
  gifcast exercise pack snake --gradescope autograder.zip";

#[derive(Subcommand)]
enum Action {
    /// Write a small exercise that works, to change into your own
    #[command(after_help = "Examples:\n  gifcast exercise new paint")]
    New {
        /// The folder to write it into. No file is ever overwritten
        #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
        folder: PathBuf,
    },
    /// Make the students' copy, which checks without holding the solution, or Gradescope's autograder
    ///
    /// This runs the solution and the skeletons, with your rights. It refuses a solution that
    /// differs between two runs, and a task that a skeleton already passes.
    #[command(after_help = EXAMPLES)]
    Pack {
        /// The folder with exercise.toml and the solution; for Gradescope, any exercise
        #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
        folder: PathBuf,

        /// The folder to write: a new one, an empty one, or an earlier pack
        #[arg(short, long, value_name = "OUT", value_hint = ValueHint::DirPath)]
        #[arg(required_unless_present = "gradescope", conflicts_with = "gradescope")]
        output: Option<PathBuf>,

        /// Replace an earlier pack even if its tasks have been recorded again
        #[arg(long, conflicts_with = "gradescope")]
        new_keys: bool,

        /// Write the zip file for Gradescope instead, which holds gifcast too
        #[arg(long, value_name = "ZIP")]
        gradescope: Option<PathBuf>,

        /// The gifcast for that zip, built for Linux on x86-64 [default: this one]
        #[arg(long, value_name = "FILE", requires = "gradescope", conflicts_with = "output")]
        linux_gifcast: Option<PathBuf>,

        #[command(flatten)]
        timeout: TimeoutOption,
    },
}

impl ExerciseCommand {
    pub fn run(self) -> Result<()> {
        match self.action {
            Action::New { folder } => write_example(&folder),
            Action::Pack { folder, output, new_keys, gradescope, linux_gifcast, timeout } => {
                let options = timeout.check_options(SEED, stop_on_signals()?);
                let other_keys = if new_keys { OtherKeys::HandOut } else { OtherKeys::Refuse };
                match gradescope {
                    Some(zip) => pack_autograder(&folder, &zip, linux_gifcast.as_deref(), &options),
                    None => pack(&folder, &output.unwrap_or_default(), other_keys, &options),
                }
            }
        }
    }
}

fn write_example(folder: &Path) -> Result<()> {
    tell_of_written(&OwnExercise::write_example(folder)?)?;
    let [solution, skeleton, keys] =
        ["solution.py", "skeleton.py", "moves.keys"].map(|name| path_word(&folder.join(name)));
    let mut copy = folder.file_name().map(OsString::from).unwrap_or_default();
    copy.push(if copy.is_empty() { "students" } else { "-students" });
    let (folder, copy) = (folder_word(folder), folder_word(copy.as_ref()));
    let python = gifcast_source::python();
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

fn pack_autograder(
    exercise: &Path,
    zip: &Path,
    program: Option<&Path>,
    options: &CheckOptions,
) -> Result<()> {
    let choice = Choice::of(exercise)?;
    let autograder = Autograder::claim(zip, program)?;
    let worth = match &choice {
        Choice::BuiltIn(exercise) => {
            autograder.write_built_in(&exercise.name)?;
            exercise.worth()
        }
        Choice::Own(own) => {
            let scratch = tempfile::tempdir()?;
            let mut pack = own.folder();
            if own.solution().is_some() {
                choice::announce_solution(own);
                own.pack(scratch.path(), OtherKeys::Refuse, options)?;
                pack = scratch.path();
            }
            let worth = OwnExercise::open(pack)?.exercise(options)?.worth();
            autograder.write_pack(pack)?;
            worth
        }
    };
    Ok(writeln!(
        io::stdout(),
        "Wrote {}

In Gradescope, make a programming assignment with {worth} autograder points, and upload this file
under Configure Autograder. Don't hand it out to students.",
        zip.display()
    )?)
}

fn pack(folder: &Path, output: &Path, other_keys: OtherKeys, options: &CheckOptions) -> Result<()> {
    if folder.to_str().and_then(Exercise::named).is_some() && !OwnExercise::is_at(folder) {
        bail!(Usage(format!(
            "{} is built in, so students need no copy of it; for Gradescope, write --gradescope ZIP",
            folder.display()
        )));
    }
    let exercise = OwnExercise::open(folder)?;
    choice::announce_solution(&exercise);
    let packed = exercise.pack(output, other_keys, options)?;
    tell_of_written(&packed.files)?;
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
    let (folder, output) = (folder_word(folder), folder_word(output));
    Ok(writeln!(
        io::stdout(),
        "
Hand out {output}, which doesn't hold the solution. A student starts with:

  gifcast new mine --lang {language} --exercise {output}

It holds the right frames, so a program could pass by reciting them. If the marks count,
record the tasks again in a copy of your folder, and mark with that. Otherwise, type:

  gifcast check {folder} --each download.zip --csv marks.csv"
    )?)
}

/// A `folder` as one word of a command, in which it is not taken for a built-in exercise.
fn folder_word(folder: &Path) -> String {
    let is_taken = folder.to_str().and_then(Exercise::named).is_some();
    if is_taken { path_word(&Path::new(".").join(folder)) } else { path_word(folder) }
}
