//! A room's URLs, and what their handlers share.

mod client;
mod guard;
mod keys;
mod live;
pub(crate) mod operations;
mod page;
mod share;
mod snapshots;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequest, Request};
use axum::handler::Handler;
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use tokio::time::timeout;

pub(crate) use guard::guarded;
pub(crate) use live::LiveStream;

use crate::access::random_word;
use crate::room::Room;

/// The limit for a body or a WebSocket message, in bytes.
const MAX_MESSAGE: usize = 4096;

/// A body must arrive within this time.
const BODY_TIME: Duration = Duration::from_secs(15);

/// The colours and the controls' looks, which all pages share.
pub(crate) const BASE_STYLE: &str = include_str!("../../web/base.css");

/// A request that can't be served, with the reason as plain text.
pub(crate) type Refusal = (StatusCode, String);

/// The room that a request is for.
type InRoom = Extension<Arc<Room>>;

/// A refusal that will pass.
fn busy(reason: &'static str) -> Response {
    (StatusCode::SERVICE_UNAVAILABLE, [(header::RETRY_AFTER, "10")], reason).into_response()
}

/// The value of a header, or "" if it is missing or no text.
pub(crate) fn header_text(headers: &HeaderMap, name: HeaderName) -> &str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

pub(crate) async fn read_body(request: Request) -> Result<String, Refusal> {
    timeout(BODY_TIME, String::from_request(request, &()))
        .await
        .map_err(|_| (StatusCode::REQUEST_TIMEOUT, "The body did not arrive.\n".into()))?
        .map_err(|error| (error.status(), format!("Send up to {MAX_MESSAGE} bytes of text.\n")))
}

/// A page in which only the script and the style that carry the given nonce count.
pub(crate) fn html(
    render: impl FnOnce(&str) -> askama::Result<String>,
) -> Result<Response, Refusal> {
    let failure = |error: String| (StatusCode::INTERNAL_SERVER_ERROR, error);
    let nonce = random_word().map_err(|error| failure(error.to_string()))?;
    let policy = format!(
        "default-src 'self'; img-src 'self' data:; script-src 'nonce-{nonce}'; \
         style-src 'nonce-{nonce}'; base-uri 'none'"
    );
    let page = render(&nonce).map_err(|error| failure(error.to_string()))?;
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(page)).into_response())
}

/// The URLs of a server with one picture. Each request must have its room as an extension.
pub(crate) fn server_routes() -> Router {
    // The metrics are the whole server's. They have one address, so that one rule can guard them.
    room_routes("").route("/metrics", get(operations::room_metrics))
}

/// A room's URLs under `prefix`. Each request must have its room as an extension.
pub(crate) fn room_routes(prefix: &str) -> Router {
    let at = |path: &str| format!("{prefix}/{path}");
    Router::new()
        .route(&at(""), get(root))
        .route(&at("live.gif"), get(live::live))
        .route(&at("still.png"), get(snapshots::still))
        .route(&at("clip.gif"), get(snapshots::clip))
        .route(&at("status.json"), get(snapshots::status))
        .route(&at("healthz"), get(operations::room_health))
        .route(&at("keys"), get(keys::socket).post(keys::post))
}

/// A person gets the page and a program the picture, so that `wget` records from the same link.
async fn root(request: Request) -> Response {
    if header_text(request.headers(), header::ACCEPT).starts_with("text/html") {
        page::page.call(request, ()).await
    } else {
        live::live.call(request, ()).await
    }
}
