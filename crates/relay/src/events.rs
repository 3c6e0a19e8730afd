//! What the broker reports by itself: it goes to the log, and to whoever waits for a refusal.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use async_nats::{Event, ServerError};
use parking_lot::Mutex;
use tokio::sync::watch;

/// A trouble that comes again within this time is the same one, and is not logged again.
const SAME_TROUBLE_TIME: Duration = Duration::from_secs(15);

/// A broker that has denied us a subject this recently still does, because it is asked every second.
const STILL_DENIED_TIME: Duration = Duration::from_secs(2);

/// The broker does not permit us to publish on a subject, or to subscribe to one.
#[derive(Clone)]
pub(crate) struct Denial {
    /// In the broker's words.
    pub text: String,
    at: Instant,
}

#[derive(Default)]
pub(crate) struct Events {
    /// The troubles since the connection was made, and when each last came.
    troubles: Mutex<HashMap<String, Instant>>,
    /// The latest denial of any kind.
    pub denial: watch::Sender<Option<Denial>>,
    /// Changes whenever a subscription is denied or taken away.
    pub lost_subscription: watch::Sender<()>,
}

impl Events {
    pub fn take(&self, event: &Event) {
        if let Event::ServerError(ServerError::Other(text)) = event {
            // The protocol has no codes for its errors.
            let words = text.to_lowercase();
            if words.contains("permissions violation") {
                self.denial.send_replace(Some(Denial { text: text.clone(), at: Instant::now() }));
            }
            if words.contains("permissions violation for subscription") {
                self.lost_subscription.send_replace(());
            }
        }
        self.log(event);
    }

    pub fn is_denied(&self) -> bool {
        self.denial.borrow().as_ref().is_some_and(|denial| denial.at.elapsed() < STILL_DENIED_TIME)
    }

    /// Logs what has changed. A broker that is away, or refuses, does so every second.
    fn log(&self, event: &Event) {
        let mut troubles = self.troubles.lock();
        if matches!(event, Event::Connected | Event::Closed | Event::Draining) {
            troubles.clear();
            return tracing::info!("broker: {event}");
        }
        troubles.retain(|_, last| last.elapsed() < SAME_TROUBLE_TIME);
        if troubles.insert(event.to_string(), Instant::now()).is_none() {
            tracing::warn!("broker: {event}");
        }
    }
}
