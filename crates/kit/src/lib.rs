//! All that a game needs: it implements [`Game`], reads an [`Input`], rolls an [`Rng`] and draws
//! on a [`Canvas`].
//!
//! A game reads no clock and no entropy of its own, so a seed and the keys replay it exactly.

mod canvas;
mod color;
mod control;
mod event;
mod game;
mod grid;
mod input;
mod key;
mod key_names;
mod pointer;
mod protocol;
mod rng;
mod senses;
mod text;
mod tick_line;
mod unknown_key;

pub use canvas::Canvas;
pub use color::Color;
pub use control::Control;
pub use event::Event;
pub use game::Game;
pub use grid::{Board, Cell, Direction};
pub use input::Input;
pub use key::{Key, KeyEvent, Player};
pub use pointer::{Button, Pointer, Stroke};
pub use protocol::run;
pub use rng::Rng;
pub use senses::Senses;
pub use text::Font;
pub use tick_line::{TickLine, TickLineError};
pub use unknown_key::UnknownKey;
