//! The log on standard error, which `RUST_LOG` turns up or down.

use std::io::{self, IsTerminal};

use tracing_subscriber::EnvFilter;

/// Only our own warnings, because we tell in our own words what the libraries report to us.
const DEFAULT: &str = "gifcast=warn";

pub fn start() {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| DEFAULT.into());
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        // Its way to report a closed standard error is to print there, and panic.
        .log_internal_errors(false)
        .init();
}
