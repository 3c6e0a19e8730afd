use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use bytes::Bytes;
use futures_util::FutureExt;
use gifcast_server::{HEARTBEAT, Mirror};

use crate::broker::is_connected;
use crate::wire::{Joiner, Message};
use crate::{Broker, BrokerError};

/// The messages that may wait to be decoded. An edge that is further behind skips to a keyframe.
const BACKLOG: usize = 16;

/// An origin is away once its heartbeat is overdue by this much.
const GRACE_TIME: Duration = Duration::from_secs(2);

/// An edge that waits for a keyframe asks this often.
const REQUEST_INTERVAL: Duration = Duration::from_millis(500);

/// While nothing comes, it looks this often whether it should stop, and at the connection.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

const NO_BROKER: &str = "The broker is away.";
const NO_PERMISSION: &str = "The broker denies a subject.";
const NO_ORIGIN: &str = "The origin is silent.";
const NO_KEYFRAME: &str = "Waiting for a keyframe from the origin.";

/// Keeps a [`Mirror`] in step with the origin that publishes on a broker's channel.
pub struct Edge {
    mirror: Mirror,
    messages: Receiver<Message>,
    trouble: Option<&'static str>,
    /// When the origin must have been heard again.
    due: Instant,
    next_request: Instant,
    broker: Broker,
}

impl Edge {
    /// Subscribes. The mirror is unhealthy until [`run`](Edge::run) has a picture for it.
    pub fn new(broker: Broker, mirror: Mirror) -> Result<Edge, BrokerError> {
        let (inbox, messages) = mpsc::sync_channel(BACKLOG);
        mirror.report_trouble(NO_KEYFRAME);
        broker.join(
            broker.channel.subject.clone(),
            broker.channel.keyframe_subject(),
            receiver(inbox),
        )?;
        let now = Instant::now();
        Ok(Edge {
            mirror,
            messages,
            trouble: Some(NO_KEYFRAME),
            due: now + HEARTBEAT + GRACE_TIME,
            next_request: now,
            broker,
        })
    }

    /// Follows the origin, through its restarts and the broker's, until it `should_stop`.
    pub fn run(mut self, should_stop: impl Fn() -> bool) {
        while !should_stop() {
            if self.trouble.is_some() {
                self.request_keyframe();
            }
            let trouble = match self.messages.recv_timeout(POLL_INTERVAL) {
                Ok(Message::Update(update)) => {
                    self.due = Instant::now() + update.lasts + HEARTBEAT + GRACE_TIME;
                    let shown = self.mirror.show(*update);
                    if let Err(error) = &shown {
                        tracing::debug!("{error}");
                    }
                    shown.is_err().then_some(NO_KEYFRAME)
                }
                Ok(Message::End) => Some(NO_ORIGIN),
                Err(_) if !is_connected(&self.broker.client) => Some(NO_BROKER),
                Err(_) if self.is_cut_off_by_denial() => Some(NO_PERMISSION),
                Err(_) if Instant::now() > self.due => Some(NO_ORIGIN),
                Err(_) => self.trouble,
            };
            if trouble != self.trouble {
                self.report(trouble);
            }
        }
    }

    fn report(&mut self, trouble: Option<&'static str>) {
        self.trouble = trouble;
        let Some(trouble) = trouble else { return tracing::info!("In step with the origin.") };
        if trouble == NO_KEYFRAME {
            tracing::info!("{trouble}");
        } else {
            tracing::warn!("{trouble}");
        }
        self.mirror.report_trouble(trouble);
    }

    /// An edge that is in step needs no keyframe, so a denied request does it no harm.
    fn is_cut_off_by_denial(&self) -> bool {
        let is_in_step = self.trouble.is_none() && Instant::now() <= self.due;
        !is_in_step && self.broker.events.is_denied()
    }

    fn request_keyframe(&mut self) {
        let Broker { client, channel, .. } = &self.broker;
        if is_connected(client) && Instant::now() >= self.next_request {
            self.next_request = Instant::now() + REQUEST_INTERVAL;
            // A request that finds the queue full is made again soon enough.
            let _ = client.publish(channel.keyframe_subject(), Bytes::new()).now_or_never();
        }
    }
}

/// Reads as fast as parts come, so that a slow edge skips ahead and doesn't lag.
fn receiver(inbox: SyncSender<Message>) -> impl FnMut(Bytes) {
    let (mut joiner, mut told) = (Joiner::default(), Vec::new());
    move |part| {
        // An origin that starts sends an empty part, to learn whether it may publish.
        if part.is_empty() {
            return;
        }
        match joiner.add(&part) {
            // A message that finds the inbox full is lost, and a keyframe makes up for it.
            Ok(Some(message)) => _ = inbox.try_send(message),
            Err(error) if !told.contains(&error) => tracing::warn!("{}", told.push_mut(error)),
            _ => {}
        }
    }
}
