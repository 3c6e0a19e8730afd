//! Paint with the mouse, a finger or the arrow keys: `cargo run --example paint`.

use gifcast_server::{Button, Canvas, Color, Key, Screen, ScreenError, ScreenOptions};

/// Each key, and how far it moves the brush to the right and down.
const MOVES: [(Key, i32, i32); 4] =
    [(Key::Up, 0, -1), (Key::Left, -1, 0), (Key::Down, 0, 1), (Key::Right, 1, 0)];

fn main() -> Result<(), ScreenError> {
    let options = ScreenOptions { pointer: true, terminal: true, ..ScreenOptions::default() };
    let mut screen = Screen::open(options)?;
    println!("Open {}", screen.link());

    let mut canvas = Canvas::new(32, 32);
    let mut x = 16;
    let mut y = 16;
    loop {
        // The brush is white, and leaves blue paint where it was.
        canvas.set(x, y, Color::BLUE);
        for (key, right, down) in MOVES {
            if screen.input().held(key) {
                x += right;
                y += down;
            }
        }
        x = x.clamp(0, canvas.width() - 1);
        y = y.clamp(0, canvas.height() - 1);

        // The pointer paints in yellow, and its right button erases.
        for stroke in screen.input().pointer().strokes() {
            let color = if stroke.button == Button::Right { Color::BLACK } else { Color::YELLOW };
            canvas.line((stroke.from.x, stroke.from.y), (stroke.to.x, stroke.to.y), color);
        }

        canvas.set(x, y, Color::WHITE);
        screen.show(&canvas)?;
        if !screen.wait_for_tick()? {
            return screen.close();
        }
    }
}
