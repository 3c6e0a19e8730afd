//! Reads a stream of Netpbm, PNG or raw frames.
//!
//! A program in lockstep sends nothing more until its frame has been shown, so no reader here ever
//! waits for a byte beyond the end of its frame.

mod netpbm;
mod png;
mod problem;

use std::io::{BufRead, Read};

pub use problem::{Problem, ReadError};

use crate::Raster;
use crate::frame::check_size;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The limit for white space and comments in one place, in bytes.
const MAX_GAP: usize = 1 << 20;

/// Reads frames of one size, telling their format by their first bytes.
pub struct FrameReader<R> {
    input: R,
    raw_size: Option<(usize, usize)>,
    size: Option<(usize, usize)>,
    frames_read: u64,
}

impl<R: BufRead> FrameReader<R> {
    /// Reads Netpbm (P1 to P6) and PNG images or, with a `raw_size`, bare red, green and blue bytes.
    pub fn new(input: R, raw_size: Option<(usize, usize)>) -> FrameReader<R> {
        FrameReader { input, raw_size, size: None, frames_read: 0 }
    }

    /// Waits until another frame begins, and returns true, or until the input ends.
    pub fn has_more(&mut self) -> Result<bool, ReadError> {
        let next = match self.raw_size {
            Some(_) => peek(&mut self.input),
            None => skip_gap(&mut self.input),
        };
        Ok(next.map_err(|problem| self.error(problem))?.is_some())
    }

    /// The next frame, or `None` at the end of the input.
    pub fn read(&mut self) -> Result<Option<Raster>, ReadError> {
        if !self.has_more()? {
            return Ok(None);
        }
        let raster = self.read_frame().map_err(|problem| self.error(problem))?;
        self.size = Some(raster.size());
        self.frames_read += 1;
        Ok(Some(raster))
    }

    /// Gives the input back.
    pub fn into_inner(self) -> R {
        self.input
    }

    fn error(&self, problem: Problem) -> ReadError {
        let problem = match problem {
            Problem::Binary if self.frames_read > 0 => Problem::Misaligned,
            other => other,
        };
        ReadError { frame: self.frames_read + 1, problem }
    }

    fn read_frame(&mut self) -> Result<Raster, Problem> {
        let (input, sizes) = (&mut self.input, Sizes { before: self.size });
        if let Some((width, height)) = self.raw_size {
            sizes.admit(width, height)?;
            return Ok(Raster::new(width, height, read_bytes(input, 3 * width * height)?)?);
        }
        let mut start = Vec::new();
        while let Some(byte) = peek(input)? {
            input.consume(1);
            start.push(byte);
            match start[..] {
                [b'P' | b'p', digit @ b'1'..=b'6'] => {
                    return netpbm::read(input, digit - b'0', sizes);
                }
                _ if start == png::SIGNATURE => return png::read(input, sizes),
                // Windows editors and shells put this before text.
                _ if start == BYTE_ORDER_MARK => {
                    start.clear();
                    skip_gap(input)?;
                }
                [b'P' | b'p'] => {}
                _ if png::SIGNATURE.starts_with(&start) || BYTE_ORDER_MARK.starts_with(&start) => {}
                _ => return Err(Problem::of_stranger(&with_rest_of_line(start, input))),
            }
        }
        Err(Problem::TruncatedHeader)
    }
}

/// Judges a frame's size before anything is allocated for it.
#[derive(Clone, Copy)]
struct Sizes {
    before: Option<(usize, usize)>,
}

impl Sizes {
    fn admit(self, width: usize, height: usize) -> Result<(), Problem> {
        check_size(width, height)?;
        match self.before {
            Some(before) if before != (width, height) => {
                Err(Problem::SizeChanged { before, now: (width, height) })
            }
            _ => Ok(()),
        }
    }
}

fn peek(input: &mut impl BufRead) -> Result<Option<u8>, Problem> {
    Ok(input.fill_buf()?.first().copied())
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Skips white space and comments, and returns the byte after them without taking it.
fn skip_gap(input: &mut impl BufRead) -> Result<Option<u8>, Problem> {
    let mut in_comment = false;
    for _ in 0..MAX_GAP {
        match peek(input)? {
            Some(b'#') => in_comment = true,
            Some(b'\n' | b'\r') => in_comment = false,
            Some(byte) if in_comment || is_blank(byte) => {}
            next => return Ok(next),
        }
        input.consume(1);
    }
    Err(Problem::EndlessGap)
}

fn read_bytes(input: &mut impl BufRead, expected: usize) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::with_capacity(expected);
    match input.take(expected as u64).read_to_end(&mut bytes)? {
        found if found < expected => Err(Problem::Truncated { found, expected, unit: "bytes" }),
        _ => Ok(bytes),
    }
}

/// Adds enough of the line for a message to quote.
fn with_rest_of_line(mut start: Vec<u8>, input: &mut impl BufRead) -> Vec<u8> {
    if !start.ends_with(b"\n") {
        // Only what has come already, or comes next: the rest of the line may never be flushed.
        let rest = input.fill_buf().unwrap_or_default();
        start.extend(rest.iter().take(60).take_while(|&&byte| byte != b'\n'));
    }
    start
}
