//! What every request goes through.

use std::sync::Arc;

use axum::Router;
use axum::body::{HttpBody, to_bytes};
use axum::extract::{DefaultBodyLimit, MatchedPath, Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};

use super::host_name::{host_name, is_loopback_name};
use super::{MAX_MESSAGE, header_text, jupyter};
use crate::budget::{Account, NoRoom, SMALL};
use crate::{PublicUrl, ServerOptions};

const DEFAULT_HEADERS: [(&str, &str); 5] = [
    // `no-store` says it all, but GitHub's image proxy asks for `no-cache`.
    ("cache-control", "no-cache, no-store"),
    ("vary", "Accept, User-Agent"),
    // nginx would otherwise collect frames until its buffer is full.
    ("x-accel-buffering", "no"),
    ("x-content-type-options", "nosniff"),
    // The page's address holds the token.
    ("referrer-policy", "no-referrer"),
];

/// A browser lets a script send this header to its own origin only. That tells our own page from
/// a foreign one even behind a proxy that hides the server's name.
const OWN_PAGE: &str = "gifcast-page";

struct Guard {
    is_on_loopback: bool,
    public_name: Option<String>,
    /// The public address is on a hub that doesn't tell its name.
    is_on_nameless_hub: bool,
    /// How to give the server its public address.
    advice: String,
}

/// The `routes` of a server on `port`, behind the limits and the checks.
pub(crate) fn guarded(routes: Router, options: &ServerOptions, port: u16) -> Router {
    let option = (options.name_of_option)("public_url");
    let public = options.public_url.as_ref();
    let guard = Guard {
        is_on_loopback: options.host.to_canonical().is_loopback(),
        public_name: public.and_then(|public| public.host_at_port(port)),
        is_on_nameless_hub: public.is_some_and(PublicUrl::is_path),
        advice: format!("Behind a proxy or a tunnel, start the server with {option}."),
    };
    routes
        .fallback((StatusCode::NOT_FOUND, "There is nothing at this address.\n"))
        .layer(DefaultBodyLimit::max(MAX_MESSAGE))
        .layer(middleware::from_fn_with_state(Arc::new(guard), pass))
}

async fn pass(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    // The log gets the route and not the address, which holds tokens and the names of rooms.
    let route = request.extensions().get::<MatchedPath>().cloned();
    let method = request.method().clone();
    let account = request.extensions().get::<Account>().cloned();
    let mut response = match guard.objection(&request) {
        Some(reason) => {
            (StatusCode::FORBIDDEN, format!("{reason} {}\n", guard.advice)).into_response()
        }
        None => next.run(request).await,
    };
    if let Some(account) = &account {
        response = counted(response, account).await.into_response();
    }
    let (route, status) = (route.as_ref().map(MatchedPath::as_str), response.status().as_u16());
    tracing::debug!(%method, route, status, "request");
    for (name, value) in DEFAULT_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Counts a reply against the budget until it has been sent.
async fn counted(response: Response, account: &Account) -> Result<Response, NoRoom> {
    if response.body().size_hint().lower() <= SMALL as u64 {
        return Ok(response);
    }
    let (head, body) = response.into_parts();
    // A body that knows its size is one piece of memory, so this neither waits nor copies.
    let bytes = to_bytes(body, usize::MAX).await.map_err(|_| NoRoom::Memory)?;
    Ok(Response::from_parts(head, account.counted(bytes)?.into()))
}

impl Guard {
    fn objection(&self, request: &Request) -> Option<&'static str> {
        let headers = request.headers();
        let acts = !request.method().is_safe() || headers.contains_key(header::UPGRADE);
        if self.has_foreign_host(headers) {
            Some("This server answers only to localhost.")
        } else if acts && self.has_foreign_origin(headers) {
            Some("A page from another site may only watch.")
        } else {
            None
        }
    }

    fn is_own_name(&self, name: &str) -> bool {
        is_loopback_name(name) || self.public_name.as_deref() == Some(name)
    }

    /// A foreign page can point its own name at 127.0.0.1 and then read what is served there, but
    /// its requests still carry that name.
    fn has_foreign_host(&self, headers: &HeaderMap) -> bool {
        // Jupyter has asked for a login, which a page under a foreign name doesn't have.
        if self.is_on_nameless_hub && jupyter::has_come_through_hub(headers) {
            return false;
        }
        let host = host_name(header_text(headers, header::HOST));
        self.is_on_loopback
            && headers.contains_key(header::HOST)
            && !host.is_some_and(|name| self.is_own_name(&name))
    }

    /// A foreign page could otherwise guess at a short token, or fill an arcade, from its
    /// visitors' browsers.
    fn has_foreign_origin(&self, headers: &HeaderMap) -> bool {
        // Browsers send this only to loopback and over HTTPS.
        let site = header_text(headers, HeaderName::from_static("sec-fetch-site"));
        match header_text(headers, header::ORIGIN) {
            _ if site == "same-origin" || headers.contains_key(OWN_PAGE) => false,
            // Our own pages post without a name, because they send no referrer.
            "null" if headers.contains_key(header::UPGRADE) => true,
            "null" | "" => site == "cross-site",
            origin => {
                let name = origin.split_once("://").and_then(|(_, rest)| host_name(rest));
                let host = host_name(header_text(headers, header::HOST));
                !name.is_some_and(|name| self.is_own_name(&name) || Some(name) == host)
            }
        }
    }
}
