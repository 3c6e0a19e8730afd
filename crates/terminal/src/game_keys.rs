//! From what a terminal reports to presses and releases of the game keys.

use std::time::{Duration, Instant};

use crossterm::event::{self, KeyCode, KeyModifiers};
use gifcast_kit::{Key, KeyEvent, Player};
use gifcast_port::{KeyQueue, Seats};

use crate::Keymap;

/// Most terminals report no release; a held key just repeats, about every 30 ms. There, a key
/// counts as released once it has been silent for this long.
const RELEASE_AFTER: Duration = Duration::from_millis(110);

pub struct GameKeys {
    keys: KeyQueue,
    keymap: Keymap,
    /// Known from the first release, or repeat that is marked as one.
    reports_releases: bool,
    /// The presses of the keys that count as held, and when each last came.
    held: Vec<(KeyEvent, Instant)>,
}

impl GameKeys {
    pub fn new(keys: KeyQueue, keymap: Keymap) -> GameKeys {
        GameKeys { keys, keymap, reports_releases: false, held: Vec::new() }
    }

    pub fn take(&mut self, event: event::KeyEvent) {
        let Some(press) = self.press_of(event.code) else { return };
        self.reports_releases |= !event.is_press();
        if event.is_release() {
            return self.release(|held, _| held == press);
        }
        let is_held = self.held.iter().any(|&(held, _)| held == press);
        if !(event.modifiers - KeyModifiers::SHIFT).is_empty() || (self.reports_releases && is_held)
        {
            return;
        }
        if !self.reports_releases {
            // Only the newest key repeats, so nothing more will be heard of the one before.
            self.release(|held, _| held != press && held.player == press.player);
        }
        self.held.retain(|&(held, _)| held != press);
        self.held.push((press, Instant::now()));
        // Space and Enter pause, drop and restart, which nobody wants thirty times a second.
        if is_held && matches!(press.key, Key::Space | Key::Enter) {
            return;
        }
        // Only pasted text can be too much, and losing that does no harm.
        let _ = self.keys.push(&[press.into()]);
    }

    /// Releases the keys that have gone silent.
    pub fn release_silent_keys(&mut self) {
        if !self.reports_releases {
            self.release(|_, last| last.elapsed() > RELEASE_AFTER);
        }
    }

    fn release(&mut self, is_released: impl Fn(KeyEvent, Instant) -> bool) {
        for (press, _) in self.held.extract_if(.., |&mut (press, last)| is_released(press, last)) {
            let _ = self.keys.push(&[KeyEvent { pressed: false, ..press }.into()]);
        }
    }

    fn press_of(&self, code: KeyCode) -> Option<KeyEvent> {
        let arrows =
            if self.keymap.seats == Seats::TwoOnOneKeyboard { Player::Two } else { Player::One };
        let (player, key) = match code {
            KeyCode::Up => (arrows, Key::Up),
            KeyCode::Left => (arrows, Key::Left),
            KeyCode::Down => (arrows, Key::Down),
            KeyCode::Right => (arrows, Key::Right),
            KeyCode::Enter => (Player::One, Key::Enter),
            KeyCode::Char(character) => (Player::One, self.keymap.game_key(character)?),
            _ => return None,
        };
        Some(KeyEvent { player, key, pressed: true })
    }
}
