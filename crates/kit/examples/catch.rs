//! Catch the red dot. Run it with `gifcast run -- cargo run -q --example catch`.

use gifcast_kit::{Board, Canvas, Cell, Color, Direction, Game, Input, Rng};

const BOARD: Board = Board { width: 16, height: 16 };

struct Catch {
    player: Cell,
    dot: Cell,
}

impl Game for Catch {
    fn size(&self) -> (u16, u16) {
        (BOARD.width as u16, BOARD.height as u16)
    }

    fn tick(&mut self, input: &Input, rng: &mut Rng) {
        for direction in Direction::ALL {
            if input.held(direction.key()) {
                self.player = self.player.step(direction);
            }
        }
        self.player.x = self.player.x.clamp(0, BOARD.width - 1);
        self.player.y = self.player.y.clamp(0, BOARD.height - 1);

        // A dot that is caught jumps away. If it lands on the player, it jumps again.
        while self.dot == self.player {
            self.dot.x = rng.range(0..BOARD.width);
            self.dot.y = rng.range(0..BOARD.height);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.set(self.dot.x, self.dot.y, Color::RED);
        canvas.set(self.player.x, self.player.y, Color::WHITE);
    }
}

fn main() -> std::process::ExitCode {
    let game = Catch { player: Cell { x: 8, y: 8 }, dot: Cell { x: 11, y: 8 } };
    gifcast_kit::run(|_rng| game)
}
