use std::time::{Duration, SystemTime};

use async_nats::Client;
use gifcast_server::Tap;
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep_until, timeout};

use crate::broker::is_connected;
use crate::wire::{Message, Splitter};
use crate::{Broker, BrokerError};

/// However many edges ask, keyframes are at least this far apart.
const KEYFRAME_INTERVAL: Duration = Duration::from_millis(250);

/// How long the last messages get to leave.
const FAREWELL_TIME: Duration = Duration::from_secs(1);

/// Sends a server's frames to its edges. Drop it after the server, so that they get the last one.
pub struct Publisher {
    task: JoinHandle<()>,
    broker: Broker,
}

impl Publisher {
    /// Starts to send what the `tap` gives. The server never waits for the broker.
    pub fn start(broker: Broker, tap: Tap) -> Result<Publisher, BrokerError> {
        let (request, requests) = watch::channel(());
        let channel = &broker.channel;
        broker.join(channel.keyframe_subject(), channel.subject.clone(), move |_| {
            request.send_replace(())
        })?;
        let sender = Sender {
            client: broker.client.clone(),
            subject: broker.channel.subject.clone(),
            splitter: Splitter::new(SystemTime::now()),
        };
        Ok(Publisher { task: broker.runtime.spawn(publish(tap, requests, sender)), broker })
    }
}

impl Drop for Publisher {
    fn drop(&mut self) {
        let _ =
            self.broker.runtime.block_on(async { timeout(FAREWELL_TIME, &mut self.task).await });
    }
}

async fn publish(mut tap: Tap, mut requests: watch::Receiver<()>, mut sender: Sender) {
    let mut earliest = Instant::now();
    loop {
        let requested = async {
            sleep_until(earliest).await;
            requests.changed().await
        };
        // Deltas go first, so that edges which are in step have no use for a keyframe. If they
        // never leave a pause, the tap falls behind and gives one by itself.
        let update = tokio::select! {
            biased;
            update = tap.next() => update,
            Ok(()) = requested => tap.keyframe().await,
        };
        let Some(update) = update else { break };
        if update.layout.is_some() {
            earliest = Instant::now() + KEYFRAME_INTERVAL;
            // This keyframe answers all requests so far.
            requests.mark_unchanged();
        }
        sender.send(Message::Update(Box::new(update))).await;
    }
    sender.send(Message::End).await;
    if is_connected(&sender.client) {
        let _ = sender.client.flush().await;
    }
}

struct Sender {
    client: Client,
    subject: String,
    splitter: Splitter,
}

impl Sender {
    /// What can't be sent is dropped. Edges see the gap, and ask for a keyframe.
    async fn send(&mut self, message: Message) {
        if !is_connected(&self.client) {
            return;
        }
        for part in self.splitter.split(message, self.client.max_payload()) {
            if let Err(error) = self.client.publish(self.subject.clone(), part).await {
                return tracing::warn!("can't publish: {error}");
            }
        }
    }
}
