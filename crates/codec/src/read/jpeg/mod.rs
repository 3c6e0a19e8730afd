//! Turns a JPEG file into a frame, without decoding it if browsers can show it as it is.

mod file;
mod huffman;
mod orientation;

pub(super) use file::{JpegFile, MAX_JPEG};

use super::input::Input;
use super::sizes::{Sizes, fitting_raster};
use super::start::JPEG_START;
use super::{Incoming, Problem};
use crate::jpeg::decode_strictly;
use crate::{Jpeg, MAX_FRAME_SIDE};

/// Cameras fill the rest of their buffer with one of two bytes.
pub(super) fn skip_padding(input: &mut Input) -> Result<(), Problem> {
    loop {
        match input.peek()? {
            Some(0) => input.advance(),
            Some(0xff) if input.peek_at(1)? != Some(JPEG_START[1]) => input.advance(),
            _ => return Ok(()),
        }
    }
}

impl JpegFile {
    /// With `must_decode`, the frame is always a raster, and damage to its data is noticed.
    pub fn into_frame(self, sizes: &mut Sizes, must_decode: bool) -> Result<Incoming, Problem> {
        let JpegFile { format, first_scan, orientation, .. } = self;
        let (format, first_scan) =
            format.zip(first_scan).ok_or_else(|| Problem::Jpeg("it holds no picture".into()))?;
        if let Some(kind) = format.unreadable_kind() {
            return Err(Problem::JpegKind(kind));
        }
        let (width, height) = orientation.upright_size(format.size);
        sizes.admit(width, height)?;
        let bytes = self.into_bytes_for_viewers(first_scan);

        // Browsers differ in what they make of the four inks of a printer.
        let is_fit_for_browsers =
            orientation.is_upright() && format.channels < 4 && width.max(height) <= MAX_FRAME_SIDE;
        if is_fit_for_browsers && !must_decode {
            let jpeg = Jpeg::from_file(bytes).map(Incoming::Jpeg);
            return jpeg.ok_or_else(|| Problem::Jpeg("its headers make no sense".into()));
        }
        let rgb = decode_strictly(&bytes, format.size).map_err(Problem::Jpeg)?;
        let upright = orientation.turn_upright(format.size, rgb);
        fitting_raster(width, height, upright).map(Incoming::Raster)
    }

    /// The file with the tables that it lacks, and without its notes. Those can say where a
    /// photograph was taken, or hold a thumbnail of what has been cropped away.
    fn into_bytes_for_viewers(self, first_scan: usize) -> Vec<u8> {
        let mut edits: Vec<_> = self.notes.into_iter().map(|note| (note, Vec::new())).collect();
        if !self.has_huffman_tables {
            edits.push((first_scan..first_scan, huffman::standard_tables()));
            edits.sort_by_key(|(place, _)| place.start);
        }
        if edits.is_empty() {
            return self.bytes;
        }
        let (mut bytes, mut copied) = (Vec::new(), 0);
        for (place, replacement) in edits {
            bytes.extend_from_slice(&self.bytes[copied..place.start]);
            bytes.extend(replacement);
            copied = place.end;
        }
        [&bytes, &self.bytes[copied..]].concat()
    }
}
