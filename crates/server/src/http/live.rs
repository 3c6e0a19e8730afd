//! `/live.gif`: the streams. Each item of a body is one tick and one write.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Instant;

use axum::Extension;
use axum::body::Body;
use axum::extract::Query;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::stream::{self, Stream, StreamExt};
use gifcast_codec::{Image, MIN_DELAY, TRAILER, centiseconds};
use serde::Deserialize;

use super::client::{Forced, Form};
use super::{InRoom, snapshots};
use crate::feed::{Feed, GifViewer, Picture, Step, StillViewer};

#[derive(Deserialize)]
pub struct LiveQuery {
    #[serde(rename = "as")]
    forced: Option<Forced>,
}

pub async fn live(
    Extension(room): InRoom,
    Query(query): Query<LiveQuery>,
    headers: HeaderMap,
) -> Response {
    room.note_visit();
    let feed = room.feed.clone();
    match Form::choose(&headers, query.forced) {
        Form::HurriedGif => respond("image/gif", endless_gif(feed, None)),
        Form::TimedGif => respond("image/gif", endless_gif(feed, Some(Timeline::default()))),
        Form::Multipart => respond("multipart/x-mixed-replace; boundary=frame", multipart(&feed)),
        Form::Clip => snapshots::clip_for_proxy(&feed).await.into_response(),
    }
}

pub fn respond(kind: &'static str, body: impl Stream<Item = Bytes> + Send + 'static) -> Response {
    ([(header::CONTENT_TYPE, kind)], Body::from_stream(body.map(Ok::<_, Infallible>)))
        .into_response()
}

fn endless_gif(feed: Arc<Feed>, timeline: Option<Timeline>) -> impl Stream<Item = Bytes> {
    let joined = stream::once(GifViewer::join(feed)).flat_map(stream::iter);
    joined.flat_map(move |viewer| {
        let header = viewer.layout().header().into();
        let images = stream::unfold((viewer, timeline), |(mut viewer, mut timeline)| async move {
            let step = viewer.next().await?;
            let bytes = match &mut timeline {
                Some(timeline) => timeline.write(&step),
                None => Bytes::from_owner(Shared(step.image)),
            };
            Some((bytes, (viewer, timeline)))
        });
        // Without the trailer, Chromium blanks the picture when the stream ends.
        stream::iter([header]).chain(images).chain(stream::iter([Bytes::from_static(&[TRAILER])]))
    })
}

/// Lets all viewers send the same bytes.
struct Shared(Arc<Image>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

/// Gives one viewer's images their true delays.
#[derive(Clone, Copy, Default)]
struct Timeline {
    start: Option<Instant>,
    /// The sum of the delays so far.
    played: u64,
}

impl Timeline {
    /// A gap up to this many centiseconds is added to the next image's delay. A longer one would
    /// show that image noticeably early.
    const SMALL_GAP: u64 = 8;

    /// An image is sent before its true delay is known, so it gets the expected one. If the next
    /// comes later than that, an unchanged image fills the gap.
    fn write(&mut self, step: &Step) -> Bytes {
        let begins = step.at - *self.start.get_or_insert(step.at);
        let mut bytes = Vec::new();
        let gap = centiseconds(begins).saturating_sub(self.played);
        if gap > Timeline::SMALL_GAP {
            Image::unchanged().write(gap, &mut bytes);
            self.played += gap;
        }
        let delay =
            centiseconds(begins + step.lasts).saturating_sub(self.played).max(MIN_DELAY.into());
        step.image.write(delay, &mut bytes);
        self.played += delay;
        bytes.into()
    }
}

/// A part shows only once the next boundary and its headers have arrived, so they follow each
/// still at once.
const NEXT_PART: &[u8] = b"\r\n--frame\r\nContent-Type: image/gif\r\n\r\n";
const LAST_BOUNDARY: &[u8] = b"\r\n--frame--\r\n";

/// Chromium paints nothing until about a kilobyte has come.
const FIRST_PART_SIZE: usize = 2048;

fn multipart(feed: &Arc<Feed>) -> impl Stream<Item = Bytes> + use<> {
    let parts = stream::unfold(Some(StillViewer::join(feed)), |viewer| async {
        let mut viewer = viewer?;
        let least = if viewer.shown().is_none() { FIRST_PART_SIZE } else { 0 };
        match viewer.next().await {
            Some(picture) => Some((part(&picture, least, NEXT_PART).await?, Some(viewer))),
            // A last part was announced already, and an empty one would blank the picture.
            None => Some((part(viewer.shown()?, least, LAST_BOUNDARY).await?, None)),
        }
    });
    stream::iter([Bytes::from_static(NEXT_PART.trim_ascii_start())]).chain(parts)
}

/// `picture` as a complete GIF of at least `least` bytes, and the `boundary` after it.
async fn part(picture: &Picture, least: usize, boundary: &[u8]) -> Option<Bytes> {
    let mut part = picture.layout.header();
    part.extend_from_slice((*picture.keyframe(&picture.layout).await?).as_ref());
    while part.len() < least {
        // A comment of 255 spaces.
        part.extend([0x21, 0xfe, 255].iter().chain(&[b' '; 255]).chain(&[0]));
    }
    part.push(TRAILER);
    part.extend_from_slice(boundary);
    Some(part.into())
}
