//! A teacher's own exercise. It is a folder in one of two states: the teacher's has a solution, and
//! a *pack* has the frames which that solution drew.

mod colors;
mod destination;
mod error;
mod example;
mod film;
mod folder;
mod judge;
mod manifest;
mod pack;
mod player;
mod rehearsal;
mod section;
mod solution;
mod task;

use std::path::{Path, PathBuf};

use gifcast_files::read_text_file;
use gifcast_kit::Senses;

use crate::{CheckOptions, Exercise, GivenFiles, Language, Layout, Starter};
pub use error::{OwnError, Place};
use film::Film;
use folder::Folder;
use manifest::{Manifest, Mention};
pub use pack::{OtherKeys, Packed};

/// The file that makes a folder an exercise.
const MANIFEST: &str = "exercise.toml";
const HANDOUT: &str = "handout.md";

const MAX_TEXT_MEGABYTES: u64 = 1;
const MAX_FILES_MEGABYTES: u64 = 50;
const MAX_FRAMES_MEGABYTES: u64 = 64;

/// An exercise that was read from a folder. Reading it runs nothing.
#[derive(Debug)]
pub struct OwnExercise {
    folder: Folder,
    manifest: Manifest,
    handout: String,
    skeletons: Vec<(Language, String)>,
    /// What else students get, by name.
    files: Vec<(String, Vec<u8>)>,
}

impl OwnExercise {
    /// Is there an exercise at `path`, whether or not it can be opened?
    pub fn is_at(path: &Path) -> bool {
        Folder::find(path).is_ok()
    }

    /// Reads the teacher's folder or the pack at `path`, and nothing outside it.
    pub fn open(path: &Path) -> Result<OwnExercise, OwnError> {
        let folder = Folder::find(path)?;
        let manifest = Manifest::read(&folder)?;
        let handout = folder.text_if_there(HANDOUT)?;
        let handout = handout.unwrap_or_else(|| manifest.as_handout());
        let mut skeletons = Vec::new();
        for language in Language::ALL {
            let source = folder.text_if_there(&skeleton_file(language))?;
            skeletons.extend(source.map(|source| (language, source)));
        }
        let mut files = Vec::new();
        let mut room = MAX_FILES_MEGABYTES << 20;
        for file in &manifest.files {
            let contents = folder.bytes(file, room)?.ok_or_else(|| {
                file.refusal(format!("the files have more than {MAX_FILES_MEGABYTES} MB together"))
            })?;
            room -= contents.len() as u64;
            files.push((file.name.clone(), contents));
        }
        let exercise = OwnExercise { folder, manifest, handout, skeletons, files };
        exercise.keep_the_solution_secret()?;
        Ok(exercise)
    }

    /// The command that [`exercise`](OwnExercise::exercise) will run. A pack has none.
    pub fn solution(&self) -> Option<&[String]> {
        self.manifest.solution.as_ref().map(|solution| &solution.words[..])
    }

    /// Its folder, with its links resolved.
    pub fn folder(&self) -> &Path {
        &self.folder.real
    }

    /// What its tasks' key files need beyond the game keys.
    pub fn senses(&self) -> Senses {
        self.manifest
            .tasks
            .iter()
            .map(|task| task.keys.header.senses)
            .fold(Senses::NONE, Senses::with)
    }

    /// The languages that it has skeletons in.
    pub fn languages(&self) -> Vec<Language> {
        self.skeletons.iter().map(|&(language, _)| language).collect()
    }

    /// What a student starts from. Without a skeleton in that `language`, the program is the one
    /// of [`Starter::colors`].
    pub fn starter(&self, language: Language) -> Starter {
        let skeleton = self.skeletons.iter().find(|(other, _)| *other == language);
        let source = match skeleton {
            Some((_, source)) => source.clone(),
            None => Starter::colors(language).source,
        };
        Starter::of_exercise(&self.manifest.name, language, source, &self.handout)
            .with_files(self.files.clone())
    }

    /// What hand-ins must not read, with its links resolved.
    pub fn private_paths(&self) -> Vec<PathBuf> {
        let mut paths = vec![self.folder.real.clone()];
        paths.extend(self.solution_files());
        paths
    }

    /// Makes it ready for checking. In a teacher's folder, that runs the solution.
    pub fn exercise(&self, options: &CheckOptions) -> Result<Exercise, OwnError> {
        Ok(self.exercise_with(self.films(options)?))
    }

    /// As [`OwnExercise::exercise`], with a text that holds all that it judges by.
    pub fn exercise_and_essence(
        &self,
        options: &CheckOptions,
    ) -> Result<(Exercise, String), OwnError> {
        let films = self.films(options)?;
        let mut essence = format!("{:?} {:?}", self.manifest.tasks, self.skeletons);
        for (name, contents) in &self.files {
            essence += &format!("\n{name} {}", contents.escape_ascii());
        }
        essence.extend(films.iter().map(|film| format!("\n{:?} {}\n{film}", film.size, film.zoom)));
        Ok((self.exercise_with(films), essence))
    }

    /// The right frames of each task.
    fn films(&self, options: &CheckOptions) -> Result<Vec<Film>, OwnError> {
        match &self.manifest.solution {
            Some(solution) => {
                rehearsal::film(solution, &self.folder, &self.manifest.tasks, options)
            }
            None => self.read_films(),
        }
    }

    fn read_films(&self) -> Result<Vec<Film>, OwnError> {
        let mut films: Vec<Film> = Vec::new();
        let mut room = film::MAX_STRETCHES;
        for task in &self.manifest.tasks {
            let Some(file) = &task.frames else { continue };
            let damaged = |problem: String| damaged(file, problem);
            let text = read_text_file(&self.folder.resolve(file)?, MAX_FRAMES_MEGABYTES)
                .map_err(|cause| damaged(cause.to_string()))?;
            let film = Film::parse(&text, &mut room).map_err(damaged)?;
            if film.len() as u64 != task.keys.last_tick + 1 {
                return Err(damaged("it has not one frame for each tick of the key file".into()));
            }
            if films.first().is_some_and(|first| first.board() != film.board()) {
                return Err(damaged("its size differs from the first task's".into()));
            }
            films.push(film);
        }
        Ok(films)
    }

    fn exercise_with(&self, films: Vec<Film>) -> Exercise {
        let board = films.first().map(Film::board);
        let layout = Layout { board, goes_on_after_a_hang: true, ..Layout::default() };
        let player = player::player(&self.manifest.tasks, &films);
        let tasks = self.manifest.tasks.iter().cloned().zip(films);
        Exercise {
            name: self.manifest.name.clone(),
            title: self.manifest.title.clone(),
            own_skeletons: self.skeletons.iter().map(|(_, source)| source.clone()).collect(),
            given_files: GivenFiles::new(&self.files),
            layout,
            player,
            tasks: tasks.map(|(task, film)| judge::task(task, film)).collect(),
        }
    }
}

fn damaged(file: &Mention, problem: String) -> OwnError {
    file.refusal(format!("{} is damaged: {problem}; get a fresh copy of the exercise", file.name))
}

fn skeleton_file(language: Language) -> String {
    format!("skeleton.{}", language.extension())
}
