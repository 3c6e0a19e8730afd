//! `POST /channel`: a page's [channel](crate::channel) as finite requests, for proxies that allow
//! no WebSocket, and that hold a reply back until it has ended.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use bytes::Bytes;
use parking_lot::Mutex;
use serde::Deserialize;
use tokio::sync::Notify;
use tokio::time::timeout;

use super::{Refusal, read_body};
use crate::Screens;
use crate::budget::Account;
use crate::channel::{self, Inbox, Message, Outbox};
use crate::record::{self, End};

/// A channel is closed when its page has sent no request for this long.
const EXPIRY: Duration = Duration::from_secs(30);

/// The body of a request.
#[derive(Deserialize)]
struct Poll {
    /// A secret that the page has made up for this channel.
    id: String,
    wish: Wish,
    messages: Vec<Message>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Wish {
    /// Open the channel, and then listen.
    Open,
    /// Answer with the next records, as soon as there are any.
    Listen,
    /// Only take the messages.
    Say,
    Close,
}

/// The channels that are open.
#[derive(Clone)]
pub struct Polls {
    screens: Screens,
    open: Arc<Mutex<HashMap<String, Arc<Polled>>>>,
}

struct Polled {
    inbox: Mutex<Inbox>,
    outbox: tokio::sync::Mutex<Outbox>,
    /// Rung for each request, and when the channel is closed.
    activity: Arc<Notify>,
}

impl Polls {
    pub fn new(screens: Screens) -> Polls {
        Polls { screens, open: Arc::default() }
    }

    /// `None` if the server is full.
    fn open(&self, id: &str, account: &Account) -> Option<()> {
        let (inbox, outbox) = channel::open(&self.screens, &account.separate()).ok()?;
        let sent_away = inbox.until_sent_away();
        let activity = Arc::<Notify>::default();
        let polled = Arc::new(Polled {
            inbox: inbox.into(),
            outbox: outbox.into(),
            activity: activity.clone(),
        });
        let ours = Arc::downgrade(&polled);
        self.close(id);
        self.open.lock().insert(id.to_owned(), polled);

        let (polls, id) = (self.clone(), id.to_owned());
        tokio::spawn(async move {
            let is_active = async || timeout(EXPIRY, activity.notified()).await.is_ok();
            tokio::select! {
                () = async { while is_active().await && ours.strong_count() > 0 {} } => {}
                () = sent_away => {}
            }
            if ours.strong_count() > 0 {
                polls.close(&id);
            }
        });
        Some(())
    }

    fn close(&self, id: &str) {
        let closed = self.open.lock().remove(id);
        if let Some(closed) = closed {
            closed.activity.notify_one();
        }
    }
}

pub async fn poll(
    State(polls): State<Polls>,
    Extension(account): Extension<Account>,
    request: Request,
) -> Result<Bytes, Refusal> {
    let Poll { id, wish, messages } = serde_json::from_str(&read_body(request).await?)
        .map_err(|_| (StatusCode::BAD_REQUEST, "This address is for gifcast's page.\n".into()))?;
    if wish == Wish::Open && polls.open(&id, &account).is_none() {
        return Ok(record::end(End::Full));
    }
    let closed = || {
        polls.close(&id);
        (StatusCode::GONE, "This channel has closed.\n".to_owned())
    };
    let polled = polls.open.lock().get(&id).cloned();
    let polled = polled.ok_or_else(closed)?;
    polled.activity.notify_one();
    for message in messages {
        polled.inbox.lock().take(message).map_err(|_| closed())?;
    }
    match wish {
        Wish::Open | Wish::Listen => {
            let records = polled.outbox.lock().await.next().await.ok_or_else(closed)?;
            Ok(match &records[..] {
                [only] => only.clone(),
                several => several.concat().into(),
            })
        }
        Wish::Say => Ok(Bytes::new()),
        Wish::Close => {
            polls.close(&id);
            Ok(Bytes::new())
        }
    }
}
