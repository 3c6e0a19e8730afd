use std::fmt;
use std::str::FromStr;

use crate::key_names::{key_named, name_of};
use crate::{Event, Senses, UnknownKey};

/// A key. WASD and the arrow keys both arrive as the four directions, unless the screen has
/// [`Senses::keyboard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// W or ↑
    Up,
    /// A or ←
    Left,
    /// S or ↓
    Down,
    /// D or →
    Right,
    /// The space bar.
    Space,
    /// Enter or Return.
    Enter,
    /// A digit, or a lower-case letter from a to z other than w, a, s and d. The whole keyboard
    /// also has those four, punctuation, and keys such as [`Key::ESCAPE`].
    Char(char),
}

impl Key {
    /// The four direction keys.
    pub const DIRECTIONS: [Key; 4] = [Key::Up, Key::Left, Key::Down, Key::Right];

    /// The key that types `character`, if it is one that games can read.
    pub fn from_char(character: char) -> Option<Key> {
        match character.to_ascii_lowercase() {
            'w' => Some(Key::Up),
            'a' => Some(Key::Left),
            's' => Some(Key::Down),
            'd' => Some(Key::Right),
            ' ' => Some(Key::Space),
            other => other.is_ascii_alphanumeric().then_some(Key::Char(other)),
        }
    }

    /// What a keyboard has printed on the key.
    pub fn label(self) -> String {
        match self {
            Key::Up => "↑".to_owned(),
            Key::Left => "←".to_owned(),
            Key::Down => "↓".to_owned(),
            Key::Right => "→".to_owned(),
            Key::Space => "Space".to_owned(),
            Key::Enter => "Enter".to_owned(),
            Key::Char(character) if character.is_ascii_punctuation() => character.to_string(),
            Key::Char(_) => {
                let name = self.to_string();
                let mut letters = name.chars();
                letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
            }
        }
    }

    /// Does a screen get this key without asking for the whole keyboard?
    pub(crate) fn is_for_games(self) -> bool {
        match self {
            Key::Char(character) => Key::from_char(character) == Some(self),
            _ => true,
        }
    }

    fn from_name(name: &str) -> Option<Key> {
        match name {
            "up" => Some(Key::Up),
            "left" => Some(Key::Left),
            "down" => Some(Key::Down),
            "right" => Some(Key::Right),
            "space" => Some(Key::Space),
            "enter" | "return" => Some(Key::Enter),
            _ => match name.parse::<char>() {
                Ok(character) => character.is_ascii_alphanumeric().then_some(Key::Char(character)),
                Err(_) => key_named(name),
            },
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Key::Up => f.write_str("up"),
            Key::Left => f.write_str("left"),
            Key::Down => f.write_str("down"),
            Key::Right => f.write_str("right"),
            Key::Space => f.write_str("space"),
            Key::Enter => f.write_str("enter"),
            Key::Char(character) => match name_of(*self) {
                Some(name) => f.write_str(name),
                None => write!(f, "{character}"),
            },
        }
    }
}

/// Whose key it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The first or only player.
    One,
    /// The second player.
    Two,
}

/// A key going down or up.
///
/// As a word, `up` is a press, `-up` a release, and `2:up` and `2:-up` are the second player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KeyEvent {
    /// Whose key it is.
    pub player: Player,
    /// Which key it is.
    pub key: Key,
    /// True for a press, false for a release.
    pub pressed: bool,
}

impl KeyEvent {
    /// The first player presses `key`.
    pub fn press(key: Key) -> KeyEvent {
        KeyEvent { player: Player::One, key, pressed: true }
    }

    /// The first player lets go of `key`.
    pub fn release(key: Key) -> KeyEvent {
        KeyEvent { player: Player::One, key, pressed: false }
    }

    /// Reads words that are separated by white space.
    pub fn parse_all(words: &str) -> Result<Vec<KeyEvent>, UnknownKey> {
        words.split_whitespace().map(str::parse).collect()
    }

    /// Reads the lower-case word of any key on the whole keyboard.
    pub(crate) fn of_word(word: &str) -> Option<KeyEvent> {
        let prefixes = [
            ("2:-", Player::Two, false),
            ("-2:", Player::Two, false),
            ("2:", Player::Two, true),
            ("-", Player::One, false),
            ("", Player::One, true),
        ];
        prefixes.into_iter().find_map(|(prefix, player, pressed)| {
            let key = Key::from_name(word.strip_prefix(prefix)?)?;
            Some(KeyEvent { player, key, pressed })
        })
    }
}

impl FromStr for KeyEvent {
    type Err = UnknownKey;

    /// Reads the word of a game key.
    fn from_str(word: &str) -> Result<KeyEvent, UnknownKey> {
        match Event::parse(word, Senses::NONE)? {
            Event::Key(event) => Ok(event),
            _ => Err(UnknownKey::new(word, Senses::NONE)),
        }
    }
}

impl fmt::Display for KeyEvent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let player = if self.player == Player::Two { "2:" } else { "" };
        let sign = if self.pressed { "" } else { "-" };
        write!(f, "{player}{sign}{}", self.key)
    }
}
