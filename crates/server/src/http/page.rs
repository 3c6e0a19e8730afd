//! The play page. Its style and script are inside it, so a key works as soon as it shows.

use askama::Template;
use axum::Extension;
use axum::extract::Query;
use axum::http::HeaderMap;
use axum::response::Response;
use gifcast_kit::{Control, Key, Player};
use gifcast_port::{About, Gestures, Seats, Swipe};
use serde::Deserialize;

use super::share::Share;
use super::snapshots::DEFAULT_CLIP;
use super::{BASE_SCRIPT, BASE_STYLE, ForScreen, Refusal, html};
use crate::access::Right;
use crate::hosted_screen::HostedScreen;

const STYLE: &str = concat!(
    include_str!("../../web/page.css"),
    include_str!("../../web/stage.css"),
    include_str!("../../web/controls.css"),
    include_str!("../../web/senses.css"),
    include_str!("../../web/layouts.css"),
    include_str!("../../web/window.css"),
);
const SCRIPT: &str = concat!(
    include_str!("../../web/held_keys.js"),
    include_str!("../../web/keyboard.js"),
    include_str!("../../web/key_names.js"),
    include_str!("../../web/text_field.js"),
    include_str!("../../web/whole_keyboard.js"),
    include_str!("../../web/keystrokes.js"),
    include_str!("../../web/pointer.js"),
    include_str!("../../web/pad.js"),
    include_str!("../../web/drag.js"),
    include_str!("../../web/gestures.js"),
    include_str!("../../web/fullscreen.js"),
    include_str!("../../web/sharing.js"),
    include_str!("../../web/page.js"),
);

/// The lengths of a clip that the page offers.
const CLIP_SECONDS: &[u64] = &[3, 5, 10, 20, 30, 60];

/// The control with this action gets a button apart from the others.
const RESTART: &str = "Restart";

#[derive(Deserialize)]
pub struct PageQuery {
    token: Option<String>,
    /// Only the picture and its input, to fill a frame in another page.
    embed: Option<String>,
}

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    screen: &'a HostedScreen,
    about: &'a About,
    title: String,
    page_id: String,
    /// New for each reply. It also makes the picture's URL unique, because Firefox shares one
    /// response between tabs with the same URL.
    nonce: &'a str,
    is_embedded: bool,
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
    fn actions(&self) -> impl Iterator<Item = (Key, &'static str)> {
        let keys =
            self.about.controls.iter().flat_map(|c| c.keys.iter().map(|&key| (key, c.action)));
        keys.filter(|(key, _)| !Key::DIRECTIONS.contains(key))
    }

    /// The actions that have a button on the pad.
    fn buttons(&self) -> impl Iterator<Item = (Key, &'static str)> {
        self.actions().filter(|&action| Some(action) != self.restart_button())
    }

    fn restart_button(&self) -> Option<(Key, &'static str)> {
        self.keys_url.as_ref()?;
        self.actions().find(|&(_, action)| action == RESTART)
    }

    fn is_default_clip(&self, seconds: u64) -> bool {
        seconds == DEFAULT_CLIP.as_secs()
    }

    /// A form replaces the query of its address, so it needs a private screen's secret as a field.
    fn fields_for_watching(&self) -> Vec<(String, String)> {
        let query = self.url("");
        url::form_urlencoded::parse(query.trim_start_matches('?').as_bytes()).into_owned().collect()
    }

    fn name_of_option(&self, field: &str) -> String {
        (self.screen.feed.shared.name_of_option)(field)
    }

    /// A URL of this screen for whoever may watch it.
    fn url(&self, path: &str) -> String {
        self.screen.links.watching(path)
    }

    /// The picture for a browser without JavaScript.
    fn image_url(&self) -> String {
        let separator = if self.screen.links.is_private() { '&' } else { '?' };
        format!("{}{separator}view={}", self.url("live.gif"), self.nonce)
    }

    fn embed_code(&self) -> String {
        let url = self.url(&format!("{}live.gif", self.share.address));
        format!("<img src=\"{url}\" alt=\"Live picture\">")
    }

    /// With the whole keyboard, WASD are letters.
    fn label_of(&self, control: &Control) -> String {
        let is_arrows = self.about.senses.keyboard && control.keys == Key::DIRECTIONS;
        if is_arrows { "Arrows".to_owned() } else { control.label() }
    }

    fn explains_pointer(&self) -> bool {
        self.about.controls.iter().any(|control| control.keys.is_empty())
    }

    fn is_in_gallery(&self) -> bool {
        self.screen.gallery.is_some()
    }

    /// Outside an arcade, the token that steers one screen of a gallery steers them all.
    fn home_url(&self) -> String {
        match self.right {
            Some(Right::Host) if !self.is_room() => self.screen.links.steering("../../"),
            _ => self.url("../../"),
        }
    }

    /// Is it gone for good once it has closed?
    fn is_room(&self) -> bool {
        self.screen.gallery.is_some_and(|gallery| !gallery.reuses_names)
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
    Query(query): Query<PageQuery>,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let (about, status) = (&screen.about, screen.status());
    let known = screen.access.recognize(query.token.as_deref()).filter(|_| about.takes_input());
    let right = known.map(|link| link.right);
    html(|nonce| {
        let page = Page {
            screen: &screen,
            about,
            page_id: screen.page_id(&status),
            title: status.title.unwrap_or_default(),
            nonce,
            is_embedded: query.embed.is_some(),
            keys_url: known.map(|link| format!("keys?{}", link.token.query())),
            right,
            has_wrong_token: known.is_none()
                && query.token.is_some()
                && !screen.access.only_watches(query.token.as_deref()),
            share: Share::new(&screen.links, &headers, right),
        };
        page.render()
    })
}
