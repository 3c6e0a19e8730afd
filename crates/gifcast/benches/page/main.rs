//! What the page costs, and how closely it follows its source. It needs the three browsers and
//! xvfb, and a `python3` with flask, matplotlib and opencv-python-headless, so it runs only by name:
//!
//!     cargo bench --bench page
//!     cargo bench --bench page -- memory 60    # one part, here for 60 minutes in each engine

mod camera;
mod games;
mod video;

use std::process::Command;

use gifcast_testing::{Browser, Engine, Process};

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let minutes = words.iter().find_map(|word| word.parse().ok()).unwrap_or(5);
    let is_named = |engine: &Engine| words.contains(&format!("{engine:?}").to_lowercase());
    let mut engines = Engine::ALL.to_vec();
    if engines.iter().any(is_named) {
        engines.retain(is_named);
    }
    let parts: [(&str, &dyn Fn()); 5] = [
        ("bytes", &|| games::bytes(&engines)),
        ("keys", &|| games::keys(&engines)),
        ("cpu", &video::cpu),
        ("lag", &|| video::lag(&engines)),
        ("memory", &|| video::memory(&engines, minutes)),
    ];
    for (name, measure) in parts {
        if words.is_empty() || words[0] == name {
            measure();
            println!();
        }
    }
}

fn gifcast(arguments: &str) -> Process {
    Process::spawn(Command::new(env!("CARGO_BIN_EXE_gifcast")).args(arguments.split(' ')))
}

/// A browser whose page at `url` is live.
fn visit(engine: Engine, url: &str) -> Browser {
    let browser = Browser::start(engine);
    browser.open(url);
    browser.wait_until("document.body.dataset.mood == 'good'");
    // A browser has much to do in its first seconds.
    std::thread::sleep(std::time::Duration::from_secs(8));
    browser
}

/// The value below which this `share` of the sorted `values` lies.
fn percentile(values: &[f64], share: f64) -> f64 {
    values[(share * (values.len() - 1) as f64) as usize]
}
