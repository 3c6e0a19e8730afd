//! The mouse, a pen or a finger.

use crate::{Cell, Event};

/// A button of the mouse. A finger or a pen on the picture is the left one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    /// `mouse1`
    Left,
    /// `mouse2`
    Middle,
    /// `mouse3`
    Right,
}

impl Button {
    /// The three buttons.
    pub const ALL: [Button; 3] = [Button::Left, Button::Middle, Button::Right];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Button::Left => "mouse1",
            Button::Middle => "mouse2",
            Button::Right => "mouse3",
        }
    }
}

/// A straight piece of the way that the pointer went while a button was down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// The button that was down.
    pub button: Button,
    /// The pixel where the piece begins.
    pub from: Cell,
    /// The pixel where it ends.
    pub to: Cell,
    /// The button has just gone down, so `from` and `to` are the same pixel.
    pub is_first: bool,
}

/// Where the pointer is, and what it did since the last tick. It does nothing unless the screen
/// has [`Senses::pointer`](crate::Senses::pointer).
#[derive(Clone, Debug, Default)]
pub struct Pointer {
    position: Option<Cell>,
    held: Vec<Button>,
    strokes: Vec<Stroke>,
    wheel: i32,
}

impl Pointer {
    pub(crate) fn advance(&mut self, events: &[Event]) {
        self.strokes.clear();
        self.wheel = 0;
        for event in events {
            match *event {
                Event::Move { x, y } => self.move_to(Cell { x, y }),
                Event::Button { button, pressed: true } => self.press(button),
                Event::Button { button, pressed: false } => self.release(button),
                Event::WheelUp => self.wheel += 1,
                Event::WheelDown => self.wheel -= 1,
                Event::Key(_) | Event::Text(_) => {}
            }
        }
    }

    fn move_to(&mut self, to: Cell) {
        let from = self.position.replace(to).unwrap_or(to);
        for &button in &self.held {
            self.strokes.push(Stroke { button, from, to, is_first: false });
        }
    }

    fn press(&mut self, button: Button) {
        self.release(button);
        self.held.push(button);
        if let Some(pixel) = self.position {
            self.strokes.push(Stroke { button, from: pixel, to: pixel, is_first: true });
        }
    }

    fn release(&mut self, button: Button) {
        self.held.retain(|&held| held != button);
    }

    /// The pixel that it is at, once it has been on the picture.
    pub fn position(&self) -> Option<Cell> {
        self.position
    }

    /// The pixels at which `button` went down since the last tick.
    pub fn clicks(&self, button: Button) -> impl Iterator<Item = Cell> {
        let firsts = self.strokes.iter().filter(|stroke| stroke.is_first);
        firsts.filter(move |stroke| stroke.button == button).map(|stroke| stroke.to)
    }

    /// Is `button` down? A click that began and ended since the last tick counts.
    pub fn held(&self, button: Button) -> bool {
        self.held.contains(&button) || self.clicks(button).next().is_some()
    }

    /// The way that it went with a button down since the last tick. Draw a line for each piece,
    /// and even a fast stroke has no gaps.
    pub fn strokes(&self) -> &[Stroke] {
        &self.strokes
    }

    /// How many notches the wheel turned since the last tick. Up is positive.
    pub fn wheel(&self) -> i32 {
        self.wheel
    }
}
