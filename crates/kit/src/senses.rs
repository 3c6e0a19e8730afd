/// What a screen takes beyond the game keys. A program gets only the words that it has asked for,
/// because it may stop at one that it doesn't know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Senses {
    /// The place, the buttons and the wheel of a mouse, a pen or a finger.
    pub pointer: bool,
    /// Every key under its own name, and the text that is typed.
    pub keyboard: bool,
}

impl Senses {
    /// Only the game keys.
    pub const NONE: Senses = Senses { pointer: false, keyboard: false };
    /// The game keys and the pointer.
    pub const POINTER: Senses = Senses { pointer: true, keyboard: false };
    /// The whole keyboard.
    pub const KEYBOARD: Senses = Senses { pointer: false, keyboard: true };
    /// The pointer and the whole keyboard.
    pub const ALL: Senses = Senses { pointer: true, keyboard: true };

    /// These and the `others`.
    pub fn with(self, others: Senses) -> Senses {
        Senses {
            pointer: self.pointer || others.pointer,
            keyboard: self.keyboard || others.keyboard,
        }
    }

    /// Are all of the `others` among these?
    pub fn include(self, others: Senses) -> bool {
        self.with(others) == self
    }
}
