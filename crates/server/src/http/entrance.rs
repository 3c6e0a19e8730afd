//! `/enter#TICKET`: leads a frame to the page that steers, for one of the [tickets](crate::tickets).

use askama::Template;
use axum::Extension;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::Response;

use super::{ForScreen, Refusal, html, read_body};

const SCRIPT: &str = include_str!("../../web/entrance.js");

#[derive(Template)]
#[template(path = "entrance.html")]
struct Entrance<'a> {
    nonce: &'a str,
    /// The way to the server's own address.
    root: &'a str,
}

pub async fn page(Extension(screen): ForScreen) -> Result<Response, Refusal> {
    let root = if screen.gallery.is_some() { "../../" } else { "./" };
    html(|nonce| Entrance { nonce, root }.render())
}

/// Answers with the query that steers.
pub async fn redeem(Extension(screen): ForScreen, request: Request) -> Result<String, Refusal> {
    if screen.tickets.redeem(&read_body(request).await?) {
        Ok(screen.links.steering(""))
    } else {
        Err((StatusCode::FORBIDDEN, "This ticket has been used, or is too old.\n".into()))
    }
}
