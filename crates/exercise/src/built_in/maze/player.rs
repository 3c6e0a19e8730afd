//! The mole needs no keys. Once its maze has been on show for a while, it gets a new one.

use crate::Player;
use crate::player::{Round, Standstill};

/// A program may show each frame ten times, so this is well above that.
const ON_SHOW: u64 = 60;

pub fn player() -> Player {
    Player::new(12.0, |number| {
        let mut standstill = Standstill::default();
        Round::numbered(number, move |run| (standstill.after(run.frame()) < ON_SHOW).then(Vec::new))
    })
}
