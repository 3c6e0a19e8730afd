//! Runs the program on our display.

use std::env;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use gifcast_source::{Family, Fault};
use rustix::process::{Pid, Signal, kill_process};

use super::display::Display;
use super::{Result, terminal};
use crate::WindowError;

/// Ctrl-C has reached the program too. It gets this long to act on that, before it is asked again.
const TIME_FOR_CTRL_C: Duration = Duration::from_secs(2);

/// A program that has been asked to end is killed after this long.
const TIME_TO_END: Duration = Duration::from_secs(1);

/// These win over the user's own values, which are for another display or for none.
const SETTINGS: &[(&str, &str)] = &[
    ("XDG_SESSION_TYPE", "x11"),
    ("GDK_BACKEND", "x11"),
    ("QT_QPA_PLATFORM", "xcb"),
    ("SDL_VIDEODRIVER", "x11"),
    ("SDL_VIDEO_DRIVER", "x11"),
    // Java would wait for a frame to be put around its window, and stay grey.
    ("_JAVA_AWT_WM_NONREPARENTING", "1"),
];

/// The user's own values win over these.
const DEFAULTS: &[(&str, &str)] = &[
    // Without a sound card, a game would otherwise end when it sets up its sound.
    ("SDL_AUDIODRIVER", "dummy"),
    ("ALSOFT_DRIVERS", "null"),
    // GTK would complain that there is no desktop's screen reader to talk to.
    ("NO_AT_BRIDGE", "1"),
];

/// Makes `command` open its windows on `display`.
pub fn direct_to(display: &Display, command: &mut Command) {
    command.env("DISPLAY", display.name()).env("XAUTHORITY", display.authority_path());
    command.env_remove("WAYLAND_DISPLAY").envs(SETTINGS.iter().copied());
    command.envs(DEFAULTS.iter().copied().filter(|(name, _)| env::var_os(name).is_none()));
    // A notebook hands down its own way of showing plots, which opens no window.
    if env::var("MPLBACKEND").is_ok_and(|backend| backend.starts_with("module://")) {
        command.env_remove("MPLBACKEND");
    }
}

/// One run of the program. Dropping it kills all that it has started.
pub struct Program {
    child: Child,
    _family: Family,
    _terminal: terminal::Settings,
    started: Instant,
}

impl Program {
    pub fn start(command: &mut Command) -> Result<Program> {
        let program = command.get_program().to_string_lossy().into_owned();
        let failed = |cause| WindowError::Start(Fault::Start { program: program.clone(), cause });
        let family = Family::new().map_err(failed)?;
        let _terminal = terminal::Settings::save();
        let child = family.spawn_on_terminal(command).map_err(failed)?;
        Ok(Program { child, _family: family, _terminal, started: Instant::now() })
    }

    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }

    /// How its first process has ended, if it has. Others may still have windows.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// Gives it the chance to end in good order.
    pub fn end(mut self, may_be_interrupted: bool) {
        if may_be_interrupted {
            self.wait(TIME_FOR_CTRL_C);
        }
        if self.status().is_none() {
            let _ = kill_process(Pid::from_child(&self.child), Signal::TERM);
            self.wait(TIME_TO_END);
        }
    }

    fn wait(&mut self, longest: Duration) {
        let deadline = Instant::now() + longest;
        while self.status().is_none() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
