//! What a gallery's own page is told, such as which screens there are.

use std::time::Duration;

use bytes::Bytes;
use futures_util::stream::{self, Stream};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use crate::record::{self, End};
use crate::{HEARTBEAT, Token};

/// Changes that come closer together than this reach a page as one.
const LEAST_INTERVAL: Duration = Duration::from_millis(200);

/// One version of a gallery's bulletin. A page gets the first that is meant for it.
pub struct Edition {
    /// The token that a page needs for it, if any.
    pub token: Option<Token>,
    /// What the page gets as its status.
    pub content: serde_json::Value,
}

#[derive(Clone)]
pub(crate) struct Bulletin(watch::Sender<State>);

enum State {
    Posted(Vec<(Option<Token>, Bytes)>),
    Ended(End),
}

impl Bulletin {
    pub fn new() -> Bulletin {
        Bulletin(watch::Sender::new(State::Ended(End::Missing)))
    }

    pub fn post(&self, editions: Vec<Edition>) {
        let encode = |edition: Edition| (edition.token, record::status(&edition.content));
        let posted = State::Posted(editions.into_iter().map(encode).collect());
        self.0.send_modify(|state| {
            if !matches!(state, State::Ended(End::Closed)) {
                *state = posted;
            }
        });
    }

    pub fn close(&self) {
        self.0.send_replace(State::Ended(End::Closed));
    }

    /// The records for a page that has this `token`.
    pub fn records(&self, token: Option<String>) -> impl Stream<Item = Bytes> + use<> {
        let mut changes = self.0.subscribe();
        changes.mark_changed();
        let reader = Reader { changes, token, has_read: false };
        stream::unfold(Some(reader), async |reader| {
            let mut reader = reader?;
            Some(match reader.next().await {
                Ok(record) => (record, Some(reader)),
                Err(end) => (record::end(end), None),
            })
        })
    }
}

struct Reader {
    changes: watch::Receiver<State>,
    token: Option<String>,
    has_read: bool,
}

impl Reader {
    async fn next(&mut self) -> Result<Bytes, End> {
        if std::mem::replace(&mut self.has_read, true) {
            sleep(LEAST_INTERVAL).await;
        }
        match timeout(HEARTBEAT, self.changes.changed()).await {
            Err(_) => return Ok(record::pulse(None)),
            Ok(changed) => changed.map_err(|_| End::Closed)?,
        }
        let has = |token: &Token| self.token.as_deref().is_some_and(|guess| token.is(guess));
        match &*self.changes.borrow_and_update() {
            State::Ended(end) => Err(*end),
            State::Posted(editions) => {
                let own = editions.iter().find(|(token, _)| token.as_ref().is_none_or(has));
                own.map(|(_, record)| record.clone()).ok_or(End::Private)
            }
        }
    }
}
