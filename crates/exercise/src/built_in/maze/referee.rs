//! Plays one maze, and keeps the first mistake of each kind.

use std::mem::discriminant;

use super::DIGGING;
use super::blocks::CELL_COUNT;
use super::mistake::Mistake;
use super::sight::{Colors, Sight};
use super::walk::Walk;
use crate::{Diagnosis, Driver, Failure, Outcome, Run};

/// A program may show the same frame several times. After this many, the mole has stopped.
const PATIENCE: usize = 12;

/// A maze takes two steps for each cell, and a program may show several frames for a step.
const MOST_FRAMES: u64 = (2 * CELL_COUNT * (PATIENCE + 2)) as u64;

/// A mole that has gone wrong may dig for ever, and is watched only this much longer. That ends
/// before Python's limit of 1000 nested calls.
const FRAMES_AFTER_A_MISTAKE: u64 = 6 * CELL_COUNT as u64;

/// How a maze came to its end.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// The mole is back at its start, or has stopped.
    AtRest,
    Endless,
}

pub struct Referee<'a> {
    run: Run<'a>,
    colors: Colors,
    pub sight: Sight,
    pub walk: Walk,
    /// In their order, with failures that have no words yet.
    pub mistakes: Vec<(Mistake, Box<Failure>)>,
}

impl<'a> Referee<'a> {
    pub fn start(driver: &'a Driver, seed: u64) -> Outcome<Referee<'a>> {
        let mut run = driver.start_with(seed).map_err(|failure| failure.against(DIGGING))?;
        // The first frames may show only rock.
        for _ in 0..PATIENCE {
            if let Some((colors, start)) = Colors::learn(run.frame()) {
                let (sight, walk) = (colors.read(run.frame()), Walk::new(start));
                return Ok(Referee { run, colors, sight, walk, mistakes: Vec::new() });
            }
            run.press(None).map_err(|failure| failure.against(DIGGING))?;
        }
        let diagnosis = Diagnosis::new(
            "no frame shows the mole alone in the rock",
            "at first, the pixel (2x + 1, 2y + 1) of one cell must differ from those of all others",
        );
        Err(run.failure(diagnosis).against(DIGGING))
    }

    pub fn has_lost_track(&self) -> bool {
        self.mistakes.iter().any(|(mistake, _)| mistake.loses_track())
    }

    pub fn watch(&mut self) -> Outcome<Ending> {
        let mut equal_frames = 0;
        while !self.walk.is_finished() {
            let first_wrong_tick = self.mistakes.first().map(|(_, failure)| failure.tick);
            let limit = first_wrong_tick.map_or(MOST_FRAMES, |tick| tick + FRAMES_AFTER_A_MISTAKE);
            if self.run.tick() >= limit {
                return Ok(Ending::Endless);
            }
            let sight = self.colors.read(&self.run.press(None)?);
            let before = std::mem::replace(&mut self.sight, sight);
            equal_frames = if before == self.sight { equal_frames + 1 } else { 0 };
            if !self.has_lost_track() {
                self.judge_frame(&before, equal_frames == PATIENCE);
            }
            if equal_frames == PATIENCE {
                break;
            }
        }
        Ok(Ending::AtRest)
    }

    /// A failure at the newest frame.
    pub fn failure(&mut self, diagnosis: Diagnosis, expected: &Sight) -> Box<Failure> {
        self.colors.illustrate(self.run.failure(diagnosis), expected)
    }

    /// The same where no other picture would be more right.
    pub fn plain_failure(&mut self, diagnosis: Diagnosis) -> Box<Failure> {
        let mut failure = self.failure(diagnosis, &self.sight.clone());
        failure.pictures.iter_mut().for_each(|pictures| pictures.expected = None);
        failure.marking([])
    }

    fn judge_frame(&mut self, before: &Sight, has_stopped: bool) {
        let expected = self.walk.right_move(before);
        let is_stuck = self.walk.untouched_neighbours().is_empty();
        let has_more_to_do = !is_stuck || !self.walk.callers.is_empty();
        let stop = (has_stopped && has_more_to_do).then_some(Mistake::Stops { is_stuck });
        let Some(mistake) = self.walk.follow(&self.sight).err().or(stop) else { return };
        if self.mistakes.iter().all(|(earlier, _)| discriminant(earlier) != discriminant(&mistake))
        {
            let failure = self.failure(Diagnosis::default(), &expected);
            self.mistakes.push((mistake, failure));
        }
    }
}
