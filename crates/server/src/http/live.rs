//! The endless streams. A tick takes one write, of an image that all viewers share.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Extension;
use axum::body::Body;
use axum::extract::Query;
use axum::http::{HeaderMap, Method, header};
use axum::response::{IntoResponse, Response};
use bytes::{Buf, Bytes};
use futures_util::stream;
use gifcast_codec::{Image, MIN_DELAY, TRAILER, centiseconds};
use serde::Deserialize;
use tokio::io::{AsyncWrite, AsyncWriteExt};

use super::client::{Forced, StreamForm, is_image_proxy};
use super::{ForScreen, busy, jupyter, mjpeg, snapshots};
use crate::feed::{GifViewer, SharedPicture, Step, StillViewer, ViewerSlot};
use crate::hosted_screen::HostedScreen;
use crate::metrics::Metrics;

#[derive(Deserialize)]
pub struct LiveQuery {
    #[serde(rename = "as")]
    forced: Option<Forced>,
}

pub async fn live(
    Extension(screen): ForScreen,
    Query(query): Query<LiveQuery>,
    method: Method,
    headers: HeaderMap,
) -> Response {
    if is_held_by_jupyter(&headers) || (query.forced.is_none() && is_image_proxy(&headers)) {
        return snapshots::clip_for_proxy(&screen).await;
    }
    start_stream(&screen, StreamForm::choose(&headers, query.forced), &method).await
}

pub async fn live_mjpeg(
    Extension(screen): ForScreen,
    method: Method,
    headers: HeaderMap,
) -> Response {
    if is_held_by_jupyter(&headers) {
        return snapshots::jpeg_for_proxy(&screen).await.into_response();
    }
    start_stream(&screen, StreamForm::Mjpeg, &method).await
}

/// Jupyter's proxy collects a reply in memory until it ends, even after the viewer has left.
fn is_held_by_jupyter(headers: &HeaderMap) -> bool {
    jupyter::prefix(headers).is_some()
}

async fn start_stream(screen: &HostedScreen, form: StreamForm, method: &Method) -> Response {
    screen.catch_up().await;
    let Some(slot) = ViewerSlot::take(&screen.feed) else {
        return busy("The server has all the viewers that it can take.\n");
    };
    let kind = match form {
        StreamForm::HurriedGif | StreamForm::TimedGif => "image/gif",
        StreamForm::Multipart | StreamForm::Mjpeg => "multipart/x-mixed-replace; boundary=frame",
    };
    let stream = (method == Method::GET).then(|| LiveStream { slot: Arc::new(slot), form });
    // An empty body would be announced with a length of 0.
    let unknown_length = Body::from_stream(stream::empty::<io::Result<Bytes>>());
    ([(header::CONTENT_TYPE, kind)], stream.map(Extension), unknown_length).into_response()
}

/// As a reply's extension, this takes the place of its body.
#[derive(Clone)]
pub(crate) struct LiveStream {
    slot: Arc<ViewerSlot>,
    form: StreamForm,
}

impl LiveStream {
    /// Writes frames to `socket` until the feed closes.
    pub async fn send(self, socket: impl AsyncWrite + Unpin) -> io::Result<()> {
        let (slot, metrics) = (&*self.slot, self.slot.feed.metrics());
        let connection = Connection { socket, metrics };
        match self.form {
            StreamForm::HurriedGif => endless_gif(slot, None, connection).await,
            StreamForm::TimedGif => endless_gif(slot, Some(Timeline::default()), connection).await,
            StreamForm::Multipart => Box::pin(multipart(slot, connection)).await,
            StreamForm::Mjpeg => Box::pin(mjpeg::send(slot, connection)).await,
        }
    }
}

/// Up to this many bytes, copying costs less than another piece for the kernel to write.
const SMALL: usize = 4096;

/// The way to one viewer.
pub(super) struct Connection<'a, W> {
    pub socket: W,
    pub metrics: &'a Metrics,
}

impl<W: AsyncWrite + Unpin> Connection<'_, W> {
    /// Sends the `shared` bytes of an image, between others of this viewer's own.
    pub async fn send(&mut self, before: &[u8], shared: &[u8], after: &[u8]) -> io::Result<()> {
        let size = before.len() + shared.len() + after.len();
        if size == shared.len() {
            self.socket.write_all(shared).await?;
        } else if size <= SMALL {
            self.socket.write_all(&[before, shared, after].concat()).await?;
        } else {
            self.socket.write_all_buf(&mut before.chain(shared).chain(after)).await?;
        }
        self.metrics.sent_bytes.inc_by(size as u64);
        Ok(())
    }
}

async fn endless_gif(
    slot: &ViewerSlot,
    mut timeline: Option<Timeline>,
    mut connection: Connection<'_, impl AsyncWrite + Unpin>,
) -> io::Result<()> {
    let Some(mut viewer) = GifViewer::join(slot).await else { return Ok(()) };
    connection.socket.write_all(&viewer.layout().header()).await?;
    let mut own = Vec::new();
    while let Some(step) = viewer.next().await {
        let shared = match &mut timeline {
            Some(timeline) => timeline.place(&step, &mut own),
            None => step.image.bytes(),
        };
        connection.metrics.sent_frames.inc();
        // A server that can't get round all viewers within a tick sends each of them several ticks
        // in one write, and so catches up.
        if viewer.is_behind() && own.len() + shared.len() <= SMALL {
            own.extend_from_slice(shared);
        } else {
            connection.send(&std::mem::take(&mut own), shared, &[]).await?;
        }
    }
    // Without the trailer, Chromium blanks the picture when the stream ends.
    connection.socket.write_all(&[TRAILER]).await
}

/// Gives one viewer's images their true delays.
#[derive(Default)]
struct Timeline {
    start: Option<Instant>,
    /// The sum of the delays so far.
    played: u64,
}

impl Timeline {
    /// A gap up to this many centiseconds is added to the next image's delay. A longer one would
    /// show that image noticeably early.
    const SMALL_GAP: u64 = 8;

    /// Adds to `own` the bytes for `step` that depend on the viewer, and returns the rest.
    ///
    /// An image is sent before its true delay is known, so it gets the expected one. If the next
    /// comes later than that, an unchanged image fills the gap.
    fn place<'a>(&mut self, step: &'a Step, own: &mut Vec<u8>) -> &'a [u8] {
        let begins = step.at - *self.start.get_or_insert(step.at);
        let gap = centiseconds(begins).saturating_sub(self.played);
        if gap > Timeline::SMALL_GAP {
            Image::unchanged().write(gap, own);
            self.played += gap;
        }
        let delay = centiseconds(begins + step.lasts).saturating_sub(self.played);
        let delay = u16::try_from(delay).unwrap_or(u16::MAX).max(MIN_DELAY);
        self.played += u64::from(delay);
        step.image.write_start(delay, own)
    }
}

/// A part shows only once the next boundary and its headers have arrived, so they follow each
/// still's trailer at once.
const NEXT_PART: &[u8] = b";\r\n--frame\r\nContent-Type: image/gif\r\n\r\n";
const NO_MORE_PARTS: &[u8] = b";\r\n--frame--\r\n";
const FIRST_PART: &[u8] = b"--frame\r\nContent-Type: image/gif\r\n\r\n";

/// Chromium paints nothing until about a kilobyte has come.
const FIRST_PART_SIZE: usize = 2048;

/// A still that hasn't changed is sent again after this long, so that proxies keep the stream.
const STILL_HEARTBEAT: Duration = Duration::from_secs(15);

async fn multipart(
    slot: &ViewerSlot,
    mut connection: Connection<'_, impl AsyncWrite + Unpin>,
) -> io::Result<()> {
    connection.socket.write_all(FIRST_PART).await?;
    let mut viewer = StillViewer::join(slot, STILL_HEARTBEAT);
    let mut least = FIRST_PART_SIZE;
    while let Some(picture) = viewer.next().await {
        send_part(picture, std::mem::take(&mut least), NEXT_PART, &mut connection).await?;
    }
    // A last part was announced already, and an empty one would blank the picture.
    match slot.feed.newest_picture() {
        Some(picture) => send_part(picture, 0, NO_MORE_PARTS, &mut connection).await,
        None => Ok(()),
    }
}

/// Sends `picture` as a GIF of at least `least` bytes, and the `end` of its part.
async fn send_part(
    picture: Arc<SharedPicture>,
    least: usize,
    end: &[u8],
    connection: &mut Connection<'_, impl AsyncWrite + Unpin>,
) -> io::Result<()> {
    let keyframe = picture.keyframe(connection.metrics).await;
    let keyframe = keyframe.ok_or(io::ErrorKind::Interrupted)?;
    let (header, image) = (picture.layout().header(), keyframe.bytes());
    drop(picture);
    let comment_of_255_spaces = [0x21, 0xfe, 255].iter().chain(&[b' '; 255]).chain(&[0]);
    let mut after = Vec::new();
    while header.len() + image.len() + after.len() < least {
        after.extend(comment_of_255_spaces.clone());
    }
    after.extend(end);
    connection.metrics.sent_frames.inc();
    connection.send(&header, image, &after).await
}
