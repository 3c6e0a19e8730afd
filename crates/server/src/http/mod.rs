//! A room's URLs, and what holds for every reply.

mod client;
mod keys;
mod live;
mod page;
mod share;
mod snapshots;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::handler::Handler;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use tokio::time::timeout;

use crate::PublicUrl;
use crate::access::{host_name, is_loopback_name, random_word};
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

/// A room's URLs under `prefix`. Each request must have its room as an extension.
pub(crate) fn room_routes(prefix: &str) -> Router {
    let at = |path: &str| format!("{prefix}/{path}");
    Router::new()
        .route(&at(""), get(root))
        .route(&at("live.gif"), get(live::live))
        .route(&at("still.png"), get(snapshots::still))
        .route(&at("clip.gif"), get(snapshots::clip))
        .route(&at("status.json"), get(snapshots::status))
        .route(&at("keys"), get(keys::socket).post(keys::post))
}

/// `routes` behind the limits and the checks that every request goes through.
pub(crate) fn guarded(routes: Router, bound: SocketAddr, public: Option<PublicUrl>) -> Router {
    let mut router = routes
        .fallback((StatusCode::NOT_FOUND, "There is nothing at this address.\n"))
        .layer(DefaultBodyLimit::max(MAX_MESSAGE));
    if bound.ip().to_canonical().is_loopback() {
        router = router.layer(middleware::from_fn_with_state(public, check_host));
    }
    router.layer(middleware::map_response(add_headers))
}

/// A person gets the page and a program the picture, so that `wget` records from the same link.
async fn root(request: Request) -> Response {
    if header_text(request.headers(), header::ACCEPT).starts_with("text/html") {
        page::page.call(request, ()).await
    } else {
        live::live.call(request, ()).await
    }
}

/// A foreign page can point its own name at 127.0.0.1 and then read what is served there, but its
/// requests still carry that name.
async fn check_host(
    State(public): State<Option<PublicUrl>>,
    request: Request,
    next: Next,
) -> Response {
    let is_ours =
        |name: String| is_loopback_name(&name) || public.is_some_and(|p| p.has_host(&name));
    let headers = request.headers();
    if !headers.contains_key(header::HOST)
        || host_name(header_text(headers, header::HOST)).is_some_and(is_ours)
    {
        return next.run(request).await;
    }
    let reason = "This server answers only to localhost. \
                  Behind a proxy or a tunnel, start it with --public-url.\n";
    (StatusCode::FORBIDDEN, reason).into_response()
}

async fn add_headers(mut response: Response) -> Response {
    let defaults = [
        ("cache-control", "no-store"),
        ("vary", "Accept, User-Agent"),
        // nginx would otherwise collect frames until its buffer is full.
        ("x-accel-buffering", "no"),
        ("x-content-type-options", "nosniff"),
        // The page's address holds the token.
        ("referrer-policy", "no-referrer"),
    ];
    for (name, value) in defaults {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
