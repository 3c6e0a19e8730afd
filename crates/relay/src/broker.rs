//! The connection to NATS.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use async_nats::connection::State;
use async_nats::{Client, ConnectError, ConnectErrorKind, ConnectOptions};
use bytes::Bytes;
use futures_util::StreamExt;
use gifcast_files::read_text_file;
use tokio::runtime::{Builder, Runtime};
use tokio::time::{sleep, timeout};

use crate::Channel;
use crate::events::Events;

/// A broker says nothing when it permits something. So at the start it gets this long to object,
/// and as long again as it took to connect.
const OBJECTION_TIME: Duration = Duration::from_millis(300);

/// A subscription that the broker has denied is tried again after this long.
const RETRY_TIME: Duration = Duration::from_secs(1);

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
    /// Begin with TLS, instead of waiting for the greeting that most brokers send in the clear.
    pub tls_first: bool,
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
    /// The broker has let us in, but not onto the channel's subjects.
    #[error(
        "can't use the broker at {server}: it says {denial:?}; permit this user to publish on \
         {publishes_on} and to subscribe to {listens_to}"
    )]
    Denied {
        /// Its address.
        server: String,
        /// What it said.
        denial: String,
        /// The subject that we send on.
        publishes_on: String,
        /// The subject that we read.
        listens_to: String,
    },
    /// The system is out of threads or descriptors.
    #[error("can't start the connection to the broker: {0}")]
    System(#[from] io::Error),
}

fn cure(cause: &ConnectError) -> &'static str {
    match cause.kind() {
        ConnectErrorKind::Authentication | ConnectErrorKind::AuthorizationViolation => {
            "check the user and password, the token, the .creds file or the NKey"
        }
        _ => {
            "check the certificates and the key, that the broker speaks TLS, and whether it wants that first"
        }
    }
}

/// A connection for one channel, on a thread of its own. It comes back by itself when it breaks.
pub struct Broker {
    pub(crate) client: Client,
    pub(crate) channel: Channel,
    pub(crate) events: Arc<Events>,
    /// How long it took to connect; `None` if the broker was away.
    connect_time: Option<Duration>,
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
        let events = Arc::<Events>::default();
        let options = || options(&channel, credentials, events.clone());
        let start = Instant::now();
        let (client, connect_time) = match runtime.block_on(options()?.connect(&channel.server)) {
            Err(error) if is_away(&error) => {
                warn_of_absence(&channel, &error, credentials);
                let patient = options()?.retry_on_initial_connect();
                (runtime.block_on(patient.connect(&channel.server)), None)
            }
            outcome => (outcome, Some(start.elapsed())),
        };
        let server = channel.server.clone();
        let client = client.map_err(|cause| BrokerError::Refused { server, cause })?;
        Ok(Broker { client, channel, events, connect_time, runtime })
    }

    /// Hands each message on `listens_to` to `receive`, from now on. It is an error if the broker
    /// is there, and denies us that or to publish on `publishes_on`.
    pub(crate) fn join(
        &self,
        listens_to: String,
        publishes_on: String,
        receive: impl FnMut(Bytes) + Send + 'static,
    ) -> Result<(), BrokerError> {
        let mut denials = self.events.denial.subscribe();
        let (client, events) = (self.client.clone(), self.events.clone());
        self.runtime.spawn(listen(client, listens_to.clone(), events, receive));

        let Some(connect_time) = self.connect_time else { return Ok(()) };
        let objection = async {
            // The only way to learn whether we may publish is to do it.
            self.client.publish(publishes_on.clone(), Bytes::new()).await.ok()?;
            denials.wait_for(Option::is_some).await.ok()?.clone()
        };
        let patience = OBJECTION_TIME + connect_time;
        match self.runtime.block_on(async { timeout(patience, objection).await }) {
            Ok(Some(denial)) => Err(BrokerError::Denied {
                server: self.channel.server.clone(),
                denial: denial.text,
                publishes_on,
                listens_to,
            }),
            _ => Ok(()),
        }
    }
}

/// Subscribes, and does so again whenever the broker denies it. The client would do that only for
/// a new connection.
async fn listen(
    client: Client,
    subject: String,
    events: Arc<Events>,
    mut receive: impl FnMut(Bytes),
) {
    loop {
        let mut lost = events.lost_subscription.subscribe();
        let Ok(mut messages) = client.subscribe(subject.clone()).await else { return };
        loop {
            tokio::select! {
                Some(message) = messages.next() => receive(message.payload),
                _ = lost.changed() => break,
            }
        }
        drop(messages);
        sleep(RETRY_TIME).await;
    }
}

fn warn_of_absence(channel: &Channel, error: &ConnectError, credentials: &Credentials) {
    let may_want_tls = error.kind() == ConnectErrorKind::TimedOut && !credentials.tls_first;
    let hint = if may_want_tls { ". One that is up, but silent, may want TLS first" } else { "" };
    let server = &channel.server;
    tracing::warn!("the broker at {server} is away, and will be tried again: {error}{hint}");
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

fn options(
    channel: &Channel,
    given: &Credentials,
    events: Arc<Events>,
) -> Result<ConnectOptions, BrokerError> {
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
            events.take(&event);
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
    if given.tls_first {
        options = options.tls_first();
    }
    Ok(options)
}

fn read(path: &Path) -> Result<String, BrokerError> {
    read_text_file(path, 1).map_err(|cause| unreadable(path, cause))
}

fn unreadable(path: &Path, cause: impl ToString) -> BrokerError {
    BrokerError::File { path: path.into(), cause: cause.to_string() }
}
