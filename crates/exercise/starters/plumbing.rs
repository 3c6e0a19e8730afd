// {program}

// From here on, the program talks to gifcast, which sends a line for each tick, such as
// "12 up", and gets a frame for each. Standard output is for frames alone.

use screen::*;

// A program need not use all of it.
#[allow(dead_code)]
mod screen {
    use std::cell::Cell;
    use std::io::{self, BufWriter, Write};

    /// Red, green and blue, each from 0 to 3.
    pub type Color = (u8, u8, u8);

    pub struct Picture {
        pub width: i32,
        pub height: i32,
        /// Row by row from the top, each row from the left.
        pub pixels: Vec<Color>,
    }

    impl Picture {
        pub fn new(width: i32, height: i32, background: Color) -> Picture {
            let pixels = vec![background; (width * height) as usize];
            Picture { width, height, pixels }
        }

        /// Colours one pixel, if it lies within the picture.
        pub fn paint(&mut self, x: i32, y: i32, color: Color) {
            if (0..self.width).contains(&x) && (0..self.height).contains(&y) {
                self.pixels[(y * self.width + x) as usize] = color;
            }
        }

        /// Colours a rectangle whose top left pixel is (x, y).
        pub fn paint_box(&mut self, x: i32, y: i32, width: i32, height: i32, color: Color) {
            for row in y..y + height {
                for column in x..x + width {
                    self.paint(column, row, color);
                }
            }
        }
    }

    /// Prints a frame: a header, then the pixels. If nobody reads it, the program ends.
    pub fn show_picture(picture: &Picture) {
        if print_frame(picture).is_err() {
            std::process::exit(0);
        }
    }

    fn print_frame(picture: &Picture) -> io::Result<()> {
        let mut output = BufWriter::new(io::stdout());
        writeln!(output, "P3 {} {} 3", picture.width, picture.height)?;
        for (red, green, blue) in &picture.pixels {
            writeln!(output, "{red} {green} {blue}")?;
        }
        // Without this, the frame would wait in a buffer, and gifcast for the frame.
        output.flush()
    }

    /// Waits for a tick and gives its keys, or `None` once the input has ended.
    pub fn next_tick() -> Option<Vec<String>> {
        let line = io::stdin().lines().next()?.ok()?;
        // The first word is the tick's number.
        Some(line.split_whitespace().skip(1).map(String::from).collect())
    }

    /// Shows a frame, and gives the next tick's keys. Without one, the program ends.
    pub fn show_and_wait(picture: &Picture) -> Vec<String> {
        show_picture(picture);
        next_tick().unwrap_or_else(|| std::process::exit(0))
    }

    /// A random number from 0 to `limit - 1`, by Knuth's MMIX generator.
    pub fn random_below(limit: i32) -> i32 {
        thread_local!(static STATE: Cell<u64> = Cell::new(seed()));
        let state = STATE.get().wrapping_mul(6364136223846793005);
        STATE.set(state.wrapping_add(1442695040888963407));
        // The top 31 bits are the most random. They are scaled down to below the limit.
        let random = STATE.get() >> 33;
        ((random * limit as u64) >> 31) as i32
    }

    /// The same seed gives the same random numbers, so that a game can be replayed.
    fn seed() -> u64 {
        std::env::var("GIFCAST_SEED").unwrap_or_default().parse().unwrap_or(0)
    }
}
