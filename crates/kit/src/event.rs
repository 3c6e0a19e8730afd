//! Everything that a player can do, and its word in a tick line.

use std::fmt;
use std::num::IntErrorKind;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::{Button, Key, KeyEvent, Senses, UnknownKey};

/// What an address would escape, so that any language's library can decode the text.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// One thing that a player did. It is one word of a tick line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// A key went down or up: `up`, `-up`.
    Key(KeyEvent),
    /// The pointer is at this pixel of the frame: `@12,5`.
    Move {
        /// Counted from the left.
        x: i32,
        /// Counted from the top.
        y: i32,
    },
    /// A button went down or up, where the pointer was last: `mouse1`, `-mouse1`.
    Button {
        /// Which button it is.
        button: Button,
        /// True for a press, false for a release.
        pressed: bool,
    },
    /// The wheel turned one notch away from the player: `wheelup`.
    WheelUp,
    /// The wheel turned one notch towards the player: `wheeldown`.
    WheelDown,
    /// This was typed or pasted: `text=h%C3%A9`.
    Text(String),
}

impl Event {
    /// Reads one word for a screen with these `senses`.
    pub fn parse(word: &str, senses: Senses) -> Result<Event, UnknownKey> {
        let mut event = Event::of_word(word).ok_or_else(|| UnknownKey::new(word, senses))?;
        if !senses.keyboard {
            event = event.with_wasd_as_directions();
        }
        if !senses.include(event.needs()) {
            return Err(UnknownKey::not_asked_for(word, event.needs()));
        }
        Ok(event)
    }

    /// Reads words that are separated by white space.
    pub fn parse_all(words: &str, senses: Senses) -> Result<Vec<Event>, UnknownKey> {
        words.split_whitespace().map(|word| Event::parse(word, senses)).collect()
    }

    /// What a screen must have asked for to get this event.
    pub fn needs(&self) -> Senses {
        match self {
            Event::Key(event) if event.key.is_for_games() => Senses::NONE,
            Event::Key(_) | Event::Text(_) => Senses::KEYBOARD,
            _ => Senses::POINTER,
        }
    }

    /// The event as a screen without the whole keyboard knows it.
    fn with_wasd_as_directions(mut self) -> Event {
        if let Event::Key(event) = &mut self
            && let Key::Char(letter) = event.key
        {
            event.key = Key::from_char(letter).unwrap_or(event.key);
        }
        self
    }

    /// If this is the press or the release of a key or a button, the release of that.
    pub fn release(&self) -> Option<Event> {
        match *self {
            Event::Key(event) => Some(Event::Key(KeyEvent { pressed: false, ..event })),
            Event::Button { button, .. } => Some(Event::Button { button, pressed: false }),
            _ => None,
        }
    }

    /// If this is a move of the pointer, brings it to the nearest pixel of a frame of this size.
    pub fn keep_within(&mut self, (width, height): (usize, usize)) {
        if let Event::Move { x, y } = self {
            *x = (*x).min(width as i32 - 1).max(0);
            *y = (*y).min(height as i32 - 1).max(0);
        }
    }

    /// Does it let go of a key or a button?
    pub fn is_release(&self) -> bool {
        self.release().as_ref() == Some(self)
    }

    fn of_word(word: &str) -> Option<Event> {
        if let Some((name, encoded)) = word.split_once('=') {
            let text = percent_decode_str(encoded).decode_utf8().ok()?;
            let is_text = name.eq_ignore_ascii_case("text") && !text.is_empty();
            return is_text.then(|| Event::Text(text.into_owned()));
        }
        if let Some(place) = word.strip_prefix('@') {
            let (x, y) = place.split_once(',')?;
            return Some(Event::Move { x: coordinate(x)?, y: coordinate(y)? });
        }
        let word = word.to_ascii_lowercase();
        let name = word.strip_prefix('-').unwrap_or(&word);
        match word.as_str() {
            "wheelup" => Some(Event::WheelUp),
            "wheeldown" => Some(Event::WheelDown),
            _ => match Button::ALL.into_iter().find(|button| button.name() == name) {
                Some(button) => Some(Event::Button { button, pressed: name == word }),
                None => KeyEvent::of_word(&word).map(Event::Key),
            },
        }
    }
}

/// A number that lies beyond every frame is as good as the nearest that doesn't.
fn coordinate(digits: &str) -> Option<i32> {
    match digits.parse::<i32>() {
        Ok(number) => Some(number.max(0)),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i32::MAX),
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => Some(0),
        Err(_) => None,
    }
}

impl From<KeyEvent> for Event {
    fn from(event: KeyEvent) -> Event {
        Event::Key(event)
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Event::Key(event) => event.fmt(f),
            Event::Move { x, y } => write!(f, "@{x},{y}"),
            Event::Button { button, pressed: true } => f.write_str(button.name()),
            Event::Button { button, pressed: false } => write!(f, "-{}", button.name()),
            Event::WheelUp => f.write_str("wheelup"),
            Event::WheelDown => f.write_str("wheeldown"),
            Event::Text(text) => write!(f, "text={}", utf8_percent_encode(text, ESCAPED)),
        }
    }
}
