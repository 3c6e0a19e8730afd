//! What the host's token allows: posting frames, and orders.

use axum::Extension;
use axum::body::Body;
use axum::extract::{Path, Query, Request, State};
use axum::http::StatusCode;
use gifcast_codec::{Problem, Scale};
use gifcast_port::{Moment, Picture, Port};
use gifcast_server::{Account, Refusal, read_body};
use gifcast_source::last_frame_in;
use serde::Deserialize;
use tokio::task::spawn_blocking;

use super::{ForSite, NoBody, Site, TokenQuery, receive};
use crate::Name;
use crate::board::{BoardError, Order};
use crate::name::one_line;
use crate::rights::Right;

/// The limit for a posted frame, in bytes.
const MAX_FRAME: usize = 512 << 20;

const MAX_CAPTION_LENGTH: usize = 200;

const NO_IMAGE: &str = "The body is no PNG, JPEG or Netpbm image. Send the file itself, as \
                        `curl --data-binary @FILE` does.";

#[derive(Deserialize)]
pub struct FrameQuery {
    token: Option<String>,
    #[serde(default)]
    caption: String,
}

/// `POST /screens/NAME`
pub async fn post_frame(
    State(site): ForSite,
    Path(name): Path<String>,
    Query(query): Query<FrameQuery>,
    Extension(account): Extension<Account>,
    body: Body,
) -> Result<StatusCode, Refusal> {
    check_host(&site, query.token.as_deref())?;
    let name = parse_name(&name)?;
    let caption = one_line(&query.caption);
    if caption.chars().count() > MAX_CAPTION_LENGTH {
        return Err(bad(format!("A caption has at most {MAX_CAPTION_LENGTH} characters.")));
    }
    let moment = read_frame(body, &account).await?;

    let tile = site.board.lock().tile_for_script(&name)?;
    let screen = tile.screen();
    screen.caption(&caption);
    screen.show(Moment { tick: screen.next_tick(), ..moment });
    Ok(StatusCode::NO_CONTENT)
}

async fn read_frame(body: Body, account: &Account) -> Result<Moment, Refusal> {
    let (bytes, loan) = receive(body, MAX_FRAME, account).await.map_err(|why| match why {
        NoBody::TooLarge => {
            let reason = format!("A frame has at most {} MB.\n", MAX_FRAME >> 20);
            (StatusCode::PAYLOAD_TOO_LARGE, reason)
        }
        NoBody::NoRoom(why) => (StatusCode::SERVICE_UNAVAILABLE, format!("{why}\n")),
        NoBody::BrokeOff => (StatusCode::REQUEST_TIMEOUT, "The frame did not arrive.\n".into()),
    })?;
    let read = spawn_blocking(move || {
        let _loan = loan;
        last_frame_in(bytes)
    });
    let read = read.await;
    let frame =
        read.map_err(|_| (StatusCode::SERVICE_UNAVAILABLE, "The wall is closing.\n".into()))?;
    let (frame, _) = frame.map_err(|problem| match problem {
        Problem::Binary | Problem::NoImage => bad(NO_IMAGE.into()),
        _ => bad(format!("This frame can't be shown: {problem}.")),
    })?;
    let picture = Picture::from(frame);
    let scale = Scale::new(picture.size(), None).map_err(|error| bad(error.to_string()))?;
    Ok(Moment::new(picture, scale))
}

/// `DELETE /screens/NAME`
pub async fn delete_screen(
    State(site): ForSite,
    Path(name): Path<String>,
    Query(query): Query<TokenQuery>,
) -> Result<StatusCode, Refusal> {
    check_host(&site, query.token.as_deref())?;
    site.board.lock().obey(Order::Remove { name: parse_name(&name)? })?;
    Ok(StatusCode::NO_CONTENT)
}

/// `POST /orders`, with a form.
pub async fn order(
    State(site): ForSite,
    Query(query): Query<TokenQuery>,
    request: Request,
) -> Result<StatusCode, Refusal> {
    check_host(&site, query.token.as_deref())?;
    let order = serde_urlencoded::from_str(&read_body(request).await?)
        .map_err(|error| bad(format!("This is no order: {error}.")))?;
    site.board.lock().obey(order)?;
    Ok(StatusCode::NO_CONTENT)
}

fn check_host(site: &Site, token: Option<&str>) -> Result<(), Refusal> {
    if site.tokens.right_of(token) == Some(Right::Host) {
        return Ok(());
    }
    let reason = "This needs ?token=… as in the Host link that the wall printed.\n";
    Err((StatusCode::FORBIDDEN, reason.into()))
}

fn parse_name(text: &str) -> Result<Name, Refusal> {
    text.parse().map_err(|error| bad(format!("This is no name: {error}.")))
}

fn bad(reason: String) -> Refusal {
    (StatusCode::BAD_REQUEST, reason + "\n")
}

impl From<BoardError> for Refusal {
    fn from(error: BoardError) -> Refusal {
        let status = match error {
            BoardError::NoSuchTile => StatusCode::NOT_FOUND,
            BoardError::Taken => StatusCode::CONFLICT,
            BoardError::OnlyHiding => StatusCode::BAD_REQUEST,
            BoardError::Full => StatusCode::SERVICE_UNAVAILABLE,
            BoardError::System(_) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, format!("{error}\n"))
    }
}
