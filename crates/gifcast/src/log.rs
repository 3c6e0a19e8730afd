//! The log on standard error, which `RUST_LOG` turns up or down.

use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

/// Only our own warnings, because we tell in our own words what the libraries report to us.
const DEFAULT: &str = "gifcast=warn";

pub fn start() {
    let asked = std::env::var("RUST_LOG").unwrap_or_default();
    // The rule for our name would outrank a level that is meant for everything.
    let is_for_all =
        asked.split(',').any(|rule| !rule.is_empty() && rule.parse::<LevelFilter>().is_ok());
    let filter = EnvFilter::new(if is_for_all { asked } else { format!("{DEFAULT},{asked}") });
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(anstream::stderr)
        // Its way to report a closed standard error is to print there, and panic.
        .log_internal_errors(false)
        .init();
}
