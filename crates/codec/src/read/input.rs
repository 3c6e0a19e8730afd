//! The bytes of a stream, taken no further than they are needed.

use std::io::{BufRead, Read};

use super::Problem;
use super::problem::excerpt;

/// The limit for white space and comments in one place, in bytes.
pub(super) const MAX_GAP: usize = 1 << 20;

/// How many bytes of a line a message quotes.
const QUOTED_BYTES: usize = 60;

pub(super) struct Input<R> {
    pub bytes: R,
    /// Is told the start of each comment that stands outside a header.
    pub on_comment: Box<dyn FnMut(&str) + Send>,
}

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

impl<R: BufRead> Input<R> {
    /// Waits for the next byte, and leaves it where it is.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<u8>, Problem> {
        Ok(self.bytes.fill_buf()?.first().copied())
    }

    /// Passes the byte that [`peek`](Input::peek) gave.
    #[inline]
    pub fn advance(&mut self) {
        self.bytes.consume(1);
    }

    /// Skips white space and comments, and returns the byte after them without taking it.
    #[inline]
    pub fn skip_gap(&mut self) -> Result<Option<u8>, Problem> {
        let mut skipped = 0;
        while skipped < MAX_GAP {
            match self.peek()? {
                Some(byte) if is_blank(byte) => {
                    self.advance();
                    skipped += 1;
                }
                Some(b'#') => skipped += self.report_comment()?,
                next => return Ok(next),
            }
        }
        Err(Problem::EndlessGap)
    }

    /// Takes a comment up to the end of its line, and returns its length.
    #[cold]
    fn report_comment(&mut self) -> Result<usize, Problem> {
        let mut start = Vec::new();
        for length in 0..MAX_GAP {
            match self.peek()? {
                None | Some(b'\n' | b'\r') => {
                    (self.on_comment)(&excerpt(&start));
                    return Ok(length);
                }
                Some(byte) if length < QUOTED_BYTES => start.push(byte),
                Some(_) => {}
            }
            self.advance();
        }
        Err(Problem::EndlessGap)
    }

    pub fn read_bytes(&mut self, expected: usize) -> Result<Vec<u8>, Problem> {
        let mut bytes = Vec::with_capacity(expected);
        let found = self.bytes.by_ref().take(expected as u64).read_to_end(&mut bytes)?;
        if found < expected {
            return Err(Problem::Truncated { found, expected, unit: "bytes" });
        }
        Ok(bytes)
    }

    /// Adds enough of the line for a message to quote.
    pub fn with_rest_of_line(&mut self, mut start: Vec<u8>) -> Vec<u8> {
        if !start.ends_with(b"\n") {
            // Only what has come already, or comes next: the rest of the line may never be flushed.
            let rest = self.bytes.fill_buf().unwrap_or_default();
            start.extend(rest.iter().take(QUOTED_BYTES).take_while(|&&byte| byte != b'\n'));
        }
        start
    }
}
