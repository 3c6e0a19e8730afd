//! The log on standard error, which `RUST_LOG` turns up or down.

use tracing_subscriber::EnvFilter;

/// Only our own warnings, because we tell in our own words what the libraries report to us.
const DEFAULT: &str = "gifcast=warn";

pub fn start() {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| DEFAULT.into());
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(anstream::stderr)
        // Its way to report a closed standard error is to print there, and panic.
        .log_internal_errors(false)
        .init();
}
