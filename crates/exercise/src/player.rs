//! Plays a solution for people to watch. Nothing is marked, and a wrong game goes on as it likes.

use std::process::Command;
use std::sync::Arc;

use gifcast_codec::Raster;
use gifcast_kit::{Event, Key, KeyEvent};

use crate::{Breakdown, CheckError, CheckOptions, Driver, Exercise, Layout, Outcome, Run};

/// Gives the events of the next tick, or `None` when the program should start anew.
pub(crate) type Moves = Box<dyn FnMut(&Run) -> Option<Vec<Event>>>;

/// One run of the program.
pub(crate) struct Round {
    pub seed: u64,
    pub moves: Moves,
}

/// Somebody who knows how to play an exercise. The default one only watches.
#[derive(Clone)]
pub struct Player {
    ticks_per_second: f64,
    rounds: Arc<dyn Fn(u64) -> Round + Send + Sync>,
}

/// Those who watch a program being played.
pub trait Audience {
    /// Takes a `frame`, and returns when the next tick is due.
    fn watch(&mut self, frame: &Raster);
}

/// Why a round has ended early. None of it quotes the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    /// No frame came.
    Breakdown(Breakdown),
    /// The program writes more than it is asked for.
    Flood,
    /// Its frames are no whole zoom of the exercise's board.
    WrongSize,
}

impl Player {
    /// One that plays what `rounds` gives for 0, 1, 2 and so on.
    pub(crate) fn new(
        ticks_per_second: f64,
        rounds: impl Fn(u64) -> Round + Send + Sync + 'static,
    ) -> Player {
        Player { ticks_per_second, rounds: Arc::new(rounds) }
    }

    /// The pace at which the game is good to watch.
    pub fn ticks_per_second(&self) -> f64 {
        self.ticks_per_second
    }
}

impl Default for Player {
    fn default() -> Player {
        Player::new(10.0, |number| Round::numbered(number, |_| Some(Vec::new())))
    }
}

impl Round {
    /// All programs get the same seed in the same round.
    pub fn numbered(number: u64, moves: impl FnMut(&Run) -> Option<Vec<Event>> + 'static) -> Round {
        Round { seed: number.wrapping_add(1), moves: Box::new(moves) }
    }
}

impl Exercise {
    /// Starts a solution by its `command`, and plays the round with this `number` to its end.
    pub fn play(
        &self,
        command: impl Fn() -> Command,
        options: &CheckOptions,
        number: u64,
        audience: &mut dyn Audience,
    ) -> Result<Option<Mishap>, CheckError> {
        // A slow program is still worth watching, so no pace is demanded of it.
        let layout =
            Layout { least_frames: self.layout.least_frames.min(1), ..self.layout.clone() };
        let audience = std::cell::RefCell::new(audience);
        let outcome = Driver::new(&command, &layout, options).attempt("", |driver| {
            play(driver, (self.player.rounds)(number), options, *audience.borrow_mut())
        })?;
        Ok(outcome.unwrap_or_else(|failure| {
            Some(failure.breakdown.map_or(Mishap::WrongSize, Mishap::Breakdown))
        }))
    }
}

fn play(
    driver: &Driver,
    mut round: Round,
    options: &CheckOptions,
    audience: &mut dyn Audience,
) -> Outcome<Option<Mishap>> {
    /// Looking for a flood takes a moment, so it is done only once in so many ticks.
    const FLOOD_CHECKS: u64 = 50;
    // The driver allows a program twenty timeouts in all. A round ends in good order before that.
    let mut time_left = options.timeout.saturating_mul(15);
    let mut run = driver.start_with(round.seed)?;
    while !options.stop.is_requested() && !time_left.is_zero() {
        audience.watch(run.whole_frame());
        if run.tick() % FLOOD_CHECKS == 2 && run.has_surplus() {
            return Ok(Some(Mishap::Flood));
        }
        let Some(events) = (round.moves)(&run) else { break };
        run.step(events)?;
        time_left = time_left.saturating_sub(run.time_taken());
    }
    Ok(None)
}

/// A key goes down and up again.
pub(crate) fn stroke(key: Key) -> Vec<Event> {
    vec![KeyEvent::press(key).into(), KeyEvent::release(key).into()]
}

/// Counts for how many ticks a picture has stood still.
#[derive(Default)]
pub(crate) struct Standstill {
    last: Option<Raster>,
    ticks: u64,
}

impl Standstill {
    pub fn after(&mut self, frame: &Raster) -> u64 {
        let is_same = self.last.replace(frame.clone()).as_ref() == Some(frame);
        self.ticks = if is_same { self.ticks + 1 } else { 0 };
        self.ticks
    }
}
