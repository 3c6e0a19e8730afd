//! Cuts one PNG out of a stream, and has the `png` crate decode it.

use std::io::{BufRead, Cursor, Read};

use png::{ColorType, Decoder, Transformations};

use super::{Problem, Sizes};
use crate::{Raster, Rgb};

pub(super) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// What a PNG may hold besides its pixels, in bytes.
const EXTRA_BYTES: usize = 16 << 20;

/// Reads an image from behind its signature.
pub(super) fn read(input: &mut impl BufRead, sizes: Sizes) -> Result<Raster, Problem> {
    let mut decoder = Decoder::new(Cursor::new(cut_out(input, sizes)?));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let info = reader.next_frame(&mut samples)?;
    let rgb = match info.color_type {
        ColorType::Grayscale => convert(&samples, |[gray]| [gray; 3]),
        ColorType::GrayscaleAlpha => convert(&samples, |[gray, alpha]| on_white([gray; 3], alpha)),
        ColorType::Rgba => convert(&samples, |[r, g, b, alpha]| on_white([r, g, b], alpha)),
        ColorType::Rgb | ColorType::Indexed => samples,
    };
    Ok(Raster::new(info.width as usize, info.height as usize, rgb)?)
}

/// The whole file, up to its last chunk.
fn cut_out(input: &mut impl BufRead, sizes: Sizes) -> Result<Vec<u8>, Problem> {
    let word =
        |bytes: &[u8], at: usize| bytes[at..][..4].iter().fold(0, |n, &b| n << 8 | usize::from(b));
    let (mut file, mut limit) = (SIGNATURE.to_vec(), EXTRA_BYTES);
    loop {
        // A chunk is its length, its name, its data and a checksum.
        let chunk = file.len();
        append(input, 8, &mut file)?;
        let length = word(&file, chunk);
        if length > limit.saturating_sub(file.len()) || file.len() > limit {
            return Err(Problem::BloatedPng);
        }
        append(input, length + 4, &mut file)?;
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
            b"IEND" => return Ok(file),
            _ => {}
        }
    }
}

fn append(input: &mut impl BufRead, count: usize, file: &mut Vec<u8>) -> Result<(), Problem> {
    let found = input.take(count as u64).read_to_end(file)?;
    if found == count { Ok(()) } else { Err(Problem::TruncatedPng) }
}

fn convert<const N: usize>(samples: &[u8], color: impl Fn([u8; N]) -> Rgb) -> Vec<u8> {
    samples.as_chunks().0.iter().map(|&pixel| color(pixel)).collect::<Vec<_>>().into_flattened()
}

/// Plots with a transparent background have black text, so they are shown as on paper.
fn on_white(color: Rgb, alpha: u8) -> Rgb {
    color.map(|level| 255 - ((u16::from(255 - level) * u16::from(alpha) + 127) / 255) as u8)
}
