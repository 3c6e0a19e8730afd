//! Makes the students' copy. It is written anew from what was read, so nothing else of the
//! teacher's folder can get into it, not even a comment.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use gifcast_source::command_in;

use super::destination::Destination;
use super::folder::Folder;
use super::manifest::{FORMAT, Manifest, TASKS};
use super::task::{OwnTask, Region};
use super::{HANDOUT, MANIFEST, OwnError, OwnExercise, skeleton_file};
use crate::{Breakdown, BuildError, CheckOptions, Exercise, Language, Report, Source};

/// What has gone into a pack.
#[derive(Debug)]
pub struct Packed {
    /// Its files.
    pub files: Vec<PathBuf>,
    /// The skeletons that this machine could not try, and why.
    pub untried: Vec<(String, BuildError)>,
}

/// What to do if a task has other keys than in the earlier pack. They may be those for marking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OtherKeys {
    /// Pack nothing.
    Refuse,
    /// Pack them.
    HandOut,
}

impl OwnExercise {
    /// Writes the students' copy into `target`, which is new, empty or an earlier pack.
    pub fn pack(
        &self,
        target: &Path,
        other_keys: OtherKeys,
        options: &CheckOptions,
    ) -> Result<Packed, OwnError> {
        if self.solution().is_none() {
            return Err(OwnError::PackedAlready(self.folder.path.clone()));
        }
        let destination = Destination::claim(target)?;
        if other_keys == OtherKeys::Refuse
            && let Some(task) = self.task_with_other_keys_than(target)
        {
            return Err(OwnError::OtherKeys { task, pack: target.to_owned() });
        }
        let films = self.films(options)?;

        let mut files = vec![(MANIFEST.to_owned(), self.packed_manifest().into_bytes())];
        files.push((HANDOUT.to_owned(), self.handout.clone().into()));
        for (language, source) in &self.skeletons {
            files.push((skeleton_file(*language), source.clone().into()));
        }
        files.extend(self.files.clone());
        for ((task, film), number) in self.manifest.tasks.iter().zip(&films).zip(1..) {
            files.push((format!("{TASKS}/{number}.keys"), task.keys.to_string().into()));
            files.push((format!("{TASKS}/{number}.frames"), film.to_string().into()));
        }

        let untried = self.try_skeletons(&self.exercise_with(films), options)?;
        Ok(Packed { files: destination.write(&files)?, untried })
    }

    fn task_with_other_keys_than(&self, pack: &Path) -> Option<String> {
        let earlier = Manifest::read(&Folder::at(pack)?).ok()?.tasks;
        let has_changed = |task: &&OwnTask| {
            let namesake = earlier.iter().find(|other| other.name == task.name);
            namesake.is_some_and(|other| other.keys.to_string() != task.keys.to_string())
        };
        self.manifest.tasks.iter().find(has_changed).map(|task| task.name.clone())
    }

    fn packed_manifest(&self) -> String {
        let quoted = |text: &str| toml::Value::from(text).to_string();
        let manifest = &self.manifest;
        let mut lines = vec![
            "# This is the students' copy, which gifcast has packed.".to_owned(),
            format!("format = {FORMAT}"),
            format!("title = {}", quoted(&manifest.title)),
            format!("name = {}", quoted(&manifest.name)),
        ];
        if !manifest.files.is_empty() {
            let names: Vec<String> = manifest.files.iter().map(|file| quoted(&file.name)).collect();
            lines.push(format!("files = [{}]", names.join(", ")));
        }
        for (task, number) in manifest.tasks.iter().zip(1..) {
            lines.extend([
                "\n[[task]]".to_owned(),
                format!("name = {}", quoted(&task.name)),
                format!("keys = \"{TASKS}/{number}.keys\""),
                format!("frames = \"{TASKS}/{number}.frames\""),
                format!("points = {}", task.points),
                format!("colors = \"{}\"", task.colors.name()),
            ]);
            if !task.hint.is_empty() {
                lines.push(format!("hint = {}", quoted(&task.hint)));
            }
            if !task.ignored.is_empty() {
                let numbers = |&Region { x, y, width, height }| [x, y, width, height];
                let regions: Vec<_> = task.ignored.iter().map(numbers).collect();
                lines.push(format!("ignore = {regions:?}"));
            }
        }
        lines.join("\n") + "\n"
    }

    /// Returns the skeletons whose compiler is missing.
    fn try_skeletons(
        &self,
        exercise: &Exercise,
        options: &CheckOptions,
    ) -> Result<Vec<(String, BuildError)>, OwnError> {
        let mut untried = Vec::new();
        for language in self.languages() {
            let skeleton = skeleton_file(language);
            match self.check_skeleton(language, exercise, options) {
                Ok(report) => {
                    if let Some(task) = report.tasks.iter().find(|task| task.verdict.is_passed()) {
                        return Err(OwnError::NothingToDo { skeleton, task: task.name.clone() });
                    }
                }
                Err(cause @ BuildError::NoCompiler(_)) => untried.push((skeleton, cause)),
                Err(cause) => return Err(OwnError::BrokenSkeleton { skeleton, cause }),
            }
        }
        Ok(untried)
    }

    /// Does what a student does first: starts from the skeleton, and checks it.
    fn check_skeleton(
        &self,
        language: Language,
        exercise: &Exercise,
        options: &CheckOptions,
    ) -> Result<Report, BuildError> {
        let (folder, scratch) = (tempfile::tempdir()?, tempfile::tempdir()?);
        self.starter(language).write(folder.path()).map_err(io::Error::other)?;
        let command = |words: &[OsString]| command_in(folder.path(), words);
        let source = Source::find(folder.path(), exercise).map_err(io::Error::other)?;
        let launch = |words: &[OsString]| Ok(command(words));
        let start = source.build(&std::path::absolute(&scratch)?, launch, &options.stop)?;
        let report = exercise.check(|| command(&start), options).map_err(io::Error::other)?;
        // Python has no build, and finds its syntax errors as it starts.
        match report.first_failure() {
            Some(failure) if failure.breakdown == Some(Breakdown::NotCompiled) => {
                Err(BuildError::Refused { messages: failure.last_words.clone() })
            }
            _ => Ok(report),
        }
    }
}
