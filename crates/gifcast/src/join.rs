//! `--join`, which puts a picture on a wall.

use std::ffi::OsString;

use anyhow::Result;
use clap::Args;
use gifcast_server::ScreenHandle;
use gifcast_wall::{Joiner, JoinerOptions, Name, WallAddress};

use crate::exit::say;
use crate::files::state_folder;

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
    pub fn tell_if_misplaced(&self, command: &[OsString]) {
        let is_join = |word: &OsString| word.to_string_lossy().split('=').next() == Some("--join");
        if self.join.is_none() && command.iter().any(is_join) {
            say("warning: this --join goes to your program, so you are not on a wall.");
            say("To join one, put --join and --name before the -- and your program's command.");
        }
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
