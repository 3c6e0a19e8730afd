//! Cuts one JPEG out of a stream.
//!
//! A file is a row of markers, each the byte 255 and a code. Most begin a segment that states its
//! length, and may hold anything, even a whole thumbnail. The compressed data holds no marker but
//! restarts, so it ends at the next other one.

use std::ops::Range;

use memchr::memmem;

use super::orientation::Orientation;
use crate::read::Problem;
use crate::read::input::Input;
use crate::read::start::START_LENGTH;

/// The limit for a file, in bytes.
pub const MAX_JPEG: usize = 64 << 20;

pub(super) const HUFFMAN_TABLES: u8 = 0xc4;
const ARITHMETIC_TABLES: u8 = 0xcc;
const START_OF_IMAGE: u8 = 0xd8;
const END_OF_IMAGE: u8 = 0xd9;
const START_OF_SCAN: u8 = 0xda;
/// From here on, segments hold what applications attach, and comments.
const FIRST_ATTACHMENT: u8 = 0xe0;
const EXIF: u8 = 0xe1;
const MULTI_PICTURE: u8 = 0xe2;
/// This one attachment says how to read the colours.
const ADOBE: u8 = 0xee;
const LAST_ATTACHMENT: u8 = 0xef;

/// A whole file, and what its segments say.
#[derive(Default)]
pub struct JpegFile {
    pub(super) bytes: Vec<u8>,
    pub(super) format: Option<Format>,
    /// Where the first scan's marker is.
    pub(super) first_scan: Option<usize>,
    /// Where the attachments are that the pixels don't need, in rising order.
    pub(super) notes: Vec<Range<usize>>,
    pub(super) has_huffman_tables: bool,
    pub(super) orientation: Orientation,
    /// How many files follow that belong to this one, as a phone's maps of depth and brightness do.
    pub companions: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Format {
    /// The marker that it came with, which names the kind of compression.
    marker: u8,
    bits: u8,
    pub size: (usize, usize),
    pub channels: u8,
}

impl Format {
    pub fn unreadable_kind(self) -> Option<&'static str> {
        match self.marker {
            0xc3 => Some("lossless compression"),
            0xc5..=0xc8 => Some("hierarchical compression"),
            0xc9.. => Some("arithmetic coding"),
            _ if self.bits != 8 => Some("other than 8 bits a value"),
            _ if !matches!(self.channels, 1 | 3 | 4) => Some("an unusual number of channels"),
            _ => None,
        }
    }
}

impl JpegFile {
    /// Reads a file from behind its first marker.
    pub fn cut_out(input: &mut Input) -> Result<JpegFile, Problem> {
        let mut file = JpegFile { bytes: vec![0xff, START_OF_IMAGE], ..JpegFile::default() };
        loop {
            match file.take_through_marker(input)? {
                END_OF_IMAGE => break,
                START_OF_IMAGE => {
                    input.give_back(&[0xff, START_OF_IMAGE]);
                    return Err(Problem::Cut);
                }
                marker @ 0xc0.. => file.take_segment(marker, input)?,
                _ => return Err(Problem::Jpeg("it has an unknown marker".into())),
            }
        }
        file.bytes.shrink_to_fit();
        Ok(file)
    }

    /// Takes any compressed data and the marker after it, and returns that marker's code.
    fn take_through_marker(&mut self, input: &mut Input) -> Result<u8, Problem> {
        let data_start = self.bytes.len();
        loop {
            if self.bytes.len() > MAX_JPEG {
                return Err(Problem::LongJpeg);
            }
            input.peek_at(1)?.ok_or(Problem::TruncatedFile("JPEG"))?;
            let ready = input.ready();
            // The last byte waits for the one after it, because it may be half of a marker.
            let judged = ready.len() - 1;
            let ends_data = |&at: &usize| !matches!(ready[at + 1], 0 | 0xd0..=0xd7 | 0xff);
            let marker = memchr::memchr_iter(0xff, &ready[..judged]).find(ends_data);
            let code = marker.map(|at| ready[at + 1]);

            let unsearched = data_start.max(self.bytes.len().saturating_sub(START_LENGTH));
            input.append(marker.map_or(judged, |at| at + 2), &mut self.bytes)?;
            input.refuse_if_cut(&self.bytes[unsearched..])?;
            if let Some(code) = code {
                return Ok(code);
            }
        }
    }

    /// Takes the rest of a segment whose `marker` has just been taken.
    fn take_segment(&mut self, marker: u8, input: &mut Input) -> Result<(), Problem> {
        let start = self.bytes.len();
        if !input.append(2, &mut self.bytes)? {
            return Err(Problem::TruncatedFile("JPEG"));
        }
        input.refuse_if_cut(&self.bytes[start..])?;
        let length = u16::from_be_bytes([self.bytes[start], self.bytes[start + 1]]);
        let is_whole = input.append(length.saturating_sub(2).into(), &mut self.bytes)?;
        if marker < FIRST_ATTACHMENT {
            input.refuse_if_cut(&self.bytes[start..])?;
        } else if input.peek()? != Some(0xff) {
            self.refuse_cut_attachment(start, input)?;
        } else if self.bytes.ends_with(&[0xff, START_OF_IMAGE]) {
            input.refuse_if_cut(&[0xff, START_OF_IMAGE])?;
        }
        if !is_whole {
            return Err(Problem::TruncatedFile("JPEG"));
        }
        self.note_segment(marker, start)
    }

    /// The attachment at `start` doesn't end where it should. A file in it may be its thumbnail, and
    /// is the next frame only if it begins just as this one does.
    fn refuse_cut_attachment(&self, start: usize, input: &mut Input) -> Result<(), Problem> {
        let (before, attachment) = self.bytes.split_at(start);
        match memmem::rfind(attachment, before) {
            Some(next_frame) => {
                input.give_back(&attachment[next_frame..]);
                Err(Problem::Cut)
            }
            None if attachment.len() <= START_LENGTH => input.refuse_if_cut(attachment),
            None => Ok(()),
        }
    }

    fn note_segment(&mut self, marker: u8, start: usize) -> Result<(), Problem> {
        if (EXIF..=LAST_ATTACHMENT).contains(&marker) && marker != ADOBE {
            match self.notes.last_mut() {
                Some(last) if last.end == start - 2 => last.end = self.bytes.len(),
                _ => self.notes.push(start - 2..self.bytes.len()),
            }
        }
        match (marker, &self.bytes[start + 2..]) {
            (HUFFMAN_TABLES, _) => self.has_huffman_tables |= self.first_scan.is_none(),
            (ARITHMETIC_TABLES, _) => {}
            (0xc0..=0xcf, _) if self.format.is_some() => {
                return Err(Problem::Jpeg("it has two headers".into()));
            }
            (
                0xc0..=0xcf,
                &[bits, rows_high, rows_low, columns_high, columns_low, channels, ..],
            ) => {
                let width = u16::from_be_bytes([columns_high, columns_low]).into();
                let height = u16::from_be_bytes([rows_high, rows_low]).into();
                self.format = Some(Format { marker, bits, size: (width, height), channels });
            }
            (START_OF_SCAN, _) => self.first_scan = self.first_scan.or(Some(start - 2)),
            (EXIF, [b'E', b'x', b'i', b'f', 0, _, exif @ ..]) => {
                self.orientation = Orientation::from_exif(exif);
            }
            (MULTI_PICTURE, [b'M', b'P', b'F', 0, index @ ..]) => {
                self.companions = picture_count(index).unwrap_or(1).saturating_sub(1);
            }
            _ => {}
        }
        Ok(())
    }
}

/// The number of pictures in the `index` of a multi-picture file, which may have either byte order.
fn picture_count(index: &[u8]) -> Option<u32> {
    let value_after = |entry: &[u8]| {
        let value = memmem::find(index, entry)? + entry.len();
        index[value..].first_chunk().copied()
    };
    let high_byte_first = value_after(b"\xb0\x01\0\x04\0\0\0\x01").map(u32::from_be_bytes);
    high_byte_first.or_else(|| value_after(b"\x01\xb0\x04\0\x01\0\0\0").map(u32::from_le_bytes))
}
