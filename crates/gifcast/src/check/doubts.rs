//! Withholds a bad mark that may be for the wrong file, or for what this machine lacks. A student
//! who checks their own folder sees the cause at once, but a lecturer would see only the points.

use std::path::Path;

use anyhow::Result;
use gifcast_class::Opened;
use gifcast_exercise::{Exercise, Failure, FindError, Report, Source};
use walkdir::WalkDir;

use super::blame::tells_of_a_lack;
use super::examiner::{Examiner, Finding};
use super::hand_in;
use crate::marks::status::{Obstacle, Status};

/// Students may write in these too, but only a command can start them.
const OTHER_LANGUAGES: [&str; 14] = [
    "cs", "go", "ipynb", "jl", "js", "kt", "lua", "ml", "pas", "php", "rb", "scala", "swift", "ts",
];

/// How Python, Haskell and C say that a library is missing.
const NO_LIBRARY: [&str; 3] = ["No module named", "Could not find module", ".h: No such file"];

/// The `outcome` of checking these `files`, which ran in this `folder`, or else a doubt about it.
pub fn withhold_if_any(
    examiner: &Examiner,
    outcome: Result<Finding>,
    files: &Opened,
    folder: &Path,
) -> Result<Finding> {
    let doubt = match &outcome {
        Ok((report, _)) if let Some(doubt) = about_given_file(report, folder, examiner) => {
            Some(doubt)
        }
        Ok((report, _)) if examiner.command.is_empty() => {
            about_found_program(report, files, examiner.exercise)
        }
        Ok((report, _)) => about_named_program(report, folder, examiner),
        Err(error) if Status::of(error) == Status::NoProgram => packed_otherwise(files),
        Err(_) => None,
    };
    doubt.map_or(outcome, |obstacle| Err(obstacle.into()))
}

/// Without a sandbox, a hand-in runs in its own folder, to which nothing is added.
fn about_given_file(report: &Report, folder: &Path, examiner: &Examiner) -> Option<Obstacle> {
    if examiner.sandbox.is_some() {
        return None;
    }
    let is_missed = |name: &&str| {
        let complaints = report.failures().flat_map(|failure| failure.last_words.lines());
        let file = name.rsplit('/').next().unwrap_or(name);
        complaints.filter(|line| tells_of_a_lack(line)).any(|line| line.contains(file))
    };
    let name = examiner.exercise.given_files.missing_in(folder).find(is_missed)?;
    Some(Obstacle(Status::NoLibrary, format!("it needs your {name}; copy that into its folder")))
}

/// The student may have given the file that the command names another name.
fn about_named_program(report: &Report, folder: &Path, examiner: &Examiner) -> Option<Obstacle> {
    let failure = report.failures().find(|failure| failure.tick == 0)?;
    let missed = hand_in::files_missed(examiner.command, &failure.last_words);
    let expected = [&examiner.expected_files[..], &missed].concat();
    Some(Obstacle(Status::NoProgram, hand_in::missing_file(folder, &expected)?))
}

fn about_found_program(report: &Report, files: &Opened, exercise: &Exercise) -> Option<Obstacle> {
    if report.is_passed() {
        return None;
    }
    let source = Source::find(files.path(), exercise).ok()?;
    if let [_, _, ..] = source.candidates() {
        let cause = FindError::Several(source.candidates().to_vec());
        return Some(Obstacle(Status::SeveralPrograms, cause.to_string()));
    }
    let instead = source.is_untouched().then(|| work_in_another_form(files)).flatten();
    instead.or_else(|| report.failures().find_map(missing_library))
}

fn packed_otherwise(files: &Opened) -> Option<Obstacle> {
    let cause = format!("{:?} is no zip, and only zips are unpacked", files.other_archive()?);
    Some(Obstacle(Status::BadArchive, cause))
}

fn work_in_another_form(files: &Opened) -> Option<Obstacle> {
    let is_in_other_language = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        OTHER_LANGUAGES.iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    packed_otherwise(files).or_else(|| {
        let mut entries = WalkDir::new(files.path()).sort_by_file_name().into_iter().flatten();
        let other = entries.find(|entry| is_in_other_language(entry.path()))?;
        let cause = format!("the skeleton is untouched, but there is {:?}", other.file_name());
        Some(Obstacle(Status::NoProgram, cause))
    })
}

fn missing_library(failure: &Failure) -> Option<Obstacle> {
    let tells_of_one = |line: &&str| NO_LIBRARY.iter().any(|words| line.contains(words));
    let line = failure.last_words.lines().find(tells_of_one).filter(|_| failure.tick == 0)?;
    Some(Obstacle(Status::NoLibrary, format!("it needs what is not here: {}", line.trim())))
}
