//! Tells a binary image from one that Windows' text mode has spoiled.
//!
//! Text mode writes every byte 10 as 13, 10: in the header, where that does no harm, and among the
//! pixels, where it shifts all that follow. A right image may have CRLF in its header too, so the
//! pixels decide.

use std::io;

use super::input::{Input, is_blank};

/// What the bytes in the place of the pixels say, after a header whose lines all end in CRLF.
pub(super) enum Verdict {
    /// They have a 10 without a 13 before it, which text mode never writes.
    BinaryMode,
    /// They are the same in either mode.
    Unaffected,
    /// If this is text mode, the image goes on beyond them.
    Suspect(Suspicion),
}

pub(super) struct Suspicion {
    /// How often 13, 10 occurs. In text mode, each has pushed one byte out at the end.
    pairs: usize,
    /// The last byte is 13, which may be the first half of another pair.
    ends_in_cr: bool,
}

pub(super) fn judge(pixels: &[u8]) -> Verdict {
    let mut pairs = 0;
    let mut before = None;
    for &byte in pixels {
        match (before, byte) {
            (Some(b'\r'), b'\n') => pairs += 1,
            (_, b'\n') => return Verdict::BinaryMode,
            _ => {}
        }
        before = Some(byte);
    }
    let ends_in_cr = before == Some(b'\r');
    if pairs == 0 && !ends_in_cr {
        return Verdict::Unaffected;
    }
    Verdict::Suspect(Suspicion { pairs, ends_in_cr })
}

impl Suspicion {
    /// Does the input end, or the next image begin, where text mode would have more pixels?
    pub fn is_refuted_by(&self, input: &mut Input) -> io::Result<bool> {
        let surplus = self.surplus(input.peek()?);
        for _ in 0..surplus {
            match input.peek()? {
                None => return Ok(true),
                Some(byte) if is_blank(byte) => input.advance(),
                Some(byte) => {
                    return Ok(byte == b'P'
                        && matches!(input.peek_at(1)?, Some(b'1'..=b'6'))
                        && input.peek_at(2)?.is_some_and(is_blank));
                }
            }
        }
        Ok(surplus == 0)
    }

    /// How many more bytes the image has at least if this is text mode, and `next` follows.
    fn surplus(&self, next: Option<u8>) -> usize {
        self.pairs + usize::from(self.ends_in_cr && next == Some(b'\n'))
    }
}
