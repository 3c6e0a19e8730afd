//! Serves frames to any browser as an endless GIF, and takes keys from the page.
//!
//! To give your own program a screen, start with [`Screen`].

mod access;
mod arcade;
mod connections;
mod feed;
mod http;
mod links;
mod listener;
mod metrics;
mod mirror;
mod report;
mod room;
mod screen;
mod server;
mod tap;
mod venue;

pub use access::{Token, TokenError};
pub use arcade::{Arcade, Field, Offer, RoomLimits, Starter, Tool};
pub use feed::HEARTBEAT;
pub use gifcast_kit::{Canvas, Color, Control, Font, Input, Key};
pub use links::{Links, PublicUrl, PublicUrlError};
pub use listener::{DEFAULT_PORT, ServerError};
pub use mirror::{Mirror, MirrorError};
pub use report::Report;
pub use screen::{Screen, ScreenError, ScreenOptions};
pub use server::{DEFAULT_MAX_VIEWERS, Server, ServerOptions};
pub use tap::{Tap, Update};
