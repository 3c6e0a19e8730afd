//! Tells a binary image from one that Windows' text mode has spoiled.
//!
//! Text mode writes every byte 10 as 13, 10: in the header, where that does no harm, and among the
//! pixels, where it shifts all that follow. A right image may have CRLF in its header too, so the
//! pixels decide.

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
    /// How many more bytes the image has at least if this is text mode, and `next` follows.
    pub fn surplus(&self, next: Option<u8>) -> usize {
        self.pairs + usize::from(self.ends_in_cr && next == Some(b'\n'))
    }
}
