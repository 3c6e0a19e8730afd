//! The play page. Its style and script are inside it, so a key works as soon as it shows.

use askama::Template;
use axum::Extension;
use axum::extract::Query;
use axum::http::{HeaderMap, header};
use axum::response::Response;
use gifcast_kit::{Key, Player};
use gifcast_port::{About, Seats};

use super::keys::TokenQuery;
use super::share::Share;
use super::{BASE_STYLE, ForScreen, Refusal, header_text, html};
use crate::access::Right;
use crate::feed::DELTA_INTERVAL;
use crate::hosted_screen::HostedScreen;

const STYLE: &str = include_str!("../../web/page.css");
const SCRIPT: &str = concat!(
    include_str!("../../web/picture.js"),
    include_str!("../../web/keys.js"),
    include_str!("../../web/page.js"),
);

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    screen: &'a HostedScreen,
    about: &'a About,
    title: String,
    run_id: String,
    /// New for each reply. It also makes the picture's URL unique, because Firefox shares one
    /// response between tabs with the same URL.
    nonce: &'a str,
    prefers_multipart: bool,
    /// Where keys go, if the visitor may steer.
    keys_url: Option<String>,
    right: Option<Right>,
    has_wrong_token: bool,
    share: Share,
}

impl Page<'_> {
    fn directions(&self) -> impl Iterator<Item = Key> {
        let is_used =
            |key: &Key| self.about.controls.iter().any(|control| control.keys.contains(key));
        Key::DIRECTIONS.into_iter().filter(is_used)
    }

    /// For each set of direction buttons, the prefix of its player's keys.
    fn pads(&self) -> &[&str] {
        match self.directions().next() {
            Some(_) if self.shares_keyboard() => &["", "2:"],
            Some(_) => &[""],
            None => &[],
        }
    }

    /// The keys that are no direction, with what they do.
    fn buttons(&self) -> impl Iterator<Item = (Key, &'static str)> {
        let keys =
            self.about.controls.iter().flat_map(|c| c.keys.iter().map(|&key| (key, c.action)));
        keys.filter(|(key, _)| !Key::DIRECTIONS.contains(key))
    }

    fn is_in_gallery(&self) -> bool {
        !self.screen.links.path().is_empty()
    }

    fn seat(&self) -> Option<u8> {
        match self.right? {
            Right::Host => None,
            Right::Seat(player) => Some(if player == Player::One { 1 } else { 2 }),
        }
    }

    fn shares_keyboard(&self) -> bool {
        self.about.seats == Seats::TwoOnOneKeyboard && self.right == Some(Right::Host)
    }
}

pub async fn page(
    Extension(screen): ForScreen,
    Query(query): Query<TokenQuery>,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let (about, status) = (&screen.about, screen.status());
    let known =
        screen.access.recognize(query.token.as_deref()).filter(|_| !about.controls.is_empty());
    let right = known.map(|link| link.right);
    html(|nonce| {
        let page = Page {
            screen: &screen,
            about,
            title: status.title.unwrap_or_default(),
            run_id: status.run_id.unwrap_or_default(),
            nonce,
            // Stills reach Firefox's screen sooner than GIF frames, and any browser's more often.
            prefers_multipart: status
                .fps
                .is_some_and(|fps| fps * DELTA_INTERVAL.as_secs_f64() > 1.0)
                || header_text(&headers, header::USER_AGENT).contains("Firefox/"),
            keys_url: known.map(|link| format!("keys?{}", link.token.query())),
            right,
            has_wrong_token: query.token.is_some() && known.is_none(),
            share: Share::new(&screen.links, header_text(&headers, header::HOST), right),
        };
        page.render()
    })
}
