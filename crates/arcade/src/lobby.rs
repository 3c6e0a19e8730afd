//! The arcade's own URLs.
//!
//! A browser's POST is always answered by a redirect, even when it starts no game. The form then
//! travels in the query, so that Back and Reload never have to send it again.

use std::sync::Arc;

use axum::extract::{Path, RawQuery, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{any, get};
use axum::{Extension, Router};
use bytes::Bytes;
use gifcast_games::Entry;
use gifcast_server::{Client, Refusal, plain_page, read_body, wants_page};
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;

use crate::lane::Lane;
use crate::lobby_page::LobbyPage;
use crate::order::{Form, Problem};
use crate::rooms::{NoRoom, Rooms};
use crate::visitor::Visitor;
use crate::{STYLE, Tool, preview, signpost};

/// How many forms may wait to be looked through for problems.
const WAITING_FORMS: usize = 256;

struct Lobby {
    rooms: Rooms,
    games: &'static [Entry],
    tools: Vec<Tool>,
    previews: Vec<OnceCell<Option<Bytes>>>,
    form_checks: Lane,
}

impl Lobby {
    fn place_of(&self, name: &str) -> Option<usize> {
        self.games.iter().position(|game| game.name == name)
    }

    fn forecast(&self, client: Client) -> String {
        let forecast = signpost::forecast(self.rooms.shortest_wait());
        if self.rooms.are_kept_from(client) {
            return format!("Your network has all the rooms that one address may have. {forecast}");
        }
        forecast
    }

    async fn problems_of(&self, form: &Form) -> Result<Vec<Problem>, Refusal> {
        let (form, games) = (form.clone(), self.games);
        self.form_checks.run("form", move || form.problems(games)).await
    }

    async fn open_room(
        &self,
        form: &Form,
        visitor: Visitor,
        client: Client,
    ) -> Result<String, NoRoom> {
        self.rooms.open(form.order(self.games).map_err(NoRoom::Refused)?, visitor, client).await
    }
}

pub fn routes(rooms: Rooms, games: &'static [Entry], tools: &[Tool]) -> Router {
    let previews = games.iter().map(|_| OnceCell::new()).collect();
    let form_checks = Lane::new(WAITING_FORMS);
    Router::new()
        .route("/", get(page).post(start))
        .route("/wait", get(wait))
        .route("/failed", get(async |RawQuery(query)| signpost::failed(&form_in(query))))
        .route("/previews/{file}", get(preview))
        .route("/{*unknown}", any(signpost::no_such_address))
        .with_state(Arc::new(Lobby { rooms, games, tools: tools.to_vec(), previews, form_checks }))
}

fn form_in(query: Option<String>) -> Form {
    Form::parse(&query.unwrap_or_default())
}

async fn page(
    State(lobby): State<Arc<Lobby>>,
    Extension(client): Extension<Client>,
    RawQuery(query): RawQuery,
) -> Result<Response, Refusal> {
    let form = form_in(query);
    let problems = match form.get("game") {
        Some(_) => lobby.problems_of(&form).await?,
        None => Vec::new(),
    };
    let Lobby { games, tools, rooms, .. } = &*lobby;
    let page = LobbyPage::new(
        games,
        tools,
        rooms.free_for(client),
        lobby.forecast(client),
        &form,
        &problems,
    );
    plain_page("Arcade", STYLE, &page)
}

async fn wait(
    State(lobby): State<Arc<Lobby>>,
    Extension(client): Extension<Client>,
    RawQuery(query): RawQuery,
) -> Response {
    let form = form_in(query);
    match form.game(lobby.games) {
        Some(_) if lobby.rooms.free_for(client) == 0 => {
            signpost::full(&lobby.forecast(client), &form)
        }
        Some(game) => signpost::room_is_free(game, &form),
        None => Redirect::to("./").into_response(),
    }
}

async fn start(
    State(lobby): State<Arc<Lobby>>,
    Extension(client): Extension<Client>,
    request: Request,
) -> Result<Response, Refusal> {
    let wants_page = wants_page(request.headers());
    let visitor = Visitor::of(request.headers())
        .map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?;
    let cookie = [(header::SET_COOKIE, visitor.cookie())];
    let form = Form::parse(&read_body(request).await?);
    match lobby.open_room(&form, visitor, client).await {
        Ok(link) => Ok((cookie, Redirect::to(&link)).into_response()),
        Err(reason) if wants_page => {
            let page = match reason {
                // Nobody should wait for a room only to hear that an option is wrong.
                NoRoom::Full if lobby.problems_of(&form).await?.is_empty() => "wait",
                NoRoom::Full | NoRoom::Refused(_) => "",
                NoRoom::Failed => "failed",
            };
            Ok(Redirect::to(&format!("./{page}?{}", form.query())).into_response())
        }
        Err(reason) => Ok(refusal_for_program(&lobby, reason, client)),
    }
}

fn refusal_for_program(lobby: &Lobby, reason: NoRoom, client: Client) -> Response {
    match reason {
        NoRoom::Refused(problem) => {
            (StatusCode::BAD_REQUEST, format!("{problem}\n")).into_response()
        }
        NoRoom::Full => {
            let text = format!("The arcade is full. {}\n", lobby.forecast(client));
            (StatusCode::SERVICE_UNAVAILABLE, [(header::RETRY_AFTER, "60")], text).into_response()
        }
        NoRoom::Failed => {
            (StatusCode::INTERNAL_SERVER_ERROR, "The game could not start.\n").into_response()
        }
    }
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
