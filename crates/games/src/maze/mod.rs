//! The Garden of Minos: watch a mole dig a maze, then find the way through it.

mod classic;
mod picture;
mod tempo;

use gifcast_kit::{Board, Canvas, Cell, Control, Direction, Game, Input, Key, Rng, Senses};
use gifcast_maze::{Maze, Mole, Step};
use gifcast_port::{Facts, Gestures, Guide, Swipe};
use serde_json::json;

use crate::{BuiltInGame, Entry, Setting};
use classic::ClassicGame;
use picture::Grounds;
use tempo::Tempo;

pub const ENTRY: Entry = Entry {
    name: "maze",
    title: "The Garden of Minos",
    summary: "Watch recursion dig a maze, then find your way through it",
    controls: &[
        Control { keys: &Key::DIRECTIONS, action: "Walk" },
        Control { keys: &[Key::Up, Key::Down], action: "Dig faster, slower" },
        Control { keys: &[Key::Space], action: "Pause" },
        Control { keys: &[tempo::STEP_KEY], action: "One step" },
        Control { keys: &[HINT_KEY], action: "Show the way" },
        Control { keys: &[Key::Enter], action: "Skip ahead" },
    ],
    settings: &[
        Setting::value("size", "WxH", FIRST_SIZE, "The first level in cells, from 2 to 70 a side"),
        Setting::flag("classic", "The Labyrinth-Creator of 1991 for the Atari ST"),
    ],
    senses: Senses::NONE,
    fps: tempo::FPS,
    new: |options, rng| {
        if !options.flag("classic")? {
            let board = options.board("size", 2..=MAX_SIDE)?;
            let maze = Maze::solid(board).map_err(|cure| options.invalid("size", cure))?;
            Ok(Box::new(Garden::new(maze, 1, Tempo::new(FIRST_SPEED))))
        } else if options.text("size") == FIRST_SIZE {
            Ok(Box::new(ClassicGame::new(rng.seed())))
        } else {
            Err(options.invalid("size", "the classic maze has only one size"))
        }
    },
};

const FIRST_SIZE: &str = "12x9";
const FIRST_SPEED: u32 = 12;
const MAX_SIDE: i32 = 70;
const HINT_KEY: Key = Key::Char('h');

/// A held key repeats after this many ticks, and then at this interval.
const REPEAT_DELAY: u32 = 4;
const REPEAT_INTERVAL: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Digging,
    Walking,
    /// The player has found the exit, this many ticks ago.
    Out {
        ticks: u32,
    },
}

struct Garden {
    level: u32,
    phase: Phase,
    mole: Mole,
    grounds: Grounds,
    tempo: Tempo,
    last_step: Option<Step>,
    /// The most steps that the mole's stack has held.
    deepest: usize,
    player: Cell,
    steps: u32,
    shows_way: bool,
}

impl Garden {
    fn new(solid: Maze, level: u32, tempo: Tempo) -> Garden {
        Garden {
            level,
            phase: Phase::Digging,
            grounds: Grounds::solid(solid.board()),
            mole: Mole::new(solid, Maze::ENTRANCE),
            tempo,
            last_step: None,
            deepest: 0,
            player: Maze::ENTRANCE,
            steps: 0,
            shows_way: false,
        }
    }

    fn maze(&self) -> &Maze {
        self.mole.maze()
    }

    fn way_out(&self, from: Cell) -> Vec<Direction> {
        self.maze().way(from, self.maze().exit()).unwrap_or_default()
    }

    fn dig(&mut self, input: &Input, rng: &mut Rng) {
        for _ in 0..self.tempo.steps_due(input) {
            self.last_step = self.mole.step(rng);
            self.grounds.follow(&self.mole, self.last_step);
            self.deepest = self.deepest.max(self.mole.stack().len());
            if self.last_step.is_none() {
                self.phase = Phase::Walking;
                return;
            }
        }
    }

    fn walk(&mut self, input: &Input) {
        if input.pressed(HINT_KEY) {
            self.shows_way = !self.shows_way;
        }
        let keys = input.repeating(&Key::DIRECTIONS, REPEAT_DELAY, REPEAT_INTERVAL);
        for direction in keys.into_iter().filter_map(Direction::of) {
            if self.maze().passages(self.player).contains(direction) {
                self.player = self.player.step(direction);
                self.steps += 1;
            }
            if self.player == self.maze().exit() {
                self.phase = Phase::Out { ticks: 0 };
                return;
            }
        }
    }

    fn next_level(&mut self) {
        let Board { width, height } = self.maze().board();
        let larger = Board { width: MAX_SIDE.min(width + 4), height: MAX_SIDE.min(height + 3) };
        if let Ok(solid) = Maze::solid(larger) {
            *self = Garden::new(solid, self.level + 1, self.tempo.for_next_level());
        }
    }
}

impl Game for Garden {
    fn size(&self) -> (u16, u16) {
        picture::SIZE
    }

    fn tick(&mut self, input: &Input, rng: &mut Rng) {
        let goes_on = input.pressed(Key::Space) || input.pressed(Key::Enter);
        match self.phase {
            Phase::Digging => self.dig(input, rng),
            Phase::Walking => self.walk(input),
            Phase::Out { .. } if goes_on => self.next_level(),
            Phase::Out { ticks } => self.phase = Phase::Out { ticks: ticks.saturating_add(1) },
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        picture::draw(self, canvas);
    }
}

impl BuiltInGame for Garden {
    fn facts(&self) -> Facts {
        let Board { width, height } = self.maze().board();
        let phase = match self.phase {
            Phase::Digging => "digging",
            Phase::Walking => "walking",
            Phase::Out { .. } => "out",
        };
        json!({
            "phase": phase,
            "level": self.level,
            "size": [width, height],
            "mole": self.mole.position().xy(),
            "depth": self.mole.stack().len(),
            "deepest": self.deepest,
            "speed": self.tempo.steps_a_second(),
            "paused": self.tempo.is_paused(),
            "player": self.player.xy(),
            "steps": self.steps,
        })
    }

    fn gestures(&self) -> Gestures {
        Gestures {
            swipe: Swipe::Holds,
            tap: Some(Key::Space),
            flick: None,
            explanation: "Swipe on the picture to walk, and keep your finger down to walk on. \
                          A tap pauses the mole.",
        }
    }

    fn guide(&self) -> Guide {
        let labels = match self.phase {
            Phase::Digging => self.tempo.labels(),
            Phase::Walking if self.shows_way => {
                vec![(Key::Enter, "Next level"), (HINT_KEY, "Hide the way")]
            }
            Phase::Walking => vec![(Key::Enter, "Next level")],
            Phase::Out { .. } => vec![(Key::Enter, "Next level"), (Key::Space, "Go on")],
        };
        Guide { labels, ..Guide::default() }
    }

    fn demo_keys(&self) -> Vec<Key> {
        match self.phase {
            Phase::Walking => match self.way_out(self.player).first() {
                Some(direction) => vec![direction.key()],
                None => vec![],
            },
            Phase::Out { ticks } if ticks > 2 * tempo::FPS => vec![Key::Enter],
            _ => vec![],
        }
    }
}
