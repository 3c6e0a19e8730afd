//! The exercise that a command line names: a built-in one, or a folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use gifcast_exercise::{CheckOptions, Exercise, Language, OwnExercise, Skeletons, Starter};
use gifcast_kit::Senses;

use crate::exit::{Usage, in_one_line, say};
use crate::shell::{path_word, shell_word};

/// What `--seed` is unless it is given.
pub const SEED: u64 = 1;

pub enum Choice {
    BuiltIn(Exercise),
    Own(Box<OwnExercise>),
}

impl Choice {
    /// What can be named.
    pub fn help() -> String {
        let names: Vec<String> = Exercise::built_in().map(|exercise| exercise.name).collect();
        format!("{}, or a folder with an exercise.toml", names.join(", "))
    }

    pub fn of(argument: &Path) -> Result<Choice> {
        let name = argument.display();
        match (argument.to_str().and_then(Exercise::named), OwnExercise::is_at(argument)) {
            (Some(exercise), false) => Ok(Choice::BuiltIn(exercise)),
            (None, true) => Ok(Choice::Own(Box::new(OwnExercise::open(argument)?))),
            (Some(_), true) => bail!(Usage(format!(
                "{name} is a built-in exercise, and also a folder with an exercise; write ./{name} \
                 for the folder, or rename that"
            ))),
            (None, false) if argument.is_file() => bail!(Usage(format!(
                "{name} is a file, so name the exercise instead: {}. Your program is then found by \
                 itself. If the exercise came as a zip file, unpack that first",
                Choice::help()
            ))),
            (None, false) => {
                bail!(Usage(format!("there is no exercise {name}; name {}", Choice::help())))
            }
        }
    }

    /// The text changes with whatever the exercise judges by. A built-in one changes with the build.
    pub fn exercise(&self, options: &CheckOptions) -> Result<(Exercise, String)> {
        let own = match self {
            Choice::BuiltIn(exercise) => return Ok((exercise.clone(), String::new())),
            Choice::Own(own) => own,
        };
        if options.seed != SEED {
            say("--seed changes nothing here, because each task has the seed of its key file.");
        }
        announce_solution(own);
        Ok(own.exercise_and_essence(options)?)
    }

    pub fn starter(&self, language: Language) -> Result<Starter> {
        match self {
            Choice::BuiltIn(Exercise { name, .. }) => {
                let skeletons = Skeletons::of(name).context("this exercise has no skeletons")?;
                Ok(skeletons.starter(language))
            }
            Choice::Own(own) => {
                if !own.languages().contains(&language) {
                    say(without_a_skeleton(language, &own.languages()));
                }
                Ok(own.starter(language))
            }
        }
    }

    /// What hand-ins must not read.
    pub fn private_paths(&self) -> Vec<PathBuf> {
        match self {
            Choice::BuiltIn(_) => Vec::new(),
            Choice::Own(own) => own.private_paths(),
        }
    }

    /// What `gifcast run` needs for playing it, with a space behind each option.
    pub fn options_for_senses(&self) -> &'static str {
        let senses = match self {
            Choice::BuiltIn(exercise) => Skeletons::of(&exercise.name).map(|it| it.senses),
            Choice::Own(own) => Some(own.senses()),
        };
        match senses.unwrap_or(Senses::NONE) {
            Senses::NONE => "",
            Senses::POINTER => "--pointer ",
            Senses::KEYBOARD => "--keyboard ",
            Senses::ALL => "--pointer --keyboard ",
        }
    }

    /// The word that names it for somebody who works in `folder`.
    pub fn as_seen_from(&self, folder: &Path) -> String {
        let target = match self {
            Choice::BuiltIn(exercise) => return exercise.name.clone(),
            Choice::Own(own) => own.folder(),
        };
        let folder = folder.canonicalize().unwrap_or_default();
        for (above, way_up) in folder.ancestors().zip([".", "..", "../.."]) {
            if let Ok(way_down) = target.strip_prefix(above) {
                return path_word(&Path::new(way_up).join(way_down));
            }
        }
        path_word(target)
    }
}

/// Nobody should wonder what runs on their machine, or what they are waiting for.
pub fn announce_solution(exercise: &OwnExercise) {
    if let Some(words) = exercise.solution() {
        let words: Vec<String> = words.iter().map(shell_word).collect();
        let command = in_one_line(words.join(" "));
        say(format_args!("Playing the tasks on the solution: {command}"));
    }
}

fn without_a_skeleton(language: Language, others: &[Language]) -> String {
    let others: Vec<&str> = others.iter().map(|other| other.name()).collect();
    let only =
        if others.is_empty() { String::new() } else { format!(", only in {}", others.join(", ")) };
    format!(
        "This exercise has no skeleton in {}{only}, so you get a small program that shows colours.",
        language.name()
    )
}
