//! Paint with the arrow keys, in the browser or the terminal: `cargo run --example paint`.

use gifcast_server::{Canvas, Color, Key, Screen, ScreenError, ScreenOptions};

fn main() -> Result<(), ScreenError> {
    let mut screen = Screen::open(ScreenOptions { terminal: true, ..ScreenOptions::default() })?;
    println!("Open {}", screen.link());

    let mut canvas = Canvas::new(32, 32);
    let (mut x, mut y) = (16, 16);
    loop {
        let held = |key| i32::from(screen.input().held(key));
        canvas.set(x, y, Color::BLUE);
        x = (x + held(Key::Right) - held(Key::Left)).clamp(0, 31);
        y = (y + held(Key::Down) - held(Key::Up)).clamp(0, 31);
        canvas.set(x, y, Color::WHITE);
        screen.show(&canvas)?;
        if !screen.wait_for_tick()? {
            return screen.close();
        }
    }
}
