//! `POST /CODE`: a joiner's update.

use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Json, Response};
use gifcast_server::{Account, Client, Peer};
use tokio::task::spawn_blocking;

use super::{ForSite, NoBody, Site, receive};
use crate::code::Code;
use crate::guest::show_refusal;
use crate::tile::Tile;
use crate::wire::{Answer, GREETING_HEADER, Greeting, MAX_UPDATE, Refused, Update, Welcome};

/// An update up to this size is unpacked sooner than it could be handed to another thread.
const QUICK_TO_UNPACK: usize = 100_000;

pub async fn take_update(
    State(site): ForSite,
    Path(code): Path<String>,
    Extension(peer): Extension<Peer>,
    Extension(client): Extension<Client>,
    Extension(account): Extension<Account>,
    headers: HeaderMap,
    body: Body,
) -> Response {
    let Some(header) = headers.get(GREETING_HEADER) else {
        let reason = "This address is for `gifcast --join`. Post a frame to /screens/NAME.\n";
        return (StatusCode::BAD_REQUEST, reason).into_response();
    };
    let taken = async {
        let greeting = Greeting::from_header(header.as_bytes())?;
        let tile = find_tile(&site, &greeting, &code, peer, client).await?;
        let shown = show(&site, &tile, greeting.run, body, &account).await;
        shown.inspect_err(|&refused| show_refusal(refused, &tile))
    };
    match taken.await {
        Ok(welcome) => Json(Answer::Taken(welcome)).into_response(),
        Err(refused) => {
            let answer = Answer::Refused { refused, reason: refused.to_string() };
            (refused.status(), Json(answer)).into_response()
        }
    }
}

async fn find_tile(
    site: &Site,
    greeting: &Greeting,
    code: &str,
    peer: Peer,
    client: Client,
) -> Result<Arc<Tile>, Refused> {
    if let Some(tile) = site.board.lock().tile_for_known(greeting, client)? {
        return Ok(tile);
    }
    let code: Code = code.parse().map_err(|_| Refused::WrongCode)?;
    match site.guesses.judge(peer, || code == site.board.lock().rules.code).await {
        Some(true) => site.board.lock().tile_for_newcomer(greeting, client),
        Some(false) => Err(Refused::WrongCode),
        None => Err(Refused::ManyGuesses),
    }
}

async fn show(
    site: &Site,
    tile: &Arc<Tile>,
    run: String,
    body: Body,
    account: &Account,
) -> Result<Welcome, Refused> {
    let guest = tile.guest.as_ref().ok_or(Refused::Removed)?;
    let _request = guest.admit_request()?;
    let (bytes, loan) = receive(body, MAX_UPDATE, account).await.map_err(|why| match why {
        NoBody::TooLarge => Refused::TooLarge,
        NoBody::NoRoom(_) => Refused::TooFast,
        NoBody::BrokeOff => Refused::OutOfStep,
    })?;
    let update = Update::from_bytes(bytes.into())?;
    let pause = guest.charge(&update, site.board.lock().guests_present());

    let is_quick = update.unpacked_size() <= QUICK_TO_UNPACK && guest.has_one_request();
    if is_quick {
        guest.show(update, &run, tile)?;
    } else {
        let tile = tile.clone();
        let show = move || {
            let _loan = loan;
            tile.guest.as_ref().map(|guest| guest.show(update, &run, &tile))
        };
        spawn_blocking(show).await.ok().flatten().ok_or(Refused::OutOfStep)??;
    }
    Ok(Welcome {
        name: tile.name.clone(),
        pause_ms: pause.as_millis() as u32,
        is_watched: tile.screen().viewers() > 0,
    })
}
