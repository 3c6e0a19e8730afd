//! `gifcast edge`: serves a picture that another machine publishes.

use anyhow::Result;
use clap::Args;
use gifcast_port::About;
use gifcast_relay::Edge;
use gifcast_server::{Mirror, Server};

use crate::banner::announce_watching;
use crate::host::stop_on_signals;
use crate::nats::NatsOptions;
use crate::options::ListenOptions;

/// Serve a picture that another machine sends through NATS with --publish
///
/// An edge has the same URLs as its origin, but takes no keys. It waits for an origin or a broker
/// that is away, and meanwhile answers /healthz with 503.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct EdgeCommand {
    /// nats://HOST/SUBJECT, or tls://HOST/SUBJECT
    #[arg(value_name = "NATS_URL")]
    url: String,

    #[command(flatten)]
    listen: ListenOptions,

    #[command(flatten)]
    nats: NatsOptions,
}

const EXAMPLES: &str = "Examples:
  gifcast play snake --demo --publish nats://broker/snake
  gifcast edge nats://broker/snake --host 0.0.0.0";

impl EdgeCommand {
    pub fn run(self) -> Result<()> {
        let stop = stop_on_signals()?;
        let broker = self.nats.connect(&self.url)?;
        let about = About { name: "edge".into(), title: "Live picture".into(), ..About::default() };
        let (server, screen) = Server::start(&self.listen.prepare(None, false), about)?;
        announce_watching(&server, screen.links());
        Edge::new(broker, Mirror::new(screen))?.run(|| stop.is_requested());
        Ok(())
    }
}
