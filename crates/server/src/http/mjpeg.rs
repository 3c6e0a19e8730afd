//! `/live.mjpeg`: JPEG files that replace each other, as a network camera sends them.

use std::io;
use std::time::Duration;

use super::live::Connection;
use crate::feed::{Form, StillViewer, ViewerSlot};

/// A picture that stands still is sent again after this long. A browser shows a part only once the
/// next one begins, and players want several before they start.
const REPEAT: Duration = Duration::from_millis(500);

pub async fn send(slot: &ViewerSlot, connection: Connection<'_>) -> io::Result<()> {
    connection.line.write([b"--frame"]).await?;
    let mut viewer = StillViewer::join(slot, REPEAT);
    while let Some(picture) = viewer.next().await {
        let file = picture.in_form(Form::JpegFile, slot.feed.workshop());
        // A slow viewer must not keep the pixels too.
        drop(picture);
        let file = file.await.ok_or(io::ErrorKind::Interrupted)?;
        // Many clients read by the length, and don't look for the boundary.
        let length = file.len();
        let headers = format!("\r\nContent-Type: image/jpeg\r\nContent-Length: {length}\r\n\r\n");
        if connection.send_still(headers.as_bytes(), &file, b"\r\n--frame").await?.is_err() {
            viewer.start_over();
        }
    }
    connection.line.write([b"--\r\n"]).await
}
