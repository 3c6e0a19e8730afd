//! `/keys`: key words come in as the body of a POST, or as messages on a WebSocket.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::extract::{FromRequestParts, Query, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::Response;
use gifcast_kit::{KeyEvent, UnknownKey};
use gifcast_port::{KeyQueue, TooManyKeys};
use serde::Deserialize;
use tokio::time::timeout;

use super::{MAX_MESSAGE, Refusal, read_body};
use crate::access::Right;
use crate::hosted_screen::HostedScreen;

/// A silent socket is pinged after this long, so that proxies keep it, and dropped if it stays
/// silent for as long again.
const SILENCE: Duration = Duration::from_secs(15);

#[derive(Default, Deserialize)]
pub struct TokenQuery {
    pub token: Option<String>,
}

/// Somebody whose request carries one of the screen's tokens.
pub struct Steerer {
    screen: Arc<HostedScreen>,
    right: Right,
    /// The POSTs of one link count as one sender, and each WebSocket as another.
    keys: KeyQueue,
}

impl<S: Sync> FromRequestParts<S> for Steerer {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Steerer, Refusal> {
        let Query(query) = Query::<TokenQuery>::try_from_uri(&parts.uri).unwrap_or_default();
        let refusal = |reason: &str| (StatusCode::FORBIDDEN, reason.to_owned());
        let screen = parts.extensions.get::<Arc<HostedScreen>>();
        let screen = screen.filter(|screen| !screen.about.controls.is_empty());
        let screen = screen.ok_or_else(|| refusal("Here the picture can only be watched.\n"))?;
        let link = screen
            .access
            .recognize(query.token.as_deref())
            .ok_or_else(|| refusal("Steering needs ?token=… from the link that steers.\n"))?;
        Ok(Steerer { screen: screen.clone(), right: link.right, keys: link.keys.clone() })
    }
}

impl Steerer {
    /// The events in `words`, as those of the steerer's seat if there is one.
    fn events_in(&self, words: &str) -> Result<Vec<KeyEvent>, UnknownKey> {
        let mut events = KeyEvent::parse_all(words)?;
        if let Right::Seat(player) = self.right {
            events.iter_mut().for_each(|event| event.player = player);
        }
        Ok(events)
    }

    fn send(&self, events: &[KeyEvent]) -> Result<(), TooManyKeys> {
        self.screen.note_visit();
        self.keys.push(events)
    }
}

pub async fn post(steerer: Steerer, request: Request) -> Result<StatusCode, Refusal> {
    let body = read_body(request).await?;
    // The page's buttons send a form when there is no JavaScript. `curl -d up` claims to be a form
    // too, so the content type can't tell them apart.
    let field = url::form_urlencoded::parse(body.as_bytes()).find(|(name, _)| name == "keys");
    let words = field.map_or(Cow::from(body.trim_start_matches('\u{feff}')), |(_, words)| words);
    let events = steerer
        .events_in(&words)
        .map_err(|error| (StatusCode::BAD_REQUEST, format!("{error}\n")))?;
    steerer.send(&events).map_err(|error| (StatusCode::TOO_MANY_REQUESTS, format!("{error}\n")))?;
    Ok(StatusCode::NO_CONTENT)
}

pub async fn socket(mut steerer: Steerer, upgrade: WebSocketUpgrade) -> Response {
    steerer.keys = steerer.keys.new_sender();
    let upgrade = upgrade.max_message_size(MAX_MESSAGE).max_frame_size(MAX_MESSAGE);
    upgrade.read_buffer_size(MAX_MESSAGE).on_upgrade(async move |mut socket| {
        let mut held = HeldKeys { steerer, releases: Vec::new() };
        let is_refused = listen(&mut socket, &mut held).await.is_err();
        drop(held);
        if is_refused {
            let reason = "not key words, or too many".into();
            let _ = socket
                .send(Message::Close(Some(CloseFrame { code: close_code::POLICY, reason })))
                .await;
        }
    })
}

/// A message was not key words, or there were too many.
struct BadKeys;

async fn listen(socket: &mut WebSocket, held: &mut HeldKeys) -> Result<(), BadKeys> {
    let mut was_pinged = false;
    loop {
        match timeout(SILENCE, socket.recv()).await {
            Ok(Some(Ok(Message::Text(words)))) => held.send(&words)?,
            Ok(Some(Ok(Message::Binary(_)))) => return Err(BadKeys),
            Ok(Some(Ok(_))) => {}
            Err(_)
                if !was_pinged && socket.send(Message::Ping(Vec::new().into())).await.is_ok() =>
            {
                was_pinged = true;
                continue;
            }
            _ => return Ok(()),
        }
        was_pinged = false;
    }
}

/// The keys of one page. When the page goes away, they are let go.
struct HeldKeys {
    steerer: Steerer,
    releases: Vec<KeyEvent>,
}

impl HeldKeys {
    fn send(&mut self, words: &str) -> Result<(), BadKeys> {
        let events = self.steerer.events_in(words).map_err(|_| BadKeys)?;
        match self.steerer.send(&events) {
            Ok(()) => {}
            Err(TooManyKeys::FromSender) => return Err(BadKeys),
            // Others have used up this tick, which is no reason to send this page away.
            Err(TooManyKeys::FromGroup) => return Ok(()),
        }
        for event in events {
            let release = KeyEvent { pressed: false, ..event };
            self.releases.retain(|&known| known != release);
            self.releases.extend(event.pressed.then_some(release));
        }
        Ok(())
    }
}

impl Drop for HeldKeys {
    fn drop(&mut self) {
        // Releases are taken even when the queue is full.
        let _ = self.steerer.keys.push(&self.releases);
    }
}
