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
mod room;
mod screen;
mod server;

pub use access::{Token, TokenError};
pub use arcade::{Arcade, Field, Offer, RoomLimits, Starter, Tool};
pub use gifcast_kit::{Canvas, Color, Control, Font, Input, Key};
pub use links::{Links, PublicUrl, PublicUrlError};
pub use listener::{DEFAULT_PORT, ServerError};
pub use screen::{Screen, ScreenError, ScreenOptions};
pub use server::{Server, ServerOptions};
