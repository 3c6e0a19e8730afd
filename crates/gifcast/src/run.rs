//! `gifcast run`: hosts any program as a game.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueHint, value_parser};
use gifcast_kit::{Control, Senses};
use gifcast_port::About;
use gifcast_source::{ProgramSource, command_of};

use crate::host::{Host, Plan};
use crate::options::HostOptions;

/// Host any program as a game
///
/// The program writes a first frame to standard output, and one more for each line that it reads,
/// such as "12 up". The simplest frame is text: "P3 32 32 3", then red, green and blue from 0 to 3
/// for each pixel, then a newline. `gifcast new` writes such a program.
#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = "gifcast run [OPTIONS] -- <CMD>...")]
pub struct Run {
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "CMD")]
    #[arg(value_hint = ValueHint::CommandWithArguments)]
    command: Vec<OsString>,

    /// Start the program again whenever this file, or a file in this folder, is saved
    #[arg(long, value_name = "PATH")]
    watch: Vec<PathBuf>,

    /// Also send the mouse or a finger: @X,Y, mouse1 to mouse3, wheelup and wheeldown
    #[arg(long)]
    pointer: bool,

    /// Send every key under its own name, and text=… for what is typed
    #[arg(long)]
    keyboard: bool,

    /// Replay the last seconds of --keys over and over
    #[arg(long = "loop", requires = "keys")]
    is_looped: bool,

    /// With --headless or --ticks, give up on a frame after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    timeout: u64,

    #[command(flatten)]
    options: HostOptions,
}

const EXAMPLES: &str = "Examples:
  gifcast run --watch game.py -- python3 game.py
  gifcast run --pointer --keyboard -- python3 game.py
  gifcast run --headless --keys test.keys --record test.gif -- ./game";

impl Run {
    pub fn run(self) -> Result<()> {
        let asked = Senses { pointer: self.pointer, keyboard: self.keyboard };
        let cure =
            |needed: Senses| if needed.pointer { "; add --pointer" } else { "; add --keyboard" };
        let plan = Plan::for_senses(self.options, asked, cure)?;
        plan.options.wall.look_for_slips_in(&self.command)?;
        let mut program = ProgramSource {
            command: command_of(&self.command),
            seed: plan.seed,
            timeout: Duration::from_secs(self.timeout),
            watch: plan.options.watch_program(&self.command, &self.watch)?,
            is_looped: self.is_looped,
        };
        // Anyone may watch, and a command line can hold secrets, so the page shows none of it.
        let about = About {
            name: "run".into(),
            title: "Program".into(),
            controls: Control::ANY_PROGRAM,
            senses: asked.with(plan.saved_senses()),
            seed: plan.seed,
            fps: Some(plan.options.fps.unwrap_or_default()),
            ..About::default()
        };

        let mut host = Host::open(plan, about, BTreeMap::new())?;
        host.announce()?;
        let outcome = program.play(&mut host.session);
        host.close(outcome.map_err(Into::into))
    }
}
