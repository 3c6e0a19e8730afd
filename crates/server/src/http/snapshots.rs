//! The replies that end: a still, a clip and the status.

use std::time::Duration;

use axum::extract::Query;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use bytes::Bytes;
use futures_util::stream;
use gifcast_source::Status;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::live::respond;
use super::{InRoom, Refusal};
use crate::feed::{Feed, MAX_CLIP};

const DEFAULT_CLIP: Duration = Duration::from_secs(10);

/// GitHub's image proxy takes 5 MiB. The rest of that is left for the clip's first frame.
const PROXY_BYTES: usize = 3 << 20;

/// How long a request waits for a program that is still starting.
const PATIENCE: Duration = Duration::from_secs(3);

fn no_frame() -> Refusal {
    (StatusCode::SERVICE_UNAVAILABLE, "There is no frame yet.\n".into())
}

pub async fn still(Extension(room): InRoom) -> Result<impl IntoResponse, Refusal> {
    room.note_visit();
    let _ = timeout(PATIENCE, room.feed.has_begun()).await;
    let (_, picture) = room.feed.newest().ok_or_else(no_frame)?;
    Ok(([(header::CONTENT_TYPE, "image/png")], picture.png().await.ok_or_else(no_frame)?))
}

#[derive(Deserialize)]
pub struct ClipQuery {
    seconds: Option<String>,
}

pub async fn clip(
    Extension(room): InRoom,
    Query(query): Query<ClipQuery>,
) -> Result<Response, Refusal> {
    let length = match query.seconds {
        Some(seconds) => seconds.parse().ok().and_then(|s| Duration::try_from_secs_f64(s).ok()),
        None => Some(DEFAULT_CLIP),
    };
    let Some(length) = length.filter(|length| !length.is_zero() && *length <= MAX_CLIP) else {
        let most = MAX_CLIP.as_secs();
        let reason = format!("seconds must be above 0 and at most {most}; --record keeps more.\n");
        return Err((StatusCode::BAD_REQUEST, reason));
    };
    room.note_visit();
    clip_of(&room.feed, length, usize::MAX).await
}

pub async fn clip_for_proxy(feed: &Feed) -> Result<Response, Refusal> {
    clip_of(feed, DEFAULT_CLIP, PROXY_BYTES).await
}

async fn clip_of(feed: &Feed, length: Duration, max_bytes: usize) -> Result<Response, Refusal> {
    let _ = timeout(PATIENCE, feed.has_begun()).await;
    let clip = feed.clip(length, max_bytes).ok_or_else(no_frame)?;
    let pieces = spawn_blocking(|| clip.into_gif()).await.ok().flatten().ok_or_else(no_frame)?;
    Ok(respond("image/gif", stream::iter(pieces.map(Bytes::from))))
}

#[derive(Serialize)]
struct ServerStatus<'a> {
    #[serde(flatten)]
    status: Status<'a>,
    run_id: &'a str,
    bytes_streamed: u64,
}

pub async fn status(Extension(room): InRoom) -> Response {
    let newest = room.feed.newest().map(|(moment, _)| moment);
    let status = Status::new(&room.about, newest.as_ref(), room.feed.viewers());
    Json(ServerStatus { status, run_id: &room.run_id, bytes_streamed: room.feed.bytes_streamed() })
        .into_response()
}
