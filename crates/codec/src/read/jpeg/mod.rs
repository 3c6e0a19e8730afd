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
        let JpegFile { mut bytes, format, first_scan, has_huffman_tables, orientation, .. } = self;
        let (format, first_scan) =
            format.zip(first_scan).ok_or_else(|| Problem::Jpeg("it holds no picture".into()))?;
        if let Some(kind) = format.unreadable_kind() {
            return Err(Problem::JpegKind(kind));
        }
        let (width, height) = orientation.upright_size(format.size);
        sizes.admit(width, height)?;
        if !has_huffman_tables {
            bytes.splice(first_scan..first_scan, huffman::standard_tables());
        }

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
}
