//! The command as its users run it.

mod arcade;
mod bad_input;
mod browsers;
#[cfg(unix)]
mod building;
#[cfg(unix)]
mod checker;
#[cfg(unix)]
mod class;
#[cfg(target_os = "linux")]
mod docs;
#[cfg(unix)]
mod edges;
mod examples;
#[cfg(target_os = "linux")]
mod faults;
#[cfg(target_os = "linux")]
mod feedback;
#[cfg(unix)]
mod gradebook;
#[cfg(target_os = "linux")]
mod gradescope;
#[cfg(unix)]
mod hand_ins;
mod headless;
mod lessons;
#[cfg(unix)]
mod life_exercise;
mod logic;
mod logic_homework;
mod logic_input;
mod logic_print;
mod long_jobs;
#[cfg(unix)]
mod maze_exercise;
#[cfg(unix)]
mod middle;
mod other_tools;
#[cfg(unix)]
mod outputs;
#[cfg(unix)]
mod own;
#[cfg(unix)]
mod page;
#[cfg(unix)]
mod page_input;
mod phone;
mod places;
#[cfg(unix)]
mod replay;
#[cfg(unix)]
mod run;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(unix)]
mod senses;
mod serving;
mod show;
#[cfg(unix)]
mod snake;
mod solutions;
mod starters;
mod systems;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod variants;
#[cfg(unix)]
mod wall;
#[cfg(unix)]
mod wall_of_class;
#[cfg(unix)]
mod wall_page;
#[cfg(unix)]
mod watch;
mod watched_file;
#[cfg(target_os = "linux")]
mod window;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use gifcast_testing::{Picture, Process, decode};
use serde_json::Value;
use tempfile::TempDir;

const GIFCAST: &str = env!("CARGO_BIN_EXE_gifcast");

/// A folder to run commands in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// What a file holds, or nothing if there is none yet.
    #[cfg(unix)]
    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn pictures(&self, name: &str) -> Vec<Picture> {
        decode(self.read(name).as_slice()).collect()
    }

    /// The picture of each tick, in the recording of a game at 10 ticks a second.
    fn pictures_by_tick(&self, name: &str) -> Vec<Picture> {
        let repeated = |picture: Picture| vec![picture.clone(); (picture.delay / 10).into()];
        self.pictures(name).into_iter().flat_map(repeated).collect()
    }

    /// `program` with `arguments` that are separated by spaces.
    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.0).env_remove("GIFCAST_TOKEN");
        command.env("XDG_STATE_HOME", self.path(".state"));
        // The tests themselves may run in one of the places that gifcast recognizes.
        for sign in ["CODESPACE_NAME", "JUPYTERHUB_SERVICE_PREFIX", "VSCODE_PROXY_URI"] {
            command.env_remove(sign);
        }
        command
    }

    /// A shell script in which `gifcast` is the command under test.
    fn shell(&self, script: &str) -> Command {
        let mut command = self.command("sh", "-c");
        let (bin, path) = (Path::new(GIFCAST).parent().unwrap(), std::env::var("PATH").unwrap());
        command.arg(script).env("PATH", format!("{}:{path}", bin.display()));
        command
    }

    /// Runs gifcast to its end.
    fn run(&self, arguments: &str) -> Output {
        self.command(GIFCAST, arguments).output().unwrap()
    }

    /// Runs gifcast to a good end, and returns the JSON that it printed.
    #[track_caller]
    fn status_of(&self, arguments: &str) -> Value {
        serde_json::from_slice(&succeeded(self.run(arguments))).unwrap()
    }

    /// Starts gifcast beside the test.
    fn start(&self, arguments: &str) -> Process {
        Process::spawn(&mut self.command(GIFCAST, arguments))
    }
}

/// The standard output of a command that must have succeeded.
#[track_caller]
fn succeeded(output: Output) -> Vec<u8> {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Checks for one error message that holds all of `words`, and for the exit status.
#[track_caller]
fn assert_fails(output: &Output, code: i32, words: &[&str]) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(
        (output.status.code(), message.lines().filter(|line| line.starts_with("error:")).count()),
        (Some(code), 1),
        "{message}"
    );
    assert!(words.iter().all(|word| message.contains(word)), "{words:?} in {message}");
}

/// The colour of each picture's first pixel.
fn corners(pictures: &[Picture]) -> Vec<[u8; 3]> {
    pictures.iter().map(|picture| picture.pixels[0]).collect()
}
