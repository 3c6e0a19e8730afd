//! Text that comes while Ctrl is down is a paste.
//!
//! One line is typed, which every program understands. Several go by the clipboard, because an
//! editor would indent each typed line once more.

use std::time::{Duration, Instant};

use gifcast_kit::{Event, Key};

use super::Input;
use crate::system::{Connection, Result};

/// A paste comes in parts. It is whole when something else comes, or nothing for this long.
const TIME_FOR_NEXT_PART: Duration = Duration::from_millis(150);

/// In bytes. A page sends far less. What comes beyond this is pasted on its own.
const MAX_LENGTH: usize = 128 * 1024;

pub struct Paste {
    text: String,
    last_part: Instant,
}

impl Input {
    /// Moves the parts of a paste out of the waiting events, and passes it on once it is whole.
    pub(super) fn gather_paste(&mut self, x11: &Connection) -> Result<()> {
        while self.keyboard.is_control_down()
            && !self.is_typing_paste
            && self.paste.as_ref().is_none_or(|paste| paste.text.len() < MAX_LENGTH)
            && let Some(Event::Text(part)) = self.waiting.front()
        {
            let earlier = self.paste.take().map(|paste| paste.text).unwrap_or_default();
            self.paste = Some(Paste { text: earlier + part, last_part: Instant::now() });
            self.waiting.pop_front();
        }
        let is_whole = |paste: &mut Paste| {
            !self.waiting.is_empty() || paste.last_part.elapsed() > TIME_FOR_NEXT_PART
        };
        let Some(Paste { text, .. }) = self.paste.take_if(is_whole) else { return Ok(()) };
        if text.contains('\n') {
            self.clipboard.offer(x11, text)?;
            self.keyboard.press(x11, Key::Char('v'), None)?;
            self.keyboard.release(x11, Key::Char('v'))
        } else {
            self.is_typing_paste = true;
            self.waiting.push_front(Event::Text(text));
            Ok(())
        }
    }
}
