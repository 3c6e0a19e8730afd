//! From a key in Chromium to the changed pixels on its screen. It needs chromium, chromium-driver
//! and xvfb, so it runs only by name: `cargo bench --bench latency`.
//!
//! Space pauses and resumes Snake, which shows and hides a large banner. The clock starts before
//! the key is handed to chromedriver and stops when a screenshot shows the change, so the figures
//! include both.

use std::process::Command;
use std::time::{Duration, Instant};

use gifcast_testing::{Chromium, Process, eventually};

const PRESSES: u32 = 100;
const BANNER: [u8; 3] = [85, 255, 85];

fn main() {
    println!("| Ticks a second | One tick, ms | Least | Median | 95th percentile | Most |");
    println!("|--:|--:|--:|--:|--:|--:|");
    for fps in [10, 25, 50] {
        let times = measure(fps);
        let at = |share: f64| times[(share * (times.len() - 1) as f64) as usize].as_millis();
        let tick = 1000 / fps;
        println!("| {fps} | {tick} | {} | {} | {} | {} |", at(0.0), at(0.5), at(0.95), at(1.0));
    }
}

fn measure(fps: u32) -> Vec<Duration> {
    let arguments = format!("play snake --demo --seed 1 --port 0 --token t --fps {fps}");
    let game =
        Process::spawn(Command::new(env!("CARGO_BIN_EXE_gifcast")).args(arguments.split(' ')));
    let browser = Chromium::start();
    browser.open(&format!("{}?token=t", game.site().url));
    let banner_pixels = || browser.screenshot().places_of(BANNER).count();
    eventually("the game shows", || banner_pixels() > 0);
    std::thread::sleep(Duration::from_secs(3));

    let press = |number: u32| {
        // Uneven pauses spread the presses over the tick.
        std::thread::sleep(Duration::from_millis((150 + number * 37 % 100).into()));
        let (start, pauses) = (Instant::now(), number.is_multiple_of(2));
        browser.key("Space", true);
        while (banner_pixels() > 1000) != pauses {
            assert!(start.elapsed().as_secs() < 5, "press {number} never showed");
            std::thread::sleep(Duration::from_millis(2));
        }
        let time = start.elapsed();
        browser.key("Space", false);
        time
    };
    let mut times: Vec<_> = (0..PRESSES).map(press).collect();
    times.sort();
    times
}
