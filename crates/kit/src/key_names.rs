//! The keys that only the whole keyboard has, and their words.

use crate::Key;

/// These come only with [`Senses::keyboard`](crate::Senses::keyboard). Punctuation needs no
/// constant: the comma is `Key::Char(',')`.
// A key that types nothing borrows a character from the part of Unicode that is for private use.
#[expect(missing_docs, reason = "each is what its name says")]
impl Key {
    pub const ESCAPE: Key = Key::Char('\u{1b}');
    pub const TAB: Key = Key::Char('\t');
    pub const BACKSPACE: Key = Key::Char('\u{8}');
    pub const DELETE: Key = Key::Char('\u{7f}');
    pub const INSERT: Key = Key::Char('\u{e000}');
    pub const HOME: Key = Key::Char('\u{e001}');
    pub const END: Key = Key::Char('\u{e002}');
    pub const PAGE_UP: Key = Key::Char('\u{e003}');
    pub const PAGE_DOWN: Key = Key::Char('\u{e004}');
    pub const SHIFT: Key = Key::Char('\u{e005}');
    pub const CONTROL: Key = Key::Char('\u{e006}');
    pub const ALT: Key = Key::Char('\u{e007}');
    pub const META: Key = Key::Char('\u{e008}');
    pub const CAPS_LOCK: Key = Key::Char('\u{e009}');
    pub const MENU: Key = Key::Char('\u{e00a}');
    pub const F1: Key = Key::Char('\u{e101}');
    pub const F2: Key = Key::Char('\u{e102}');
    pub const F3: Key = Key::Char('\u{e103}');
    pub const F4: Key = Key::Char('\u{e104}');
    pub const F5: Key = Key::Char('\u{e105}');
    pub const F6: Key = Key::Char('\u{e106}');
    pub const F7: Key = Key::Char('\u{e107}');
    pub const F8: Key = Key::Char('\u{e108}');
    pub const F9: Key = Key::Char('\u{e109}');
    pub const F10: Key = Key::Char('\u{e10a}');
    pub const F11: Key = Key::Char('\u{e10b}');
    pub const F12: Key = Key::Char('\u{e10c}');
}

/// Punctuation is spelt out, because `-`, `#`, `@` and `=` mean something in a tick line.
const NAMES: &[(Key, &str)] = &[
    (Key::ESCAPE, "escape"),
    (Key::TAB, "tab"),
    (Key::BACKSPACE, "backspace"),
    (Key::DELETE, "delete"),
    (Key::INSERT, "insert"),
    (Key::HOME, "home"),
    (Key::END, "end"),
    (Key::PAGE_UP, "pageup"),
    (Key::PAGE_DOWN, "pagedown"),
    (Key::SHIFT, "shift"),
    (Key::CONTROL, "control"),
    (Key::ALT, "alt"),
    (Key::META, "meta"),
    (Key::CAPS_LOCK, "capslock"),
    (Key::MENU, "menu"),
    (Key::F1, "f1"),
    (Key::F2, "f2"),
    (Key::F3, "f3"),
    (Key::F4, "f4"),
    (Key::F5, "f5"),
    (Key::F6, "f6"),
    (Key::F7, "f7"),
    (Key::F8, "f8"),
    (Key::F9, "f9"),
    (Key::F10, "f10"),
    (Key::F11, "f11"),
    (Key::F12, "f12"),
    (Key::Char('-'), "minus"),
    (Key::Char('='), "equal"),
    (Key::Char('['), "bracketleft"),
    (Key::Char(']'), "bracketright"),
    (Key::Char('\\'), "backslash"),
    (Key::Char(';'), "semicolon"),
    (Key::Char('\''), "quote"),
    (Key::Char('`'), "backquote"),
    (Key::Char(','), "comma"),
    (Key::Char('.'), "period"),
    (Key::Char('/'), "slash"),
    (Key::Char('+'), "plus"),
    (Key::Char('*'), "asterisk"),
    (Key::Char('#'), "hash"),
    (Key::Char('<'), "less"),
];

impl Key {
    /// F1 to F12.
    pub const FUNCTION_KEYS: [Key; 12] = [
        Key::F1,
        Key::F2,
        Key::F3,
        Key::F4,
        Key::F5,
        Key::F6,
        Key::F7,
        Key::F8,
        Key::F9,
        Key::F10,
        Key::F11,
        Key::F12,
    ];

    /// The key of the whole keyboard that has `character` on it. W is W here, and no direction.
    pub fn with_label(character: char) -> Option<Key> {
        let key = Key::Char(character.to_ascii_lowercase());
        match character {
            ' ' => Some(Key::Space),
            _ if character.is_ascii_alphanumeric() => Some(key),
            _ if character.is_ascii_punctuation() && name_of(key).is_some() => Some(key),
            _ => None,
        }
    }
}

pub(crate) fn name_of(key: Key) -> Option<&'static str> {
    NAMES.iter().find(|(known, _)| *known == key).map(|&(_, name)| name)
}

pub(crate) fn key_named(name: &str) -> Option<Key> {
    match name {
        "esc" => Some(Key::ESCAPE),
        "ctrl" => Some(Key::CONTROL),
        _ => NAMES.iter().find(|(_, known)| *known == name).map(|&(key, _)| key),
    }
}
