//! The clock that joins frames and keys.
//!
//! A [`Session`] hands out ticks with their keys, and takes frames in return. It records both, and
//! shows each frame on its [`Port`](gifcast_port::Port).

mod clock;
mod key_file;
mod live_keys;
mod notice;
mod record;
mod session;
mod signals;
mod stop;

pub use clock::Pace;
pub use key_file::{KeyFile, KeyFileError, KeyFileHeader, TickLines};
pub use session::{Session, SessionError, SessionOptions};
pub use signals::BorrowedSignal;
pub use stop::{GLANCE, Stop};
