//! Turns viewers' events into those of the display's keyboard and mouse.

mod clipboard;
mod keyboard;
mod keymap;
mod mouse;
mod paste;

use std::collections::VecDeque;

use gifcast_kit::{Event, Key, KeyEvent};
use x11rb::NONE;
use x11rb::protocol::xproto::Window;
use x11rb::protocol::xtest::ConnectionExt as _;

use super::area::{Area, Point};
use super::manager::Manager;
use super::{Connection, Result};
use clipboard::Clipboard;
use keyboard::{Keyboard, Typing};
use mouse::{Mouse, WHEEL_DOWN, WHEEL_UP};
use paste::Paste;

pub struct Input {
    keyboard: Keyboard,
    mouse: Mouse,
    /// The first of these waits for a key to be ready.
    waiting: VecDeque<Event>,
    pub clipboard: Clipboard,
    /// What has come of a paste so far.
    paste: Option<Paste>,
    /// The first waiting event is a paste that is to be typed.
    is_typing_paste: bool,
}

impl Input {
    pub fn new(
        x11: &Connection,
        manager: &mut Manager,
        root: Window,
        screen: Area,
    ) -> Result<Input> {
        let mut mouse = Mouse::default();
        // Until a viewer moves it, the pointer should light up no button.
        mouse.move_to(x11, manager, (screen.right() - 1, screen.bottom() - 1))?;
        Ok(Input {
            keyboard: Keyboard::new(x11)?,
            mouse,
            waiting: VecDeque::new(),
            clipboard: Clipboard::new(x11, root)?,
            paste: None,
            is_typing_paste: false,
        })
    }

    /// Is it still busy with earlier events?
    pub fn is_busy(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Passes on what has waited and then `events`, as far as it can.
    pub fn deliver(
        &mut self,
        x11: &Connection,
        manager: &mut Manager,
        events: Vec<Event>,
    ) -> Result<()> {
        self.waiting.extend(events);
        loop {
            self.gather_paste(x11)?;
            let Some(event) = self.waiting.pop_front() else { return Ok(()) };
            if let Some(rest) = self.deliver_one(x11, manager, event)? {
                self.waiting.push_front(rest);
                return Ok(());
            }
            self.is_typing_paste = false;
        }
    }

    pub fn release_all(&mut self, x11: &Connection) -> Result<()> {
        self.waiting.clear();
        self.paste = None;
        self.is_typing_paste = false;
        self.keyboard.release_all(x11)?;
        self.mouse.release_all(x11)
    }

    /// Returns what of `event` has to wait.
    fn deliver_one(
        &mut self,
        x11: &Connection,
        manager: &mut Manager,
        event: Event,
    ) -> Result<Option<Event>> {
        match event {
            Event::Key(KeyEvent { key: Key::F4, pressed: true, .. })
                if self.keyboard.is_alt_down() =>
            {
                manager.close_foremost(x11)?;
            }
            Event::Key(KeyEvent { key, pressed: true, .. }) => {
                return Ok((self.press(x11, key)? == Typing::TryLater).then_some(event));
            }
            Event::Key(KeyEvent { key, .. }) => self.keyboard.release(x11, key)?,
            Event::Text(text) => return Ok(self.type_text(x11, &text)?.map(Event::Text)),
            Event::Move { x, y } => {
                let (left, top) = manager.view().unwrap_or_default().corner();
                self.mouse.move_to(x11, manager, (left + x, top + y))?;
            }
            Event::Button { button, pressed: true } => self.mouse.press(x11, manager, button)?,
            Event::Button { button, .. } => self.mouse.release(x11, manager, button)?,
            Event::WheelUp => self.mouse.turn_wheel(x11, WHEEL_UP)?,
            Event::WheelDown => self.mouse.turn_wheel(x11, WHEEL_DOWN)?,
        }
        Ok(None)
    }

    /// One character straight after a key is what that key types in the viewer's layout.
    fn press(&mut self, x11: &Connection, key: Key) -> Result<Typing> {
        let can_type = key == Key::Space || matches!(key, Key::Char('!'..='~'));
        let character = match self.waiting.front() {
            Some(Event::Text(text)) if can_type => text.parse().ok(),
            _ => None,
        };
        let typing = self.keyboard.press(x11, key, character)?;
        if character.is_some() && typing == Typing::Done {
            self.waiting.pop_front();
        }
        Ok(typing)
    }

    /// Returns the end of `text` that has to wait.
    fn type_text(&mut self, x11: &Connection, text: &str) -> Result<Option<String>> {
        // This is a sender's own repeat of a held key, and the display repeats that already.
        if text.parse().is_ok_and(|character| self.keyboard.is_typing(character)) {
            return Ok(None);
        }
        self.keyboard.prepare_for(x11, text)?;
        for (index, character) in text.char_indices() {
            if self.keyboard.type_character(x11, character)? == Typing::TryLater {
                return Ok(Some(text[index..].to_owned()));
            }
        }
        self.keyboard.end_typing(x11)?;
        Ok(None)
    }
}

/// `detail` is the key or the button. Only a move uses the point.
fn fake_input(x11: &Connection, kind: u8, detail: u8, point: Point) -> Result<()> {
    fake_input_after(0, x11, kind, detail, point)
}

/// The display waits for these `milliseconds` first.
fn fake_input_after(
    milliseconds: u32,
    x11: &Connection,
    kind: u8,
    detail: u8,
    (x, y): Point,
) -> Result<()> {
    x11.xtest_fake_input(kind, detail, milliseconds, NONE, x as i16, y as i16, 0)?;
    Ok(())
}
