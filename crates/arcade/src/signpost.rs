//! The pages for a visitor who can't go on. Each says why, and what to do next.

use std::time::Duration;

use askama::Template;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use gifcast_games::Entry;
use gifcast_server::{plain_page, wants_page};

use crate::STYLE;
use crate::order::Form;
use crate::rooms::game_of_room;

/// The page for a full arcade loads itself again after this many seconds.
const REFRESH_SECONDS: &str = "5";

#[derive(Template)]
#[template(path = "signpost.html")]
struct Signpost<'a> {
    heading: &'a str,
    text: &'a str,
    /// The label of a button that starts a game, and the form that it sends.
    button: Option<(&'a str, &'a Form)>,
    /// The way to the lobby. It is relative, because a proxy may have put a prefix before the path.
    lobby: &'a str,
    /// The words of the link that leads there.
    link: &'a str,
}

const BESIDE_THE_LOBBY: Signpost =
    Signpost { heading: "", text: "", button: None, lobby: "./", link: "Back to the lobby" };

impl IntoResponse for Signpost<'_> {
    fn into_response(self) -> Response {
        plain_page(self.heading, STYLE, &self).into_response()
    }
}

pub fn no_such_room(name: &str) -> Response {
    let same_game = game_of_room(name).map(|game| Form([("game".into(), game.into())].into()));
    let signpost = Signpost {
        heading: "This room has closed",
        text: "A room closes when nobody has watched it for a while, \
               or when its owner leaves it and starts another game.",
        button: same_game.as_ref().map(|form| ("Play the same game again", form)),
        lobby: "../../",
        link: "Start another in the lobby",
    };
    signpost.into_response()
}

/// `forecast` says when a room is likely to be free.
pub fn full(forecast: &str, form: &Form) -> Response {
    let signpost = Signpost {
        heading: "The arcade is full",
        text: &format!("{forecast} This page keeps your options, and tells you when one is free."),
        button: Some(("Try again now", form)),
        ..BESIDE_THE_LOBBY
    };
    let headers = [(header::REFRESH, REFRESH_SECONDS), (header::RETRY_AFTER, REFRESH_SECONDS)];
    (StatusCode::SERVICE_UNAVAILABLE, headers, signpost).into_response()
}

pub fn room_is_free(game: &Entry, form: &Form) -> Response {
    let signpost = Signpost {
        heading: "A room is free",
        text: "It goes to whoever starts a game first.",
        button: Some((&format!("Play {}", game.title), form)),
        ..BESIDE_THE_LOBBY
    };
    signpost.into_response()
}

pub fn failed(form: &Form) -> Response {
    let signpost = Signpost {
        heading: "The game could not start",
        text: "That is no fault of yours. If it happens again, tell whoever runs this arcade.",
        button: Some(("Try again", form)),
        ..BESIDE_THE_LOBBY
    };
    (StatusCode::INTERNAL_SERVER_ERROR, signpost).into_response()
}

pub async fn no_such_address(uri: Uri, headers: HeaderMap) -> Response {
    let heading = "There is nothing at this address";
    if !wants_page(&headers) {
        return (StatusCode::NOT_FOUND, format!("{heading}.\n")).into_response();
    }
    let folders = uri.path().matches('/').count().saturating_sub(1);
    let signpost = Signpost {
        heading,
        text: "Perhaps the link was mistyped, or cut short.",
        lobby: &format!("./{}", "../".repeat(folders)),
        ..BESIDE_THE_LOBBY
    };
    (StatusCode::NOT_FOUND, signpost).into_response()
}

/// A sentence on when a room is likely to be free, given the `wait` until the first one expires.
pub fn forecast(wait: Duration) -> String {
    let time = match wait.as_secs().div_ceil(60) {
        0 | 1 => "a minute".to_owned(),
        minutes => format!("{minutes} minutes"),
    };
    format!("A room may be free in about {time}, unless all are still being watched.")
}
