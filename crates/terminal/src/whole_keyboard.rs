//! From what a terminal reports to named keys and typed text.

use crossterm::event::{self, KeyCode, KeyModifiers};
use gifcast_kit::{Event, Key, KeyEvent};

const MODIFIERS: [(KeyModifiers, Key); 3] = [
    (KeyModifiers::CONTROL, Key::CONTROL),
    (KeyModifiers::ALT, Key::ALT),
    (KeyModifiers::SHIFT, Key::SHIFT),
];

/// The events of one keystroke. A terminal doesn't tell for how long a key is down, so each stroke
/// is a tap, within its modifiers.
pub fn events_of(stroke: event::KeyEvent) -> Vec<Event> {
    let mut modifiers = stroke.modifiers;
    let character = stroke.code.as_char();
    // Windows reports AltGr as Ctrl and Alt, though it only chooses the character.
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    if modifiers.contains(alt_gr) && character.is_some_and(|it| !it.is_ascii_alphanumeric()) {
        modifiers -= alt_gr;
    }
    let held = MODIFIERS.into_iter().filter(|&(modifier, _)| modifiers.contains(modifier));
    let keys: Vec<Key> = match key_of(stroke.code) {
        Some(key) => held.map(|(_, modifier)| modifier).chain([key]).collect(),
        None => Vec::new(),
    };
    let typed = character.filter(|_| (modifiers - KeyModifiers::SHIFT).is_empty());

    let mut events: Vec<Event> = keys.iter().map(|&key| KeyEvent::press(key).into()).collect();
    events.extend(typed.map(|character| Event::Text(character.into())));
    events.extend(keys.iter().rev().map(|&key| Event::Key(KeyEvent::release(key))));
    events
}

fn key_of(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Char(character) => Key::with_label(character)?,
        KeyCode::F(number) => *Key::FUNCTION_KEYS.get(usize::from(number).checked_sub(1)?)?,
        KeyCode::Up => Key::Up,
        KeyCode::Left => Key::Left,
        KeyCode::Down => Key::Down,
        KeyCode::Right => Key::Right,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::ESCAPE,
        KeyCode::Tab | KeyCode::BackTab => Key::TAB,
        KeyCode::Backspace => Key::BACKSPACE,
        KeyCode::Delete => Key::DELETE,
        KeyCode::Insert => Key::INSERT,
        KeyCode::Home => Key::HOME,
        KeyCode::End => Key::END,
        KeyCode::PageUp => Key::PAGE_UP,
        KeyCode::PageDown => Key::PAGE_DOWN,
        _ => return None,
    })
}
