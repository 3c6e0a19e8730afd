//! Finds the display's key for any character.
//!
//! The display has an American keyboard. A character that this lacks is put on a key that nobody
//! needs, so viewers can type in any layout.

use std::collections::{HashMap, VecDeque};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use gifcast_kit::Key;
use x11rb::connection::Connection as _;
use x11rb::protocol::xproto::{ConnectionExt as _, Keycode, Keysym};

use crate::system::{Connection, Result};

/// A program looks up a key's meaning only when it gets round to the key. So a borrowed key keeps
/// its character for this long after it was used.
const TIME_TO_READ: Duration = Duration::from_secs(1);

/// Xlib can miss a key's new meaning if the key is pressed straight away.
const TIME_TO_LEARN: Duration = Duration::from_millis(30);

const NO_SYMBOL: Keysym = 0;

/// Keys such as "eject", "next track" and F13. SDL would drop a key that it has no name for, so
/// these are the ones that it knows.
const SPARE_CODES: [RangeInclusive<Keycode>; 10] = [
    121..=124,
    136..=137,
    143..=148,
    156..=158,
    163..=167,
    169..=174,
    179..=181,
    191..=198,
    215..=216,
    231..=238,
];

/// A key of the display, and what Shift must do for it to give the right character.
#[derive(Clone, Copy)]
pub struct Place {
    pub code: Keycode,
    /// `None` if it makes no difference.
    pub shift: Option<bool>,
}

struct Spare {
    code: Keycode,
    symbol: Keysym,
    usable_from: Instant,
    free_from: Instant,
}

pub struct Keymap {
    places: HashMap<Keysym, Place>,
    /// The one that was used longest ago is first.
    spares: VecDeque<Spare>,
}

impl Keymap {
    pub fn new(x11: &Connection) -> Result<Keymap> {
        let (first, last) = (x11.setup().min_keycode, x11.setup().max_keycode);
        let mapping = x11.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let rows = mapping.keysyms.chunks(usize::from(mapping.keysyms_per_keycode).max(1));
        let mut keymap = Keymap { places: HashMap::new(), spares: VecDeque::new() };
        let now = Instant::now();
        for (code, symbols) in (first..=last).zip(rows) {
            if SPARE_CODES.iter().any(|codes| codes.contains(&code)) {
                let spare = Spare { code, symbol: NO_SYMBOL, usable_from: now, free_from: now };
                keymap.spares.push_back(spare);
            } else if let [plain, shifted, ..] = *symbols {
                keymap.add(code, plain, shifted);
            }
        }
        Ok(keymap)
    }

    fn add(&mut self, code: Keycode, plain: Keysym, shifted: Keysym) {
        let shift_matters = shifted != NO_SYMBOL && shifted != plain;
        self.places.entry(plain).or_insert(Place { code, shift: shift_matters.then_some(false) });
        if shift_matters {
            self.places.entry(shifted).or_insert(Place { code, shift: Some(true) });
        }
    }

    /// `None` until a spare key has become free, and the program has had time to learn of it.
    pub fn place_of(&mut self, x11: &Connection, symbol: Keysym) -> Result<Option<Place>> {
        if let Some(&place) = self.places.get(&symbol) {
            return Ok(Some(place));
        }
        let now = Instant::now();
        let is_free = |spare: &Spare| spare.free_from <= now;
        let index = self.spares.iter().position(|spare| spare.symbol == symbol);
        let index = index.or(self.spares.front().is_some_and(is_free).then_some(0));
        let Some(mut spare) = index.and_then(|index| self.spares.remove(index)) else {
            return Ok(None);
        };
        if spare.symbol != symbol {
            x11.change_keyboard_mapping(1, spare.code, 2, &[symbol, symbol])?;
            spare.symbol = symbol;
            spare.usable_from = now + TIME_TO_LEARN;
        }
        spare.free_from = now + TIME_TO_READ;
        let place = (spare.usable_from <= now).then_some(Place { code: spare.code, shift: None });
        self.spares.push_back(spare);
        Ok(place)
    }
}

/// `None` for a character that no key types.
pub fn symbol_of_character(character: char) -> Option<Keysym> {
    match character {
        '\n' => symbol_of_key(Key::Enter),
        '\t' => symbol_of_key(Key::TAB),
        _ if character.is_control() => None,
        ..='ÿ' => Some(character.into()),
        _ => Some(0x0100_0000 + Keysym::from(character)),
    }
}

/// The numbers are those of X11's `keysymdef.h`.
pub fn symbol_of_key(key: Key) -> Option<Keysym> {
    const F1: Keysym = 0xffbe;

    if let Some(number) = Key::FUNCTION_KEYS.iter().position(|&other| other == key) {
        return Some(F1 + number as Keysym);
    }
    Some(match key {
        Key::Space => 0x0020,
        Key::BACKSPACE => 0xff08,
        Key::TAB => 0xff09,
        Key::Enter => 0xff0d,
        Key::ESCAPE => 0xff1b,
        Key::HOME => 0xff50,
        Key::Left => 0xff51,
        Key::Up => 0xff52,
        Key::Right => 0xff53,
        Key::Down => 0xff54,
        Key::PAGE_UP => 0xff55,
        Key::PAGE_DOWN => 0xff56,
        Key::END => 0xff57,
        Key::INSERT => 0xff63,
        Key::MENU => 0xff67,
        Key::SHIFT => 0xffe1,
        Key::CONTROL => 0xffe3,
        Key::ALT => 0xffe9,
        Key::DELETE => 0xffff,
        Key::Char(character) if character.is_ascii_graphic() => character.into(),
        // Caps Lock has had its effect on the text already.
        Key::Char(_) => return None,
    })
}
