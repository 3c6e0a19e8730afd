//! The Labyrinth-Creator as it looked in 1991. The stack shows only when it is asked for.

use gifcast_kit::{Canvas, Color, Font, Game, Input, Key, Rng};
use gifcast_port::Facts;
use serde_json::json;

use crate::BuiltInGame;
use gifcast_maze::{Classic, Step};

use super::HINT_KEY;
use super::picture::{STACK_COLOR, stack_cells};
use super::tempo::{FPS, Tempo};

pub struct ClassicGame {
    seed: u64,
    classic: Classic,
    is_finished: bool,
    tempo: Tempo,
    shows_stack: bool,
}

impl ClassicGame {
    pub fn new(seed: u64) -> ClassicGame {
        let (classic, tempo) = (Classic::new(seed), Tempo::new(FPS));
        ClassicGame { seed, classic, is_finished: false, tempo, shows_stack: false }
    }

    fn step(&mut self) {
        loop {
            match self.classic.step() {
                // Going back draws nothing, so without the stack there is nothing to wait for.
                Some(Step::WentBack(_)) if !self.shows_stack => {}
                step => return self.is_finished = step.is_none(),
            }
        }
    }

    fn draw_stack(&self, canvas: &mut Canvas) {
        let points: Vec<_> = stack_cells(self.classic.mole()).map(Classic::pixel_of).collect();
        for (from, to) in points.iter().zip(&points[1..]) {
            let (width, height) = ((from.0 - to.0).abs() + 5, (from.1 - to.1).abs() + 5);
            canvas.fill_rect(
                from.0.min(to.0) - 2,
                from.1.min(to.1) - 2,
                width,
                height,
                STACK_COLOR,
            );
        }
        canvas.fill_rect(points[0].0 - 4, points[0].1 - 4, 9, 9, Color::RED);

        let depth = points.len() as i32 - 1;
        canvas.text(10, 391, &format!("DEPTH {depth}"), Font::Medium, Color::BLACK);
        canvas.fill_rect(76, 393, depth / 4, 5, STACK_COLOR);
    }
}

impl Game for ClassicGame {
    fn size(&self) -> (u16, u16) {
        Classic::SCREEN
    }

    fn tick(&mut self, input: &Input, _: &mut Rng) {
        self.shows_stack ^= input.pressed(HINT_KEY);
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
}
