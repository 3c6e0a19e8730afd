//! The wall's pages.

use askama::Template;
use axum::Extension;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use gifcast_server::{Peer, Refusal, is_from_this_machine, live_page, plain_page, wants_page};

use super::{ForSite, TokenQuery};
use crate::code::Code;
use crate::listing::{self, Entry};
use crate::rights::Right;

const STYLE: &str =
    concat!(include_str!("../../web/wall.css"), include_str!("../../web/tiles.css"));
const SIGN_STYLE: &str = include_str!("../../web/sign.css");
const SCRIPT: &str = concat!(
    include_str!("../../web/miniature.js"),
    include_str!("../../web/tile.js"),
    include_str!("../../web/grid.js"),
    include_str!("../../web/close_up.js"),
    include_str!("../../web/invitation.js"),
    include_str!("../../web/host_desk.js"),
    include_str!("../../web/wall.js"),
);

#[derive(Template)]
#[template(path = "wall.html")]
struct WallPage<'a> {
    title: &'a str,
    /// The token for the bulletin, if the page's address doesn't have it.
    token: Option<&'a str>,
    /// The address that others reach the wall at, unless that is the page's own.
    address: Option<&'a str>,
    host_option: String,
    /// For a browser without JavaScript.
    entries: Vec<Entry>,
}

pub async fn wall(
    State(site): ForSite,
    Query(query): Query<TokenQuery>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let right = site.right_of(query.token.as_deref())?;
    if !wants_page(&headers) {
        let text = "This is a wall of live pictures. Open it in a browser, or see /screens.json.\n";
        return Ok(text.into_response());
    }
    // Whoever projects the wall's own machine needs no token, which the address bar would show.
    let is_here = is_from_this_machine(peer, &headers, &site.links);
    let is_promoted = is_here && right == Right::Viewer && site.tokens.viewer.is_none();
    let page = WallPage {
        title: &site.title,
        token: is_promoted.then(|| site.tokens.projector.reveal()),
        address: if is_here { site.links.shared() } else { site.links.for_programs() },
        host_option: (site.name_of_option)("host"),
        entries: listing::entries(&site.board.lock(), right),
    };
    live_page(&site.title, STYLE, &page, SCRIPT)
}

/// A page that says one thing, and what to do next.
#[derive(Template)]
#[template(path = "sign.html")]
struct Sign<'a> {
    heading: &'a str,
    text: &'a str,
    command: Option<String>,
    /// The way to the wall. It is relative, because a proxy may have put a prefix before the path.
    wall: &'a str,
}

impl IntoResponse for Sign<'_> {
    fn into_response(self) -> Response {
        plain_page(self.heading, SIGN_STYLE, &self).into_response()
    }
}

/// For somebody who has typed the address into a browser. It doesn't tell if the code is right.
pub async fn how_to_join(
    State(site): ForSite,
    Path(code): Path<String>,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let nothing = |_| (StatusCode::NOT_FOUND, "There is nothing at this address.\n".into());
    let code: Code = code.parse().map_err(nothing)?;
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let address = site.links.for_programs().map_or_else(|| format!("http://{host}/"), Into::into);
    let sign = Sign {
        heading: "Join from your terminal",
        text: "Put this right after gifcast run, window, show or play, with your own name:",
        command: Some(format!("--join {address}{code} --name YOUR-NAME")),
        wall: "./",
    };
    Ok(sign.into_response())
}

pub(crate) fn no_such_screen(_name: &str) -> Response {
    let sign = Sign {
        heading: "There is no such screen",
        text: "It may have been removed, or may not have had its first frame yet.",
        command: None,
        wall: "../../",
    };
    sign.into_response()
}
