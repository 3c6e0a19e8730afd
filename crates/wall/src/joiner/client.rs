//! One request to the wall, over a connection that is kept.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use rustls::InvalidMessage;
use ureq::Agent;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::unversioned::transport::DefaultConnector;

use super::lookup::Lookup;
use super::{Trouble, WallAddress};
use crate::wire::{Answer, GREETING_HEADER, Greeting, Update, Welcome};

/// A request is given up after this time, and what the slowest link needs for its bytes. That is
/// also how a connection ends that has died while the laptop slept.
const PATIENCE: Duration = Duration::from_secs(6);
const SLOWEST_BYTES_A_SECOND: u64 = 20_000;

const MAX_ANSWER: u64 = 16 << 10;

pub(super) struct Client {
    agent: Agent,
    lookup: Lookup,
    url: String,
    greeting: String,
}

impl Client {
    pub fn new(address: &WallAddress, greeting: &Greeting) -> Client {
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .user_agent(concat!("gifcast/", env!("CARGO_PKG_VERSION")));
        // A wall without TLS is one in the same room, which a campus's proxy would not reach.
        let config = if address.is_https() { config.tls_config(tls()) } else { config.proxy(None) };
        let lookup = Lookup::default();
        let agent = Agent::with_parts(config.build(), DefaultConnector::default(), lookup.clone());
        Client { agent, lookup, url: address.url(), greeting: greeting.to_header() }
    }

    pub fn send(&self, update: &Update) -> Result<Welcome, Trouble> {
        // The wall may have moved, or this machine to another network.
        self.request(update).inspect_err(|_| self.lookup.forget())
    }

    fn request(&self, update: &Update) -> Result<Welcome, Trouble> {
        let body = update.to_bytes();
        let patience = PATIENCE + Duration::from_secs(body.len() as u64 / SLOWEST_BYTES_A_SECOND);
        let request = self.agent.post(&self.url).header(GREETING_HEADER, &self.greeting).config();
        let request = request
            .timeout_resolve(Some(PATIENCE))
            .timeout_connect(Some(PATIENCE))
            .timeout_send_request(Some(PATIENCE))
            .timeout_send_body(Some(patience))
            .timeout_recv_response(Some(patience))
            .timeout_recv_body(Some(PATIENCE));
        let mut reply = request.build().send(&body).map_err(no_answer)?;

        let answer = reply.body_mut().with_config().limit(MAX_ANSWER).read_to_vec();
        let location = reply.headers().get("location").map(|location| location.as_bytes());
        let moves_to_https = location.is_some_and(|location| location.starts_with(b"https://"));
        match serde_json::from_slice(&answer.unwrap_or_default()) {
            Ok(Answer::Taken(welcome)) => Ok(welcome),
            Ok(Answer::Refused { refused, .. }) => Err(refused.into()),
            Err(_) if moves_to_https && !self.url.starts_with("https") && is_move(&reply) => {
                Err(Trouble::NeedsHttps)
            }
            Err(_) => Err(Trouble::NoWall(reply.status().as_u16())),
        }
    }
}

/// A network's page for logging in redirects too, but only for the time being.
fn is_move<B>(reply: &ureq::http::Response<B>) -> bool {
    matches!(reply.status().as_u16(), 301 | 308)
}

/// Trusts what the system trusts, or what `SSL_CERT_FILE` names.
#[allow(
    deprecated,
    reason = "the broker's client has ring already, and the other needs more to build"
)]
fn tls() -> TlsConfig {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots = roots.iter().map(|root| Certificate::from_der(root).to_owned());
    TlsConfig::builder()
        .root_certs(RootCerts::from(roots))
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .build()
}

fn no_answer(error: ureq::Error) -> Trouble {
    let is_no_tls = |cause: &io::Error| {
        let in_tls = cause.get_ref().and_then(|inner| inner.downcast_ref());
        matches!(in_tls, Some(rustls::Error::InvalidMessage(InvalidMessage::InvalidContentType)))
    };
    match error {
        ureq::Error::Timeout(_) => Trouble::NoAnswer("timed out".to_owned()),
        ureq::Error::Io(cause) if is_no_tls(&cause) => Trouble::HasNoHttps,
        ureq::Error::Io(cause) => Trouble::NoAnswer(cause.to_string()),
        other => Trouble::NoAnswer(other.to_string()),
    }
}
