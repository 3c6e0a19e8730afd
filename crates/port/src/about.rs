use gifcast_kit::{Control, Senses};

use crate::{Fps, Gestures};

/// What a screen shows: the things about it that never change.
#[derive(Clone, Debug, Default)]
pub struct About {
    /// Its name in the status.
    pub name: String,
    /// Its name in a heading.
    pub title: String,
    /// Its keys. Without any, and without senses, it can only be watched.
    pub controls: &'static [Control],
    /// What it takes beyond the game keys.
    pub senses: Senses,
    /// What a finger on its picture does.
    pub gestures: Gestures,
    /// How many can play it.
    pub seats: Seats,
    /// The seed of its random numbers.
    pub seed: u64,
    /// Its tick rate, unless frames show as they come.
    pub fps: Option<Fps>,
    /// It is a program's window. That keeps its own clock, is read at its own size, may stand still
    /// for hours, and repeats held keys by itself.
    pub is_window: bool,
}

impl About {
    /// Can anybody steer it?
    pub fn takes_input(&self) -> bool {
        !self.controls.is_empty() || self.senses != Senses::NONE
    }
}

/// How many can play a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Seats {
    /// One player.
    #[default]
    One,
    /// A second player can join from another device, by a link to their seat.
    Two,
    /// As [`Seats::Two`], and on the host's keyboard the arrow keys are the second player's.
    TwoOnOneKeyboard,
}
