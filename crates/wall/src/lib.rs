//! The wall: many live pictures on one page.
//!
//! A [`Wall`] is a server of named screens, each of which has a tile on its page. A script posts
//! frames to a screen with the host's token. A [`Joiner`] sends another machine's screen, and needs
//! only the wall's code.

mod allowance;
mod board;
mod code;
mod guesses;
mod guest;
mod http;
mod joiner;
mod listing;
mod memory;
mod name;
mod rights;
mod rules;
mod tile;
mod wall;
mod wire;

pub use joiner::{AddressError, Joiner, JoinerOptions, Standing, Trouble, WallAddress};
pub use name::{Name, NameError};
pub use tile::Exhibit;
pub use wall::{Wall, WallOptions};
pub use wire::Refused;
