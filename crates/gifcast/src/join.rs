//! `--join`, which puts a picture on a wall.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::Result;
use clap::Args;
use gifcast_server::ScreenHandle;
use gifcast_wall::{Joiner, JoinerOptions, Name, WallAddress};

use crate::exit::{Usage, say};
use crate::files::state_folder;
use crate::shell::shell_word;

#[derive(Args, Clone)]
pub struct JoinOptions {
    /// Also appear on the wall that shows this address
    #[arg(long, global = true, help_heading = "Wall", value_name = "ADDRESS")]
    #[arg(requires = "name", conflicts_with = "headless")]
    join: Option<WallAddress>,

    /// Your name on the wall
    #[arg(long, global = true, help_heading = "Wall", value_name = "NAME", requires = "join")]
    name: Option<Name>,
}

impl JoinOptions {
    /// Whoever is told to add an option adds it at the end, which is the program's `command`. That
    /// is no error, because a program may have such an option itself.
    pub fn look_for_slips_in(&self, command: &[OsString]) -> Result<(), Usage> {
        let is_join = |word: &OsString| word.to_string_lossy().split('=').next() == Some("--join");
        if self.join.is_none() && command.iter().any(is_join) {
            say("warning: this --join goes to your program, so you are not on a wall.");
            say("To join one, put --join and --name before the -- and your program's command.");
        }
        // In `--name Ada Lovelace -- python3 game.py`, the command begins at Lovelace.
        if let (Some(name), [first, rest @ ..]) = (&self.name, command)
            && rest.iter().any(|word| word == "--")
            && first.to_str().is_some_and(|word| word.chars().all(char::is_alphabetic))
            && !is_on_the_path(first)
        {
            let whole = shell_word(format!("{name} {}", first.display()));
            return Err(Usage(format!("a name with spaces needs quotes: --name {whole}")));
        }
        Ok(())
    }

    /// Starts to join, if that was asked for. The terminal and the own `screen` say how it goes.
    pub fn start(&self, screen: &ScreenHandle) -> Result<Option<Joiner>> {
        let Some((address, name)) = self.join.clone().zip(self.name.clone()) else {
            return Ok(None);
        };
        let screen = screen.clone();
        let options = JoinerOptions { address, name, state_folder: state_folder()? };
        Ok(Some(Joiner::start(options, move |standing| {
            screen.caption(&standing.to_string());
            say(standing);
        })?))
    }
}

fn is_on_the_path(program: &OsStr) -> bool {
    let folders = env::var_os("PATH").unwrap_or_default();
    let file = Path::new(program).with_extension(env::consts::EXE_EXTENSION);
    env::split_paths(&folders).any(|folder| folder.join(&file).is_file())
}
