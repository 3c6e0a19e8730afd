//! `exercise.toml`. Packs are stored data, so what a format means never changes.

use super::folder::Folder;
use super::section::{Document, Section, Value};
use super::solution::Solution;
use super::task::{self, OwnTask};
use super::{HANDOUT, MANIFEST, OwnError, Place, skeleton_file};
use crate::Language;

/// The format that packs are written in.
pub const FORMAT: u32 = 1;

/// The folder within a pack that has the tasks' keys and frames.
pub const TASKS: &str = "tasks";

const MAX_TASKS: usize = 50;
const MAX_FILES: usize = 100;
const MAX_NAME: usize = 40;

const KEYS: [&str; 6] = ["title", "name", "solution", "files", "task", "format"];

/// Python would import the student's file in place of its own module with such a name.
const PYTHONS_MODULES: [&str; 10] = [
    "bisect",
    "collections",
    "copy",
    "enum",
    "heapq",
    "keyword",
    "math",
    "operator",
    "random",
    "types",
];

#[derive(Debug)]
pub struct Manifest {
    pub title: String,
    /// What the students' programs are called.
    pub name: String,
    /// A pack has none, and a teacher's folder always has one.
    pub solution: Option<Solution>,
    pub files: Vec<Mention>,
    pub tasks: Vec<OwnTask>,
}

/// The name of a file within the exercise's folder, and where that name stands.
#[derive(Clone, Debug)]
pub struct Mention {
    /// Its parts are joined by `/`.
    pub name: String,
    pub place: Place,
}

impl Mention {
    pub fn read(value: Value) -> Result<Mention, OwnError> {
        let path = value.string()?.trim().replace('\\', "/");
        let parts: Vec<&str> = path.split('/').filter(|&part| part != ".").collect();
        // Windows reads a colon as a drive, and drops spaces and dots at the end.
        let is_odd = |part: &&str| {
            part.trim_end_matches(['.', ' ']).is_empty()
                || part.contains(|letter: char| letter == ':' || letter.is_control())
        };
        if parts.is_empty() || parts.iter().any(is_odd) {
            return Err(value.must_be("a file within the exercise's folder, named from there"));
        }
        Ok(Mention { name: parts.join("/"), place: value.place() })
    }

    pub fn refusal(&self, problem: impl Into<String>) -> OwnError {
        self.place.refusal(problem)
    }
}

impl Manifest {
    pub fn read(folder: &Folder) -> Result<Manifest, OwnError> {
        let text = folder.text_if_there(MANIFEST)?.unwrap_or_default();
        let place = folder.place_of(MANIFEST);
        let document = Document { file: &place.file, text: &text };
        let table = document.parse()?;
        let top = Section { document, table: table.get_ref(), place: place.clone() };

        // A newer format may have any keys, so this comes first.
        let is_pack = top.get("format").map(check_format).transpose()?.is_some();
        top.allow_only(&KEYS, &task::KEYS, "belongs to a task; put a line [[task]] above it")?;
        let tasks = read_tasks(&top, folder, is_pack)?;
        let title = top.need("title", "\"Paint\"")?.label(100)?;
        let name = top.get("name").map_or_else(|| Ok(name_for(&title)), read_name)?;
        let solution = match top.get("solution") {
            Some(solution) if is_pack => {
                return Err(solution.place().refusal(
                    "an exercise with a `format` is a pack, and a pack runs no `solution`; if you \
                     have written this exercise, delete the line with `format`",
                ));
            }
            None if is_pack => None,
            _ => Some(Solution::read(
                top.need("solution", "[\"python3\", \"solution.py\"]")?,
                folder,
            )?),
        };
        let files = top.get("files").map_or(Ok(Vec::new()), |files| read_files(files, &name))?;
        Ok(Manifest { title, name, solution, files, tasks })
    }

    /// What students read if the teacher has written no handout.
    pub fn as_handout(&self) -> String {
        let tasks: String = self.tasks.iter().map(|task| format!("- {}\n", task.name)).collect();
        format!("# {}\n\nThe tasks are:\n\n{tasks}", self.title)
    }
}

fn check_format(value: Value) -> Result<(), OwnError> {
    match value.number() {
        Some(format) if format == f64::from(FORMAT) => Ok(()),
        Some(format) if format > f64::from(FORMAT) => Err(value.place().refusal(format!(
            "this exercise is packed in format {format}, and this gifcast reads up to format \
             {FORMAT}; update gifcast"
        ))),
        _ => Err(value.must_be("a whole number from 1 up")),
    }
}

fn read_tasks(top: &Section, folder: &Folder, is_pack: bool) -> Result<Vec<OwnTask>, OwnError> {
    let mut tasks: Vec<OwnTask> = Vec::new();
    for value in top.get("task").map(Value::items).unwrap_or_default() {
        let section = value.section().ok_or_else(|| value.must_be("a heading: [[task]]"))?;
        if tasks.len() == MAX_TASKS {
            return Err(section
                .place
                .refusal(format!("an exercise has at most {MAX_TASKS} tasks")));
        }
        section.allow_only(&task::KEYS, &KEYS, "belongs above the first [[task]]")?;
        let task = OwnTask::read(&section, folder, is_pack)?;
        if tasks.iter().any(|earlier| earlier.name == task.name) {
            let problem = format!("there is a task {} already; give each its own name", task.name);
            return Err(section.place.refusal(problem));
        }
        tasks.push(task);
    }
    if tasks.is_empty() {
        return Err(top.place.refusal("there is no task; add [[task]] with a `name` and `keys`"));
    }
    Ok(tasks)
}

/// The name becomes part of files' names and of commands.
fn read_name(value: Value) -> Result<String, OwnError> {
    let name = value.label(MAX_NAME)?;
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
    if !name.chars().all(is_plain) || name.starts_with('-') {
        return Err(value.must_be("one word of the letters a to z, digits, _ and -"));
    }
    Ok(name)
}

fn name_for(title: &str) -> String {
    let title = title.to_lowercase();
    let words = title.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty() && word.is_ascii()).collect();
    match words.join("_") {
        name if name.len() > MAX_NAME || !name.starts_with(char::is_alphabetic) => {
            "game".to_owned()
        }
        name if PYTHONS_MODULES.contains(&name.as_str()) => name + "_game",
        name => name,
    }
}

fn read_files(value: Value, program: &str) -> Result<Vec<Mention>, OwnError> {
    let mut taken = Language::ALL.map(skeleton_file).to_vec();
    taken.extend(Language::ALL.map(|language| language.source_file(program)));
    taken.extend([MANIFEST, HANDOUT, TASKS, "README.md", "Cargo.toml"].map(String::from));
    let mut files: Vec<Mention> = Vec::new();
    for item in value.items() {
        let file = Mention::read(item)?;
        let Mention { name, .. } = &file;
        let first_part = name.split('/').next().unwrap_or_default();
        let is_in_the_way =
            |own: &&String| [first_part, name].iter().any(|it| own.eq_ignore_ascii_case(it));
        if let Some(own) = taken.iter().find(is_in_the_way) {
            let problem = format!("gifcast writes {own} itself; take it out of `files`");
            return Err(file.refusal(problem));
        }
        // Git and other tools run what some hidden files say.
        if name.split('/').any(|part| part.starts_with('.')) {
            return Err(file.refusal(format!("{name} is hidden, and can't be handed out")));
        }
        if files.len() == MAX_FILES {
            return Err(item.must_be(&format!("at most {MAX_FILES} files")));
        }
        if !files.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(name)) {
            files.push(file);
        }
    }
    Ok(files)
}
