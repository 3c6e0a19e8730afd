//! What passes between a joiner and a wall.
//!
//! A joiner posts one [`Update`] at a time to the address with the code, with its [`Greeting`] in a
//! header. It gets an [`Answer`]. Plain requests pass any proxy, and because the next one waits for
//! the answer, nothing queues up for a slow wall.

mod pictures;
mod refused;
mod update;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use pictures::{Packer, Unpacker};
pub use refused::Refused;
pub(crate) use update::{FrameHead, Head, MAX_FRAMES, Update, View};

use crate::Name;

/// It changes only when an older release would misread something. New fields don't need that.
pub(crate) const VERSION: u32 = 1;

pub(crate) const GREETING_HEADER: &str = "gifcast-joiner";

/// The limit for an update. nginx takes a little more than this unless it is told otherwise.
pub(crate) const MAX_UPDATE: usize = 1_000_000;

/// The longest side of a joiner's picture.
pub(crate) const MAX_SIDE: usize = 1280;

/// A joiner sends at most 40 updates a second.
pub(crate) const LEAST_INTERVAL: Duration = Duration::from_millis(25);

const MAX_SECRET_LENGTH: usize = 64;

/// Who a joiner is. It is encoded as a form.
#[derive(Serialize, Deserialize)]
pub(crate) struct Greeting {
    pub version: u32,
    /// A secret that its computer has for this wall.
    pub key: String,
    pub name: Name,
    /// Tells apart the joiners that run there under this name at the same time.
    pub copy: u16,
    /// New with every start.
    pub run: String,
}

impl Greeting {
    pub fn to_header(&self) -> String {
        serde_urlencoded::to_string(self).unwrap_or_default()
    }

    pub fn from_header(header: &[u8]) -> Result<Greeting, Refused> {
        let greeting: Greeting =
            serde_urlencoded::from_bytes(header).map_err(|_| Refused::OtherVersion)?;
        let is_short = greeting.key.len().max(greeting.run.len()) <= MAX_SECRET_LENGTH;
        match greeting.version {
            VERSION if is_short => Ok(greeting),
            _ => Err(Refused::OtherVersion),
        }
    }
}

/// The body of the wall's reply, as JSON.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Answer {
    Taken(Welcome),
    /// The `reason` is for people who look at the reply. A joiner has its own words.
    Refused {
        refused: Refused,
        reason: String,
    },
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Welcome {
    /// The name that its tile has.
    pub name: Name,
    /// How long to wait before the next update.
    pub pause_ms: u32,
    /// Somebody watches it at full size, and not only as a thumbnail.
    pub is_watched: bool,
}
