//! The arcade's own URLs.

use std::collections::BTreeMap;
use std::sync::Arc;

use askama::Template;
use axum::Router;
use axum::extract::{Path, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use bytes::Bytes;
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;

use super::rooms::{NoRoom, Rooms};
use super::{Offer, Tool, preview};
use crate::http::{BASE_STYLE, Refusal, header_text, html, operations, read_body, room_routes};

const STYLE: &str = include_str!("../../web/lobby.css");

struct Lobby {
    rooms: Arc<Rooms>,
    offers: Vec<Arc<Offer>>,
    tools: Vec<Tool>,
    previews: Vec<OnceCell<Option<Bytes>>>,
}

impl Lobby {
    fn place_of(&self, game: &str) -> Option<usize> {
        self.offers.iter().position(|offer| offer.about.name == game)
    }
}

pub fn routes(rooms: Arc<Rooms>, offers: Vec<Offer>, tools: &[Tool]) -> Router {
    let previews = offers.iter().map(|_| OnceCell::new()).collect();
    let lobby = Lobby {
        rooms: rooms.clone(),
        offers: offers.into_iter().map(Arc::new).collect(),
        tools: tools.to_vec(),
        previews,
    };
    Router::new()
        .route("/", get(page).post(start))
        .route("/metrics", get(metrics))
        .route("/healthz", get(operations::health(None)))
        .route("/previews/{file}", get(preview))
        .route("/rooms/{room}", get(add_slash))
        .with_state(Arc::new(lobby))
        .merge(
            room_routes("/rooms/{room}").route_layer(middleware::from_fn_with_state(rooms, enter)),
        )
}

#[derive(Template)]
#[template(path = "lobby.html")]
struct Page<'a> {
    nonce: &'a str,
    offers: &'a [Arc<Offer>],
    tools: &'a [Tool],
    free_rooms: usize,
    /// Why the visitor's game did not start, and what the form held.
    problem: Option<&'a str>,
    form: &'a BTreeMap<String, String>,
}

impl Page<'_> {
    fn was_tried(&self, offer: &Offer) -> bool {
        self.form.get("game") == Some(&offer.about.name)
    }

    fn value<'a>(&'a self, offer: &Offer, name: &str, default: &'a str) -> &'a str {
        self.form.get(name).filter(|_| self.was_tried(offer)).map_or(default, String::as_str)
    }
}

fn render(
    lobby: &Lobby,
    problem: Option<&str>,
    form: &BTreeMap<String, String>,
) -> Result<Response, Refusal> {
    let free_rooms = lobby.rooms.limits.count.saturating_sub(lobby.rooms.count());
    html(|nonce| {
        Page { nonce, offers: &lobby.offers, tools: &lobby.tools, free_rooms, problem, form }
            .render()
    })
}

async fn page(State(lobby): State<Arc<Lobby>>) -> Result<Response, Refusal> {
    render(&lobby, None, &BTreeMap::new())
}

async fn start(State(lobby): State<Arc<Lobby>>, request: Request) -> Result<Response, Refusal> {
    let wants_page = header_text(request.headers(), header::ACCEPT).starts_with("text/html");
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
    let offer =
        &lobby.offers[place.ok_or_else(|| NoRoom::Refused("There is no such game.".into()))?];
    let seed = match form.remove("seed") {
        Some(seed) => seed
            .trim()
            .parse()
            .map_err(|_| NoRoom::Refused("The seed must be a whole number from 0 up.".into()))?,
        None => getrandom::u32().map_err(|_| NoRoom::Failed)?.into(),
    };
    let (room, path) = lobby.rooms.clone().open(offer.clone(), form, seed).await?;
    Ok(room.links.steering(&path))
}

async fn metrics(State(lobby): State<Arc<Lobby>>) -> Response {
    operations::metrics(&lobby.rooms.venue.metrics)
}

async fn preview(
    State(lobby): State<Arc<Lobby>>,
    Path(file): Path<String>,
) -> Result<impl IntoResponse, StatusCode> {
    let place = file
        .strip_suffix(".gif")
        .and_then(|game| lobby.place_of(game))
        .ok_or(StatusCode::NOT_FOUND)?;
    let offer = lobby.offers[place].clone();
    let film = async || spawn_blocking(move || preview::film(&offer)).await.ok().flatten();
    let gif = lobby.previews[place].get_or_init(film).await.clone().ok_or(StatusCode::NOT_FOUND)?;
    Ok(([(header::CONTENT_TYPE, "image/gif"), (header::CACHE_CONTROL, "max-age=3600")], gif))
}

/// A room's page has relative links, so its address must end in a slash.
async fn add_slash(request: Request) -> Redirect {
    let name = request.uri().path().rsplit('/').next().unwrap_or_default();
    let query = request.uri().query().map(|query| format!("?{query}")).unwrap_or_default();
    Redirect::permanent(&format!("./{name}/{query}"))
}

#[derive(Template)]
#[template(path = "closed.html")]
struct Closed<'a> {
    nonce: &'a str,
}

/// Hands a request to the room that it names.
async fn enter(
    State(rooms): State<Arc<Rooms>>,
    Path(name): Path<String>,
    mut request: Request,
    next: Next,
) -> Response {
    let Some(room) = rooms.find(&name) else {
        return (StatusCode::NOT_FOUND, html(|nonce| Closed { nonce }.render())).into_response();
    };
    request.extensions_mut().insert(room);
    next.run(request).await
}
