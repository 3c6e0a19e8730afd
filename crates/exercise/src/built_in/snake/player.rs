//! Snake's pilot, flying by a student's frames. It believes them, however wrong they are.

use std::collections::VecDeque;

use gifcast_codec::Raster;
use gifcast_games::SnakePilot;
use gifcast_kit::{Cell, Direction};

use super::legend::{Legend, lone_colors};
use super::model::{BOARD, START};
use super::sight::{Sight, Tile};
use crate::Player;
use crate::player::{Round, Standstill, stroke};

/// After so many ticks without a meal, the pilot takes risks.
const PATIENCE: u64 = 200;

/// A game that shows no progress for so long is over, as when the snake has left the board.
const HOPELESS: u64 = 600;
const FROZEN: u64 = 100;

pub fn player() -> Player {
    Player::new(10.0, |number| {
        let mut pilot: Option<Pilot> = None;
        let mut standstill = Standstill::default();
        Round::numbered(number, move |run| {
            let pilot = pilot.get_or_insert_with(|| Pilot::new(run.frame(), number));
            let direction = pilot.steer(run.frame());
            let goes_on = pilot.hungry_ticks < HOPELESS && standstill.after(run.frame()) < FROZEN;
            goes_on.then(|| direction.map(|it| stroke(it.key())).unwrap_or_default())
        })
    })
}

struct Pilot {
    legend: Legend,
    /// Head first. A frame doesn't show the order of the cells, but their coming and going does.
    body: VecDeque<Cell>,
    hungry_ticks: u64,
}

impl Pilot {
    fn new(first: &Raster, round: u64) -> Pilot {
        // A decoration may look like food, so each round tries another of them.
        let candidates = lone_colors(first);
        let food = candidates.get(round as usize % candidates.len().max(1)).copied();
        Pilot { legend: Legend::learn(first, food), body: START.into(), hungry_ticks: 0 }
    }

    fn steer(&mut self, frame: &Raster) -> Option<Direction> {
        let sight = self.legend.read(frame);
        let length = self.body.len();
        self.follow(&sight);
        self.hungry_ticks = if self.body.len() > length { 0 } else { self.hungry_ticks + 1 };
        let food = sight.cells(Tile::Food).first().copied();
        let is_starving = self.hungry_ticks > PATIENCE;
        SnakePilot { board: BOARD, body: &self.body, food, is_starving }.direction()
    }

    fn follow(&mut self, sight: &Sight) {
        let drawn = sight.cells(Tile::Snake);
        let head = self.body[0];
        let mut around = Direction::ALL.into_iter().map(|side| head.step(side));
        let is_new = |cell: &Cell| drawn.contains(cell) && !self.body.contains(cell);
        // A snake that follows its own tail looks as if it stood still.
        let tail = self.body.back().copied().filter(|_| self.body.len() > 2);
        let next = around.clone().find(is_new).or_else(|| around.find(|&cell| Some(cell) == tail));
        match next {
            _ if sight.is_start() => self.body = START.into(),
            Some(next) => {
                self.body.retain(|&cell| cell != next);
                self.body.push_front(next);
                while self.body.len() > 2 && self.body.back().is_some_and(|it| !drawn.contains(it))
                {
                    self.body.pop_back();
                }
            }
            None => {
                // A new game may show its first step at once.
                if let Some(game) =
                    Direction::ALL.into_iter().find_map(|it| sight.new_game(Some(it)))
                {
                    self.body = game.body;
                }
            }
        }
    }
}
