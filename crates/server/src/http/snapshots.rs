//! The replies that end: a still, a clip and the status.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::Query;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use gifcast_port::Status;
use serde::Deserialize;
use tokio::time::timeout;

use super::client::is_image_proxy;
use super::{ForAccount, ForScreen, Refusal};
use crate::budget::Account;
use crate::feed::{Ending, Feed, Form, MAX_CLIP, NoClip, SharedPicture};
use crate::hosted_screen::{HostedScreen, NO_FRAME};

pub const DEFAULT_CLIP: Duration = Duration::from_secs(10);

/// GitHub's image proxy takes 5 MiB, and has only a few seconds to fetch them.
const PROXY_BYTES: usize = 4 << 20;

/// How long a request waits for a program that is still starting.
const PATIENCE: Duration = Duration::from_secs(3);

fn no_frame() -> Refusal {
    (StatusCode::SERVICE_UNAVAILABLE, format!("{NO_FRAME}\n"))
}

/// The `newest` picture, once there is one and it may be encoded.
async fn picture_to_encode(
    screen: &HostedScreen,
    newest: impl Fn(&Feed) -> Option<Arc<SharedPicture>>,
) -> Result<Arc<SharedPicture>, Refusal> {
    screen.catch_up().await;
    let feed = &screen.feed;
    let _ = timeout(PATIENCE, feed.wait_for_first_picture()).await;
    loop {
        let picture = newest(feed).ok_or_else(no_frame)?;
        let Some(wait) = feed.workshop().wait_before(picture.material()) else {
            return Ok(picture);
        };
        drop(picture);
        wait.await;
    }
}

#[derive(Deserialize)]
pub struct StillQuery {
    zoom: Option<String>,
}

pub async fn still(
    Extension(screen): ForScreen,
    Query(query): Query<StillQuery>,
) -> Result<impl IntoResponse, Refusal> {
    // Whoever names a zoom wants the frame itself, and not a notice that is drawn over it.
    let newest = |feed: &Feed| match query.zoom {
        Some(_) => feed.pages.newest_frame(),
        None => feed.newest_picture(),
    };
    let picture = picture_to_encode(&screen, newest).await?;

    let most = picture.series.scale.zoom();
    let zoom = query.zoom.map_or(Some(most), |zoom| zoom.parse().ok());
    let zoom = zoom.filter(|zoom| (1..=most).contains(zoom)).ok_or_else(|| {
        (
            StatusCode::BAD_REQUEST,
            format!("zoom must be from 1 to this screen's own, which is {most}.\n"),
        )
    })?;
    let png =
        picture.in_form(Form::Png(zoom), screen.feed.workshop()).await.ok_or_else(no_frame)?;
    Ok(([(header::CONTENT_TYPE, "image/png")], png))
}

#[derive(Deserialize)]
pub struct ClipQuery {
    seconds: Option<String>,
    /// A browser should save the clip, and not show it. A form can ask for that in no other way.
    download: Option<String>,
}

pub async fn clip(
    Extension(screen): ForScreen,
    Extension(account): ForAccount,
    Query(query): Query<ClipQuery>,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let length = match query.seconds {
        Some(seconds) => seconds.parse().ok().and_then(|s| Duration::try_from_secs_f64(s).ok()),
        None => Some(DEFAULT_CLIP),
    };
    let Some(length) = length.filter(|length| !length.is_zero() && *length <= MAX_CLIP) else {
        let most = MAX_CLIP.as_secs();
        let reason =
            format!("seconds must be above 0 and at most {most}; a recording keeps more.\n");
        return Err((StatusCode::BAD_REQUEST, reason));
    };
    let max_bytes = if is_image_proxy(&headers) { PROXY_BYTES } else { usize::MAX };
    let clip = clip_of(&screen, length, Ending::AfterLastChange, max_bytes, &account).await;
    let is_download = query.download.is_some() && clip.status().is_success();
    Ok((is_download.then_some([(header::CONTENT_DISPOSITION, "attachment")]), clip).into_response())
}

pub async fn clip_for_proxy(screen: &HostedScreen, account: &Account) -> Response {
    clip_of(screen, DEFAULT_CLIP, Ending::Now, PROXY_BYTES, account).await
}

pub async fn jpeg_for_proxy(screen: &HostedScreen) -> Result<impl IntoResponse + use<>, Refusal> {
    let picture = picture_to_encode(screen, Feed::newest_picture).await?;
    let jpeg =
        picture.in_form(Form::JpegFile, screen.feed.workshop()).await.ok_or_else(no_frame)?;
    Ok(([(header::CONTENT_TYPE, "image/jpeg")], jpeg))
}

async fn clip_of(
    screen: &HostedScreen,
    length: Duration,
    ending: Ending,
    max_bytes: usize,
    account: &Account,
) -> Response {
    let length = screen.catch_up_for_clip(length).await;
    let feed = &screen.feed;
    let _ = timeout(PATIENCE, feed.wait_for_first_picture()).await;
    match feed.clip(length, ending, max_bytes, account).await {
        Ok(gif) => ([(header::CONTENT_TYPE, "image/gif")], gif).into_response(),
        Err(NoClip::NoFrame) => no_frame().into_response(),
        Err(NoClip::NoRoom(why)) => why.into_response(),
    }
}

pub async fn status(Extension(screen): ForScreen) -> Json<Status> {
    Json(screen.status())
}
