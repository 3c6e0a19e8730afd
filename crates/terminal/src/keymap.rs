//! What the terminal's keys mean.

use gifcast_kit::{Control, Key};
use gifcast_port::{About, Seats};

use crate::layouts::latin;

/// What the terminal's keys mean to a screen.
///
/// A terminal tells which letter was typed, and not where its key lies. On AZERTY, the keys in the
/// places of W and A say Z and Q. So those two steer as well, unless they mean something else.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keymap {
    /// Whose keys the arrows are.
    pub seats: Seats,
    /// Every key goes by its own name, and what is typed comes as text.
    pub is_whole_keyboard: bool,
    /// Z is up.
    pub z_steers: bool,
    /// Q is left.
    pub q_steers: bool,
}

impl Keymap {
    /// For a game that reads no letters but those in its controls.
    pub fn for_game(about: &About) -> Keymap {
        Keymap { z_steers: !lists(about.controls, 'z'), ..Keymap::for_program(about) }
    }

    /// For a program that may read any letter. It keeps Z, which many use beside X.
    pub fn for_program(about: &About) -> Keymap {
        Keymap {
            seats: about.seats,
            is_whole_keyboard: about.senses.keyboard,
            z_steers: false,
            q_steers: !lists(about.controls, 'q'),
        }
    }

    /// The game key that `character` stands for.
    pub(crate) fn game_key(self, character: char) -> Option<Key> {
        match character.to_ascii_lowercase() {
            'z' if self.z_steers => Some(Key::Up),
            'q' if self.q_steers => Some(Key::Left),
            _ => Key::from_char(latin(character)),
        }
    }
}

fn lists(controls: &[Control], letter: char) -> bool {
    controls.iter().any(|control| control.keys.contains(&Key::Char(letter)))
}
