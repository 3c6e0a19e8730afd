//! Falling blocks: the rules. [`piece`] and [`well`] know the geometry.

mod demo;
mod picture;
mod piece;
mod well;

use std::collections::VecDeque;

use gifcast_kit::{Canvas, Cell, Control, Game, Input, Key, Rng, Senses};
use gifcast_port::{Facts, Gestures, Guide, Swipe};
use serde_json::json;

use crate::{BuiltInGame, Entry, Setting};
use piece::{Piece, Shape, Turn};
use well::Well;

pub const ENTRY: Entry = Entry {
    name: "blocks",
    title: "Blocks",
    summary: "Turn the falling pieces, and fill rows to clear them",
    controls: &[
        Control { keys: &[Key::Left, Key::Right], action: "Move" },
        Control { keys: &[Key::Up], action: "Turn" },
        Control { keys: &[Key::Down], action: "Fall faster" },
        Control { keys: &[Key::Space], action: "Drop" },
        Control { keys: &[Key::Char('z')], action: "Turn back" },
        Control { keys: &[Key::Char('c')], action: "Hold" },
        Control { keys: &[PAUSE_KEY], action: "Pause" },
        Control { keys: &[RESTART_KEY], action: "Restart" },
    ],
    settings: &[Setting::value("level", "N", "1", "The first level, from 1 to 15")],
    senses: Senses::NONE,
    fps: 50,
    new: |options, rng| Ok(Box::new(Blocks::new(options.number("level", 1..=15)?, rng))),
};

const PAUSE_KEY: Key = Key::Char('p');
const RESTART_KEY: Key = Key::Char('r');
const TICK_MS: u32 = 20;

/// How long a piece takes to fall one row, in milliseconds, for each level.
const FALL_MS: [u32; 15] = [1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7];
const SOFT_DROP_MS: u32 = 40;

/// A piece that has landed can still be moved for this long, and then it locks in place.
const LOCK_DELAY_MS: u32 = 500;
/// A move starts the lock delay anew, but only this often until the piece reaches a lower row.
const MAX_RESETS: u32 = 15;

/// A held key repeats after this many ticks, and then at this interval.
const REPEAT_DELAY: u32 = 8;
const REPEAT_INTERVAL: u32 = 2;

/// The points for clearing none to four rows at once. They are multiplied by the level.
const POINTS: [u32; 5] = [0, 100, 300, 500, 800];
const ROWS_A_LEVEL: u32 = 10;
/// How many of the coming pieces the player sees.
const PREVIEW: usize = 4;

/// The demo taps a key once in this many ticks, as a quick person would.
const DEMO_TAP_TICKS: u32 = 5;
/// For how long the demo lets a lost game show.
const DEMO_RESTART_TICKS: u32 = 150;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// Waiting for the first key.
    Ready,
    Falling,
    Paused,
    Over,
}

/// The piece that the player moves, with its timers.
struct Active {
    piece: Piece,
    falling_ms: u32,
    resting_ms: u32,
    resets: u32,
    lowest_row: i32,
    may_hold: bool,
}

impl Active {
    fn new(shape: Shape) -> Active {
        let piece = Piece::spawn(shape);
        let lowest_row = piece.corner.y;
        Active { piece, falling_ms: 0, resting_ms: 0, resets: 0, lowest_row, may_hold: true }
    }
}

struct Blocks {
    phase: Phase,
    well: Well,
    active: Active,
    /// The pieces to come, from shuffled bags of all seven.
    queue: VecDeque<Shape>,
    held: Option<Shape>,
    first_level: u32,
    rows: u32,
    score: u32,
    best: u32,
    /// Where the rows were that the last piece cleared.
    cleared: Vec<i32>,
    ticks_since_lock: u32,
}

/// Takes the next shape, and adds a new bag before the preview runs short.
fn deal(queue: &mut VecDeque<Shape>, rng: &mut Rng) -> Shape {
    if queue.len() <= PREVIEW {
        let mut bag = Shape::ALL;
        rng.shuffle(&mut bag);
        queue.extend(bag);
    }
    queue.pop_front().unwrap_or(Shape::I)
}

impl Blocks {
    fn new(first_level: u32, rng: &mut Rng) -> Blocks {
        let mut queue = VecDeque::new();
        Blocks {
            phase: Phase::Ready,
            well: Well::default(),
            active: Active::new(deal(&mut queue, rng)),
            queue,
            held: None,
            first_level,
            rows: 0,
            score: 0,
            best: 0,
            cleared: Vec::new(),
            ticks_since_lock: 0,
        }
    }

    fn level(&self) -> u32 {
        self.first_level + self.rows / ROWS_A_LEVEL
    }

    fn press(&mut self, key: Key, rng: &mut Rng) {
        match (self.phase, key) {
            (_, RESTART_KEY) | (Phase::Over, Key::Enter) => {
                *self = Blocks { best: self.best, ..Blocks::new(self.first_level, rng) };
            }
            (Phase::Over, _) => {}
            (Phase::Falling, PAUSE_KEY) => self.phase = Phase::Paused,
            // Many press Space to start, which should not throw the first piece away.
            (Phase::Paused, _) | (Phase::Ready, Key::Space) => self.phase = Phase::Falling,
            (Phase::Ready | Phase::Falling, _) => {
                self.phase = Phase::Falling;
                self.steer(key, rng);
            }
        }
    }

    fn steer(&mut self, key: Key, rng: &mut Rng) {
        let piece = self.active.piece;
        match key {
            Key::Left => self.try_move(piece.shifted(-1, 0)),
            Key::Right => self.try_move(piece.shifted(1, 0)),
            Key::Up | Key::Char('x') => self.try_turn(Turn::Clockwise),
            Key::Char('z') => self.try_turn(Turn::Anticlockwise),
            // Even the shortest tap must move the piece, so it is credited the time for one row.
            Key::Down => self.active.falling_ms = self.active.falling_ms.max(SOFT_DROP_MS),
            Key::Space => self.lock(self.well.landed(piece), rng),
            Key::Char('c') if self.active.may_hold => self.hold(rng),
            _ => {}
        }
    }

    fn try_turn(&mut self, turn: Turn) {
        if let Some(turned) = self.well.turned(self.active.piece, turn) {
            self.try_move(turned);
        }
    }

    fn try_move(&mut self, moved: Piece) {
        if !self.well.fits(moved) {
            return;
        }
        let has_landed = self.active.resting_ms > 0 || !self.well.can_fall(self.active.piece);
        if has_landed && self.active.resets < MAX_RESETS {
            self.active.resting_ms = 0;
            self.active.resets += 1;
        }
        self.active.piece = moved;
    }

    /// Puts the piece aside, and goes on with the one that was held, or else with the next.
    fn hold(&mut self, rng: &mut Rng) {
        let next = self.held.unwrap_or_else(|| deal(&mut self.queue, rng));
        self.held = Some(self.active.piece.shape);
        self.spawn(next);
        self.active.may_hold = false;
    }

    fn fall(&mut self, is_soft_drop: bool) {
        let level = (self.level() as usize).min(FALL_MS.len());
        let normal_ms = FALL_MS[level - 1];
        let row_ms = if is_soft_drop { normal_ms.min(SOFT_DROP_MS) } else { normal_ms };
        let active = &mut self.active;
        // A turn may lift the piece, but that buys no time once the resets are used up.
        if active.resets == MAX_RESETS {
            active.resting_ms += TICK_MS;
        }
        // Time that was saved up at the slow speed must not all be spent at the fast one.
        active.falling_ms = active.falling_ms.min(row_ms) + TICK_MS;
        while active.falling_ms >= row_ms && self.well.can_fall(active.piece) {
            active.piece = active.piece.shifted(0, 1);
            active.falling_ms -= row_ms;
        }
        if active.piece.corner.y > active.lowest_row {
            active.lowest_row = active.piece.corner.y;
            active.resting_ms = 0;
            active.resets = 0;
        }
    }

    fn rest(&mut self, rng: &mut Rng) {
        self.active.falling_ms = 0;
        self.active.resting_ms += TICK_MS;
        if self.active.resting_ms >= LOCK_DELAY_MS {
            self.lock(self.active.piece, rng);
        }
    }

    fn lock(&mut self, piece: Piece, rng: &mut Rng) {
        self.cleared = self.well.lock(piece);
        self.ticks_since_lock = 0;
        self.score = self.score.saturating_add(POINTS[self.cleared.len()] * self.level());
        self.best = self.best.max(self.score);
        self.rows += self.cleared.len() as u32;

        let next = deal(&mut self.queue, rng);
        self.spawn(next);
        let is_above_well = piece.cells().iter().all(|cell| cell.y < 0);
        if is_above_well && self.cleared.is_empty() {
            self.phase = Phase::Over;
        }
    }

    fn spawn(&mut self, shape: Shape) {
        self.active = Active::new(shape);
        if !self.well.fits(self.active.piece) {
            self.phase = Phase::Over;
        }
    }
}

impl Game for Blocks {
    fn size(&self) -> (u16, u16) {
        picture::SIZE
    }

    fn tick(&mut self, input: &Input, rng: &mut Rng) {
        self.ticks_since_lock = self.ticks_since_lock.saturating_add(1);
        for key in input.presses() {
            self.press(key, rng);
        }
        if self.phase != Phase::Falling {
            return;
        }
        if let Some(key) = input.repeated(&[Key::Left, Key::Right], REPEAT_DELAY, REPEAT_INTERVAL) {
            self.steer(key, rng);
        }
        if self.well.can_fall(self.active.piece) {
            self.fall(input.held(Key::Down));
        } else {
            self.rest(rng);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        picture::draw(self, canvas);
    }
}

impl BuiltInGame for Blocks {
    fn facts(&self) -> Facts {
        let letter = |block: Option<Shape>| block.map_or(".", Shape::letter);
        let rows = self.well.rows().iter().map(|row| row.map(letter).concat());
        json!({
            "score": self.score,
            "best": self.best,
            "level": self.level(),
            "lines": self.rows,
            "piece": self.active.piece.shape.letter(),
            "cells": self.active.piece.cells().map(Cell::xy),
            "next": self.queue.iter().take(PREVIEW).map(|shape| shape.letter()).collect::<Facts>(),
            "hold": self.held.map(Shape::letter),
            "well": rows.collect::<Facts>(),
            "waiting": self.phase == Phase::Ready,
            "paused": self.phase == Phase::Paused,
            "over": self.phase == Phase::Over,
        })
    }

    fn gestures(&self) -> Gestures {
        Gestures {
            swipe: Swipe::Drags {
                keys: &[Key::Left, Key::Right, Key::Down],
                step: picture::BLOCK as f32 / f32::from(picture::SIZE.0),
            },
            tap: Some(Key::Up),
            flick: Some(Key::Space),
            explanation: "Drag on the picture to move, tap to turn, and flick down to drop.",
        }
    }

    fn guide(&self) -> Guide {
        let labels = match self.phase {
            Phase::Ready => vec![(PAUSE_KEY, "Start")],
            Phase::Falling => vec![],
            Phase::Paused => vec![(PAUSE_KEY, "Resume")],
            Phase::Over => vec![(RESTART_KEY, "Play again")],
        };
        Guide { labels, ..Guide::default() }
    }

    fn demo_keys(&self) -> Vec<Key> {
        if self.ticks_since_lock % DEMO_TAP_TICKS != DEMO_TAP_TICKS - 1 {
            return vec![];
        }
        match self.phase {
            Phase::Ready | Phase::Falling => vec![demo::best_key(&self.well, self.active.piece)],
            Phase::Over if self.ticks_since_lock > DEMO_RESTART_TICKS => vec![RESTART_KEY],
            Phase::Over | Phase::Paused => vec![],
        }
    }
}
