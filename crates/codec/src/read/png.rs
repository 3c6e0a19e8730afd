//! Cuts one PNG out of a stream, and has the `png` crate decode it.

use std::io::Cursor;

use png::{ColorType, Decoder, Transformations};

use super::Problem;
use super::input::Input;
use super::sizes::{Sizes, fitting_raster};
use crate::{Raster, Rgb};

pub(super) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// How the signature begins once Windows' text mode has had it.
pub(super) const SIGNATURE_IN_TEXT_MODE: &[u8] = b"\x89PNG\r\r";

/// What a PNG may hold besides its pixels, in bytes.
const EXTRA_BYTES: usize = 16 << 20;

/// The limit for an animated PNG, in bytes.
pub(super) const MAX_ANIMATION: usize = 256 << 20;

pub(super) type Reader = png::Reader<Cursor<Vec<u8>>>;

/// A whole file, up to its last chunk.
pub(super) struct Png {
    file: Vec<u8>,
    /// The frames of its animation; 0 if it has none.
    pub frames: u32,
}

impl Png {
    /// Reads a file from behind its signature.
    pub fn cut_out(input: &mut Input, sizes: &mut Sizes) -> Result<Png, Problem> {
        let mut file = SIGNATURE.to_vec();
        let mut limit = EXTRA_BYTES;
        let mut animation_chunk = None;
        let mut frames = 0;
        loop {
            // A chunk is its length, its name, its data and a checksum.
            let chunk = file.len();
            take_chunk_start(input, &mut file)?;
            let length = word(&file, chunk);
            let end = chunk.saturating_add(length);
            match animation_chunk {
                Some(_) if end > MAX_ANIMATION => return Err(Problem::LongAnimation),
                None if end > limit => return Err(Problem::BloatedPng),
                _ => take_chunk_rest(input, length, &mut file)?,
            }
            match &file[chunk + 4..chunk + 8] {
                b"IHDR" if length >= 8 => {
                    let (width, height) = (word(&file, chunk + 8), word(&file, chunk + 12));
                    sizes.admit(width, height)?;
                    limit = EXTRA_BYTES + 9 * width * height;
                }
                // The `png` crate panics on these.
                b"PLTE" if !length.is_multiple_of(3) || length > 3 * 256 => {
                    return Err(Problem::PngPalette);
                }
                b"acTL" if length == 8 => animation_chunk = Some(chunk),
                b"fcTL" if animation_chunk.is_some() => frames += 1,
                b"IEND" => break,
                _ => {}
            }
        }
        if let Some(chunk) = animation_chunk {
            announce_frames(&mut file[chunk..], frames);
        }
        Ok(Png { file, frames })
    }

    /// A decoder that gives eight bits a sample, and no palette.
    pub fn open(self) -> Result<Reader, Problem> {
        let mut decoder = Decoder::new(Cursor::new(self.file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        Ok(decoder.read_info()?)
    }

    /// The picture of a file without an animation.
    pub fn into_still(self) -> Result<Raster, Problem> {
        let mut reader = self.open()?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let info = reader.next_frame(&mut samples)?;
        let rgb = match info.color_type {
            ColorType::Grayscale => convert(&samples, |[gray]| [gray; 3]),
            ColorType::GrayscaleAlpha => {
                convert(&samples, |[gray, alpha]| on_white([gray, gray, gray, alpha]))
            }
            ColorType::Rgba => convert(&samples, on_white),
            ColorType::Rgb | ColorType::Indexed => samples,
        };
        fitting_raster(info.width as usize, info.height as usize, rgb)
    }
}

/// Writes the true number of frames into the `acTL` chunk that `chunk` starts with. ffmpeg can't go
/// back in a pipe to do that, and the decoder would then see no animation.
fn announce_frames(chunk: &mut [u8], frames: u32) {
    chunk[8..12].copy_from_slice(&frames.to_be_bytes());
    let checksum = crc32fast::hash(&chunk[4..16]);
    chunk[16..20].copy_from_slice(&checksum.to_be_bytes());
}

/// The number in four bytes, high byte first.
fn word(bytes: &[u8], at: usize) -> usize {
    bytes[at..][..4].iter().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// Takes a chunk's length and name.
fn take_chunk_start(input: &mut Input, file: &mut Vec<u8>) -> Result<(), Problem> {
    let chunk = file.len();
    if !input.append(8, file)? {
        return Err(Problem::TruncatedFile("PNG"));
    }
    input.refuse_if_cut(&file[chunk..])?;
    let has_name = file[chunk + 4..].iter().all(u8::is_ascii_alphabetic);
    if has_name { Ok(()) } else { Err(Problem::PngChunk) }
}

/// Takes a chunk's data, of this `length`, and its checksum.
fn take_chunk_rest(input: &mut Input, length: usize, file: &mut Vec<u8>) -> Result<(), Problem> {
    let data = file.len();
    let checksum = data + length;
    let holds_pixels = file.ends_with(b"IDAT");
    while file.len() < checksum + 4 {
        if input.peek()?.is_none() {
            input.refuse_if_cut(&file[data..])?;
            return Err(Problem::TruncatedFile("PNG"));
        }
        let unsearched = data.max(file.len() - SIGNATURE.len());
        input.append(input.ready().len().min(checksum + 4 - file.len()), file)?;
        // It might take many small frames to fill a long chunk that was cut, so this can't wait
        // for the checksum. Other chunks may hold a PNG with good reason.
        if holds_pixels && let Some(at) = memchr::memmem::find(&file[unsearched..], SIGNATURE) {
            input.give_back(&file[unsearched + at..]);
            return Err(Problem::Cut);
        }
    }
    if crc32fast::hash(&file[data - 4..checksum]) as usize != word(file, checksum) {
        input.refuse_if_cut(&file[data..])?;
    }
    Ok(())
}

fn convert<const N: usize>(samples: &[u8], color: impl Fn([u8; N]) -> Rgb) -> Vec<u8> {
    samples.as_chunks().0.iter().map(|&pixel| color(pixel)).collect::<Vec<_>>().into_flattened()
}

/// Plots with a transparent background have black text, so they are shown as on paper.
pub(super) fn on_white([red, green, blue, alpha]: [u8; 4]) -> Rgb {
    let lighten = |level: u8| 255 - ((u16::from(255 - level) * u16::from(alpha) + 127) / 255) as u8;
    [red, green, blue].map(lighten)
}
