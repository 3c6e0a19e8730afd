//! P1 to P6: bitmaps, grey maps and colour maps, as text (1 to 3) and in binary (4 to 6).

use std::io::BufRead;

use super::problem::excerpt;
use super::{MAX_GAP, Problem, Sizes, is_blank, peek, read_bytes, skip_gap, with_rest_of_line};
use crate::Raster;

/// More digits than any header or sample needs, even padded with zeros.
const MAX_DIGITS: usize = 18;

struct Header {
    width: usize,
    height: usize,
    channels: usize,
    maxval: usize,
}

/// Reads an image from behind its magic number, whose digit is `kind`.
pub(super) fn read(input: &mut impl BufRead, kind: u8, sizes: Sizes) -> Result<Raster, Problem> {
    let is_bitmap = kind % 3 == 1;
    let uses_bare_cr = peek(input)? == Some(b'\r') && {
        input.consume(1);
        peek(input)? != Some(b'\n')
    };
    let mut field = |wanted: &str| match number(input, MAX_DIGITS)? {
        Word::Number(number) => Ok(number),
        Word::Other(text) => Err(Problem::NotANumber { text, wanted: wanted.into() }),
        Word::End => Err(Problem::TruncatedHeader),
    };
    let (width, height) = (field("its width")?, field("its height")?);
    sizes.admit(width, height)?;
    let maxval = if is_bitmap { 1 } else { field("its maximum value")? };
    if !(1..=65535).contains(&maxval) {
        return Err(Problem::Maxval(maxval));
    }
    let header =
        Header { width, height, maxval, channels: if kind.is_multiple_of(3) { 3 } else { 1 } };

    if kind > 3 {
        end_header(input, uses_bare_cr)?;
    }
    let mut levels = match kind {
        1 => header.read_text(input, 1)?,
        2 | 3 => header.read_text(input, MAX_DIGITS)?,
        4 => header.read_bits(input)?,
        _ => header.read_binary(input)?,
    };
    if is_bitmap {
        // In a bitmap, 1 is black.
        levels.iter_mut().for_each(|level| *level = !*level);
    }
    if header.channels == 1 {
        levels = levels.iter().map(|&level| [level; 3]).collect::<Vec<_>>().into_flattened();
    }
    Ok(Raster::new(width, height, levels)?)
}

/// One byte of white space ends a binary image's header; the next is a pixel even if it looks
/// like white space. CRLF counts as one, unless the header's lines end in a bare CR.
fn end_header(input: &mut impl BufRead, uses_bare_cr: bool) -> Result<(), Problem> {
    let in_comment = peek(input)? == Some(b'#');
    for _ in 0..MAX_GAP {
        let byte = peek(input)?.ok_or(Problem::TruncatedHeader)?;
        input.consume(1);
        if byte == b'\r' && !uses_bare_cr && peek(input)? == Some(b'\n') {
            input.consume(1);
        }
        if !in_comment || matches!(byte, b'\r' | b'\n') {
            return Ok(());
        }
    }
    Err(Problem::EndlessGap)
}

enum Word {
    Number(usize),
    Other(String),
    End,
}

/// Reads a number of up to `max_digits` digits, and leaves what ends it. With 1 it needs nothing
/// to end it, which is how text bitmaps are written.
fn number(input: &mut impl BufRead, max_digits: usize) -> Result<Word, Problem> {
    let (mut next, mut value, mut digits) = (skip_gap(input)?, 0_u64, 0);
    if next.is_none() {
        return Ok(Word::End);
    }
    while let Some(digit @ b'0'..=b'9') = next
        && digits < max_digits
    {
        input.consume(1);
        (value, digits) = (10 * value + u64::from(digit - b'0'), digits + 1);
        next = if max_digits == 1 { None } else { peek(input)? };
    }
    if next.is_none_or(|byte| is_blank(byte) || byte == b'#') {
        return Ok(Word::Number(value.try_into().unwrap_or(usize::MAX)));
    }
    let start = if digits > 0 { value.to_string().into_bytes() } else { Vec::new() };
    Ok(Word::Other(excerpt(&with_rest_of_line(start, input))))
}

impl Header {
    fn samples(&self) -> usize {
        self.width * self.height * self.channels
    }

    fn place_of(&self, sample: usize) -> (usize, usize) {
        (sample / self.channels % self.width, sample / self.channels / self.width)
    }

    /// The sample with this number, on the scale from 0 to 255.
    fn level(&self, sample: usize, value: usize) -> Result<u8, Problem> {
        let maxval = self.maxval;
        if value > maxval {
            let (x, y) = self.place_of(sample);
            return Err(Problem::AboveMaxval { x, y, value, maxval });
        }
        Ok(((value as u32 * 255 + maxval as u32 / 2) / maxval as u32) as u8)
    }

    fn read_text(&self, input: &mut impl BufRead, max_digits: usize) -> Result<Vec<u8>, Problem> {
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
        Ok(levels)
    }

    fn read_bits(&self, input: &mut impl BufRead) -> Result<Vec<u8>, Problem> {
        let row_size = self.width.div_ceil(8);
        let bytes = read_bytes(input, row_size * self.height)?;
        let rows = bytes.chunks(row_size);
        Ok(rows
            .flat_map(|row| (0..self.width).map(|x| (row[x / 8] >> (7 - x % 8) & 1) * 255))
            .collect())
    }

    fn read_binary(&self, input: &mut impl BufRead) -> Result<Vec<u8>, Problem> {
        let is_wide = self.maxval > 255;
        let bytes = read_bytes(input, self.samples() << u8::from(is_wide))?;
        if self.maxval == 255 {
            Ok(bytes)
        } else if is_wide {
            let values = bytes.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair).into());
            values.enumerate().map(|(sample, value)| self.level(sample, value)).collect()
        } else {
            bytes
                .iter()
                .enumerate()
                .map(|(sample, &value)| self.level(sample, value.into()))
                .collect()
        }
    }
}
