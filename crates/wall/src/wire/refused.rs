use axum::http::StatusCode;
use serde::{Deserialize, Serialize};

use super::{MAX_SIDE, MAX_UPDATE};

/// Why a wall doesn't take what a joiner has sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Refused {
    /// The code is not the wall's.
    #[error(
        "The code is wrong, or has been changed. Start again with the address that the wall shows."
    )]
    WrongCode,
    /// Too many wrong codes have come from this address.
    #[error("Many wrong codes have come from your network, so joining takes longer.")]
    ManyGuesses,
    /// It takes no newcomers.
    #[error("The host has closed joining.")]
    Closed,
    /// It has as many screens as it takes.
    #[error("The wall is full.")]
    Full,
    /// The host has removed the tile.
    #[error("The host has removed you from the wall. To join again, start gifcast again.")]
    Removed,
    /// The host has blocked the joiner's computer.
    #[error("The host has blocked this computer from the wall.")]
    Blocked,
    /// The same joiner has started again.
    #[error("A later run of yours has taken your tile.")]
    Replaced,
    /// The joiner has passed its rate.
    #[error("Updates come faster than the wall takes them.")]
    TooFast,
    /// The update builds on one that the wall doesn't have.
    #[error("An update was lost on its way.")]
    OutOfStep,
    /// The update passes a limit of size.
    #[error("An update has at most {MAX_UPDATE} bytes, and a picture {MAX_SIDE} pixels a side.")]
    TooLarge,
    /// The update makes no sense.
    #[error("The wall can't read what was sent.")]
    Damaged,
    /// The two ends don't speak the same language.
    #[error("The wall runs a release of gifcast that doesn't fit this one. Upgrade both.")]
    #[serde(other)]
    OtherVersion,
}

impl Refused {
    /// Would trying again be of no use?
    pub fn is_final(self) -> bool {
        use Refused::{Blocked, OtherVersion, Removed, Replaced, WrongCode};
        matches!(self, WrongCode | Removed | Blocked | Replaced | OtherVersion)
    }

    pub(crate) fn status(self) -> StatusCode {
        match self {
            Refused::WrongCode | Refused::Closed | Refused::Blocked => StatusCode::FORBIDDEN,
            Refused::Removed | Refused::Replaced => StatusCode::GONE,
            Refused::ManyGuesses | Refused::TooFast => StatusCode::TOO_MANY_REQUESTS,
            Refused::Full => StatusCode::SERVICE_UNAVAILABLE,
            Refused::OutOfStep => StatusCode::CONFLICT,
            Refused::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Refused::Damaged | Refused::OtherVersion => StatusCode::BAD_REQUEST,
        }
    }
}
