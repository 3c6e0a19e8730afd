//! Catch the red dot. Run it with `gifcast run -- cargo run -q --example catch`.

use gifcast_kit::{Canvas, Color, Game, Input, Key, Rng};

struct Catch {
    player: (i32, i32),
    dot: (i32, i32),
}

impl Game for Catch {
    fn size(&self) -> (u16, u16) {
        (16, 16)
    }

    fn tick(&mut self, input: &Input, rng: &mut Rng) {
        let step = |less, more| i32::from(input.held(more)) - i32::from(input.held(less));
        self.player.0 = (self.player.0 + step(Key::Left, Key::Right)).clamp(0, 15);
        self.player.1 = (self.player.1 + step(Key::Up, Key::Down)).clamp(0, 15);
        while self.player == self.dot {
            self.dot = (rng.range(0..16), rng.range(0..16));
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.set(self.dot.0, self.dot.1, Color::RED);
        canvas.set(self.player.0, self.player.1, Color::WHITE);
    }
}

fn main() -> std::process::ExitCode {
    gifcast_kit::run(|_| Catch { player: (8, 8), dot: (11, 8) })
}
