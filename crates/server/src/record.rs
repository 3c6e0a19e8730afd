//! What a channel sends: a stream of records. `web/records.js` reads them.
//!
//! A record is one byte for its kind, four for the length of its body, and the body. Numbers have
//! their low byte first. Only gifcast's own page reads this, so it may change with any release.

use bytes::{BufMut, Bytes};
use gifcast_codec::{Jpeg, Piece, PieceFormat};
use serde::Serialize;

#[derive(Clone, Copy)]
enum Kind {
    Screen,
    Mark,
    Status,
    Pulse,
    End,
    GifImage,
    Png,
    Jpeg,
    Strokes,
}

/// Why nothing more comes of a screen.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum End {
    /// It has closed just now.
    Closed,
    /// No screen has this name.
    Missing,
    /// Watching it needs a secret.
    Private,
    /// The server has no place for another viewer, or no memory for its picture. In the latter case
    /// the screen goes on after a while.
    Full,
}

fn record(kind: Kind, parts: &[&[u8]]) -> Bytes {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    let mut record = Vec::with_capacity(5 + length);
    record.put_u8(kind as u8);
    record.put_u32_le(length as u32);
    parts.iter().for_each(|part| record.extend_from_slice(part));
    record.into()
}

/// The records after this one are about the screen that was asked for as this `number`, counted
/// from 0. A channel starts with 0.
pub(crate) fn screen(number: u32) -> Bytes {
    record(Kind::Screen, &[&number.to_le_bytes()])
}

/// The page answers this once it has drawn all that came before.
pub(crate) fn mark() -> Bytes {
    record(Kind::Mark, &[])
}

pub(crate) fn status(status: &impl Serialize) -> Bytes {
    record(Kind::Status, &[&serde_json::to_vec(status).unwrap_or_default()])
}

/// The server is still there, and the last frame is this many seconds old: NaN if there is none.
pub(crate) fn pulse(frame_age: Option<f64>) -> Bytes {
    record(Kind::Pulse, &[&(frame_age.unwrap_or(f64::NAN) as f32).to_le_bytes()])
}

pub(crate) fn end(why: End) -> Bytes {
    record(Kind::End, &[&serde_json::to_vec(&why).unwrap_or_default()])
}

/// A `piece` of a picture of this `size`.
pub(crate) fn piece(size: (usize, usize), piece: &Piece) -> Bytes {
    let kind = match piece.format {
        PieceFormat::GifImage => Kind::GifImage,
        PieceFormat::Png => Kind::Png,
        PieceFormat::Strokes => Kind::Strokes,
    };
    image(kind, [size.0, size.1, piece.left, piece.top], &piece.bytes)
}

pub(crate) fn jpeg(jpeg: &Jpeg) -> Bytes {
    let (width, height) = jpeg.size();
    image(Kind::Jpeg, [width, height, 0, 0], jpeg.bytes())
}

/// `numbers` are the whole picture's width and height, and then the image's left and top.
fn image(kind: Kind, numbers: [usize; 4], bytes: &[u8]) -> Bytes {
    let numbers = numbers.map(|number| (number as u16).to_le_bytes());
    record(kind, &[numbers.as_flattened(), bytes])
}
