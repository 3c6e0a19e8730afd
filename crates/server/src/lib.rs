//! Serves frames to any browser on a page or as an endless GIF, and takes input from the page.
//!
//! To give your own program a screen, start with [`Screen`]. Below that, a [`Server`] holds named
//! screens, and opening one gives a [`ScreenHandle`] that takes frames and yields events.

mod access;
mod bell;
mod binding;
mod budget;
mod bulletin;
mod channel;
mod connections;
mod demand;
mod feed;
mod handle;
mod hosted_screen;
mod http;
mod links;
mod listener;
mod metrics;
mod mirror;
mod page_status;
mod public_url;
mod record;
#[cfg(feature = "screen")]
mod screen;
mod screens;
mod server;
mod shared;
mod steering;
mod tap;
mod tickets;
mod token;
mod workshop;

pub use budget::{Account, Client, DEFAULT_VIEWER_MEMORY, Loan, NoRoom, Share, Shares};
pub use bulletin::Edition;
pub use feed::{HEARTBEAT, THUMBNAIL_SIDE};
pub use gifcast_kit::{
    Button, Canvas, Cell, Color, Control, Event, Font, Input, Key, KeyEvent, Pointer, Stroke,
};
pub use handle::ScreenHandle;
pub use http::{
    PAGE_COLORS, Peer, Refusal, is_from_this_machine, live_page, plain_page, read_body, wants_page,
};
pub use links::Links;
pub use listener::{DEFAULT_PORT, ServerError};
pub use mirror::{Mirror, MirrorError};
pub use public_url::{PublicUrl, PublicUrlError};
#[cfg(feature = "screen")]
pub use screen::{Screen, ScreenError, ScreenOptions};
pub use screens::{Gallery, Screens};
pub use server::{DEFAULT_MAX_VIEWERS, Server, ServerOptions};
pub use tap::{Tap, Update};
pub use token::{Token, TokenError, random_word};
