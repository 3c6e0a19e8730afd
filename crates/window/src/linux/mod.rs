//! Windows on Linux: an Xvfb, and all that works it over X11.

mod area;
mod camera;
mod desktop;
mod display;
mod doorbell;
mod film;
mod input;
mod installing;
mod manager;
mod pointer_shape;
mod program;
mod source;
mod terminal;

use x11rb::errors::{ConnectError, ConnectionError, ReplyError, ReplyOrIdError};
use x11rb::rust_connection::RustConnection;

pub use source::WindowSource;

use crate::WindowError;

/// The connection to the display.
type Connection = RustConnection;

type Result<T> = std::result::Result<T, WindowError>;

macro_rules! failures_of_the_display {
    ($($error:ty),*) => {$(
        impl From<$error> for WindowError {
            fn from(error: $error) -> WindowError {
                WindowError::Display(error.into())
            }
        }
    )*};
}

failures_of_the_display!(ConnectError, ConnectionError, ReplyError, ReplyOrIdError, std::io::Error);
