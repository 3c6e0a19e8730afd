//! The replies that end: a still, a clip and the status.

use std::time::Duration;

use axum::extract::Query;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use tokio::time::timeout;

use super::client::is_image_proxy;
use super::{InRoom, Refusal, busy};
use crate::feed::{Feed, MAX_CLIP, NoClip};
use crate::room::NO_FRAME;

const DEFAULT_CLIP: Duration = Duration::from_secs(10);

/// GitHub's image proxy takes 5 MiB, and has only a few seconds to fetch them.
const PROXY_BYTES: usize = 4 << 20;

/// How long a request waits for a program that is still starting.
const PATIENCE: Duration = Duration::from_secs(3);

fn no_frame() -> Refusal {
    (StatusCode::SERVICE_UNAVAILABLE, format!("{NO_FRAME}\n"))
}

pub async fn still(Extension(room): InRoom) -> Result<impl IntoResponse, Refusal> {
    room.note_visit();
    let _ = timeout(PATIENCE, room.feed.has_begun()).await;
    let (_, picture) = room.feed.newest().ok_or_else(no_frame)?;
    let png = picture.png(room.feed.metrics()).await.ok_or_else(no_frame)?;
    Ok(([(header::CONTENT_TYPE, "image/png")], png))
}

#[derive(Deserialize)]
pub struct ClipQuery {
    seconds: Option<String>,
}

pub async fn clip(
    Extension(room): InRoom,
    Query(query): Query<ClipQuery>,
    headers: HeaderMap,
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
    let max_bytes = if is_image_proxy(&headers) { PROXY_BYTES } else { usize::MAX };
    Ok(clip_of(&room.feed, length, max_bytes).await)
}

pub async fn clip_for_proxy(feed: &Feed) -> Response {
    clip_of(feed, DEFAULT_CLIP, PROXY_BYTES).await
}

async fn clip_of(feed: &Feed, length: Duration, max_bytes: usize) -> Response {
    let _ = timeout(PATIENCE, feed.has_begun()).await;
    match feed.clip(length, max_bytes).await {
        Ok(gif) => ([(header::CONTENT_TYPE, "image/gif")], gif).into_response(),
        Err(NoClip::NoFrame) => no_frame().into_response(),
        Err(NoClip::Busy) => busy("Too many large clips are on their way already.\n"),
    }
}

/// A report on the picture, with what only this server knows.
#[derive(Serialize)]
struct ServerStatus<'a, R> {
    #[serde(flatten)]
    report: R,
    server_id: &'a str,
    full: bool,
    stale: bool,
}

pub async fn status(Extension(room): InRoom) -> Response {
    let (full, origin) = (room.feed.venue.is_full(), room.origin.lock().clone());
    let (server_id, stale) = (&room.id, origin.trouble.is_some());
    match origin.report {
        Some(mut report) => {
            report.viewers = room.feed.viewers();
            Json(ServerStatus { report, server_id, full, stale }).into_response()
        }
        None => room.with_own_report(|report| {
            Json(ServerStatus { report, server_id, full, stale }).into_response()
        }),
    }
}
