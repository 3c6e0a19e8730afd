use std::process::Command;

use crate::Process;

/// Starts nats-server on loopback with these `options`: on any port, or where the one with the
/// address `again` was. Returns it with its address, `nats://127.0.0.1:PORT`.
pub fn nats_server(again: Option<&str>, options: &[&str]) -> (Process, String) {
    let port = again.and_then(|url| url.rsplit(':').next()).unwrap_or("-1");
    // Debian keeps it out of an ordinary user's path.
    let path = format!("{}:/usr/sbin", std::env::var("PATH").unwrap());
    let mut command = Command::new("nats-server");
    command.env("PATH", path).args(["--addr", "127.0.0.1", "--port", port]).args(options);
    let broker = Process::spawn(&mut command);
    let url = format!("nats://{}", broker.wait_for("Listening for client connections on "));
    (broker, url)
}
