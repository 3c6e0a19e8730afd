//! P1 to P6: bitmaps, grey maps and colour maps, as text (1 to 3) and in binary (4 to 6).

use super::Problem;
use super::input::{Input, MAX_GAP, is_blank};
use super::problem::excerpt;
use super::sizes::{Sizes, fitting_raster};
use crate::Raster;

/// More digits than any header or sample needs, even padded with zeros.
const MAX_DIGITS: usize = 18;

pub(super) struct Header {
    /// The digit of the magic number.
    kind: u8,
    width: usize,
    height: usize,
    channels: usize,
    pub maxval: usize,
    /// It has line ends, and each of them is CRLF.
    pub has_only_crlf: bool,
}

/// Reads the white space, the comments and the numbers of a header.
struct HeaderReader<'a, 'source> {
    input: &'a mut Input<'source>,
    is_after_cr: bool,
    has_bare_lf: bool,
}

impl HeaderReader<'_, '_> {
    fn pass(&mut self, byte: u8) {
        self.input.advance();
        self.has_bare_lf |= byte == b'\n' && !self.is_after_cr;
        self.is_after_cr = byte == b'\r';
    }

    /// Does the magic number's line end in a CR that no LF follows?
    fn starts_with_bare_cr(&mut self) -> Result<bool, Problem> {
        if self.input.peek()? != Some(b'\r') {
            return Ok(false);
        }
        self.pass(b'\r');
        Ok(self.input.peek()? != Some(b'\n'))
    }

    /// Comments before a field are not reported, because image editors sign their files there.
    fn field(&mut self, wanted: &str) -> Result<usize, Problem> {
        let mut in_comment = false;
        for _ in 0..MAX_GAP {
            let byte = self.input.peek()?.ok_or(Problem::TruncatedHeader)?;
            match byte {
                b'#' => in_comment = true,
                b'\n' | b'\r' => in_comment = false,
                _ if in_comment || is_blank(byte) => {}
                _ => return self.number(wanted),
            }
            self.pass(byte);
        }
        Err(Problem::EndlessGap)
    }

    fn number(&mut self, wanted: &str) -> Result<usize, Problem> {
        self.is_after_cr = false;
        match number(self.input, MAX_DIGITS)? {
            Word::Number(number) => Ok(number),
            Word::Other(text) => Err(Problem::NotANumber { text, wanted: wanted.into() }),
            Word::End => Err(Problem::TruncatedHeader),
        }
    }

    /// One byte of white space ends a binary image's header; the next is a pixel even if it looks
    /// like white space. CRLF counts as one, unless the header's lines end in a bare CR. Returns
    /// whether it was CRLF.
    fn end(&mut self, uses_bare_cr: bool) -> Result<bool, Problem> {
        let in_comment = self.input.peek()? == Some(b'#');
        for _ in 0..MAX_GAP {
            let byte = self.input.peek()?.ok_or(Problem::TruncatedHeader)?;
            self.pass(byte);
            if byte == b'\r' && !uses_bare_cr && self.input.peek()? == Some(b'\n') {
                self.pass(b'\n');
                return Ok(true);
            }
            if !in_comment || matches!(byte, b'\r' | b'\n') {
                return Ok(false);
            }
        }
        Err(Problem::EndlessGap)
    }
}

enum Word {
    Number(usize),
    Other(String),
    End,
}

/// Reads a number of up to `max_digits` digits, and leaves what ends it. With 1 it needs nothing
/// to end it, which is how text bitmaps are written.
#[inline]
fn number(input: &mut Input, max_digits: usize) -> Result<Word, Problem> {
    let (mut next, mut value, mut digits) = (input.skip_gap()?, 0_u64, 0);
    if next.is_none() {
        return Ok(Word::End);
    }
    while let Some(digit @ b'0'..=b'9') = next
        && digits < max_digits
    {
        input.advance();
        value = 10 * value + u64::from(digit - b'0');
        digits += 1;
        next = if max_digits == 1 { None } else { input.peek()? };
    }
    if next.is_none_or(|byte| is_blank(byte) || byte == b'#') {
        return Ok(Word::Number(value.try_into().unwrap_or(usize::MAX)));
    }
    let start = if digits > 0 { value.to_string().into_bytes() } else { Vec::new() };
    Ok(Word::Other(excerpt(&input.with_rest_of_line(start))))
}

impl Header {
    /// Reads a header from behind its magic number, whose digit is `kind`.
    pub fn read(input: &mut Input, kind: u8, sizes: &mut Sizes) -> Result<Header, Problem> {
        let mut reader = HeaderReader { input, is_after_cr: false, has_bare_lf: false };
        let uses_bare_cr = reader.starts_with_bare_cr()?;
        let width = reader.field("its width")?;
        let height = reader.field("its height")?;
        sizes.admit(width, height)?;

        let channels = if matches!(kind, 3 | 6) { 3 } else { 1 };
        let mut header = Header { kind, width, height, channels, maxval: 1, has_only_crlf: false };
        if !header.is_bitmap() {
            header.maxval = reader.field("its maximum value")?;
        }
        if !(1..=65535).contains(&header.maxval) {
            return Err(Problem::Maxval(header.maxval));
        }
        if header.is_binary() {
            header.has_only_crlf = reader.end(uses_bare_cr)? && !reader.has_bare_lf;
        }
        Ok(header)
    }

    pub fn is_binary(&self) -> bool {
        self.kind > 3
    }

    fn is_bitmap(&self) -> bool {
        matches!(self.kind, 1 | 4)
    }

    /// Does a binary sample take two bytes?
    fn is_wide(&self) -> bool {
        self.maxval > 255
    }

    fn samples(&self) -> usize {
        self.width * self.height * self.channels
    }

    /// How many bytes the pixels of a binary image take.
    pub fn byte_count(&self) -> usize {
        if self.is_bitmap() {
            self.width.div_ceil(8) * self.height
        } else if self.is_wide() {
            2 * self.samples()
        } else {
            self.samples()
        }
    }

    fn place_of(&self, sample: usize) -> (usize, usize) {
        (sample / self.channels % self.width, sample / self.channels / self.width)
    }

    /// The sample with this number, on the scale from 0 to 255.
    #[inline]
    fn level(&self, sample: usize, value: usize) -> Result<u8, Problem> {
        let maxval = self.maxval;
        if value > maxval {
            let (x, y) = self.place_of(sample);
            return Err(Problem::AboveMaxval { x, y, value, maxval });
        }
        Ok(((value as u32 * 255 + maxval as u32 / 2) / maxval as u32) as u8)
    }

    /// Reads the pixels of an image that is text.
    pub fn read_text(&self, input: &mut Input) -> Result<Raster, Problem> {
        let max_digits = if self.is_bitmap() { 1 } else { MAX_DIGITS };
        let expected = self.samples();
        let mut levels = Vec::with_capacity(expected);
        for found in 0..expected {
            levels.push(match number(input, max_digits)? {
                Word::Number(value) => self.level(found, value)?,
                Word::End => return Err(Problem::Truncated { found, expected, unit: "numbers" }),
                Word::Other(text) if matches!(text.as_bytes(), [b'P', b'1'..=b'6', ..]) => {
                    return Err(Problem::TooFewNumbers { found, expected });
                }
                Word::Other(text) => {
                    let wanted = format!("a value of pixel {:?}", self.place_of(found));
                    return Err(Problem::NotANumber { text, wanted });
                }
            });
        }
        self.raster(levels)
    }

    /// The picture in the [`byte_count`](Header::byte_count) bytes of a binary image.
    pub fn decode(&self, bytes: Vec<u8>) -> Result<Raster, Problem> {
        let levels = if self.is_bitmap() {
            self.bit_levels(&bytes)
        } else if self.is_wide() {
            self.wide_levels(bytes.as_chunks().0)?
        } else if self.maxval == 255 {
            bytes
        } else {
            self.levels(bytes.iter().map(|&value| value.into()))?
        };
        self.raster(levels)
    }

    fn levels(&self, values: impl Iterator<Item = usize>) -> Result<Vec<u8>, Problem> {
        values.enumerate().map(|(sample, value)| self.level(sample, value)).collect()
    }

    fn bit_levels(&self, bytes: &[u8]) -> Vec<u8> {
        let rows = bytes.chunks(self.width.div_ceil(8));
        rows.flat_map(|row| (0..self.width).map(|x| (row[x / 8] >> (7 - x % 8) & 1) * 255))
            .collect()
    }

    fn wide_levels(&self, pairs: &[[u8; 2]]) -> Result<Vec<u8>, Problem> {
        let levels = self.levels(pairs.iter().map(|&pair| u16::from_be_bytes(pair).into()));
        let fits_if_swapped = |&pair| usize::from(u16::from_le_bytes(pair)) <= self.maxval;
        if levels.is_err() && pairs.iter().all(fits_if_swapped) {
            return Err(Problem::ByteOrder { maxval: self.maxval });
        }
        levels
    }

    fn raster(&self, mut levels: Vec<u8>) -> Result<Raster, Problem> {
        if self.is_bitmap() {
            // In a bitmap, 1 is black.
            levels.iter_mut().for_each(|level| *level = !*level);
        }
        if self.channels == 1 {
            levels = levels.iter().map(|&level| [level; 3]).collect::<Vec<_>>().into_flattened();
        }
        fitting_raster(self.width, self.height, levels)
    }
}
