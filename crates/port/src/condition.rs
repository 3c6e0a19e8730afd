use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// Where a source is in its life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// A frame is due and has not come: the first, or the next one of a program that hangs.
    #[default]
    Waiting,
    /// It makes frames, though perhaps rarely.
    Live,
    /// It has ended well.
    Ended,
    /// It has crashed, or written what is no frame.
    Failed,
}

/// How a source is doing. Its next frame makes it [live](Condition::LIVE) again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Condition {
    /// Where it is in its life.
    pub phase: Phase,
    /// A sentence or two for all viewers, or nothing. It never quotes a program's own output,
    /// which may hold secrets.
    pub message: Cow<'static, str>,
    /// Enter starts it again. Only those who can steer are told so.
    pub restarts_on_enter: bool,
}

impl Condition {
    /// All is well.
    pub const LIVE: Condition = Condition::new(Phase::Live, "");

    /// A condition that no key changes.
    pub const fn new(phase: Phase, message: &'static str) -> Condition {
        Condition { phase, message: Cow::Borrowed(message), restarts_on_enter: false }
    }
}
