//! Reads a stream of Netpbm, PNG or raw frames.
//!
//! A program in lockstep sends nothing more until its frame has been shown, so a reader waits for
//! no byte beyond the end of its frame. The one exception is [`Supply::Paced`].

mod animation;
mod input;
mod netpbm;
mod png;
mod problem;
mod text_mode;

use std::io::BufRead;
use std::time::Duration;

pub use problem::{Problem, ReadError};

use self::png::Png;
use crate::Raster;
use crate::frame::check_size;
use animation::Animation;
use input::{Input, is_blank};
use netpbm::Header;
use text_mode::{Suspicion, Verdict};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// How frames reach a reader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Supply {
    /// Each answers a request, so an animated PNG is refused.
    Lockstep,
    /// Each is wanted as soon as it has come.
    #[default]
    Live,
    /// They are ready before they are wanted, as in a file. A binary image that looks like
    /// Windows' text mode is then judged by what follows it, instead of being refused.
    Paced,
}

/// Reads frames of one size, telling their format by their first bytes.
pub struct FrameReader<R> {
    input: Input<R>,
    raw_size: Option<(usize, usize)>,
    supply: Supply,
    was_utf16: bool,
    size: Option<(usize, usize)>,
    frames_read: u64,
    /// The animated PNG that the last frame came from.
    animation: Option<Animation>,
    /// The digit of a magic number that was taken in looking ahead.
    next_kind: Option<u8>,
    /// The writer ends its headers with CRLF, but has shown that it leaves the pixels alone.
    is_in_binary_mode: bool,
}

impl<R: BufRead> FrameReader<R> {
    /// Reads Netpbm (P1 to P6) and PNG images or, with a `raw_size`, bare red, green and blue bytes.
    pub fn new(input: R, raw_size: Option<(usize, usize)>) -> FrameReader<R> {
        FrameReader {
            input: Input { bytes: input, on_comment: Box::new(|_| {}) },
            raw_size,
            supply: Supply::default(),
            was_utf16: false,
            size: None,
            frames_read: 0,
            animation: None,
            next_kind: None,
            is_in_binary_mode: false,
        }
    }

    /// Says how the frames come.
    pub fn supply(self, supply: Supply) -> FrameReader<R> {
        FrameReader { supply, ..self }
    }

    /// Says whether the input has been decoded from UTF-16. No binary image survives being saved
    /// as that, so those are then refused.
    pub fn was_utf16(self, was_utf16: bool) -> FrameReader<R> {
        FrameReader { was_utf16, ..self }
    }

    /// Has `listener` told the start of each comment between frames or among pixels, as soon as its
    /// line has ended. The text may hold control characters.
    pub fn on_comment(mut self, listener: impl FnMut(&str) + Send + 'static) -> FrameReader<R> {
        self.input.on_comment = Box::new(listener);
        self
    }

    /// Waits until another frame begins, and returns true, or until the input ends.
    pub fn has_more(&mut self) -> Result<bool, ReadError> {
        if self.animation.as_ref().is_some_and(Animation::has_more) {
            return Ok(true);
        }
        self.animation = None;
        if self.next_kind.is_some() {
            return Ok(true);
        }
        let next = match self.raw_size {
            Some(_) => self.input.peek(),
            None => self.input.skip_gap(),
        };
        Ok(next.map_err(|problem| self.error(problem))?.is_some())
    }

    /// The next frame, or `None` at the end of the input.
    pub fn read(&mut self) -> Result<Option<Raster>, ReadError> {
        if !self.has_more()? {
            return Ok(None);
        }
        let raster = self.read_frame().map_err(|problem| {
            // The rest of an animation builds on the frame that is broken.
            self.animation = None;
            self.error(problem)
        })?;
        self.size = Some(raster.size());
        self.frames_read += 1;
        Ok(Some(raster))
    }

    /// How long the frame that was just read should show, if it is part of an animated PNG.
    pub fn delay(&self) -> Option<Duration> {
        self.animation.as_ref().map(|animation| animation.delay)
    }

    /// Gives the input back.
    pub fn into_inner(self) -> R {
        self.input.bytes
    }

    fn error(&self, problem: Problem) -> ReadError {
        let problem = match problem {
            Problem::Binary if self.frames_read > 0 => Problem::Misaligned,
            // What the signature's first byte has become depends on the shell's code page.
            Problem::Text(text) if self.was_utf16 && text.chars().skip(1).eq("PNG".chars()) => {
                Problem::BinaryAsUtf16
            }
            other => other,
        };
        ReadError { frame: self.frames_read + 1, problem }
    }

    fn sizes(&self) -> Sizes {
        Sizes { before: self.size }
    }

    fn read_frame(&mut self) -> Result<Raster, Problem> {
        if let Some((width, height)) = self.raw_size {
            self.sizes().admit(width, height)?;
            return Ok(Raster::new(width, height, self.input.read_bytes(3 * width * height)?)?);
        }
        if let Some(animation) = &mut self.animation {
            return animation.next_frame();
        }
        if let Some(kind) = self.next_kind.take() {
            return self.read_netpbm(kind);
        }
        let mut start = Vec::new();
        while let Some(byte) = self.input.peek()? {
            self.input.advance();
            start.push(byte);
            match start[..] {
                [b'P' | b'p', digit @ b'1'..=b'6'] => return self.read_netpbm(digit - b'0'),
                _ if start == png::SIGNATURE => return self.read_png(),
                _ if start == png::SIGNATURE_IN_TEXT_MODE => return Err(Problem::PngInTextMode),
                // Windows editors and shells put this before text.
                _ if start == BYTE_ORDER_MARK => {
                    start.clear();
                    self.input.skip_gap()?;
                }
                [b'P' | b'p'] => {}
                _ if png::SIGNATURE.starts_with(&start) || BYTE_ORDER_MARK.starts_with(&start) => {}
                _ => return Err(Problem::of_stranger(&self.input.with_rest_of_line(start))),
            }
        }
        Err(Problem::TruncatedHeader)
    }

    fn read_png(&mut self) -> Result<Raster, Problem> {
        let sizes = self.sizes();
        let png = Png::cut_out(&mut self.input.bytes, sizes)?;
        match png.frames {
            0 => png.into_still(),
            2.. if self.supply == Supply::Lockstep => Err(Problem::AnimationInLockstep(png.frames)),
            _ => self.animation.insert(Animation::open(png)?).next_frame(),
        }
    }

    fn read_netpbm(&mut self, kind: u8) -> Result<Raster, Problem> {
        let sizes = self.sizes();
        let header = Header::read(&mut self.input, kind, sizes)?;
        if !header.is_binary() {
            return header.read_text(&mut self.input);
        }
        if self.was_utf16 {
            return Err(Problem::BinaryAsUtf16);
        }
        let bytes = self.input.read_bytes(header.byte_count())?;
        if header.has_only_crlf && !self.is_in_binary_mode {
            self.rule_out_text_mode(&bytes)?;
        }
        header.decode(bytes)
    }

    fn rule_out_text_mode(&mut self, pixels: &[u8]) -> Result<(), Problem> {
        match text_mode::judge(pixels) {
            Verdict::BinaryMode => self.is_in_binary_mode = true,
            Verdict::Unaffected => {}
            Verdict::Suspect(suspicion) => {
                if self.supply != Supply::Paced || !self.ends_too_soon_for(&suspicion)? {
                    return Err(Problem::TextMode);
                }
            }
        }
        Ok(())
    }

    /// Does the input end, or the next image begin, where text mode would have more pixels?
    fn ends_too_soon_for(&mut self, suspicion: &Suspicion) -> Result<bool, Problem> {
        let surplus = suspicion.surplus(self.input.peek()?);
        for _ in 0..surplus {
            match self.input.peek()? {
                None => return Ok(true),
                Some(byte) if is_blank(byte) => self.input.advance(),
                Some(_) => {
                    self.next_kind = self.take_magic_number()?;
                    return Ok(self.next_kind.is_some());
                }
            }
        }
        Ok(surplus == 0)
    }

    /// Returns its digit, if a magic number is next and white space follows it.
    fn take_magic_number(&mut self) -> Result<Option<u8>, Problem> {
        if self.input.peek()? != Some(b'P') {
            return Ok(None);
        }
        self.input.advance();
        let Some(digit @ b'1'..=b'6') = self.input.peek()? else { return Ok(None) };
        self.input.advance();
        Ok(self.input.peek()?.is_some_and(is_blank).then_some(digit - b'0'))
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
