//! The arcade's own URLs.

use std::collections::BTreeMap;
use std::sync::Arc;

use askama::Template;
use axum::Router;
use axum::extract::{Path, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use bytes::Bytes;
use gifcast_games::{Entry, Setting, Web};
use gifcast_server::{Refusal, plain_page, read_body, wants_page};
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;

use crate::rooms::{NoRoom, Rooms};
use crate::{STYLE, Tool, preview};

struct Lobby {
    rooms: Rooms,
    games: &'static [Entry],
    tools: Vec<Tool>,
    previews: Vec<OnceCell<Option<Bytes>>>,
}

impl Lobby {
    fn place_of(&self, name: &str) -> Option<usize> {
        self.games.iter().position(|game| game.name == name)
    }
}

pub fn routes(rooms: Rooms, games: &'static [Entry], tools: &[Tool]) -> Router {
    let previews = games.iter().map(|_| OnceCell::new()).collect();
    Router::new()
        .route("/", get(page).post(start))
        .route("/previews/{file}", get(preview))
        .with_state(Arc::new(Lobby { rooms, games, tools: tools.to_vec(), previews }))
}

#[derive(Template)]
#[template(path = "lobby.html")]
struct Page<'a> {
    games: &'a [Entry],
    tools: &'a [Tool],
    free_rooms: usize,
    /// Why the visitor's game did not start, and what the form held.
    problem: Option<&'a str>,
    form: &'a BTreeMap<String, String>,
}

impl Page<'_> {
    /// The options that a visitor can set.
    fn fields(&self, game: &Entry) -> Vec<&'static Setting> {
        game.settings.iter().filter(|setting| setting.web != Web::Never).collect()
    }

    fn was_tried(&self, game: &Entry) -> bool {
        self.form.get("game").is_some_and(|name| name == game.name)
    }

    fn value<'a>(&'a self, game: &Entry, name: &str, default: &'a str) -> &'a str {
        self.form.get(name).filter(|_| self.was_tried(game)).map_or(default, String::as_str)
    }
}

fn render(
    lobby: &Lobby,
    problem: Option<&str>,
    form: &BTreeMap<String, String>,
) -> Result<Response, Refusal> {
    let Lobby { games, tools, rooms, .. } = lobby;
    plain_page("Arcade", STYLE, &Page { games, tools, free_rooms: rooms.free(), problem, form })
}

async fn page(State(lobby): State<Arc<Lobby>>) -> Result<Response, Refusal> {
    render(&lobby, None, &BTreeMap::new())
}

async fn start(State(lobby): State<Arc<Lobby>>, request: Request) -> Result<Response, Refusal> {
    let wants_page = wants_page(request.headers());
    let body = read_body(request).await?;
    let fields = url::form_urlencoded::parse(body.as_bytes()).into_owned();
    let form: BTreeMap<_, _> = fields.filter(|(_, value)| !value.trim().is_empty()).collect();

    let (status, problem) = match open_room(&lobby, form.clone()).await {
        Ok(link) => return Ok(Redirect::to(&link).into_response()),
        Err(NoRoom::Refused(reason)) => (StatusCode::BAD_REQUEST, reason),
        Err(NoRoom::Full) => (
            StatusCode::SERVICE_UNAVAILABLE,
            "The arcade is full. A room comes free when nobody has watched it for a while.".into(),
        ),
        Err(NoRoom::Failed) => {
            (StatusCode::INTERNAL_SERVER_ERROR, "The game could not start.".into())
        }
    };
    let reply = if wants_page {
        render(&lobby, Some(&problem), &form)?
    } else {
        (problem + "\n").into_response()
    };
    let retry =
        (status == StatusCode::SERVICE_UNAVAILABLE).then_some([(header::RETRY_AFTER, "60")]);
    Ok((status, retry, reply).into_response())
}

/// Returns the link that steers, relative to the lobby.
async fn open_room(lobby: &Lobby, mut form: BTreeMap<String, String>) -> Result<String, NoRoom> {
    let place = form.remove("game").and_then(|game| lobby.place_of(&game));
    let place = place.ok_or_else(|| NoRoom::Refused("There is no such game.".into()))?;
    let seed = match form.remove("seed") {
        Some(seed) => seed
            .trim()
            .parse()
            .map_err(|_| NoRoom::Refused("The seed must be a whole number from 0 up.".into()))?,
        None => getrandom::u32().map_err(|_| NoRoom::Failed)?.into(),
    };
    lobby.rooms.open(&lobby.games[place], form, seed).await
}

async fn preview(
    State(lobby): State<Arc<Lobby>>,
    Path(file): Path<String>,
) -> Result<impl IntoResponse, StatusCode> {
    let place = file
        .strip_suffix(".gif")
        .and_then(|game| lobby.place_of(game))
        .ok_or(StatusCode::NOT_FOUND)?;
    let game = &lobby.games[place];
    let film = async move || spawn_blocking(|| preview::film(game)).await.ok().flatten();
    // As a task of its own, the filming is not lost and begun again whenever a visitor leaves.
    let filmed = tokio::spawn(async move { lobby.previews[place].get_or_init(film).await.clone() });
    let gif = filmed.await.ok().flatten().ok_or(StatusCode::NOT_FOUND)?;
    Ok(([(header::CONTENT_TYPE, "image/gif"), (header::CACHE_CONTROL, "max-age=3600")], gif))
}

#[derive(Template)]
#[template(path = "closed.html")]
struct Closed;

pub fn no_such_room() -> Response {
    plain_page("No such room", STYLE, &Closed).into_response()
}
