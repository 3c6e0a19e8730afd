//! The student's process: waits for each frame, and finds out why one doesn't come.

use std::process::Command;
use std::time::Duration;

use gifcast_codec::Raster;
use gifcast_kit::TickLine;
use gifcast_source::{Fault, Program, Reply};

use super::messages::Messages;
use super::trouble::{self, Trouble};
use super::vitals::Vitals;
use super::{Breakdown, CheckError, Diagnosis, Driver, compiler};

/// A frame that comes this soon after the program's input was closed had only waited for that.
const AT_ONCE: Duration = Duration::from_millis(500);

/// What a program has printed besides its frames. Of each, the checker keeps a megabyte.
#[derive(Clone, Debug)]
pub struct Printed {
    /// Its standard output, from the moment that its input was closed.
    pub output: String,
    /// Its standard error, from its start.
    pub errors: String,
}

pub struct Submission<'a> {
    program: Program,
    messages: Messages,
    driver: &'a Driver<'a>,
    tick: u64,
    time_taken: Duration,
    /// What has come behind the newest frame, although nothing was due.
    early_reply: Option<Result<Reply, Fault>>,
}

impl<'a> Submission<'a> {
    pub fn start(
        mut command: Command,
        seed: u64,
        driver: &'a Driver<'a>,
    ) -> Result<Submission<'a>, CheckError> {
        let messages = Messages::of(&mut command)?;
        // The verdict is all that the checker has to say.
        let program =
            Program::start(&mut command, seed, |_warning| {}).map_err(CheckError::Start)?;
        let time_taken = Duration::ZERO;
        Ok(Submission { program, messages, driver, tick: 0, time_taken, early_reply: None })
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn time_taken(&self) -> Duration {
        self.time_taken
    }

    pub fn send(&mut self, line: TickLine) {
        self.tick = line.tick;
        self.program.send(line);
    }

    /// The frame that is due.
    pub fn frame(&mut self) -> Result<Raster, Trouble> {
        let outcome = self.wait_for_frame();
        self.time_taken = self.program.waited();
        self.driver.allowance.spend(self.time_taken, self.tick == 0);
        let outcome = match self.driver.allowance.hopeless_pace() {
            Some(pace) if outcome.is_ok() => Err(Trouble::too_slow(Some(pace))),
            _ => outcome,
        };
        outcome.map_err(|trouble| self.break_down(trouble))
    }

    fn wait_for_frame(&mut self) -> Result<Raster, Trouble> {
        let Driver { allowance, options, layout, .. } = self.driver;
        let timeout = options.timeout.saturating_mul(if self.tick == 0 { 3 } else { 1 });
        let (mut begun_at, mut closed_at) = (None, None);
        let mut vitals = Vitals::of(self.program.id());
        loop {
            let reply = self.early_reply.take().unwrap_or_else(|| self.program.reply());
            let waited = self.program.waited();
            if waited > allowance.time_left() || options.stop.is_requested() {
                return Err(Trouble::too_slow(None));
            }
            // If the judge has to begin anew after a probe, nobody sees its failure.
            match (reply, closed_at) {
                (Ok(Reply::Frame(frame)), None) => return Ok(frame.into_raster()),
                (Ok(Reply::Frame(_)), Some(closed_at)) => {
                    allowance.note_probe(vitals.own_time(waited) < closed_at + AT_ONCE);
                    return Err(Trouble::new(Breakdown::NoFrame, trouble::missing_flush()));
                }
                (Ok(Reply::NotYet), _) if waited > timeout => {
                    return Err(self.explain_stall(Breakdown::OutOfTime));
                }
                (Ok(Reply::NotYet), _) => {
                    vitals.look(waited);
                    if allowance.is_endless(vitals.computed, self.tick == 0) {
                        return Err(self.explain_stall(Breakdown::Stuck));
                    }
                    if self.program.has_begun_frame() {
                        begun_at.get_or_insert(waited);
                    }
                    let standstill =
                        vitals.idle_time().unwrap_or(waited - begun_at.unwrap_or(waited));
                    let is_due = allowance.next_probe().is_some_and(|probe| standstill > probe);
                    if is_due && closed_at.is_none() {
                        self.program.close_input();
                        closed_at = Some(vitals.own_time(waited));
                    }
                }
                (
                    Ok(Reply::Ended) | Err(Fault::NoFrame | Fault::Crashed { .. }),
                    Some(closed_at),
                ) => {
                    allowance.note_probe(vitals.own_time(waited) < closed_at + AT_ONCE);
                    return Err(Trouble::waits_for_input());
                }
                (Ok(Reply::Ended), _) => return Err(Trouble::ended_early()),
                (Err(fault), _) => return Err(Trouble::of(&fault, layout)),
            }
        }
    }

    /// The end of its input makes a program give up what it has held back.
    fn explain_stall(&mut self, breakdown: Breakdown) -> Trouble {
        let layout = self.driver.layout;
        let stall = Trouble::of(&self.program.stall(), layout);
        let deadline = self.program.waited() + AT_ONCE;
        self.program.close_input();
        let diagnosis = loop {
            match self.program.reply() {
                Ok(Reply::NotYet) if self.program.waited() < deadline => {}
                Ok(Reply::Frame(_)) => break trouble::missing_flush(),
                Err(fault @ (Fault::BadFrame(_) | Fault::NoFrame)) => {
                    break Trouble::of(&fault, layout).diagnosis;
                }
                _ => break stall.diagnosis,
            }
        };
        Trouble::new(breakdown, diagnosis)
    }

    /// Looks whether more pixels follow the newest frame.
    pub fn surplus_pixels(&mut self) -> Option<Trouble> {
        if matches!(self.early_reply, None | Some(Ok(Reply::NotYet))) {
            self.early_reply = Some(self.program.reply());
        }
        match &self.early_reply {
            Some(Err(fault)) if trouble::is_surplus(fault) && !self.program.is_input_closed() => {
                Some(Trouble::of(fault, self.driver.layout))
            }
            _ => None,
        }
    }

    /// Looks whether more pixels or frames follow the newest frame.
    pub fn surplus(&mut self) -> Option<Diagnosis> {
        if let Some(trouble) = self.surplus_pixels() {
            return Some(trouble.diagnosis);
        }
        let is_ahead = self.tick > 0 && self.program.is_ahead() && !self.program.is_input_closed();
        is_ahead.then(trouble::surplus_frames)
    }

    pub fn finish(&mut self) -> Result<Printed, Trouble> {
        let Driver { allowance, options, .. } = self.driver;
        let start = self.program.waited();
        self.program.close_input();
        let outcome = loop {
            let ending = self.program.ending();
            let waited = self.program.waited() - start;
            match ending {
                Some((status, output)) if status.success() => break Ok(output),
                Some((status, _)) => break Err(Trouble::crashed_at_the_end(status)),
                None if waited > options.timeout.min(allowance.time_left())
                    || options.stop.is_requested() =>
                {
                    break Err(Trouble::never_ends());
                }
                None => {}
            }
        };
        allowance.spend(self.program.waited() - start, true);
        let output = outcome.map_err(|trouble| self.break_down(trouble))?;
        self.end();
        self.messages.wait_for_the_end();
        let output = String::from_utf8_lossy(&output).into_owned();
        Ok(Printed { output, errors: self.messages.text() })
    }

    /// Ends the program, and adds what it has said to the `trouble`.
    fn break_down(&mut self, trouble: Trouble) -> Trouble {
        let is_stalled = matches!(trouble.breakdown, Breakdown::OutOfTime | Breakdown::Stuck);
        let Driver { allowance, layout, .. } = self.driver;
        let may_go_on = layout.goes_on_after_a_hang && !allowance.time_left().is_zero();
        if is_stalled && !may_go_on && !allowance.must_repeat.get() {
            allowance.is_used_up.set(true);
        }
        self.end();
        self.messages.wait_for_the_end();
        // A script that builds the program goes on to start it, or ends well, if it isn't careful.
        if self.tick == 0
            && !is_stalled
            && !self.program.has_begun_frame()
            && let Some(refusal) = compiler::find_refusal(&self.messages.text())
        {
            return refusal;
        }
        Trouble { last_words: self.messages.last_words(), ..trouble }
    }

    fn end(&mut self) {
        if self.program.end() > 0 {
            self.driver.left_children.set(true);
        }
    }
}

impl Drop for Submission<'_> {
    fn drop(&mut self) {
        self.end();
    }
}
