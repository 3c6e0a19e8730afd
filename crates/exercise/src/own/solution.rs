//! The teacher's solution: its command, its files, and keeping those from the students.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use gifcast_files::read_text_file;
use gifcast_source::command_in;

use super::folder::Folder;
use super::section::Value;
use super::{HANDOUT, MAX_TEXT_MEGABYTES, OwnError, OwnExercise, skeleton_file};

/// How programs for Linux, macOS and Windows, Java's classes, and archives begin. What is inside
/// them can't be compared with the solution.
const SEALED: [&[u8]; 7] = [
    b"\x7fELF",
    b"\xcf\xfa\xed\xfe",
    b"MZ\x90",
    b"\xca\xfe\xba\xbe",
    b"PK\x03\x04",
    b"\x1f\x8b",
    b"!<arch>",
];

/// A text with fewer letters than this may turn up in another by chance.
const TELLING_LENGTH: usize = 40;

#[derive(Debug)]
pub struct Solution {
    /// There is at least one.
    pub words: Vec<String>,
}

impl Solution {
    /// The command may be a list of words, or one line as it is typed into a shell.
    pub fn read(value: Value, folder: &Folder) -> Result<Solution, OwnError> {
        let words: Result<Vec<&str>, _> = value.items().into_iter().map(Value::string).collect();
        let words = match words?[..] {
            [line] if !folder.real.join(line).is_file() => split(line),
            ref words => Some(words.iter().map(|&word| word.to_owned()).collect()),
        };
        match words {
            Some(words) if words.first().is_some_and(|program| !program.is_empty()) => {
                Ok(Solution { words })
            }
            _ => Err(value.must_be("a command, such as [\"python3\", \"solution.py\"]")),
        }
    }

    pub fn command(&self, folder: &Folder) -> Command {
        command_in(&folder.path, &self.words)
    }

    /// The files that the command names, also within a script for a shell, but no interpreter.
    fn named_files(&self, folder: &Folder) -> Vec<PathBuf> {
        let mut words = self.words.clone();
        let scripts = self.words.iter().map(|word| word.replace([';', '&', '|', '<', '>'], " "));
        words.extend(scripts.flat_map(|script| shlex::split(&script).unwrap_or_default()));
        let is_installed = |path: &Path| path.parent().is_some_and(|above| above.ends_with("bin"));
        let paths = words.iter().filter_map(|word| folder.real.join(word).canonicalize().ok());
        paths.filter(|path| path.is_file() && !is_installed(path)).collect()
    }
}

fn split(line: &str) -> Option<Vec<String>> {
    let needs_shell = line.contains(['&', '|', ';', '<', '>', '$', '*', '=', '\n']);
    match (needs_shell, cfg!(windows)) {
        (true, false) => Some(["sh", "-c", line].map(String::from).to_vec()),
        // cmd would take the slash of ./solution for the start of an option.
        (true, true) => Some(["cmd", "/c", &line.replace("./", ".\\")].map(String::from).to_vec()),
        (false, false) => shlex::split(line),
        (false, true) => shlex::split(&line.replace('\\', "/")),
    }
}

impl OwnExercise {
    /// The files that are called after a solution, and those that its command names. Of the
    /// latter, the teacher may hand out all but the program itself, such as a level or a library.
    pub(super) fn solution_files(&self) -> Vec<PathBuf> {
        let Some(solution) = &self.manifest.solution else { return Vec::new() };
        let folder = &self.folder;
        let is_called_so = |path: &PathBuf| {
            speaks_of_a_solution(&path.strip_prefix(&folder.real).unwrap_or(path).to_string_lossy())
        };
        let handed_out: Vec<PathBuf> =
            self.manifest.files.iter().flat_map(|file| folder.resolve(file)).collect();

        let named = solution.named_files(folder);
        let program = named.iter().find(|path| is_called_so(path)).or(named.first()).cloned();
        let entries = fs::read_dir(&folder.real).into_iter().flatten().flatten();
        let called = entries.map(|entry| entry.path()).filter(is_called_so);
        let others = named.into_iter().filter(|path| !handed_out.contains(path));
        let mut files: Vec<PathBuf> =
            called.flat_map(fs::canonicalize).chain(others).chain(program).collect();
        files.sort();
        files.dedup();
        files
    }

    /// Students get only the handout, the skeletons and the listed files. This looks into those.
    pub(super) fn keep_the_solution_secret(&self) -> Result<(), OwnError> {
        if self.manifest.solution.is_none() {
            return Ok(());
        }
        let secrets = self.solution_files();
        let texts = secrets.iter().filter(|path| path.is_file());
        let texts = texts.flat_map(|path| read_text_file(path, MAX_TEXT_MEGABYTES));
        let texts: Vec<String> = texts.map(|text| without_spaces(&text)).collect();
        let holds_solution = |text: &str| {
            let text = without_spaces(text);
            texts.iter().any(|secret| secret.len() >= TELLING_LENGTH && text.contains(secret))
        };

        let skeletons =
            self.skeletons.iter().map(|(language, text)| (skeleton_file(*language), text));
        for (name, text) in skeletons.chain([(HANDOUT.to_owned(), &self.handout)]) {
            if holds_solution(text) {
                let problem = "students get this file, and it holds the whole solution; take out \
                               what they are to write";
                return Err(self.folder.place_of(&name).refusal(problem));
            }
        }
        for (file, (name, contents)) in self.manifest.files.iter().zip(&self.files) {
            let path = self.folder.resolve(file)?;
            let problem = if secrets.iter().any(|secret| path.starts_with(secret))
                || holds_solution(&String::from_utf8_lossy(contents))
            {
                "is the solution, or holds it"
            } else if speaks_of_a_solution(name) || secrets.iter().any(|it| is_made_of(name, it)) {
                "looks like a backup or a build of the solution"
            } else if SEALED.iter().any(|start| contents.starts_with(start)) {
                "is a built program or an archive, which may hold the solution"
            } else {
                continue;
            };
            return Err(file.refusal(format!("{name} {problem}; take it out of `files`")));
        }
        Ok(())
    }
}

/// `Solution.java` and `old_solution.py` do, and `resolution.txt` doesn't.
fn speaks_of_a_solution(name: &str) -> bool {
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| word.to_lowercase().starts_with("solution"))
}

/// Is `name` such as `answer.py~`, `answer.o` or `answer.cpython-312.pyc`, for `answer.py`?
fn is_made_of(name: &str, source: &Path) -> bool {
    const BUILDS: [&str; 7] = ["bak", "hi", "o", "obj", "old", "pyc", "s"];
    let lower = |part: Option<&std::ffi::OsStr>| part.unwrap_or_default().to_ascii_lowercase();
    let file = Path::new(name);
    let is_backup = lower(file.file_name())
        .to_string_lossy()
        .contains(&*lower(source.file_name()).to_string_lossy());
    let is_build = lower(file.file_prefix()) == lower(source.file_prefix())
        && BUILDS.iter().any(|&build| lower(file.extension()) == build);
    (is_backup && source.extension().is_some()) || is_build
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}
