//! Reads a stream of Netpbm, PNG, JPEG or raw frames.
//!
//! A program in lockstep sends nothing more until its frame has been shown, so a reader waits for
//! no byte beyond the end of its frame. The one exception is [`Supply::Paced`].

mod animation;
mod incoming;
mod input;
mod jpeg;
mod netpbm;
mod png;
mod powershell;
mod problem;
mod sizes;
mod spare;
mod start;
mod stray;
mod text_mode;

use std::io::{self, Read};
use std::time::Duration;

pub use incoming::Incoming;
pub use problem::{Problem, ReadError};

use self::png::Png;
use crate::Raster;
use crate::frame::check_size;
use animation::Animation;
use input::{BYTE_ORDER_MARK, Input};
use jpeg::JpegFile;
use netpbm::Header;
use sizes::Sizes;
use spare::SpareMemory;
use start::{JPEG_START, Start};
use stray::{Behind, StrayText};
use text_mode::Verdict;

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

/// How much a reader puts up with, beyond [text](FrameReader::on_text) between frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tolerance {
    /// Text must be whole lines that can't be a part of a frame. All frames have one size.
    Strict,
    /// Any text will do, and the size may change. After an error, it finds the next frame.
    Forgiving,
}

/// Reads frames, telling their format by their first bytes. Unless it is told otherwise, it takes
/// nothing but frames of one size.
pub struct FrameReader<'a> {
    input: Input<'a>,
    raw_size: Option<(usize, usize)>,
    supply: Supply,
    was_utf16: bool,
    decodes_jpeg: bool,
    sizes: Sizes,
    stray_text: Option<StrayText>,
    spare_memory: SpareMemory,
    /// Bad ones count too.
    frames_read: u64,
    /// The animated PNG that the last frame came from.
    animation: Option<Animation>,
    /// If the last frame was a JPEG, how many of the next files belong to it.
    jpeg_companions: Option<u32>,
    /// The writer ends its headers with CRLF, but has shown that it leaves the pixels alone.
    is_in_binary_mode: bool,
}

impl<'a> FrameReader<'a> {
    /// Reads Netpbm (P1 to P6), PNG and JPEG images or, with a `raw_size`, bare red, green and
    /// blue bytes. The `input` needs no buffer.
    pub fn new(input: impl Read + 'a, raw_size: Option<(usize, usize)>) -> FrameReader<'a> {
        FrameReader {
            input: Input::new(Box::new(input)),
            raw_size,
            supply: Supply::default(),
            was_utf16: false,
            decodes_jpeg: false,
            sizes: Sizes::default(),
            stray_text: None,
            spare_memory: SpareMemory::default(),
            frames_read: 0,
            animation: None,
            jpeg_companions: None,
            is_in_binary_mode: false,
        }
    }

    /// Says how the frames come.
    pub fn supply(self, supply: Supply) -> Self {
        FrameReader { supply, ..self }
    }

    /// Says whether the input has been decoded from UTF-16. No binary image survives being saved
    /// as that, so those are then refused.
    pub fn was_utf16(self, was_utf16: bool) -> Self {
        FrameReader { was_utf16, ..self }
    }

    /// Says whether to decode every JPEG, which is the only way to notice damage to its data.
    pub fn decodes_jpeg(self, decodes_jpeg: bool) -> Self {
        FrameReader { decodes_jpeg, ..self }
    }

    /// Has frames that are too large scaled down, instead of refused.
    pub fn scales_down(mut self) -> Self {
        self.sizes.may_be_large = true;
        self
    }

    /// Has `listener` told the start of each comment between frames or among pixels, as soon as its
    /// line has ended. The text may hold control characters.
    pub fn on_comment(mut self, listener: impl FnMut(&str) + Send + 'static) -> Self {
        self.input.on_comment = Box::new(listener);
        self
    }

    /// Has text between frames given to `listener`, with its line ends, instead of refused. For a
    /// forgiving reader, a comment between frames is such text.
    pub fn on_text(
        mut self,
        tolerance: Tolerance,
        listener: impl FnMut(&str) + Send + 'static,
    ) -> Self {
        let is_strict = tolerance == Tolerance::Strict;
        self.stray_text = Some(StrayText::new(Box::new(listener), is_strict));
        self.sizes.may_change = !is_strict;
        self
    }

    /// Waits until another frame begins, and returns true, or until the input ends.
    pub fn has_more(&mut self) -> Result<bool, ReadError> {
        let has_more = self.skip_to_frame().map_err(|problem| self.fail(problem))?;
        if !has_more {
            self.close_line();
        }
        Ok(has_more)
    }

    /// The next frame, or `None` at the end of the input.
    pub fn read(&mut self) -> Result<Option<Incoming>, ReadError> {
        while self.has_more()? {
            if let Some(frame) = self.read_frame().map_err(|problem| self.fail(problem))? {
                self.frames_read += 1;
                return Ok(Some(frame));
            }
        }
        Ok(None)
    }

    /// How long the frame that was just read should show, if it is part of an animated PNG.
    pub fn delay(&self) -> Option<Duration> {
        self.animation.as_ref().map(|animation| animation.delay)
    }

    /// The size that the frame which was just read came in, if it has been scaled down.
    pub fn size_before_scaling(&self) -> Option<(usize, usize)> {
        self.sizes.newest.filter(|&(width, height)| check_size(width, height).is_err())
    }

    /// Reads the rest of the input, and drops it.
    pub fn drain(mut self) -> io::Result<()> {
        self.input.drain()
    }

    fn fail(&mut self, problem: Problem) -> ReadError {
        let problem = match problem {
            Problem::Binary if self.sizes.newest.is_some() => Problem::Misaligned,
            other => other,
        };
        // The rest of an animation builds on the frame that is broken.
        self.animation = None;
        self.close_line();
        self.frames_read += 1;
        ReadError { frame: self.frames_read, problem }
    }

    fn close_line(&mut self) {
        if let Some(stray_text) = &mut self.stray_text {
            stray_text.close_line();
        }
    }

    fn note_place(&mut self, behind: Behind) {
        if let Some(stray_text) = &mut self.stray_text {
            stray_text.behind = behind;
        }
    }

    fn skip_to_frame(&mut self) -> Result<bool, Problem> {
        if self.animation.as_ref().is_some_and(Animation::has_more) {
            return Ok(true);
        }
        self.animation = None;
        if self.raw_size.is_some() {
            return Ok(self.input.peek()?.is_some());
        }
        if self.jpeg_companions.is_some() {
            jpeg::skip_padding(&mut self.input)?;
        }
        if self.was_utf16 && self.frames_read == 0 {
            self.refuse_png_as_utf16()?;
        }
        if let Some(stray_text) = &mut self.stray_text {
            return stray_text.skip_to_frame(&mut self.input);
        }
        while self.input.skip_gap()?.is_some() {
            if !self.input.take_if_next(BYTE_ORDER_MARK)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn refuse_png_as_utf16(&mut self) -> Result<(), Problem> {
        self.input.peek_at(3)?;
        let line = self.input.with_rest_of_line(Vec::new());
        // What the signature's first byte has become depends on the shell's code page.
        if !problem::excerpt(&line).chars().skip(1).eq("PNG".chars()) {
            return Ok(());
        }
        self.note_place(Behind::Wreckage);
        Err(Problem::BinaryAsUtf16)
    }

    /// Returns `None` for an image that is only a part of the frame before.
    fn read_frame(&mut self) -> Result<Option<Incoming>, Problem> {
        let raster = if let Some((width, height)) = self.raw_size {
            self.read_raw(width, height)?
        } else if let Some(animation) = &mut self.animation {
            animation.next_frame()?
        } else {
            self.note_place(Behind::Wreckage);
            let companions = self.jpeg_companions.take().unwrap_or(0);
            if self.input.take_if_next(&JPEG_START[..2])? {
                return self.read_jpeg(companions);
            }
            self.read_png_or_netpbm()?
        };
        Ok(Some(Incoming::Raster(raster)))
    }

    fn read_raw(&mut self, width: usize, height: usize) -> Result<Raster, Problem> {
        check_size(width, height)?;
        self.sizes.check_memory(width, height)?;
        let expected = 3 * width * height;
        let mut bytes = self.spare_memory.take(expected);
        let found = self.input.fill(&mut bytes)?;
        if found < expected {
            return Err(Problem::Truncated { found, expected, unit: "bytes" });
        }
        let raster = Raster::new(width, height, bytes)?;
        self.spare_memory.keep(&raster);
        Ok(raster)
    }

    fn read_jpeg(&mut self, companions_due: u32) -> Result<Option<Incoming>, Problem> {
        let file = JpegFile::cut_out(&mut self.input)?;
        self.note_place(Behind::AnEnd);
        if companions_due > 0 && file.companions == 0 {
            self.jpeg_companions = Some(companions_due - 1);
            return Ok(None);
        }
        self.jpeg_companions = Some(file.companions);
        file.into_frame(&mut self.sizes, self.decodes_jpeg).map(Some)
    }

    fn read_png_or_netpbm(&mut self) -> Result<Raster, Problem> {
        if self.input.take_if_next(png::SIGNATURE)? {
            return self.read_png();
        }
        if self.input.take_if_next(png::SIGNATURE_IN_TEXT_MODE)? {
            return Err(Problem::PngInTextMode);
        }
        if matches!(self.input.peek()?, Some(b'P' | b'p'))
            && let Some(digit @ b'1'..=b'6') = self.input.peek_at(1)?
        {
            self.input.advance();
            self.input.advance();
            return self.read_netpbm(digit - b'0');
        }
        let ready = self.input.ready();
        let problem = if ready == b"P" || png::SIGNATURE.starts_with(ready) {
            Problem::TruncatedHeader
        } else {
            Problem::of_stranger(&self.input.with_rest_of_line(Vec::new()))
        };
        // The search for the next frame must not find this one again.
        self.input.advance();
        Err(problem)
    }

    fn read_png(&mut self) -> Result<Raster, Problem> {
        let png = Png::cut_out(&mut self.input, &mut self.sizes)?;
        self.note_place(Behind::AnEnd);
        match png.frames {
            0 => png.into_still(),
            2.. if self.supply == Supply::Lockstep => Err(Problem::AnimationInLockstep(png.frames)),
            _ => self.animation.insert(Animation::open(png)?).next_frame(),
        }
    }

    fn read_netpbm(&mut self, kind: u8) -> Result<Raster, Problem> {
        let header = Header::read(&mut self.input, kind, &mut self.sizes)?;
        if !header.is_binary() {
            let raster = header.read_text(&mut self.input)?;
            self.note_place(Behind::Numbers);
            return Ok(raster);
        }
        if self.was_utf16 {
            return Err(Problem::BinaryAsUtf16);
        }
        let expected = header.byte_count();
        let mut bytes = self.spare_memory.take(expected);
        let found = self.input.fill(&mut bytes)?;
        if found < expected || !is_clean_end(self.input.ready()) {
            self.input.refuse_if_cut(&bytes[..found])?;
        }
        if found < expected {
            return Err(Problem::Truncated { found, expected, unit: "bytes" });
        }
        if header.has_only_crlf && !self.is_in_binary_mode {
            self.rule_out_text_mode(&header, &bytes)?;
        }
        self.note_place(Behind::AnEnd);
        let raster = header.decode(bytes)?;
        self.spare_memory.keep(&raster);
        Ok(raster)
    }

    fn rule_out_text_mode(&mut self, header: &Header, pixels: &[u8]) -> Result<(), Problem> {
        // In lockstep, no shell stands between the program and us.
        let may_be_piped = self.supply != Supply::Lockstep && header.maxval > 127;
        match text_mode::judge(pixels) {
            Verdict::BinaryMode => self.is_in_binary_mode = true,
            _ if may_be_piped && powershell::has_spoiled_pixels(pixels, self.input.ready()) => {
                return Err(Problem::PowerShellPipe);
            }
            Verdict::Unaffected => {}
            Verdict::Suspect(suspicion) => {
                if self.supply != Supply::Paced || !suspicion.is_refuted_by(&mut self.input)? {
                    return Err(Problem::TextMode);
                }
            }
        }
        Ok(())
    }
}

/// Is this what follows a whole frame? One that was cut short has been filled up from the next,
/// whose other pixels then follow it. So the pixels of whole frames need not be searched.
fn is_clean_end(following: &[u8]) -> bool {
    let following = following.strip_prefix(b"\n").unwrap_or(following);
    start::judge(following) != Start::No
}
