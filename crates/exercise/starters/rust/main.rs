//! Fills the screen with a colour for each direction key.
//!
//! gifcast sends one line for each tick, such as "12 up", and this program answers each
//! with a frame. Standard output is for frames alone. To look at a value, use `dbg!`.

use std::io::{self, BufWriter, Write};

const WIDTH: usize = 32;
const HEIGHT: usize = 32;

/// Red, green and blue, each from 0 to 3.
type Color = (u8, u8, u8);

/// The colour after a key. Other keys leave it as it is.
fn press(color: Color, key: &str) -> Color {
    match key {
        "up" => (3, 0, 0),
        "left" => (0, 3, 0),
        "down" => (0, 0, 3),
        "right" => (3, 3, 0),
        _ => color,
    }
}

/// Prints a frame: a header, then the pixels, row by row from the top left.
fn draw(color: Color) -> io::Result<()> {
    let (red, green, blue) = color;
    let mut output = BufWriter::new(io::stdout());
    writeln!(output, "P3 {WIDTH} {HEIGHT} 3")?;
    for _y in 0..HEIGHT {
        for _x in 0..WIDTH {
            // Try a colour that depends on x and y.
            writeln!(output, "{red} {green} {blue}")?;
        }
    }
    // The frame must not wait in a buffer, or gifcast would wait for it.
    output.flush()
}

fn main() -> io::Result<()> {
    let mut color = (1, 1, 1);
    draw(color)?;
    for line in io::stdin().lines() {
        // The first word is the tick's number, and the others are keys.
        for key in line?.split_whitespace().skip(1) {
            color = press(color, key);
        }
        draw(color)?;
    }
    Ok(())
}
