use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gifcast_files::OutputError;

/// A language that there is a starter for.
#[derive(Debug)]
pub struct Language {
    /// Its name on the command line.
    pub name: &'static str,
    /// Other names that people call it.
    pub aliases: &'static [&'static str],
    /// Fills the screen with a colour for each direction key.
    pub colors: Starter,
    /// The Snake exercise's skeleton, with its handout.
    pub snake: Starter,
}

/// A program to start from.
#[derive(Debug)]
pub struct Starter {
    /// The file that the student edits.
    pub source_file: &'static str,
    /// The command that builds and starts the program, from within its folder.
    pub command: &'static str,
    source: &'static str,
    /// Further files, by name. `{source_file}` and `{command}` in them are filled in.
    extras: &'static [(&'static str, &'static str)],
}

/// Why a starter can't be written.
#[derive(Debug, thiserror::Error)]
pub enum StarterError {
    /// One of its files is there already.
    #[error("{} exists already, and nothing was written; choose another folder", .0.display())]
    Exists(PathBuf),
    /// The system refused.
    #[error(transparent)]
    Io(#[from] OutputError),
}

/// The empty workspace keeps the project apart from any other that it is written into.
const CARGO_TOML: (&str, &str) = (
    "Cargo.toml",
    "[package]\nname = \"game\"\nversion = \"0.1.0\"\nedition = \"2021\"\n\n[workspace]\n",
);

const HANDOUT: (&str, &str) = ("README.md", include_str!("../snake/handout.md"));

/// A command that builds a program and then starts it, in the system's own shell.
macro_rules! build_and_start {
    ($build:literal, $program:literal) => {
        if cfg!(windows) {
            concat!("cmd /c \"", $build, " && ", $program, "\"")
        } else {
            concat!("sh -c '", $build, " && exec ./", $program, "'")
        }
    };
}

impl Language {
    /// Every language.
    pub const ALL: &[Language] = &[
        Language {
            name: "python",
            aliases: &["py", "python3"],
            colors: Starter {
                source_file: "game.py",
                command: if cfg!(windows) { "py game.py" } else { "python3 game.py" },
                source: include_str!("../starters/python/game.py"),
                extras: &[],
            },
            snake: Starter {
                source_file: "snake.py",
                command: if cfg!(windows) { "py snake.py" } else { "python3 snake.py" },
                source: include_str!("../snake/python/snake.py"),
                extras: &[HANDOUT],
            },
        },
        Language {
            name: "c",
            aliases: &[],
            colors: Starter {
                source_file: "game.c",
                command: build_and_start!("cc -o game game.c", "game"),
                source: include_str!("../starters/c/game.c"),
                extras: &[],
            },
            snake: Starter {
                source_file: "snake.c",
                command: build_and_start!("cc -o snake snake.c", "snake"),
                source: include_str!("../snake/c/snake.c"),
                extras: &[HANDOUT],
            },
        },
        Language {
            name: "rust",
            aliases: &["rs"],
            colors: Starter {
                source_file: "src/main.rs",
                command: "cargo run --quiet",
                source: include_str!("../starters/rust/main.rs"),
                extras: &[CARGO_TOML],
            },
            snake: Starter {
                source_file: "src/main.rs",
                command: "cargo run --quiet --release",
                source: include_str!("../snake/rust/main.rs"),
                extras: &[CARGO_TOML, HANDOUT],
            },
        },
        Language {
            name: "haskell",
            aliases: &["hs"],
            colors: Starter {
                source_file: "Game.hs",
                command: "runghc Game.hs",
                source: include_str!("../starters/haskell/Game.hs"),
                extras: &[],
            },
            // The checker plays thousands of ticks, for which runghc is too slow.
            snake: Starter {
                source_file: "Snake.hs",
                command: build_and_start!("ghc -v0 -O -outputdir build -o snake Snake.hs", "snake"),
                source: include_str!("../snake/haskell/Snake.hs"),
                extras: &[HANDOUT],
            },
        },
    ];
}

impl Starter {
    /// Writes its files into `folder`, which is made if need be, and returns them. If any of them
    /// exists already, it writes none.
    pub fn write(&self, folder: &Path) -> Result<Vec<PathBuf>, StarterError> {
        let fill_in = |text: &str| {
            text.replace("{source_file}", self.source_file).replace("{command}", self.command)
        };
        let mut files = vec![(folder.join(self.source_file), self.source.to_owned())];
        files.extend(self.extras.iter().map(|(name, text)| (folder.join(name), fill_in(text))));
        // A link that leads nowhere counts as existing too.
        if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(StarterError::Exists(path.clone()));
        }
        let write = |(path, text): (PathBuf, String)| match write_new(&path, &text) {
            Ok(()) => Ok(path),
            Err(cause) => Err(OutputError::new(&path, cause).into()),
        };
        files.into_iter().map(write).collect()
    }
}

fn write_new(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(text.as_bytes())
}
