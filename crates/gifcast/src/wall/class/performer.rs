//! One tile's life: its hand-in is built, and then played round after round.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use gifcast_class::HandIn;
use gifcast_codec::{Raster, Scale};
use gifcast_exercise::{Audience, Breakdown, CheckOptions, Exercise, Mishap};
use gifcast_port::{Moment, Picture};
use gifcast_wall::Exhibit;
use indicatif::ProgressBar;

use super::notice;
use super::turns::{Turn, Turns};
use crate::check::{Ready, Workshop};
use crate::exit::{in_one_line, say};

/// A round's last frame stays for this long.
const CURTAIN: Duration = Duration::from_secs(2);

/// A failure stays on show for this long, and then the program gets another try.
const AFTER_A_FAILURE: Duration = Duration::from_secs(20);

/// One that hangs may have a core spinning until its time is up, so it is tried more rarely.
const AFTER_A_HANG: Duration = Duration::from_secs(120);

/// After more than this, a tile would look frozen.
const LONGEST_REST: Duration = Duration::from_secs(2);

/// Larger frames would only fill the memory.
const LONGEST_SIDE: usize = 640;

/// What all tiles share.
pub struct Show<'a> {
    pub exercise: &'a Exercise,
    pub options: CheckOptions,
    pub workshop: Workshop<'a>,
    pub tick: Duration,
    /// A program rests so many times as long as its last frame took, which leaves others their share.
    pub crowding: f64,
    /// The terminal may be on the projector too, and a cause may name a student's file.
    pub tells_causes: bool,
    pub builds: Turns,
    /// If a whole class started at once, every first frame would be late.
    pub starts: Turns,
    pub progress: ProgressBar,
    pub size: usize,
    /// How many builds have begun, and how many have ended in any way.
    pub begun: AtomicUsize,
    pub prepared: AtomicUsize,
}

impl Show<'_> {
    /// Returns when the end is asked for, or when there is nothing more to try.
    pub fn perform(&self, name: &str, hand_in: &HandIn, screen: &Exhibit) {
        let Some(program) = self.prepare(name, hand_in, screen) else { return };
        self.wait_for_the_others(screen);
        screen.report(notice::STARTING);
        let stop = &self.options.stop;
        for round in 0.. {
            let Some(turn) = self.starts.take(stop) else { return };
            let mut tile = Tile { show: self, screen, turn: Some(turn), due: Instant::now() };
            let ending = self.exercise.play(|| program.command(), &self.options, round, &mut tile);
            drop(tile);
            if stop.is_requested() {
                return;
            }
            if program.has_passed_a_limit() {
                return screen.report(notice::OVER_A_LIMIT);
            }
            let (condition, pause) = match ending {
                Ok(None) => (None, CURTAIN),
                Ok(Some(mishap @ Mishap::Breakdown(Breakdown::OutOfTime | Breakdown::Stuck))) => {
                    (Some(notice::of_mishap(mishap)), AFTER_A_HANG)
                }
                Ok(Some(_)) if program.has_failed_to_start() => {
                    return screen
                        .report(notice::of_mishap(Mishap::Breakdown(Breakdown::NotStarted)));
                }
                Ok(Some(mishap)) => (Some(notice::of_mishap(mishap)), AFTER_A_FAILURE),
                Err(_) => (Some(notice::NO_ROOM), AFTER_A_FAILURE),
            };
            if let Some(condition) = condition {
                screen.report(condition);
            }
            stop.sleep_until(Instant::now() + pause);
        }
    }

    fn prepare(&self, name: &str, hand_in: &HandIn, screen: &Exhibit) -> Option<Ready> {
        let stop = &self.options.stop;
        let _turn = self.builds.take(stop)?;
        self.begun.fetch_add(1, Ordering::Relaxed);
        screen.report(notice::BUILDING);
        let outcome = self.workshop.prepare(hand_in, self.exercise, stop);
        if stop.is_requested() {
            return None;
        }
        match &outcome {
            Ok(Some(_)) => {}
            Ok(None) => screen.report(notice::NOT_COMPILED),
            Err(error) => {
                let condition = notice::of_obstacle(error);
                let cause = if self.tells_causes {
                    format!("Not run, because {error}.")
                } else {
                    condition.message.to_string()
                };
                self.tell(&format!("Tile {name}: {cause}"));
                screen.report(condition);
            }
        }
        self.count_one_more();
        outcome.ok().flatten()
    }

    /// Running programs would starve the compilers, so only the first few play at once. Nobody
    /// waits for a build that is stuck, only for those that have not begun.
    fn wait_for_the_others(&self, screen: &Exhibit) {
        const EARLY: usize = 8;
        if self.prepared.load(Ordering::Relaxed) <= EARLY {
            return;
        }
        screen.report(notice::BUILT);
        let stop = &self.options.stop;
        while self.begun.load(Ordering::Relaxed) < self.size && !stop.is_requested() {
            stop.sleep_until(Instant::now() + Duration::from_millis(500));
        }
    }

    fn count_one_more(&self) {
        let (done, all) = (self.prepared.fetch_add(1, Ordering::Relaxed) + 1, self.size);
        self.progress.inc(1);
        if done == all {
            self.progress.finish_and_clear();
            self.tell(&format!("Prepared {all} of {all}. Ctrl-C ends the wall."));
        } else if self.progress.is_hidden() && done.is_multiple_of(10) {
            self.tell(&format!("Prepared {done} of {all}."));
        }
    }

    fn tell(&self, line: &str) {
        self.progress.suspend(|| say(in_one_line(line)));
    }
}

/// Shows one round, and keeps its time.
struct Tile<'a> {
    show: &'a Show<'a>,
    screen: &'a Exhibit,
    /// Held until the first frame.
    turn: Option<Turn<'a>>,
    due: Instant,
}

impl Audience for Tile<'_> {
    fn watch(&mut self, frame: &Raster) {
        if self.turn.take().is_some() {
            self.due = Instant::now();
        }
        let took = self.due.elapsed();
        let picture = Picture::from(frame.clone()).shrunk(LONGEST_SIDE);
        if let Ok(scale) = Scale::new(picture.size(), None) {
            self.screen.show(Moment { lasts: self.show.tick, ..Moment::new(picture, scale) });
        }
        // On a full machine every frame takes longer, so all rest longer, and the page still answers.
        let rest = took.mul_f64(self.show.crowding).min(LONGEST_REST);
        self.due = (Instant::now() + rest).max(self.due + self.show.tick);
        self.show.options.stop.sleep_until(self.due);
    }
}
