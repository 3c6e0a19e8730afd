//! What the fuzz targets share. Each target is a program in `bin`.

use std::time::Duration;

use gifcast_server::ServerOptions;
use ureq::Agent;

/// The byte that parts the files or messages of one input. `seed.py` knows it too.
pub const SEPARATOR: u8 = 0x1e;

/// The files or messages of an input.
pub fn parts(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    input.split(|&byte| byte == SEPARATOR)
}

/// For a server on any free port of loopback, with the token that `seed.py` uses.
pub fn server_options() -> ServerOptions {
    // Rust's own `main` does this, but libFuzzer's would end at a write to a closed socket.
    signal_hook::flag::register(signal_hook::consts::SIGPIPE, Default::default()).unwrap();
    let token = "token-for-fuzzing".parse().unwrap();
    ServerOptions { port: Some(0), token: Some(token), ..ServerOptions::default() }
}

/// A client that follows no redirect, and waits for a reply no longer than its `patience`. It keeps
/// its connection, because a new one for each input would use up the machine's ports.
pub fn client(patience: Duration) -> Agent {
    let config = Agent::config_builder().proxy(None).max_redirects(0).http_status_as_error(false);
    config.timeout_global(Some(patience)).build().into()
}
