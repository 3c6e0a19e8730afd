//! Presses the display's keys. It repeats a held key by itself.

use std::time::{Duration, Instant};

use gifcast_kit::Key;
use x11rb::protocol::xproto::{KEY_PRESS_EVENT, KEY_RELEASE_EVENT, Keycode};

use super::keymap::{Keymap, Place, symbol_of_character, symbol_of_key};
use super::{fake_input, fake_input_after};
use crate::system::{Connection, Result};

const MODIFIERS: [Key; 3] = [Key::SHIFT, Key::CONTROL, Key::ALT];

/// SDL takes a key that comes up and goes down within two milliseconds for a held one, and games
/// ignore that. So the second l of "hello" waits this many, if the first was pressed [`JUST_NOW`].
const GAP_BETWEEN_EQUAL_KEYS: u32 = 3;
const JUST_NOW: Duration = Duration::from_millis(100);

/// Whether each of the [`MODIFIERS`] is down.
type Modifiers = [bool; 3];

#[derive(PartialEq)]
pub enum Typing {
    Done,
    /// No key is ready for the character just now.
    TryLater,
}

/// A viewer's key, and the display's that is down for it.
struct Held {
    key: Key,
    code: Keycode,
    character: Option<char>,
}

pub struct Keyboard {
    keymap: Keymap,
    held: Vec<Held>,
    viewers_modifiers: Vec<Key>,
    /// They differ from the viewer's while a character needs other ones here than in their layout.
    own_modifiers: Modifiers,
    /// The keys that have gone down since the last gap, and when.
    since_gap: Vec<(Keycode, Instant)>,
}

impl Keyboard {
    pub fn new(x11: &Connection) -> Result<Keyboard> {
        let (held, viewers_modifiers, own_modifiers, since_gap) = Default::default();
        Ok(Keyboard {
            keymap: Keymap::new(x11)?,
            held,
            viewers_modifiers,
            own_modifiers,
            since_gap,
        })
    }

    pub fn is_alt_down(&self) -> bool {
        self.viewers_modifiers.contains(&Key::ALT)
    }

    pub fn is_control_down(&self) -> bool {
        let [_, control, _] = self.wanted_modifiers();
        control
    }

    /// Presses `key`, so that it types `character` if there is one.
    pub fn press(&mut self, x11: &Connection, key: Key, character: Option<char>) -> Result<Typing> {
        if MODIFIERS.contains(&key) || key == Key::META {
            if !self.viewers_modifiers.contains(&key) {
                self.viewers_modifiers.push(key);
            }
            self.set_modifiers(x11, self.wanted_modifiers())?;
            return Ok(Typing::Done);
        }
        let Some(symbol) = character.and_then(symbol_of_character).or(symbol_of_key(key)) else {
            return Ok(Typing::Done);
        };
        let Some(place) = self.keymap.place_of(x11, symbol)? else { return Ok(Typing::TryLater) };
        let [shift, control, alt] = self.wanted_modifiers();
        let modifiers = match character {
            Some(_) => [place.shift.unwrap_or(shift), false, false],
            None => [shift || place.shift == Some(true), control, alt],
        };
        self.let_go_of(x11, |held| held.key == key)?;
        self.push_down(x11, place, modifiers)?;
        let own_character = if let Key::Char(label) = key { Some(label) } else { None };
        self.held.push(Held { key, code: place.code, character: character.or(own_character) });
        Ok(Typing::Done)
    }

    pub fn release(&mut self, x11: &Connection, key: Key) -> Result<()> {
        self.viewers_modifiers.retain(|&modifier| modifier != key);
        let was_newest = self.held.last().is_none_or(|newest| newest.key == key);
        self.let_go_of(x11, |held| held.key == key)?;
        // The newest key may still need its own Shift, for the display to repeat its character.
        if was_newest || MODIFIERS.contains(&key) || key == Key::META {
            self.set_modifiers(x11, self.wanted_modifiers())?;
        }
        Ok(())
    }

    /// Finds keys for all of `text` at once, so that each character need not wait for its own.
    pub fn prepare_for(&mut self, x11: &Connection, text: &str) -> Result<()> {
        let mut symbols = text.chars().filter_map(symbol_of_character);
        symbols.try_for_each(|symbol| self.keymap.place_of(x11, symbol).map(drop))
    }

    /// Types a character that came without a key.
    pub fn type_character(&mut self, x11: &Connection, character: char) -> Result<Typing> {
        let Some(symbol) = symbol_of_character(character) else { return Ok(Typing::Done) };
        let Some(place) = self.keymap.place_of(x11, symbol)? else { return Ok(Typing::TryLater) };
        self.push_down(x11, place, [place.shift == Some(true), false, false])?;
        fake_input(x11, KEY_RELEASE_EVENT, place.code, (0, 0))?;
        Ok(Typing::Done)
    }

    /// Gives the modifiers back to the viewer, after a text.
    pub fn end_typing(&mut self, x11: &Connection) -> Result<()> {
        self.set_modifiers(x11, self.wanted_modifiers())
    }

    /// Does a key that is down type this `character` already?
    pub fn is_typing(&self, character: char) -> bool {
        let [_, control, alt] = self.wanted_modifiers();
        !control && !alt && self.held.iter().any(|held| held.character == Some(character))
    }

    pub fn release_all(&mut self, x11: &Connection) -> Result<()> {
        self.viewers_modifiers.clear();
        self.let_go_of(x11, |_| true)?;
        self.set_modifiers(x11, Modifiers::default())
    }

    fn wanted_modifiers(&self) -> Modifiers {
        let [shift, control, alt] = MODIFIERS.map(|key| self.viewers_modifiers.contains(&key));
        // On a Mac, Cmd does what Ctrl does in a Linux program.
        [shift, control || self.viewers_modifiers.contains(&Key::META), alt]
    }

    fn push_down(&mut self, x11: &Connection, place: Place, modifiers: Modifiers) -> Result<()> {
        // The display ignores the press of a key that is down.
        self.let_go_of(x11, |held| held.code == place.code)?;
        self.set_modifiers(x11, modifiers)?;
        self.since_gap.retain(|(_, time)| time.elapsed() < JUST_NOW);
        let needs_gap = self.since_gap.iter().any(|&(code, _)| code == place.code);
        if needs_gap {
            self.since_gap.clear();
        }
        self.since_gap.push((place.code, Instant::now()));
        let milliseconds = if needs_gap { GAP_BETWEEN_EQUAL_KEYS } else { 0 };
        fake_input_after(milliseconds, x11, KEY_PRESS_EVENT, place.code, (0, 0))
    }

    fn let_go_of(&mut self, x11: &Connection, is_meant: impl Fn(&Held) -> bool) -> Result<()> {
        let mut released = self.held.extract_if(.., |held| is_meant(held));
        released.try_for_each(|held| fake_input(x11, KEY_RELEASE_EVENT, held.code, (0, 0)))
    }

    fn set_modifiers(&mut self, x11: &Connection, wanted: Modifiers) -> Result<()> {
        for (index, symbol) in MODIFIERS.into_iter().filter_map(symbol_of_key).enumerate() {
            if wanted[index] != self.own_modifiers[index]
                && let Some(place) = self.keymap.place_of(x11, symbol)?
            {
                let kind = if wanted[index] { KEY_PRESS_EVENT } else { KEY_RELEASE_EVENT };
                fake_input(x11, kind, place.code, (0, 0))?;
            }
        }
        self.own_modifiers = wanted;
        Ok(())
    }
}
