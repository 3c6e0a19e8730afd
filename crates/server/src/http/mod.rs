//! A screen's URLs, and what their handlers share.

mod channel_polls;
mod channel_socket;
mod client;
mod entrance;
mod guard;
mod host_name;
mod jupyter;
mod keys;
mod live;
mod mjpeg;
mod multipart;
mod operations;
mod page;
mod peer;
mod share;
mod snapshots;

use std::sync::Arc;
use std::time::Duration;

use askama::Template;
use axum::extract::{FromRequest, Path, Query, Request, State};
use axum::handler::Handler;
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use tokio::time::timeout;

pub(crate) use guard::guarded;
pub(crate) use live::LiveStream;
pub use peer::{Peer, is_from_this_machine};

use channel_polls::Polls;
use keys::TokenQuery;

use crate::budget::Account;
use crate::hosted_screen::HostedScreen;
use crate::screens::MAIN;
use crate::{Screens, random_word};

/// The limit for a body or a WebSocket message, in bytes.
const MAX_MESSAGE: usize = 4096;

/// A body must arrive within this time.
const BODY_TIME: Duration = Duration::from_secs(15);

/// The colours of all pages, as CSS variables. A page that is a file of its own brings them along.
pub const PAGE_COLORS: &str = include_str!("../../web/colors.css");

/// The colours and the controls' looks, which all served pages share.
const BASE_STYLE: &str =
    concat!(include_str!("../../web/colors.css"), include_str!("../../web/base.css"));

/// What any page needs to show screens and to say how they are.
const BASE_SCRIPT: &str = concat!(
    include_str!("../../web/dom.js"),
    include_str!("../../web/records.js"),
    include_str!("../../web/lines.js"),
    include_str!("../../web/channel.js"),
    include_str!("../../web/gif.js"),
    include_str!("../../web/strokes.js"),
    include_str!("../../web/picture.js"),
    include_str!("../../web/state.js"),
);

/// A request that can't be served, with the reason as plain text.
pub type Refusal = (StatusCode, String);

/// The screen that a request is for.
type ForScreen = Extension<Arc<HostedScreen>>;

/// Where a request borrows memory.
type ForAccount = Extension<Account>;

/// The value of a header, or "" if it is missing or no text.
fn header_text(headers: &HeaderMap, name: HeaderName) -> &str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

/// Does a person's browser ask, and not a program?
pub fn wants_page(headers: &HeaderMap) -> bool {
    header_text(headers, header::ACCEPT).starts_with("text/html")
}

/// A request's body, within the limits of size and time.
pub async fn read_body(request: Request) -> Result<String, Refusal> {
    timeout(BODY_TIME, String::from_request(request, &()))
        .await
        .map_err(|_| (StatusCode::REQUEST_TIMEOUT, "The body did not arrive.\n".into()))?
        .map_err(|error| (error.status(), format!("Send up to {MAX_MESSAGE} bytes of text.\n")))
}

/// A page in which only the script and the style that carry the given nonce count.
fn html(render: impl FnOnce(&str) -> askama::Result<String>) -> Result<Response, Refusal> {
    let failure = |error: String| (StatusCode::INTERNAL_SERVER_ERROR, error);
    let nonce = random_word().map_err(|error| failure(error.to_string()))?;
    let policy = format!(
        "default-src 'self'; img-src 'self' data:; script-src 'nonce-{nonce}'; \
         style-src 'nonce-{nonce}'; base-uri 'none'"
    );
    let page = render(&nonce).map_err(|error| failure(error.to_string()))?;
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(page)).into_response())
}

#[derive(Template)]
#[template(path = "plain.html")]
struct PlainPage<'a> {
    nonce: &'a str,
    title: &'a str,
    style: &'a str,
    body: String,
    script: Option<&'a str>,
}

/// A page without a script, in the looks of the screens' pages, with its own `style` on top.
pub fn plain_page(title: &str, style: &str, body: &impl Template) -> Result<Response, Refusal> {
    html(|nonce| PlainPage { nonce, title, style, body: body.render()?, script: None }.render())
}

/// The same with a `script`, which can use `Channel`, `Picture` and `ScreenState` of the screens'
/// pages.
pub fn live_page(
    title: &str,
    style: &str,
    body: &impl Template,
    script: &str,
) -> Result<Response, Refusal> {
    let script = Some(script);
    html(|nonce| PlainPage { nonce, title, style, body: body.render()?, script }.render())
}

/// All URLs that the server itself has.
pub(crate) fn routes(screens: &Screens) -> Router {
    // The metrics are the whole server's. They have one address, so that one rule can guard them.
    let routes = Router::new()
        .route("/metrics", get(operations::metrics))
        .route("/channel", get(channel_socket::upgrade))
        .route("/channel", post(channel_polls::poll).with_state(Polls::new(screens.clone())))
        .with_state(screens.clone());
    let find_screen = middleware::from_fn_with_state(screens.clone(), find_screen);
    let Some(gallery) = screens.gallery else {
        return routes.merge(screen_routes("").route_layer(find_screen));
    };
    let place = format!("/{}/{{name}}", gallery.folder);
    routes
        .route("/healthz", get(operations::health(None)))
        .route(&place, get(add_slash))
        .merge(screen_routes(&place).route_layer(find_screen))
}

/// Gives a request the screen that it names.
async fn find_screen(
    State(screens): State<Screens>,
    name: Option<Path<String>>,
    mut request: Request,
    next: Next,
) -> Response {
    let name = name.as_ref().map_or(MAIN, |name| name.as_str());
    let Some(screen) = screens.find(name) else {
        let page = screens.gallery.map(|gallery| (gallery.missing)(name)).unwrap_or_default();
        return (StatusCode::NOT_FOUND, page).into_response();
    };
    request.extensions_mut().insert(screen);
    next.run(request).await
}

/// A screen's page has relative links, so its address must end in a slash.
async fn add_slash(request: Request) -> Redirect {
    let name = request.uri().path().rsplit('/').next().unwrap_or_default();
    let query = request.uri().query().map(|query| format!("?{query}")).unwrap_or_default();
    Redirect::permanent(&format!("./{name}/{query}"))
}

/// A screen's URLs under `prefix`.
fn screen_routes(prefix: &str) -> Router {
    let at = |path: &str| format!("{prefix}/{path}");
    Router::new()
        .route(&at(""), get(root))
        .route(&at("live.gif"), get(live::live))
        .route(&at("live.mjpeg"), get(live::live_mjpeg))
        .route(&at("still.png"), get(snapshots::still))
        .route(&at("clip.gif"), get(snapshots::clip))
        .route(&at("status.json"), get(snapshots::status))
        .route(&at("keys"), get(keys::socket).post(keys::post))
        .route_layer(middleware::from_fn(keep_private))
        .route(&at("enter"), get(entrance::page).post(entrance::redeem))
        .route(&at("healthz"), get(operations::screen_health))
}

/// Lets only those through who may watch.
async fn keep_private(Extension(screen): ForScreen, request: Request, next: Next) -> Response {
    let Query(query) = Query::<TokenQuery>::try_from_uri(request.uri()).unwrap_or_default();
    if screen.access.lets_watch(query.token.as_deref()) {
        return next.run(request).await;
    }
    let reason = "This picture is private. Use the link with ?token=… that gifcast printed when it \
                  last started.\n";
    (StatusCode::FORBIDDEN, reason).into_response()
}

/// A person gets the page and a program the picture, so that `wget` records from the same link.
async fn root(request: Request) -> Response {
    if wants_page(request.headers()) {
        page::page.call(request, ()).await
    } else {
        live::live.call(request, ()).await
    }
}
