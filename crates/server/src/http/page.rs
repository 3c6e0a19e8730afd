//! The play page. Its style and script are inside it, so a key works as soon as it shows.

use askama::Template;
use axum::Extension;
use axum::extract::Query;
use axum::http::{HeaderMap, header};
use axum::response::Response;
use gifcast_kit::{Key, Player, Seats};
use gifcast_source::About;

use super::keys::TokenQuery;
use super::share::Share;
use super::{BASE_STYLE, InRoom, Refusal, header_text, html};
use crate::feed::DELTA_INTERVAL;
use crate::room::{Right, Room};

const STYLE: &str = include_str!("../../web/page.css");
const SCRIPT: &str = concat!(
    include_str!("../../web/picture.js"),
    include_str!("../../web/keys.js"),
    include_str!("../../web/page.js"),
);

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    room: &'a Room,
    about: &'a About,
    run_id: &'a str,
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
    Extension(room): InRoom,
    Query(query): Query<TokenQuery>,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let (about, run_id) = &room.showing();
    let known = room.recognize(query.token.as_deref()).filter(|_| !about.controls.is_empty());
    let right = known.map(|pass| pass.right);
    html(|nonce| {
        let page = Page {
            room: &room,
            about,
            run_id,
            nonce,
            // Stills reach Firefox's screen sooner than GIF frames, and any browser's more often.
            prefers_multipart: about.fps.is_some_and(|fps| fps.time_of(1) < DELTA_INTERVAL)
                || header_text(&headers, header::USER_AGENT).contains("Firefox/"),
            keys_url: known.map(|pass| format!("keys?{}", pass.token.query())),
            right,
            has_wrong_token: query.token.is_some() && known.is_none(),
            share: Share::new(&room.links, header_text(&headers, header::HOST), right),
        };
        page.render()
    })
}
