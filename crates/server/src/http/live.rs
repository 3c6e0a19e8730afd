//! The endless streams. A tick takes one write, of an image that all viewers share.

use std::io;
use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::Query;
use axum::http::{HeaderMap, Method, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::stream;
use gifcast_codec::TRAILER;
use serde::Deserialize;

use super::client::{Forced, StreamForm, is_image_proxy};
use super::{ForAccount, ForScreen, jupyter, mjpeg, multipart, snapshots};
use crate::budget::{Account, NoRoom, Place, SMALL};
use crate::connections::Line;
use crate::feed::{Feed, GifViewer, Timeline, ViewerSlot};
use crate::hosted_screen::HostedScreen;

#[derive(Deserialize)]
pub struct LiveQuery {
    #[serde(rename = "as")]
    forced: Option<Forced>,
}

pub async fn live(
    Extension(screen): ForScreen,
    Extension(account): ForAccount,
    Query(query): Query<LiveQuery>,
    method: Method,
    headers: HeaderMap,
) -> Response {
    if is_held_by_jupyter(&headers) || (query.forced.is_none() && is_image_proxy(&headers)) {
        return snapshots::clip_for_proxy(&screen, &account).await;
    }
    start_stream(&screen, StreamForm::choose(&headers, query.forced), &method, account).await
}

pub async fn live_mjpeg(
    Extension(screen): ForScreen,
    Extension(account): ForAccount,
    method: Method,
    headers: HeaderMap,
) -> Response {
    if is_held_by_jupyter(&headers) {
        return snapshots::jpeg_for_proxy(&screen).await.into_response();
    }
    start_stream(&screen, StreamForm::Mjpeg, &method, account).await
}

/// Jupyter's proxy collects a reply in memory until it ends, even after the viewer has left.
fn is_held_by_jupyter(headers: &HeaderMap) -> bool {
    jupyter::prefix(headers).is_some()
}

async fn start_stream(
    screen: &HostedScreen,
    form: StreamForm,
    method: &Method,
    account: Account,
) -> Response {
    screen.catch_up().await;
    let _place = match account.take_place() {
        Ok(place) => place,
        Err(why) => return why.into_response(),
    };
    let kind = match form {
        StreamForm::HurriedGif | StreamForm::TimedGif => "image/gif",
        StreamForm::Multipart | StreamForm::Mjpeg => "multipart/x-mixed-replace; boundary=frame",
    };
    let stream = LiveStream { slot: ViewerSlot::new(&screen.feed), form, account, _place };
    let stream = (method == Method::GET).then(|| Extension(Arc::new(stream)));
    // An empty body would be announced with a length of 0.
    let unknown_length = Body::from_stream(stream::empty::<io::Result<Bytes>>());
    ([(header::CONTENT_TYPE, kind)], stream, unknown_length).into_response()
}

/// As a reply's extension, this takes the place of its body.
pub(crate) struct LiveStream {
    slot: ViewerSlot,
    form: StreamForm,
    account: Account,
    _place: Place,
}

impl LiveStream {
    /// Writes frames to `line` until the feed closes.
    pub async fn send(&self, line: &Line) -> io::Result<()> {
        let LiveStream { slot, account, .. } = self;
        let connection = Connection { line, feed: &slot.feed, account };
        match self.form {
            StreamForm::HurriedGif => endless_gif(slot, None, connection).await,
            StreamForm::TimedGif => endless_gif(slot, Some(Timeline::default()), connection).await,
            StreamForm::Multipart => Box::pin(multipart::send(slot, connection)).await,
            StreamForm::Mjpeg => Box::pin(mjpeg::send(slot, connection)).await,
        }
    }
}

/// What it takes to send frames to one viewer.
pub(super) struct Connection<'a> {
    pub line: &'a Line,
    pub feed: &'a Feed,
    account: &'a Account,
}

impl Connection<'_> {
    /// Sends the `shared` bytes of an image, between others of this viewer's own.
    async fn send(&self, before: &[u8], shared: &[u8], after: &[u8]) -> io::Result<()> {
        self.line.write([before, shared, after]).await?;
        self.feed.metrics().sent_bytes.inc_by((before.len() + shared.len() + after.len()) as u64);
        Ok(())
    }

    /// The same for a whole picture. It is left out if there is no memory for it.
    pub async fn send_still(
        &self,
        before: &[u8],
        shared: &[u8],
        after: &[u8],
    ) -> io::Result<Result<(), NoRoom>> {
        let _loan = match self.account.hold(shared) {
            Ok(loan) => loan,
            Err(why) => return Ok(Err(why)),
        };
        self.feed.metrics().count_sent_frames(1);
        self.send(before, shared, after).await.map(Ok)
    }
}

async fn endless_gif(
    slot: &ViewerSlot,
    mut timeline: Option<Timeline>,
    connection: Connection<'_>,
) -> io::Result<()> {
    let Some(mut viewer) = GifViewer::join(slot).await else { return Ok(()) };
    connection.line.write([&viewer.layout().header()]).await?;
    let mut own = Vec::new();
    while let Some(step) = viewer.next().await {
        let Ok(loan) = connection.account.hold(step.image.bytes()) else {
            drop(step);
            viewer.start_over().await;
            continue;
        };
        let shared = match &mut timeline {
            Some(timeline) => timeline.place(&step, &mut own),
            None => step.image.bytes(),
        };
        connection.feed.metrics().count_sent_frames(1);
        // A viewer who is several ticks behind gets them in one write, and so catches up.
        if viewer.is_behind() && own.len() + shared.len() <= SMALL / 2 {
            own.extend_from_slice(shared);
            continue;
        }
        connection.send(&std::mem::take(&mut own), shared, &[]).await?;
        // After a large image, the next is likely to be too large for the broadcast as well.
        let was_small = loan.is_none();
        drop((loan, step));
        if was_small && !viewer.is_behind() {
            let unsent = viewer.follow_broadcast(connection.line.lend(), &mut timeline).await;
            connection.send(&unsent.ok_or(io::ErrorKind::Interrupted)?, &[], &[]).await?;
        }
    }
    // Without the trailer, Chromium blanks the picture when the stream ends.
    connection.line.write([&own, &[TRAILER]]).await
}
