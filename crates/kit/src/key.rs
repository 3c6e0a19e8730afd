use std::error::Error;
use std::fmt;
use std::str::FromStr;

/// A key. WASD and the arrow keys both arrive as the four directions.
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
    /// A digit, or a lower-case letter from a to z other than w, a, s and d.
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
            Key::Char(character) => character.to_uppercase().to_string(),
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
            _ => Key::from_char(name.parse().ok()?),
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
            Key::Char(character) => write!(f, "{character}"),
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
}

impl FromStr for KeyEvent {
    type Err = UnknownKey;

    fn from_str(word: &str) -> Result<KeyEvent, UnknownKey> {
        let lower = word.to_ascii_lowercase();
        let prefixes = [
            ("2:-", Player::Two, false),
            ("-2:", Player::Two, false),
            ("2:", Player::Two, true),
            ("-", Player::One, false),
            ("", Player::One, true),
        ];
        for (prefix, player, pressed) in prefixes {
            if let Some(key) = lower.strip_prefix(prefix).and_then(Key::from_name) {
                return Ok(KeyEvent { player, key, pressed });
            }
        }
        Err(UnknownKey(excerpt(word)))
    }
}

impl fmt::Display for KeyEvent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let player = if self.player == Player::Two { "2:" } else { "" };
        let sign = if self.pressed { "" } else { "-" };
        write!(f, "{player}{sign}{}", self.key)
    }
}

/// A word that names no key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownKey(String);

impl fmt::Display for UnknownKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{:?} is not a key; use up, left, down, right, space, enter, a letter or a digit, \
             separated by spaces",
            self.0
        )
    }
}

impl Error for UnknownKey {}

/// As much of a wrong word as a message needs.
pub(crate) fn excerpt(word: &str) -> String {
    word.chars().take(24).collect()
}
