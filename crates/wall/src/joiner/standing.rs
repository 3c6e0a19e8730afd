//! How joining goes, in words.

use std::fmt;

use crate::{Name, Refused};

/// How a joiner stands with its wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It has a tile of this name.
    OnTheWall(Name),
    /// It has none just now, and keeps trying.
    Trying(Trouble),
    /// It has stopped trying.
    GivenUp(Trouble),
}

/// Why an update has not reached the wall.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trouble {
    /// The wall has said no.
    #[error(transparent)]
    Refused(#[from] Refused),
    /// No answer has come, for this reason.
    #[error("The wall doesn't answer ({0}). Check the address and the network.")]
    NoAnswer(String),
    /// Something else has answered, with this status.
    #[error("Something other than a wall answers there, with status {0}.")]
    NoWall(u16),
    /// The address has moved to HTTPS.
    #[error("The address must start with https://.")]
    NeedsHttps,
    /// What answers there doesn't speak TLS.
    #[error("There is no HTTPS at this address, so leave out https://.")]
    HasNoHttps,
}

impl Trouble {
    pub(super) fn is_final(&self) -> bool {
        match self {
            Trouble::Refused(refused) => refused.is_final(),
            Trouble::NeedsHttps | Trouble::HasNoHttps => true,
            Trouble::NoAnswer(_) | Trouble::NoWall(_) => false,
        }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Standing::OnTheWall(name) => write!(f, "On the wall as {name}."),
            Standing::Trying(why) => write!(f, "Not on the wall. {why} gifcast keeps trying."),
            Standing::GivenUp(why) => write!(f, "Not on the wall. {why}"),
        }
    }
}
