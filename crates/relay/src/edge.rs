use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use async_nats::Subscriber;
use bytes::Bytes;
use futures_util::{FutureExt, StreamExt};
use gifcast_server::{HEARTBEAT, Mirror};
use gifcast_source::Stop;

use crate::broker::is_connected;
use crate::wire::{Joiner, Message};
use crate::{Broker, BrokerError};

/// The messages that may wait to be decoded. An edge that is further behind skips to a keyframe.
const BACKLOG: usize = 16;

/// An origin is away once its heartbeat is overdue by this much.
const GRACE: Duration = Duration::from_secs(2);

/// An edge that waits for a keyframe asks this often.
const WISH_INTERVAL: Duration = Duration::from_millis(500);

/// While nothing comes, it looks this often whether it should stop, and at the connection.
const GLANCE: Duration = Duration::from_millis(50);

const NO_BROKER: &str = "The broker is away.";
const NO_ORIGIN: &str = "The origin is silent.";
const NO_KEYFRAME: &str = "Waiting for a keyframe from the origin.";

/// Keeps a [`Mirror`] in step with the origin that publishes on a broker's channel.
pub struct Edge {
    mirror: Mirror,
    messages: Receiver<Message>,
    trouble: Option<&'static str>,
    /// When the origin must have been heard again.
    due: Instant,
    next_wish: Instant,
    broker: Broker,
}

impl Edge {
    /// Subscribes. The mirror is unhealthy until [`run`](Edge::run) has a picture for it.
    pub fn new(broker: Broker, mirror: Mirror) -> Result<Edge, BrokerError> {
        let (inbox, messages) = mpsc::sync_channel(BACKLOG);
        broker.runtime.spawn(receive(broker.subscribe(broker.channel.subject.clone())?, inbox));
        mirror.report_trouble(NO_KEYFRAME);
        let now = Instant::now();
        Ok(Edge {
            mirror,
            messages,
            trouble: Some(NO_KEYFRAME),
            due: now + HEARTBEAT + GRACE,
            next_wish: now,
            broker,
        })
    }

    /// Follows the origin, through its restarts and the broker's, until the `stop`.
    pub fn run(mut self, stop: &Stop) {
        while !stop.is_requested() {
            if self.trouble.is_some() {
                self.wish_for_keyframe();
            }
            let trouble = match self.messages.recv_timeout(GLANCE) {
                Ok(Message::Update(update)) => {
                    self.due = Instant::now() + update.lasts + HEARTBEAT + GRACE;
                    let shown = self.mirror.show(*update);
                    shown.inspect_err(|error| tracing::debug!("{error}")).err().map(|_| NO_KEYFRAME)
                }
                Ok(Message::End) => Some(NO_ORIGIN),
                Err(_) if !is_connected(&self.broker.client) => Some(NO_BROKER),
                Err(_) if Instant::now() > self.due => Some(NO_ORIGIN),
                Err(_) => self.trouble,
            };
            if std::mem::replace(&mut self.trouble, trouble) != trouble {
                match trouble {
                    Some(NO_KEYFRAME) => tracing::info!("{NO_KEYFRAME}"),
                    Some(trouble) => tracing::warn!("{trouble}"),
                    None => tracing::info!("In step with the origin."),
                }
                trouble.inspect(|trouble| self.mirror.report_trouble(trouble));
            }
        }
    }

    fn wish_for_keyframe(&mut self) {
        let Broker { client, channel, .. } = &self.broker;
        if is_connected(client) && Instant::now() >= self.next_wish {
            self.next_wish = Instant::now() + WISH_INTERVAL;
            // A wish that finds the queue full is made again soon enough.
            let _ = client.publish(channel.wishes(), Bytes::new()).now_or_never();
        }
    }
}

/// Reads as fast as parts come, so that a slow edge skips ahead and doesn't lag.
async fn receive(mut parts: Subscriber, inbox: SyncSender<Message>) {
    let (mut joiner, mut told) = (Joiner::default(), Vec::new());
    while let Some(part) = parts.next().await {
        match joiner.add(&part.payload) {
            Ok(Some(message)) => drop(inbox.try_send(message)),
            Err(error) if !told.contains(&error) => tracing::warn!("{}", told.push_mut(error)),
            _ => {}
        }
    }
}
