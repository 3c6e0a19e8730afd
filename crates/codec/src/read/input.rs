//! The bytes of a stream, which are waited for only when they are needed.

use std::io::{self, ErrorKind, Read};

use super::Problem;
use super::problem::{QUOTED_BYTES, excerpt};
use super::start::{self, START_LENGTH};

/// Windows editors and shells put this before text.
pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The limit for white space and comments in one place, in bytes.
pub(super) const MAX_GAP: usize = 1 << 20;

/// How many bytes the buffer asks for at once.
const READ_SIZE: usize = 32 << 10;

pub(super) struct Input<'a> {
    source: Box<dyn Read + 'a>,
    has_source_ended: bool,
    /// From `start` to `end`, it holds the bytes that have come and have not been taken.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// Is told the start of each comment that stands outside a header.
    pub on_comment: Box<dyn FnMut(&str) + Send>,
}

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

impl<'a> Input<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Input<'a> {
        Input {
            source,
            has_source_ended: false,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            on_comment: Box::new(|_| {}),
        }
    }

    /// The bytes that can be had without waiting.
    #[inline]
    pub fn ready(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Waits until more bytes are [`ready`](Input::ready). Returns false at the end of the input.
    #[cold]
    pub fn read_more(&mut self) -> io::Result<bool> {
        if self.has_source_ended {
            return Ok(false);
        }
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= std::mem::take(&mut self.start);
        self.buffer.resize(self.end + READ_SIZE, 0);
        let count = read_some(&mut self.source, &mut self.buffer[self.end..])?;
        self.end += count;
        self.has_source_ended = count == 0;
        Ok(count > 0)
    }

    /// Waits for the next byte, and leaves it where it is.
    #[inline]
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        self.peek_at(0)
    }

    /// The same for the byte that comes `offset` bytes later.
    #[inline]
    pub fn peek_at(&mut self, offset: usize) -> io::Result<Option<u8>> {
        while self.start + offset >= self.end {
            if !self.read_more()? {
                return Ok(None);
            }
        }
        Ok(Some(self.buffer[self.start + offset]))
    }

    /// Passes the byte that [`peek`](Input::peek) gave.
    #[inline]
    pub fn advance(&mut self) {
        self.start += 1;
    }

    /// Takes the `expected` bytes if they come next. It waits for none beyond the first that differs.
    pub fn take_if_next(&mut self, expected: &[u8]) -> io::Result<bool> {
        for (offset, &byte) in expected.iter().enumerate() {
            if self.peek_at(offset)? != Some(byte) {
                return Ok(false);
            }
        }
        self.start += expected.len();
        Ok(true)
    }

    /// Lets `bytes` be the next that are read.
    pub fn give_back(&mut self, bytes: &[u8]) {
        self.buffer = [bytes, self.ready()].concat();
        self.start = 0;
        self.end = self.buffer.len();
    }

    /// Fails if another frame starts among the bytes that were `taken` last, and lets that frame
    /// be read next. Of several it takes the last, so that no input is read over and over.
    pub fn refuse_if_cut(&mut self, taken: &[u8]) -> Result<(), Problem> {
        let tail = taken.len().saturating_sub(START_LENGTH);
        let ahead = &self.ready()[..self.ready().len().min(START_LENGTH)];
        let seam = [&taken[tail..], ahead].concat();
        let at_seam = start::places_backwards(&seam).map(|at| tail + at);
        let mut places = at_seam.chain(start::places_backwards(taken));
        let Some(next_frame) = places.find(|&at| at < taken.len()) else { return Ok(()) };
        self.give_back(&taken[next_frame..]);
        Err(Problem::Cut)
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

    /// Adds `count` bytes to `file`. Returns false if the input ends first.
    pub fn append(&mut self, count: usize, file: &mut Vec<u8>) -> io::Result<bool> {
        let wanted = file.len() + count;
        while file.len() < wanted && self.peek()?.is_some() {
            let count = self.ready().len().min(wanted - file.len());
            file.extend_from_slice(&self.ready()[..count]);
            self.start += count;
        }
        Ok(file.len() == wanted)
    }

    /// Fills `pixels`, and returns how many bytes there were. Most go there straight from the
    /// source. The last one goes through the buffer, and so brings along whatever came with it.
    pub fn fill(&mut self, pixels: &mut [u8]) -> io::Result<usize> {
        let mut filled = 0;
        while filled < pixels.len() {
            let rest = &mut pixels[filled..];
            if self.ready().is_empty() && rest.len() > READ_SIZE && !self.has_source_ended {
                let last = rest.len() - 1;
                let count = read_some(&mut self.source, &mut rest[..last])?;
                self.has_source_ended = count == 0;
                filled += count;
            } else if self.peek()?.is_some() {
                let count = self.ready().len().min(rest.len());
                rest[..count].copy_from_slice(&self.ready()[..count]);
                self.start += count;
                filled += count;
            } else {
                break;
            }
        }
        Ok(filled)
    }

    /// Takes all that is left.
    pub fn drain(&mut self) -> io::Result<()> {
        while self.read_more()? {
            self.start = self.end;
        }
        Ok(())
    }

    /// Adds enough of the line for a message to quote. That is only what has come already,
    /// because the rest of the line may never be flushed.
    pub fn with_rest_of_line(&self, mut start: Vec<u8>) -> Vec<u8> {
        start.extend(self.ready().iter().take(QUOTED_BYTES).take_while(|&&byte| byte != b'\n'));
        start
    }
}

fn read_some(source: &mut dyn Read, bytes: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(bytes) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}
