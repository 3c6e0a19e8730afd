//! Runs a program in a session, and runs it again when that is wanted.

use std::process::Command;
use std::time::{Duration, Instant};

use gifcast_port::{Condition, Facts};
use gifcast_session::{GLANCE, Pace, Session, SessionError};

use super::lockstep::JpegFrames;
use super::{Fault, Program, Reply};
use crate::{Watch, conditions};

/// After this long without a frame, the terminal and the viewers are told.
const STALL: Duration = Duration::from_secs(3);

/// A loop shows this many ticks at their own speed, and then stays on the last for a while.
const LOOP_TICKS: u64 = 40;
const LOOP_PAUSE: Duration = Duration::from_secs(3);

const ADVICE: &str = "The terminal says more.";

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
            self.watch.note_start();
            let ending = self.run_once(session);
            self.watch.note_end();
            ignore_earlier_enter(session);
            let outcome = match ending {
                Ok(Ending::SessionOver) => return Ok(()),
                Ok(Ending::Restart) => None,
                Ok(Ending::ProgramEnded) if !stays_up => {
                    if let (Some(last), Some(newest)) = (session.last_tick(), session.newest()) {
                        session.tell(&format!(
                            "warning: the program ended after tick {} of {last}.",
                            newest.tick
                        ));
                    }
                    return Ok(());
                }
                Ok(Ending::ProgramEnded) => {
                    report_until_enter(conditions::PROGRAM_ENDED, session);
                    session.tell(
                        "The program has ended. Its last frame stays up; Enter starts it again.",
                    );
                    Some(Ok(()))
                }
                // A command that never started is mistyped, and waiting won't mend that.
                Err(RunError::Fault(fault))
                    if stays_up && !(is_first_run && matches!(fault, Fault::Start { .. })) =>
                {
                    tell_viewers(&fault, session);
                    session.tell(&format!("error: {fault}\nEnter starts it again."));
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
            session.report(conditions::PROGRAM_RESTARTS);
            session.restart();
        }
    }

    fn run_once(&mut self, session: &mut Session) -> Result<Ending, RunError> {
        let jpeg_frames = match session.pace() {
            Pace::Headless(_) => JpegFrames::Decoded,
            _ => JpegFrames::PassedOn,
        };
        let mut program =
            Program::start_with(&mut self.command, self.seed, jpeg_frames, session.teller())?;
        let mut patience = Patience::default();
        let mut is_stalled = false;
        let (mut surplus_frames, mut is_ahead) = (0_u64, false);
        while !session.stop().is_requested() {
            if self.watch.was_saved(session) || (is_stalled && session.has_new_enter()) {
                return Ok(Ending::Restart);
            }
            session.keep_files_current()?;
            match program.reply()? {
                Reply::Ended => return Ok(Ending::ProgramEnded),
                Reply::NotYet if !stays_up(session) && program.waited() > self.timeout => {
                    return Err(program.stall().into());
                }
                Reply::NotYet
                    if stays_up(session) && !is_stalled && program.waited() > patience.limit() =>
                {
                    let stall = program.stall();
                    ignore_earlier_enter(session);
                    tell_viewers(&stall, session);
                    session
                        .tell(&format!("warning: {stall}. Still waiting; Enter starts it again."));
                    is_stalled = true;
                }
                Reply::NotYet => {}
                Reply::Frame(frame) => {
                    is_stalled = false;
                    patience.note(program.waited());
                    self.watch.note_frame();
                    session.show(frame.into(), Facts::Null)?;
                    surplus_frames += u64::from(is_ahead);
                    if is_ahead && surplus_frames == 1 {
                        session.tell(AHEAD);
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

    /// Returns false if the session ends first.
    fn wait_for_restart(&mut self, session: &mut Session) -> Result<bool, SessionError> {
        while !session.stop().is_requested() {
            if self.watch.was_saved(session) || session.has_new_enter() {
                return Ok(true);
            }
            session.keep_files_current()?;
            session.stop().sleep_until(Instant::now() + GLANCE);
        }
        Ok(false)
    }
}

/// Those who only have an image to look at get the words in the picture.
fn tell_viewers(fault: &Fault, session: &mut Session) {
    session.notice(fault.headline(), ADVICE);
    report_until_enter(fault.condition(), session);
}

fn report_until_enter(condition: Condition, session: &Session) {
    session.report(Condition { restarts_on_enter: true, ..condition });
}

fn stays_up(session: &Session) -> bool {
    matches!(session.pace(), Pace::Live(_)) && session.last_tick().is_none()
}

/// An Enter that was pressed before the user was told to press it was meant for the program.
fn ignore_earlier_enter(session: &mut Session) {
    session.has_new_enter();
}

/// How long a frame may take before the user is told. A program that is always slow should not be
/// reported at every tick, but a slow start or one slow frame must not put off the report of a hang.
#[derive(Default)]
struct Patience {
    last_two_waits: [Duration; 2],
}

impl Patience {
    fn note(&mut self, wait: Duration) {
        self.last_two_waits = [self.last_two_waits[1], wait];
    }

    fn limit(&self) -> Duration {
        let [older, newer] = self.last_two_waits;
        STALL.max(2 * older.min(newer))
    }
}
