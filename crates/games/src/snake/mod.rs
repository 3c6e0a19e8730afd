//! Snake: the rules. [`picture`] draws the game, and [`demo`] plays it.

mod demo;
mod picture;

use std::collections::VecDeque;

use gifcast_kit::{Board, Canvas, Cell, Control, Direction, Game, Input, Key, Rng, Senses};
use gifcast_port::{Facts, Gestures, Guide, Swipe};
use serde_json::json;

use crate::{BuiltInGame, Entry, Setting};
pub use demo::SnakePilot;

pub const ENTRY: Entry = Entry {
    name: "snake",
    title: "Snake",
    summary: "Eat, grow, and keep clear of the walls and of yourself",
    controls: &[
        Control { keys: &Key::DIRECTIONS, action: "Steer" },
        Control { keys: &[Key::Space], action: "Pause" },
        Control { keys: &[RESTART_KEY], action: "Restart" },
    ],
    settings: &[Setting::value("size", "WxH", "32x32", "The board in cells, from 4 to 64 a side")],
    senses: Senses::NONE,
    fps: 10,
    new: |options, rng| Ok(Box::new(Snake::new(options.board("size", 4..=64)?, rng))),
};

const RESTART_KEY: Key = Key::Char('r');

const START_LENGTH: usize = 2;

/// This is enough for a quick U-turn. With more, the snake would follow long-forgotten keys.
const MAX_WAITING_TURNS: usize = 3;

/// For how many ticks the final score shows.
const OVER_TICKS: u32 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// Waiting for the first key.
    Ready,
    Moving,
    Paused,
    Over {
        ticks_left: u32,
    },
}

struct Snake {
    board: Board,
    /// Head first.
    body: VecDeque<Cell>,
    heading: Direction,
    /// Turns that were asked for. Each tick takes one.
    turns: VecDeque<Direction>,
    /// There is none once the snake fills the board.
    food: Option<Cell>,
    steps_since_meal: usize,
    phase: Phase,
    best: u32,
}

impl Snake {
    fn new(board: Board, rng: &mut Rng) -> Snake {
        let head = Cell { x: board.width / 2 - 1, y: board.height / 2 - 1 };
        let mut snake = Snake {
            board,
            body: VecDeque::from([head, head.step(Direction::Left)]),
            heading: Direction::Right,
            turns: VecDeque::new(),
            food: None,
            steps_since_meal: 0,
            phase: Phase::Ready,
            best: 0,
        };
        snake.place_food(rng);
        snake
    }

    /// Only the best score outlives a game.
    fn restart(&mut self, rng: &mut Rng) {
        *self = Snake { best: self.best, ..Snake::new(self.board, rng) };
    }

    fn head(&self) -> Cell {
        self.body[0]
    }

    fn score(&self) -> u32 {
        (self.body.len() - START_LENGTH) as u32
    }

    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }

    fn has_won(&self) -> bool {
        self.food.is_none()
    }

    fn press(&mut self, key: Key) {
        if let Some(direction) = Direction::of(key) {
            self.ask_for_turn(direction);
        }
        // Any other key starts the game, or ends a pause.
        let pauses = matches!(key, Key::Space | Key::Char('p')) && self.phase == Phase::Moving;
        self.phase = if pauses { Phase::Paused } else { Phase::Moving };
    }

    fn ask_for_turn(&mut self, direction: Direction) {
        // A turn is judged against the heading that the snake will have by then.
        let before = self.turns.back().copied().unwrap_or(self.heading);
        let is_turn = direction != before && direction != before.opposite();
        if is_turn && self.turns.len() < MAX_WAITING_TURNS {
            self.turns.push_back(direction);
        }
    }

    fn step(&mut self, rng: &mut Rng) {
        self.heading = self.turns.pop_front().unwrap_or(self.heading);
        let target = self.head().step(self.heading);
        if is_deadly(self.board, &self.body, target) {
            self.phase = Phase::Over { ticks_left: OVER_TICKS };
            return;
        }
        self.body.push_front(target);
        if self.food == Some(target) {
            self.eat(rng);
        } else {
            self.body.pop_back();
            self.steps_since_meal += 1;
        }
    }

    fn eat(&mut self, rng: &mut Rng) {
        self.steps_since_meal = 0;
        self.best = self.best.max(self.score());
        self.place_food(rng);
        if self.has_won() {
            self.phase = Phase::Over { ticks_left: OVER_TICKS };
        }
    }

    fn place_food(&mut self, rng: &mut Rng) {
        let free: Vec<Cell> = self.board.cells().filter(|cell| !self.body.contains(cell)).collect();
        self.food = rng.choose(&free).copied();
    }
}

fn is_deadly(board: Board, body: &VecDeque<Cell>, cell: Cell) -> bool {
    // The tail moves on in the same step, so its cell is safe.
    !board.contains(cell) || (body.contains(&cell) && body.back() != Some(&cell))
}

impl Game for Snake {
    fn size(&self) -> (u16, u16) {
        picture::SIZE
    }

    fn tick(&mut self, input: &Input, rng: &mut Rng) {
        if input.pressed(RESTART_KEY) {
            self.restart(rng);
            return;
        }
        if let Phase::Over { ticks_left } = &mut self.phase {
            *ticks_left -= 1;
            if *ticks_left == 0 || input.pressed(Key::Space) || input.pressed(Key::Enter) {
                self.restart(rng);
            }
            return;
        }
        for key in input.presses() {
            self.press(key);
        }
        if self.phase == Phase::Moving {
            self.step(rng);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        picture::draw(self, canvas);
    }
}

impl BuiltInGame for Snake {
    fn facts(&self) -> Facts {
        json!({
            "body": self.body.iter().map(|cell| cell.xy()).collect::<Vec<_>>(),
            "food": self.food.map(Cell::xy),
            "score": self.score(),
            "best": self.best,
            "waiting": self.phase == Phase::Ready,
            "paused": self.phase == Phase::Paused,
            "over": self.is_over(),
            "won": self.has_won(),
        })
    }

    fn gestures(&self) -> Gestures {
        Gestures {
            swipe: Swipe::Holds,
            tap: Some(Key::Space),
            flick: None,
            explanation: "Swipe on the picture to steer, and tap it to pause.",
        }
    }

    fn guide(&self) -> Guide {
        let labels = match self.phase {
            Phase::Ready => vec![(Key::Space, "Start")],
            Phase::Moving => vec![],
            Phase::Paused => vec![(Key::Space, "Resume")],
            Phase::Over { .. } => vec![(Key::Space, "Play again")],
        };
        Guide { labels, ..Guide::default() }
    }

    fn demo_keys(&self) -> Vec<Key> {
        let is_starving = self.steps_since_meal > 2 * self.board.area();
        let pilot =
            SnakePilot { board: self.board, body: &self.body, food: self.food, is_starving };
        match self.phase {
            Phase::Ready | Phase::Moving => vec![pilot.direction().unwrap_or(self.heading).key()],
            Phase::Paused | Phase::Over { .. } => vec![],
        }
    }
}
