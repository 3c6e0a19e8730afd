//! `/keys`: key words come in as the body of a POST, or as messages on a WebSocket.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::extract::{FromRequestParts, Query, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::Response;
use serde::Deserialize;
use tokio::time::timeout;

use super::{MAX_MESSAGE, Refusal, read_body};
use crate::budget::{Account, NoRoom};
use crate::hosted_screen::HostedScreen;
use crate::steering::{BadKeys, HeldKeys, Steerer};

/// A silent socket is pinged after this long, so that proxies keep it, and dropped if it stays
/// silent for as long again.
const SILENCE: Duration = Duration::from_secs(15);

/// What a socket needs for as long as it is open.
const SOCKET_BYTES: usize = 5 * MAX_MESSAGE;

#[derive(Default, Deserialize)]
pub struct TokenQuery {
    pub token: Option<String>,
}

impl<S: Sync> FromRequestParts<S> for Steerer {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Steerer, Refusal> {
        let Query(query) = Query::<TokenQuery>::try_from_uri(&parts.uri).unwrap_or_default();
        let screen = parts.extensions.get::<Arc<HostedScreen>>();
        let screen = screen.ok_or((StatusCode::NOT_FOUND, String::new()))?;
        Steerer::new(screen, query.token.as_deref())
            .map_err(|reason| (StatusCode::FORBIDDEN, format!("{reason}\n")))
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

pub async fn socket(
    steerer: Steerer,
    Extension(account): Extension<Account>,
    upgrade: WebSocketUpgrade,
) -> Result<Response, NoRoom> {
    let memory = account.keep(SOCKET_BYTES)?;
    let upgrade = upgrade.max_message_size(MAX_MESSAGE).max_frame_size(MAX_MESSAGE);
    // The answers to pings would pile up for a client that doesn't read them.
    let upgrade = upgrade.write_buffer_size(0).max_write_buffer_size(MAX_MESSAGE);
    Ok(upgrade.read_buffer_size(MAX_MESSAGE).on_upgrade(async move |mut socket| {
        let _memory = memory;
        let mut held = HeldKeys::new(steerer);
        let is_refused = listen(&mut socket, &mut held).await.is_err();
        drop(held);
        if is_refused {
            let reason = "not key words, or too many".into();
            let _ = socket
                .send(Message::Close(Some(CloseFrame { code: close_code::POLICY, reason })))
                .await;
        }
    }))
}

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
