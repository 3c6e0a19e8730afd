//! Jumps and jumps. After a game's end, the same key sets up a new one.

use gifcast_kit::Key;

use crate::Player;
use crate::player::{Round, stroke};

/// A balance takes a moment to read.
const JUMPS_PER_SECOND: f64 = 1.5;

pub fn player() -> Player {
    Player::new(JUMPS_PER_SECOND, |number| Round::numbered(number, |_| Some(stroke(Key::Space))))
}
