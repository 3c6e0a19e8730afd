//! The Labyrinth-Creator as it looked in 1991. The stack shows only when it is asked for.

use gifcast_kit::{Canvas, Color, Control, Font, Game, Input, Key, Rng};
use gifcast_maze::{Classic, Step};
use gifcast_port::{Facts, Gestures, Guide, Swipe};
use serde_json::json;

use super::HINT_KEY;
use super::picture::{STACK_COLOR, stack_cells, stripe};
use super::tempo::{FPS, STEP_KEY, Tempo};
use crate::BuiltInGame;

/// Nobody walks through this maze, so it has fewer keys than the garden.
const CONTROLS: &[Control] = &[
    Control { keys: &[Key::Up, Key::Down], action: "Dig faster, slower" },
    Control { keys: &[Key::Space], action: "Pause" },
    Control { keys: &[STEP_KEY], action: "One step" },
    Control { keys: &[HINT_KEY], action: "Show the stack" },
    Control { keys: &[Key::Enter], action: "Skip ahead" },
];

pub struct ClassicGame {
    seed: u64,
    classic: Classic,
    is_finished: bool,
    tempo: Tempo,
    shows_stack: bool,
}

impl ClassicGame {
    pub fn new(seed: u64) -> ClassicGame {
        let classic = Classic::new(seed);
        let tempo = Tempo::new(FPS);
        ClassicGame { seed, classic, is_finished: false, tempo, shows_stack: false }
    }

    fn step(&mut self) {
        let mut step = self.classic.step();
        // Going back draws nothing, so without the stack there is nothing to wait for.
        while !self.shows_stack && matches!(step, Some(Step::WentBack(_))) {
            step = self.classic.step();
        }
        self.is_finished = step.is_none();
    }

    fn draw_stack(&self, canvas: &mut Canvas) {
        let cells = stack_cells(self.classic.mole());
        for pair in cells.windows(2) {
            let (x1, y1) = Classic::pixel_of(pair[0]);
            let (x2, y2) = Classic::pixel_of(pair[1]);
            stripe((x1 - 2, y1 - 2), (x2 - 2, y2 - 2), 5, STACK_COLOR, canvas);
        }
        let (x, y) = Classic::pixel_of(self.classic.mole().position());
        canvas.fill_rect(x - 4, y - 4, 9, 9, Color::RED);

        let depth = self.classic.mole().stack().len() as i32;
        canvas.text(10, 391, &format!("DEPTH {depth}"), Font::Medium, Color::BLACK);
        canvas.fill_rect(76, 393, depth / 4, 5, STACK_COLOR);
    }
}

impl Game for ClassicGame {
    fn size(&self) -> (u16, u16) {
        Classic::SCREEN
    }

    fn tick(&mut self, input: &Input, _: &mut Rng) {
        if input.pressed(HINT_KEY) {
            self.shows_stack = !self.shows_stack;
        }
        if self.is_finished {
            if input.pressed(Key::Enter) {
                *self = ClassicGame::new(self.seed.wrapping_add(1));
            }
            return;
        }
        for _ in 0..self.tempo.steps_due(input) {
            self.step();
            if self.is_finished {
                break;
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::WHITE);
        if self.shows_stack && !self.is_finished {
            self.draw_stack(canvas);
        }
        self.classic.draw(canvas);
    }
}

impl BuiltInGame for ClassicGame {
    fn facts(&self) -> Facts {
        json!({
            "phase": if self.is_finished { "finished" } else { "digging" },
            "lines": self.classic.lines().len(),
            "depth": self.classic.mole().stack().len(),
            "speed": self.tempo.steps_a_second(),
            "paused": self.tempo.is_paused(),
        })
    }

    fn controls(&self) -> Option<&'static [Control]> {
        Some(CONTROLS)
    }

    fn gestures(&self) -> Gestures {
        Gestures {
            swipe: Swipe::Holds,
            tap: Some(Key::Space),
            flick: None,
            explanation: "Swipe up or down on the picture to change the speed, and tap to pause.",
        }
    }

    fn guide(&self) -> Guide {
        let mut labels =
            if self.is_finished { vec![(Key::Enter, "Next maze")] } else { self.tempo.labels() };
        if self.shows_stack {
            labels.push((HINT_KEY, "Hide the stack"));
        }
        Guide { labels, ..Guide::default() }
    }
}
