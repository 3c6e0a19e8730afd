//! Fills the screen with a colour for each direction key.
//!
//! To look at a value, use `dbg!`.

const WIDTH: i32 = 32;
const HEIGHT: i32 = 32;

/// The colour after a key: red, green and blue, each from 0 to 3. Other keys leave it as it is.
fn press(color: Color, key: &str) -> Color {
    match key {
        "up" => (3, 0, 0),
        "left" => (0, 3, 0),
        "down" => (0, 0, 3),
        "right" => (3, 3, 0),
        _ => color,
    }
}

fn draw(color: Color) {
    let mut picture = Picture::new(WIDTH, HEIGHT, (0, 0, 0));
    for y in 0..HEIGHT {
        for x in 0..WIDTH {
            // Try a colour that depends on x and y.
            picture.paint(x, y, color);
        }
    }
    show_picture(&picture);
}

fn main() {
    let mut color = (1, 1, 1);
    draw(color);
    while let Some(keys) = next_tick() {
        for key in keys {
            color = press(color, &key);
        }
        draw(color);
    }
}
