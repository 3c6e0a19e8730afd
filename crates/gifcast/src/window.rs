//! `gifcast window`: hosts the window of a graphical program.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Arg, Args, ValueHint, value_parser};
use gifcast_port::{About, Fps, Senses};
use gifcast_source::command_of;
use gifcast_window::{Attendance, WindowOptions, WindowSource};

use crate::exit::say;
use crate::host::{Host, Plan};
use crate::options::{HostOptions, frame_size};

pub const USUAL_SCREEN: &str = "1920x1080";

/// Ticks a second, which is also the most pictures.
const USUAL_FPS: f64 = 60.0;

/// Host the window of any graphical program
///
/// The program runs unchanged, on a display of its own: turtle, pygame, tkinter, Swing or any other.
/// The page shows its window, and gives it the mouse and the keyboard. The terminal stays the
/// program's. This needs Linux and Xvfb.
///
/// The program keeps its own clock, so a replay with --keys is not exact.
#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = "gifcast window [OPTIONS] -- <CMD>...")]
#[command(mut_args(explain_for_windows))]
pub struct Window {
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "CMD")]
    #[arg(value_hint = ValueHint::CommandWithArguments)]
    command: Vec<OsString>,

    /// Start the program again whenever this file, or a file in this folder, is saved
    #[arg(long, value_name = "PATH")]
    watch: Vec<PathBuf>,

    /// The size of the display; a larger window is cut off
    #[arg(long, value_name = "WxH", default_value = USUAL_SCREEN, value_parser = frame_size)]
    screen: (usize, usize),

    /// Stop this long after the window has opened
    #[arg(long, help_heading = "Run", value_name = "N", value_parser = seconds)]
    #[arg(conflicts_with = "ticks")]
    seconds: Option<f64>,

    /// With --headless or --seconds, give up if there is no window after this long
    #[arg(long, help_heading = "Run", value_name = "SECONDS", default_value_t = 30)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    timeout: u64,

    #[command(flatten)]
    options: HostOptions,
}

const EXAMPLES: &str = "Examples:
  gifcast window -- python3 drawing.py
  gifcast window --watch drawing.py -- python3 drawing.py
  gifcast window --headless --seconds 5 --record a.gif -- python3 drawing.py";

fn explain_for_windows(option: Arg) -> Arg {
    match option.get_id().as_str() {
        "seed" => option.hide(true),
        "title" => option.help("The page's heading [default: the window's title]"),
        "headless" => option.help("No server: run until the program ends or the time is up"),
        "fps" => option.help("The most pictures a second, and a key file's ticks [default: 60]"),
        "zoom" => option.help("Pixels of a GIF or a still for each of the window [default: 1]"),
        "ticks" => option.help("Stop N ticks after the window has opened"),
        "save_keys" => option.help("Write the keys and the mouse, with their times"),
        _ => option,
    }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds > 0.0);
    seconds.ok_or("give a number of seconds above 0, such as 5 or 2.5")
}

impl Window {
    pub fn run(self) -> Result<()> {
        let mut plan = Plan::for_senses(self.options, Senses::ALL, |_| "")?;
        let about = about_window(&mut plan)?;
        let fps = about.fps.unwrap_or_default().get();
        let options = &mut plan.options;
        let end_of_keys = plan.keys.as_ref().map(|file| file.last_tick);
        let limit = self.seconds.map(|seconds| (seconds * fps).ceil() as u64);
        options.ticks = options.ticks.or(limit).or(end_of_keys.filter(|_| options.headless));
        if options.headless && options.ticks.is_none() {
            say("This runs until the program ends, or until Ctrl-C. --seconds N sets a limit.");
        }

        options.wall.look_for_slips_in(&self.command)?;
        let mut command = command_of(&self.command);
        if options.writes_to_stdout() {
            command.stdout(io::stderr());
        }
        let source = WindowSource::new(WindowOptions {
            command,
            screen_size: (self.screen.0 as u16, self.screen.1 as u16),
            watch: options.watch_program(&self.command, &self.watch)?,
            attendance: match options.headless || options.ticks.is_some() {
                true => Attendance::Unattended(Duration::from_secs(self.timeout)),
                false => Attendance::Attended(Some("Enter starts it again, and Ctrl-C quits.")),
            },
            how_to_enlarge: "--screen WxH sets its size, up to 4096x4096",
            shows_title: options.title.is_none(),
        })?;

        let mut host = Host::open(plan, about, BTreeMap::new())?;
        host.announce()?;
        let outcome = source.play(&mut host.session);
        host.close(outcome.map_err(Into::into))
    }
}

/// What a window's screen is. Gives the `plan` a window's own defaults.
pub fn about_window(plan: &mut Plan) -> Result<About> {
    plan.options.zoom.get_or_insert(1);
    // Anyone may watch, and a command line can hold secrets, so the page shows none of it.
    Ok(About {
        name: "window".into(),
        title: "Window".into(),
        senses: Senses::ALL,
        seed: plan.seed,
        fps: Some(plan.options.fps.unwrap_or(Fps::new(USUAL_FPS)?)),
        is_window: true,
        ..About::default()
    })
}
