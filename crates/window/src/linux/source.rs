//! Runs a program in a session, says how it is doing, and runs it again when that is wanted.

use std::process::ExitStatus;
use std::time::Duration;

use gifcast_port::{Condition, Phase};
use gifcast_session::Session;

use super::desktop::Desktop;
use super::program::{Program, direct_to};
use super::{Result, terminal};
use crate::{Attendance, WindowError, WindowOptions};

/// Most programs have a window by then.
const USUAL_START: Duration = Duration::from_secs(3);

/// A program that goes from one window to the next, or is about to end, needs less than this.
const USUAL_GAP: Duration = Duration::from_millis(500);

const STARTING: Condition = Condition::new(Phase::Waiting, "The program is starting.");

const NO_WINDOW_YET: Condition = Condition::new(
    Phase::Waiting,
    "The program has not opened a window yet. It may be waiting for an answer in its terminal. \
     A game that prints its frames needs gifcast run instead.",
);

const WINDOW_CLOSED: Condition =
    Condition::new(Phase::Waiting, "The program has closed its window, and is still running.");

const ENDED: Condition =
    Condition::new(Phase::Ended, "The program has ended. This is its last picture.");

const CRASHED: Condition =
    Condition::new(Phase::Failed, "The program has failed. The terminal says more.");

const NO_WINDOW: Condition =
    Condition::new(Phase::Failed, "The program ended without opening a window.");

const WONT_START: Condition = Condition::new(Phase::Failed, "The program can't be started.");

/// A program on a display of its own.
pub struct WindowSource {
    options: WindowOptions,
    desktop: Desktop,
    has_warned_of_size: bool,
}

/// One run of the program.
struct Run {
    program: Program,
    has_had_window: bool,
    /// What viewers were told last.
    condition: Condition,
}

/// Why a run was left.
enum Turn {
    SessionOver,
    Restart,
    ProgramEnded(ExitStatus),
    /// A launcher has ended, and only now has the program that it started opened a window.
    WindowCame,
}

impl WindowSource {
    /// Starts the display, but not yet the program.
    pub fn new(mut options: WindowOptions) -> Result<WindowSource> {
        let desktop = Desktop::start(options.screen_size)?;
        direct_to(&desktop.display, &mut options.command);
        Ok(WindowSource { options, desktop, has_warned_of_size: false })
    }

    /// Runs the program until the session is over, whose pace must be that of an own clock.
    pub fn play(mut self, session: &mut Session) -> Result<()> {
        session.wake_on_events(&self.desktop.waker());
        // A command that never started is mistyped, and waiting won't mend that.
        let mut run = Ok(self.start(session)?);
        loop {
            let (turn, outcome) = match run {
                Ok(run) => self.see_through(run, session)?,
                Err(failure) => {
                    let outcome = self.tell_of_end(WONT_START, Err(failure), session);
                    (self.wait_for_restart(session)?, outcome)
                }
            };
            if matches!(turn, Turn::SessionOver) {
                return outcome;
            }
            self.desktop.release_all()?;
            self.desktop.catch_up()?;
            session.restart();
            run = self.start(session);
        }
    }

    fn start(&mut self, session: &Session) -> Result<Run> {
        self.options.watch.note_start();
        let program = Program::start(&mut self.options.command)?;
        session.report(STARTING);
        Ok(Run { program, has_had_window: false, condition: STARTING })
    }

    /// Returns why the run is over, and how it went.
    fn see_through(&mut self, mut run: Run, session: &mut Session) -> Result<(Turn, Result<()>)> {
        let (turn, outcome) = loop {
            let status = match self.follow(&mut run, session)? {
                Turn::ProgramEnded(status) => status,
                turn => break (turn, Ok(())),
            };
            self.options.watch.note_end();
            session.pause_recording()?;
            let (condition, outcome) = match (status.success(), run.has_had_window) {
                (true, true) => (ENDED, Ok(())),
                (true, false) => (NO_WINDOW, Err(WindowError::NoWindow)),
                (false, _) => (CRASHED, Err(WindowError::Crashed(status))),
            };
            if let Attendance::Unattended(_) = self.options.attendance {
                session.report(condition);
                break (Turn::SessionOver, outcome);
            }
            let outcome = self.tell_of_end(condition, outcome, session);
            match self.wait_for_restart(session)? {
                Turn::WindowCame => {}
                turn => break (turn, outcome),
            }
        };
        let may_be_interrupted = session.stop().is_requested() && terminal::is_ours();
        if may_be_interrupted {
            self.desktop.nudge()?;
        }
        run.program.end(may_be_interrupted);
        self.options.watch.note_end();
        Ok((turn, outcome))
    }

    /// Shows the program's windows and gives it the viewers' events, for as long as it runs.
    fn follow(&mut self, run: &mut Run, session: &mut Session) -> Result<Turn> {
        loop {
            self.desktop.wait(session)?;
            run.has_had_window |= self.desktop.take_news_of_window();
            // Ctrl-C ends the program too, which is no failure.
            let status = run.program.status();
            if session.stop().is_requested() || !self.pass_on_events(session)? {
                self.desktop.show_now(session)?;
                return Ok(Turn::SessionOver);
            }
            if self.options.watch.was_saved(session) {
                return Ok(Turn::Restart);
            }
            self.desktop.show_appearance(session, self.options.shows_title);
            if let Some(status) = status.filter(|_| !self.desktop.manager.has_windows()) {
                self.desktop.show_now(session)?;
                return Ok(Turn::ProgramEnded(status));
            }
            if self.desktop.show_news(session)? {
                self.options.watch.note_frame();
                run.condition = Condition::LIVE;
            }
            session.keep_files_current()?;
            self.report(run, session)?;
        }
    }

    /// Returns false once the session's time is up.
    fn pass_on_events(&mut self, session: &mut Session) -> Result<bool> {
        let is_busy = self.desktop.is_busy_with_input();
        let events = if is_busy { Some(Vec::new()) } else { session.take_due_events()? };
        let Some(events) = events else { return Ok(false) };
        self.desktop.deliver(events)?;
        Ok(true)
    }

    fn report(&mut self, run: &mut Run, session: &Session) -> Result<()> {
        if let Attendance::Unattended(patience) = self.options.attendance
            && !run.has_had_window
            && run.program.age() > patience
        {
            return Err(WindowError::Timeout(patience));
        }
        let condition = match run.has_had_window {
            true if self.desktop.time_without_windows() > USUAL_GAP => WINDOW_CLOSED,
            // Its first picture will say so.
            true if session.newest().is_none() => STARTING,
            true => Condition::LIVE,
            false if run.program.age() < USUAL_START => STARTING,
            false => NO_WINDOW_YET,
        };
        if condition != run.condition {
            session.report(condition.clone());
            run.condition = condition;
        }
        self.warn_of_size(session);
        Ok(())
    }

    fn warn_of_size(&mut self, session: &Session) {
        let Some((width, height)) = self.desktop.manager.too_large() else { return };
        if !std::mem::replace(&mut self.has_warned_of_size, true) {
            let cure = self.options.how_to_enlarge;
            session.tell(&format!(
                "warning: a window of {width}x{height} is cut off, because the display is smaller; \
                 {cure}"
            ));
        }
    }

    fn wait_for_restart(&mut self, session: &mut Session) -> Result<Turn> {
        // An Enter from before the user was told to press it was meant for the program.
        session.has_new_enter();
        terminal::forget_typing();
        while !session.stop().is_requested() {
            let is_wanted = session.has_new_enter() || terminal::has_new_enter();
            if is_wanted || self.options.watch.was_saved(session) {
                return Ok(Turn::Restart);
            }
            self.desktop.wait(session)?;
            if self.desktop.manager.has_windows() {
                return Ok(Turn::WindowCame);
            }
            self.desktop.show_appearance(session, self.options.shows_title);
            session.keep_files_current()?;
        }
        Ok(Turn::SessionOver)
    }

    /// Tells the user and the viewers how the program has ended. Returns the session's `outcome`.
    fn tell_of_end(
        &self,
        condition: Condition,
        outcome: Result<()>,
        session: &mut Session,
    ) -> Result<()> {
        // Those who only have an image to look at get the words in the picture.
        if session.newest().is_none() {
            session.notice("No window", "The terminal says more.");
        }
        session.report(Condition { restarts_on_enter: true, ..condition });
        match &outcome {
            Ok(()) => session.tell("The program has ended. Its last picture stays up."),
            Err(failure) => session.tell(&format!("error: {failure}")),
        }
        if let Attendance::Attended(Some(how_to_restart)) = self.options.attendance {
            session.tell(how_to_restart);
        }
        outcome.map_err(|_| WindowError::Told)
    }
}
