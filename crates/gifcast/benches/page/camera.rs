//! A camera that feeds a pipe.

use std::io::Write;
use std::process::{ChildStdin, Command};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

const HEADER: usize = "P6\n1280 720\n255\n".len();
const ROW: usize = 3 * 1280;
const FRAME: usize = HEADER + 720 * ROW;
const INTERVAL: Duration = Duration::from_nanos(1_000_000_000 / 30);

/// The number that is on the canvas, from the squares that [`Camera`] has stamped on it.
pub const NUMBER_SHOWN: &str = "(row => Array.from({ length: 20 }, (_, bit) =>
        row[4 * (16 * bit + 8)] > 127 ? 1 << bit : 0).reduce((sum, part) => sum + part))
    (document.querySelector('canvas').getContext('2d').getImageData(0, 8, 320, 1).data)";

static FRAMES: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let output = python("camera.py").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
});

pub fn python(script: &str) -> Command {
    let mut command = Command::new("python3");
    command.arg(format!("{}/benches/page/{script}", env!("CARGO_MANIFEST_DIR")));
    command
}

/// The red, green and blue of each frame.
pub fn frames() -> impl Iterator<Item = &'static [u8]> {
    FRAMES.chunks(FRAME).map(|ppm| &ppm[HEADER..])
}

/// Writes 30 frames a second, until its pipe breaks.
pub struct Camera {
    start: Instant,
}

impl Camera {
    /// If it `is_stamped`, each frame has its number in the top left corner.
    pub fn start(mut pipe: ChildStdin, is_stamped: bool) -> Camera {
        let mut frames = FRAMES.clone();
        let start = Instant::now();
        std::thread::spawn(move || {
            for number in 0_u32.. {
                let place = number as usize * FRAME % frames.len();
                let ppm = &mut frames[place..place + FRAME];
                if is_stamped {
                    stamp(number, &mut ppm[HEADER..]);
                }
                std::thread::sleep(
                    (start + INTERVAL * number).saturating_duration_since(Instant::now()),
                );
                if pipe.write_all(ppm).is_err() {
                    break;
                }
            }
        });
        Camera { start }
    }

    /// How long ago the frame with this `number` was due.
    pub fn age_of(&self, number: u32) -> Duration {
        (self.start + INTERVAL * number).elapsed()
    }
}

fn stamp(number: u32, rgb: &mut [u8]) {
    for row in rgb.chunks_mut(ROW).take(16) {
        for (bit, square) in row.chunks_mut(3 * 16).take(20).enumerate() {
            square.fill(if number >> bit & 1 == 1 { 255 } else { 0 });
        }
    }
}
