use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_codec::Scale;

use crate::Picture;

/// What a game reports about itself, such as its score: a JSON object, or null for nothing.
pub type Facts = serde_json::Value;

/// A picture with all that is known about it.
#[derive(Clone, Debug)]
pub struct Moment {
    /// The picture.
    pub picture: Picture,
    /// The size of the source's frames, and their zoom. A notice may have finer pixels than that.
    pub scale: Scale,
    /// The tick that made it; 0 for the first frame.
    pub tick: u64,
    /// What the game says about itself.
    pub facts: Arc<Facts>,
    /// When its tick began.
    pub at: Instant,
    /// How long until the next frame is expected.
    pub lasts: Duration,
    /// Its tick began more than half a tick late.
    pub is_late: bool,
    /// It stands in for the frames of a source that has stopped.
    pub is_notice: bool,
}

impl Moment {
    /// A first frame that appears now, and of which nothing else is known.
    pub fn new(picture: Picture, scale: Scale) -> Moment {
        Moment {
            picture,
            scale,
            tick: 0,
            facts: Arc::default(),
            at: Instant::now(),
            lasts: Duration::ZERO,
            is_late: false,
            is_notice: false,
        }
    }
}
