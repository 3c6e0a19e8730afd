//! What the tests and benchmarks of all crates share. It uses none of the product's code, so it
//! can judge that code. Anything unexpected is a panic.

mod broker;
mod browser;
mod display;
mod engines;
mod http;
mod page;
mod picture;
mod process;
mod relay;
pub mod scenes;
mod usage;
pub mod workloads;
mod zip;

use std::time::{Duration, Instant};

use proptest::test_runner::{Config, RngSeed};

pub use broker::nats_server;
pub use browser::Chromium;
pub use display::Display;
pub use engines::{Browser, Engine};
pub use http::{Reply, Site, free_port};
pub use page::{Image, Page, Record};
pub use picture::{Picture, decode, decode_jpeg, decode_png, psnr};
pub use process::{Process, signal};
pub use relay::{Habits, Relay};
pub use usage::Usage;
pub use zip::{Zipped, zip};

/// How long a test waits for something that should happen at once. It is generous, because it
/// only ends tests that fail.
pub const PATIENCE: Duration = Duration::from_secs(40);

/// Settings for property tests that try the same `cases` in every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1991), failure_persistence: None, ..Config::default() }
}

/// Waits until `condition` holds.
#[track_caller]
pub fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
