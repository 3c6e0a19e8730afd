//! The body of a joiner's request: a line of JSON, and then the bytes of its frames.

use std::time::{Duration, Instant};

use bytes::Bytes;
use gifcast_codec::Rgb;
use gifcast_port::Phase;
use gifcast_server::THUMBNAIL_SIDE;
use serde::{Deserialize, Serialize};

use super::{MAX_SIDE, Refused};

/// The most frames in an update, and the most bytes that they take once they are unpacked.
pub(crate) const MAX_FRAMES: usize = 16;
const MAX_UNPACKED: usize = 12 << 20;

const MAX_HEAD: usize = 100_000;

/// A frame counts as no older than this, so that it can't reach back into the wall's past.
const MAX_AGE: Duration = Duration::from_secs(1);

pub(crate) struct Update {
    pub head: Head,
    /// Oldest first.
    pub frames: Vec<(FrameHead, Bytes)>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Head {
    /// A run numbers its updates without gaps.
    pub number: u64,
    /// How the source is doing after these frames.
    pub phase: Phase,
    pub message: String,
    pub is_leaving: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FrameHead {
    pub view: View,
    pub tick: u64,
    pub age_ms: u32,
    pub size: (u16, u16),
    pub coding: Coding,
}

/// What a frame is for.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum View {
    /// It is small enough to be its own thumbnail.
    Whole,
    /// All but the thumbnail.
    Large,
    Thumbnail,
}

/// What a frame's bytes are. All but a JPEG's are deflated.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Coding {
    /// None: the frame is the one before.
    Same,
    /// A patch for the frame before, which has an index or three levels for each pixel.
    Changes {
        is_indexed: bool,
    },
    /// An index into this palette for each pixel.
    Indexed(Vec<Rgb>),
    TrueColor,
    Jpeg,
}

/// The line of JSON. Each frame's head has the length of its bytes beside it.
type Line<H, F> = (H, Vec<(F, usize)>);

impl Update {
    pub fn to_bytes(&self) -> Vec<u8> {
        let frames = self.frames.iter().map(|(frame, bytes)| (frame, bytes.len())).collect();
        let line: Line<_, _> = (&self.head, frames);
        let mut body = serde_json::to_vec(&line).unwrap_or_default();
        body.push(b'\n');
        self.frames.iter().for_each(|(_, bytes)| body.extend_from_slice(bytes));
        body
    }

    /// Checks all limits, so that what it would take to unpack is known beforehand.
    pub fn from_bytes(mut body: Bytes) -> Result<Update, Refused> {
        let line_end = body.iter().take(MAX_HEAD).position(|&byte| byte == b'\n');
        let line = body.split_to(line_end.ok_or(Refused::Damaged)? + 1);
        let (head, heads): Line<Head, FrameHead> =
            serde_json::from_slice(&line).map_err(|_| Refused::Damaged)?;
        if heads.len() > MAX_FRAMES || !heads.iter().all(|(frame, _)| frame.fits_its_view()) {
            return Err(Refused::TooLarge);
        }

        let mut frames = Vec::new();
        for (frame, length) in heads {
            if length > body.len() {
                return Err(Refused::Damaged);
            }
            frames.push((frame, body.split_to(length)));
        }
        let update = Update { head, frames };
        if update.unpacked_size() > MAX_UNPACKED { Err(Refused::TooLarge) } else { Ok(update) }
    }

    pub fn packed_size(&self) -> usize {
        self.frames.iter().map(|(_, bytes)| bytes.len()).sum()
    }

    pub fn unpacked_size(&self) -> usize {
        self.frames.iter().map(|(frame, _)| frame.unpacked_size()).sum()
    }
}

impl FrameHead {
    pub fn size(&self) -> (usize, usize) {
        (self.size.0.into(), self.size.1.into())
    }

    pub fn shown_at(&self) -> Instant {
        let now = Instant::now();
        now.checked_sub(Duration::from_millis(self.age_ms.into()).min(MAX_AGE)).unwrap_or(now)
    }

    /// A JPEG counts as its pixels too, because whoever watches has to unpack it.
    pub fn unpacked_size(&self) -> usize {
        let bytes_a_pixel = match self.coding {
            Coding::Same => 0,
            Coding::Indexed(_) | Coding::Changes { is_indexed: true } => 1,
            Coding::TrueColor | Coding::Changes { is_indexed: false } | Coding::Jpeg => 3,
        };
        let (width, height) = self.size();
        bytes_a_pixel * width * height
    }

    fn fits_its_view(&self) -> bool {
        let (width, height) = self.size();
        width.max(height) <= if self.view == View::Large { MAX_SIDE } else { THUMBNAIL_SIDE }
    }
}
