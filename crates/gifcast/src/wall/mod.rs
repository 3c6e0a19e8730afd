//! `gifcast wall`, and `--join`, which leads there.

mod class;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use etcetera::BaseStrategy;
use gifcast_server::{Links, ScreenHandle, Token};
use gifcast_wall::{Joiner, JoinerOptions, Name, Wall, WallAddress, WallOptions};

use crate::banner::{tell_of_busy_port, tell_of_place};
use crate::exit::say;
use crate::host::stop_on_signals;
use crate::options::{ListenOptions, title};
use class::ClassOptions;

/// Many live pictures on one page: a class's programs, or a script's plots
///
/// Whoever adds --join with the printed address to run, window, show or play appears on it. A script
/// posts a frame to /screens/NAME with the token of the Host link. With --each, it plays a class's
/// hand-ins instead.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct WallCommand {
    /// The page's heading [default: Wall, or the exercise's title]
    #[arg(long, value_name = "TEXT", value_parser = title)]
    title: Option<String>,

    /// The most screens at one time
    #[arg(long, value_name = "N", default_value_t = 250, value_parser = value_parser!(u16).range(1..=900))]
    max_screens: u16,

    /// The host's secret, which allows posting frames and managing the wall [default: random]
    #[arg(long, help_heading = "Server", value_name = "T")]
    #[arg(env = "GIFCAST_TOKEN", hide_env_values = true)]
    token: Option<Token>,

    /// Watching needs a secret too, which the printed links hold
    #[arg(long, help_heading = "Server", conflicts_with = "no_private")]
    private: bool,

    #[command(flatten)]
    listen: ListenOptions,

    #[command(flatten)]
    class: ClassOptions,
}

const EXAMPLES: &str = "Examples:
  gifcast wall --host 0.0.0.0
  gifcast wall --each class/*/ --names
  gifcast play snake --join 192.168.1.5:5002/k7m3xw --name Ada
  curl --data-binary @plot.png 'http://127.0.0.1:5002/screens/loss?token=T'";

impl WallCommand {
    pub fn run(self) -> Result<()> {
        let WallCommand { title, max_screens, token, private, listen, class } = self;
        let stop = stop_on_signals()?;
        let server = listen.prepare(token, private);
        if !class.each.is_empty() {
            return class.run(&server, title, max_screens.into(), stop);
        }
        let title = title.unwrap_or_else(|| "Wall".into());
        let options =
            WallOptions { title, max_screens: max_screens.into(), state_folder: state_folder()? };
        let wall = Wall::start(&server, &options)?;
        // A wall is useful even if nobody reads this.
        let _ = anstream::stdout().write_all(banner(&wall, server.private).as_bytes());
        tell_of_busy_port(&wall.server);
        let links = wall.server.links();
        tell_of_place(links);
        if join_address(links) == links.local {
            say("Only this machine can join. For a class, add --host 0.0.0.0.");
        }
        if !wall.is_open() {
            say("Joining is still closed. The Host link opens it.");
        }
        stop.wait();
        Ok(())
    }
}

fn join_address(links: &Links) -> &str {
    links.for_programs().or(links.shared()).unwrap_or(&links.local)
}

fn banner(wall: &Wall, is_private: bool) -> String {
    let links = wall.server.links();
    let address = links.shared().unwrap_or(&links.local);
    let row = |label: &str, link: &str| format!("  {label:<11}{link}");
    let mut lines = vec![
        format!("Listening on {}", links.local),
        row("Join", &wall.join_link(join_address(links))),
        row("Projector", &wall.projector_link(address)),
        row("Host", &wall.host_link(address)),
    ];
    if is_private || address != links.local {
        lines.push(row("Watch", &wall.watching_link(address)));
    }
    lines.join("\n") + "\n"
}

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

fn state_folder() -> Result<PathBuf> {
    let folders = etcetera::choose_base_strategy().context("there is no home folder; set HOME")?;
    Ok(folders.state_dir().unwrap_or_else(|| folders.cache_dir()).join("gifcast"))
}
