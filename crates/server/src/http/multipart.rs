//! Complete GIFs that replace each other, for browsers that can't play an endless one.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::live::Connection;
use crate::budget::NoRoom;
use crate::feed::{SharedPicture, StillViewer, ViewerSlot};

/// A part shows only once the next boundary and its headers have arrived, so they follow each
/// still's trailer at once.
const NEXT_PART: &[u8] = b";\r\n--frame\r\nContent-Type: image/gif\r\n\r\n";
const NO_MORE_PARTS: &[u8] = b";\r\n--frame--\r\n";
const FIRST_PART: &[u8] = b"--frame\r\nContent-Type: image/gif\r\n\r\n";

/// Chromium paints nothing until about a kilobyte has come.
const FIRST_PART_SIZE: usize = 2048;

/// A still that hasn't changed is sent again after this long, so that proxies keep the stream.
const STILL_HEARTBEAT: Duration = Duration::from_secs(15);

pub async fn send(slot: &ViewerSlot, connection: Connection<'_>) -> io::Result<()> {
    connection.line.write([FIRST_PART]).await?;
    let mut viewer = StillViewer::join(slot, STILL_HEARTBEAT);
    let mut least = FIRST_PART_SIZE;
    while let Some(picture) = viewer.next().await {
        match send_part(picture, least, NEXT_PART, &connection).await? {
            Ok(()) => least = 0,
            Err(_) => viewer.start_over(),
        }
    }
    // A last part was announced already, and an empty one would blank the picture.
    match slot.feed.newest_picture() {
        Some(picture) => send_part(picture, 0, NO_MORE_PARTS, &connection).await.map(drop),
        None => Ok(()),
    }
}

/// Sends `picture` as a GIF of at least `least` bytes, and the `end` of its part.
async fn send_part(
    picture: Arc<SharedPicture>,
    least: usize,
    end: &[u8],
    connection: &Connection<'_>,
) -> io::Result<Result<(), NoRoom>> {
    let keyframe = picture.keyframe(connection.feed.workshop()).await;
    let keyframe = keyframe.ok_or(io::ErrorKind::Interrupted)?;
    let (header, image) = (picture.layout().header(), keyframe.bytes());
    drop(picture);
    let comment_of_255_spaces = [0x21, 0xfe, 255].iter().chain(&[b' '; 255]).chain(&[0]);
    let mut after = Vec::new();
    while header.len() + image.len() + after.len() < least {
        after.extend(comment_of_255_spaces.clone());
    }
    after.extend(end);
    connection.send_still(&header, image, &after).await
}
