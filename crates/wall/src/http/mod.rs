//! The wall's own URLs. Those of its screens are the server's.

mod host;
mod join;
mod page;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Json, Redirect, Response};
use axum::routing::{get, post};
use bytes::Bytes;
use futures_util::StreamExt;
use gifcast_server::{Account, Links, Loan, NoRoom, Refusal, ServerOptions};
use parking_lot::Mutex;
use serde::Deserialize;
use tokio::time::timeout;

pub(crate) use page::no_such_screen;

use crate::board::{Board, Kind};
use crate::guesses::Guesses;
use crate::listing;
use crate::rights::{Right, Tokens};

/// A body is given up when nothing more of it has come for this long.
const STALL_TIME: Duration = Duration::from_secs(15);

/// What the handlers share.
struct Site {
    board: Arc<Mutex<Board>>,
    tokens: Arc<Tokens>,
    links: Links,
    guesses: Guesses,
    title: String,
    name_of_option: fn(&str) -> String,
}

type ForSite = State<Arc<Site>>;

#[derive(Deserialize)]
struct TokenQuery {
    token: Option<String>,
}

impl Site {
    fn right_of(&self, token: Option<&str>) -> Result<Right, Refusal> {
        let reason = "This wall is private. Use a link with ?token=… that gifcast printed.\n";
        self.tokens.right_of(token).ok_or((StatusCode::FORBIDDEN, reason.into()))
    }
}

pub(crate) fn routes(board: Arc<Mutex<Board>>, server: &ServerOptions, title: &str) -> Router {
    let (tokens, links, kind) = {
        let board = board.lock();
        (board.tokens.clone(), board.screens.links().clone(), board.kind)
    };
    let site = Site {
        board,
        tokens,
        links,
        guesses: Guesses::default(),
        title: title.to_owned(),
        name_of_option: server.name_of_option,
    };
    let for_watching = Router::new()
        .route("/", get(page::wall))
        .route("/screens.json", get(list))
        .route("/screens/", get(Redirect::temporary("../")));
    let for_orders = Router::new().route("/orders", post(host::order));
    let for_adding = Router::new()
        .route("/screens/{name}", post(host::post_frame).delete(host::delete_screen))
        .route("/screens/{name}/", post(host::post_frame))
        .route("/{code}", get(page::how_to_join).post(join::take_update));
    let routes = match kind {
        Kind::Shared { .. } => for_watching.merge(for_orders).merge(for_adding),
        Kind::Exhibition => for_watching.merge(for_orders),
        Kind::Own => for_watching,
    };
    routes.with_state(Arc::new(site))
}

async fn list(State(site): ForSite, Query(query): Query<TokenQuery>) -> Result<Response, Refusal> {
    let right = site.right_of(query.token.as_deref())?;
    Ok(Json(listing::entries(&site.board.lock(), right)).into_response())
}

enum NoBody {
    TooLarge,
    NoRoom(NoRoom),
    BrokeOff,
}

/// A body of up to `limit` bytes, and the loan for its memory. It may be slow, but not stall.
async fn receive(body: Body, limit: usize, account: &Account) -> Result<(Vec<u8>, Loan), NoBody> {
    let announced = usize::try_from(body.size_hint().lower()).unwrap_or(limit);
    let mut borrowed = announced.min(limit);
    let mut loan = account.borrow(borrowed).map_err(NoBody::NoRoom)?;
    let mut parts = body.into_data_stream();
    let mut bytes = Vec::new();
    while let Some(part) = timeout(STALL_TIME, parts.next()).await.map_err(|_| NoBody::BrokeOff)? {
        let part: Bytes = part.map_err(|_| NoBody::BrokeOff)?;
        let size = bytes.len() + part.len();
        if size > limit {
            return Err(NoBody::TooLarge);
        }
        // A body in chunks doesn't say how large it will be.
        if size > borrowed {
            drop(loan);
            borrowed = limit.min(2 * size);
            loan = account.borrow(borrowed).map_err(NoBody::NoRoom)?;
        }
        bytes.extend_from_slice(&part);
    }
    Ok((bytes, loan))
}
