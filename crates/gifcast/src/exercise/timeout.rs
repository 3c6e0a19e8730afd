//! `--timeout`, for each command that plays an exercise's programs.

use std::time::Duration;

use clap::{Args, value_parser};
use gifcast_exercise::CheckOptions;
use gifcast_session::Stop;

const USUAL_SECONDS: u64 = 10;

#[derive(Args)]
pub struct TimeoutOption {
    /// Give up on a frame after this long; on the first after three times as long
    #[arg(long, value_name = "SECONDS", default_value_t = USUAL_SECONDS)]
    #[arg(value_parser = value_parser!(u64).range(1..=3600))]
    timeout: u64,
}

impl TimeoutOption {
    pub fn check_options(&self, seed: u64, stop: Stop) -> CheckOptions {
        CheckOptions::new(seed, Duration::from_secs(self.timeout), stop)
    }

    /// Its seconds, unless they are the default.
    pub fn unusual(&self) -> Option<u64> {
        (self.timeout != USUAL_SECONDS).then_some(self.timeout)
    }
}
