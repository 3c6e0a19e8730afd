//! Runs a program in a session, and runs it again when that is wanted.

use std::process::Command;
use std::time::{Duration, Instant};

use gifcast_codec::Indexer;
use gifcast_kit::{Facts, Key, KeyEvent};

use super::{Fault, Program, Reply};
use crate::stop::GLANCE;
use crate::{Pace, Session, SessionError, Watch};

/// After this long without a frame, the terminal and the viewers are told.
const STALL: Duration = Duration::from_secs(3);

/// A loop shows this many ticks at their own speed, and then stays on the last for a while.
const LOOP_TICKS: u64 = 40;
const LOOP_PAUSE: Duration = Duration::from_secs(3);

const ADVICE: &str = "The terminal says more.\nEnter starts it again.";

const AHEAD: &str = "warning: the program wrote a frame that no line asked for, so keys will seem \
                     late. It must write one frame at the start, and then one for each line.";

/// Why a run has failed.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The program did something wrong.
    #[error(transparent)]
    Fault(#[from] Fault),
    /// The session can't go on.
    #[error(transparent)]
    Session(#[from] SessionError),
    /// The program did something wrong, which was told when it happened.
    #[error("the program's last run failed")]
    Told,
}

/// A program, and how to run it.
pub struct ProgramSource {
    /// What to start.
    pub command: Command,
    /// The seed to give it.
    pub seed: u64,
    /// How long to wait for a frame in a session that is headless or has a last tick.
    pub timeout: Duration,
    /// What restarts it.
    pub watch: Watch,
    /// Show the end of the session's key file over and over, instead of handing over to the players.
    pub is_looped: bool,
    /// Tells the user something in the terminal.
    pub tell: fn(&str),
}

/// How one run of the program ended, if not in a fault.
enum Ending {
    SessionOver,
    ProgramEnded,
    Restart,
}

impl ProgramSource {
    /// Runs the program until the session is over. A session that has a server and no last tick
    /// outlives the program, which a save or Enter then starts again.
    pub fn play(&mut self, session: &mut Session) -> Result<(), RunError> {
        let stays_up = stays_up(session);
        self.is_looped &= stays_up;
        if self.is_looped {
            session.hurry_to_last(LOOP_TICKS);
        }
        let mut is_first_run = true;
        loop {
            let outcome = match self.run_once(session) {
                Ok(Ending::SessionOver) => return Ok(()),
                Ok(Ending::Restart) => None,
                Ok(Ending::ProgramEnded) if !stays_up => {
                    if let (Some(last), Some(newest)) = (session.last_tick(), session.newest()) {
                        (self.tell)(&format!(
                            "warning: the program ended after tick {} of {last}.",
                            newest.tick
                        ));
                    }
                    return Ok(());
                }
                Ok(Ending::ProgramEnded) => {
                    (self.tell)(
                        "The program has ended. Its last frame stays up; Enter starts it again.",
                    );
                    Some(Ok(()))
                }
                // A command that never started is mistyped, and waiting won't mend that.
                Err(RunError::Fault(fault))
                    if stays_up && !(is_first_run && matches!(fault, Fault::Start { .. })) =>
                {
                    (self.tell)(&format!("error: {fault}\nEnter starts it again."));
                    session.notice(fault.headline(), ADVICE);
                    Some(Err(RunError::Told))
                }
                Err(error) => return Err(error),
            };
            if let Some(outcome) = outcome
                && !self.wait_for_restart(session)?
            {
                return outcome;
            }
            is_first_run = false;
            session.restart();
        }
    }

    fn run_once(&mut self, session: &mut Session) -> Result<Ending, RunError> {
        let mut program = Program::start(&mut self.command, self.seed)?;
        let mut indexer = Indexer::default();
        let (mut patience, mut surplus_frames, mut is_ahead) = (STALL, 0_u64, false);
        while !session.stop().is_requested() {
            let is_stalled = patience == Duration::MAX;
            if self.was_saved() || (is_stalled && enter_was_pressed(session)) {
                return Ok(Ending::Restart);
            }
            session.keep_files_current()?;
            match program.reply()? {
                Reply::Ended => return Ok(Ending::ProgramEnded),
                Reply::NotYet if !stays_up(session) && program.waited() > self.timeout => {
                    return Err(program.stall().into());
                }
                Reply::NotYet if stays_up(session) && program.waited() > patience => {
                    let stall = program.stall();
                    (self.tell)(&format!(
                        "warning: {stall}. Still waiting; Enter starts it again."
                    ));
                    session.notice(stall.headline(), ADVICE);
                    session.keys().take();
                    patience = Duration::MAX;
                }
                Reply::NotYet => {}
                Reply::Frame(raster) => {
                    // A program that is only slow should not be reported at every tick.
                    patience = STALL.max(2 * program.waited());
                    session.show(indexer.frame(raster), Facts::new())?;
                    surplus_frames += u64::from(is_ahead);
                    if is_ahead && surplus_frames == 1 {
                        (self.tell)(AHEAD);
                    }
                    if self.is_looped && !session.is_replaying() {
                        session.stop().sleep_until(Instant::now() + LOOP_PAUSE);
                        return Ok(Ending::Restart);
                    }
                    let Some(line) = session.next_tick()? else { break };
                    is_ahead = program.is_ahead();
                    program.send(line);
                }
            }
        }
        Ok(Ending::SessionOver)
    }

    fn was_saved(&self) -> bool {
        let change = self.watch.take_change();
        let name = change.as_deref().and_then(|path| path.file_name());
        name.inspect(|name| (self.tell)(&format!("{} was saved; starting again.", name.display())))
            .is_some()
    }

    /// Returns false if the session ends first.
    fn wait_for_restart(&self, session: &mut Session) -> Result<bool, SessionError> {
        session.keys().take();
        while !session.stop().is_requested() {
            if self.was_saved() || enter_was_pressed(session) {
                return Ok(true);
            }
            session.keep_files_current()?;
            session.stop().sleep_until(Instant::now() + GLANCE);
        }
        Ok(false)
    }
}

fn stays_up(session: &Session) -> bool {
    matches!(session.pace(), Pace::Live(_)) && session.last_tick().is_none()
}

fn enter_was_pressed(session: &Session) -> bool {
    session.keys().take().contains(&KeyEvent::press(Key::Enter))
}
