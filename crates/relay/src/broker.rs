//! The connection to NATS.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use async_nats::connection::State;
use async_nats::{Client, ConnectError, ConnectErrorKind, ConnectOptions, Event, Subscriber};
use gifcast_source::read_text_file;
use parking_lot::Mutex;
use tokio::runtime::{Builder, Runtime};

use crate::Channel;

/// The parts that may wait to be sent. With more, a broker that comes back would get a backlog.
const PARTS_OUT: usize = 16;

/// The parts that may wait to be read.
const PARTS_IN: usize = 4096;

/// How to prove to the broker who we are, and how to know it. What the channel's URL holds counts
/// before `user`, `password` and `token`.
#[derive(Clone, Default)]
pub struct Credentials {
    /// A user's name.
    pub user: Option<String>,
    /// That user's password.
    pub password: Option<String>,
    /// A token.
    pub token: Option<String>,
    /// A `.creds` file, with a JWT and its seed.
    pub creds: Option<PathBuf>,
    /// A file with an NKey's seed.
    pub nkey: Option<PathBuf>,
    /// The certificates to trust in place of the system's, as PEM. They make TLS a must.
    pub ca: Option<PathBuf>,
    /// Our own certificate and its key, as PEM. They make TLS a must.
    pub identity: Option<(PathBuf, PathBuf)>,
}

/// Why a broker can't be used. That it is away is no error: it is tried until it answers.
#[derive(Debug, thiserror::Error)]
pub enum BrokerError {
    /// A file of the credentials is missing or no such file.
    #[error("can't read {}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The broker won't have us, or we don't trust it.
    #[error("can't use the broker at {server}: {cause}; {}", cure(cause))]
    Refused {
        /// Its address.
        server: String,
        /// What went wrong.
        cause: ConnectError,
    },
    /// The system is out of threads or descriptors.
    #[error("can't start the connection to the broker: {0}")]
    System(#[from] io::Error),
}

fn cure(cause: &ConnectError) -> &'static str {
    match cause.kind() {
        ConnectErrorKind::Authentication | ConnectErrorKind::AuthorizationViolation => {
            "check the user and password, the token, --nats-creds or --nats-nkey"
        }
        _ => "check --nats-ca, --nats-cert and --nats-key, and that the broker speaks TLS",
    }
}

/// A connection for one channel, on a thread of its own. It comes back by itself when it breaks.
pub struct Broker {
    pub(crate) client: Client,
    pub(crate) channel: Channel,
    pub(crate) runtime: Runtime,
}

impl Broker {
    /// Connects, or goes on trying in the background if nothing answers.
    pub fn connect(channel: Channel, credentials: &Credentials) -> Result<Broker, BrokerError> {
        let runtime = Builder::new_multi_thread()
            .worker_threads(1)
            .thread_name("relay")
            .enable_all()
            .build()?;
        let options = || options(&channel, credentials);
        let client = match runtime.block_on(options()?.connect(&channel.server)) {
            Err(error) if is_away(&error) => {
                tracing::warn!(
                    "the broker at {} is away, and will be tried again: {error}",
                    channel.server
                );
                runtime.block_on(options()?.retry_on_initial_connect().connect(&channel.server))
            }
            outcome => outcome,
        };
        let server = channel.server.clone();
        let client = client.map_err(|cause| BrokerError::Refused { server, cause })?;
        Ok(Broker { client, channel, runtime })
    }

    pub(crate) fn subscribe(&self, subject: String) -> Result<Subscriber, BrokerError> {
        Ok(self.runtime.block_on(self.client.subscribe(subject)).map_err(io::Error::other)?)
    }
}

pub(crate) fn is_connected(client: &Client) -> bool {
    client.connection_state() == State::Connected
}

fn is_away(error: &ConnectError) -> bool {
    use ConnectErrorKind::{Dns, Io, TimedOut};
    // A certificate that is not trusted comes as invalid data.
    let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
    matches!(error.kind(), Dns | Io | TimedOut)
        && cause.is_none_or(|cause| cause.kind() != io::ErrorKind::InvalidData)
}

fn options(channel: &Channel, given: &Credentials) -> Result<ConnectOptions, BrokerError> {
    let last_event = Arc::default();
    let mut options = ConnectOptions::new()
        .name("gifcast")
        .client_capacity(PARTS_OUT)
        .subscription_capacity(PARTS_IN)
        .connection_timeout(Duration::from_secs(3))
        // A connection that has died in silence is given up after three of these.
        .ping_interval(Duration::from_secs(5))
        .reconnect_delay_callback(|tries| {
            Duration::from_millis(100 * tries.min(11).saturating_sub(1) as u64)
        })
        .event_callback(move |event| {
            log(&event, &last_event);
            async {}
        });

    let password = channel.password.as_ref().or(given.password.as_ref());
    options = match (channel.user.as_ref().or(given.user.as_ref()), password) {
        (Some(user), Some(password)) => options.user_and_password(user.clone(), password.clone()),
        _ => match channel.user.as_ref().or(given.token.as_ref()) {
            Some(token) => options.token(token.clone()),
            None => options,
        },
    };
    if let Some(path) = &given.creds {
        // The parser wants the last line ended.
        let text = read(path)? + "\n";
        options = options.credentials(&text).map_err(|cause| unreadable(path, cause))?;
    }
    if let Some(path) = &given.nkey {
        let seed = read(path)?
            .lines()
            .map(str::trim)
            .find(|line| line.starts_with("SU"))
            .map(String::from);
        options =
            options.nkey(seed.ok_or_else(|| unreadable(path, "no line holds a user's seed, SU…"))?);
    }
    if let Some(path) = &given.ca {
        read(path)?;
        options = options.add_root_certificates(path.clone()).require_tls(true);
    }
    if let Some((certificate, key)) = &given.identity {
        read(certificate).and(read(key))?;
        options =
            options.add_client_certificate(certificate.clone(), key.clone()).require_tls(true);
    }
    Ok(options)
}

fn read(path: &Path) -> Result<String, BrokerError> {
    read_text_file(path, 1).map_err(|cause| unreadable(path, cause))
}

fn unreadable(path: &Path, cause: impl ToString) -> BrokerError {
    BrokerError::File { path: path.into(), cause: cause.to_string() }
}

/// Logs what has changed. A broker that is away fails in the same way every second.
fn log(event: &Event, last: &Mutex<String>) {
    let text = event.to_string();
    if std::mem::replace(&mut *last.lock(), text.clone()) == text {
        return;
    }
    match event {
        Event::Connected | Event::Closed | Event::Draining => tracing::info!("broker: {text}"),
        _ => tracing::warn!("broker: {text}"),
    }
}
