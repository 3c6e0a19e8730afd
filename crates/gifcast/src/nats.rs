//! The options that lead to a broker, for `--publish` and `gifcast edge`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gifcast_relay::{Broker, Channel, Credentials};

use crate::exit::Usage;

#[derive(Args)]
#[command(next_help_heading = "Broker")]
pub struct NatsOptions {
    /// A .creds file for the broker. A password or a token goes into the URL, or into
    /// GIFCAST_NATS_USER and GIFCAST_NATS_PASSWORD, or GIFCAST_NATS_TOKEN
    #[arg(long, global = true, value_name = "FILE")]
    nats_creds: Option<PathBuf>,

    /// A file with the seed of an NKey for the broker
    #[arg(long, global = true, value_name = "FILE")]
    nats_nkey: Option<PathBuf>,

    /// Speak TLS to the broker, and trust these certificates [default: the system's]
    #[arg(long, global = true, value_name = "FILE")]
    nats_ca: Option<PathBuf>,

    /// A certificate to show to the broker
    #[arg(long, global = true, value_name = "FILE")]
    #[arg(requires = "nats_key")]
    nats_cert: Option<PathBuf>,

    /// That certificate's private key
    #[arg(long, global = true, value_name = "FILE")]
    #[arg(requires = "nats_cert")]
    nats_key: Option<PathBuf>,

    /// Begin with TLS, for a broker with handshake_first or behind a proxy that ends TLS
    #[arg(long, global = true)]
    nats_tls_first: bool,
}

impl NatsOptions {
    /// The URL is checked here, because the argument parser's errors would quote its password.
    pub fn connect(&self, url: &str) -> Result<Broker> {
        let channel = url.parse::<Channel>().map_err(|error| Usage(error.to_string()))?;
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let credentials = Credentials {
            user: variable("GIFCAST_NATS_USER"),
            password: variable("GIFCAST_NATS_PASSWORD"),
            token: variable("GIFCAST_NATS_TOKEN"),
            creds: self.nats_creds.clone(),
            nkey: self.nats_nkey.clone(),
            ca: self.nats_ca.clone(),
            identity: self.nats_cert.clone().zip(self.nats_key.clone()),
            tls_first: self.nats_tls_first,
        };
        Ok(Broker::connect(channel, &credentials)?)
    }
}
