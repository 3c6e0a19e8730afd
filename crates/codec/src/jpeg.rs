//! JPEG files: those that came as frames, and those that photographs are sent as.

use std::io::Cursor;
use std::sync::Arc;

use libjpeg_turbo_rs::{PixelFormat, Subsampling};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::Raster;
use crate::frame::check_size;

/// What a picture is encoded for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// A photograph on a slow link: half the bytes of the next.
    Light,
    /// A photograph.
    Photograph,
    /// A drawn picture, whose sharp and coloured edges need more.
    Drawing,
}

/// A whole JPEG file of a frame's size. Clones share the bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jpeg {
    size: (usize, usize),
    file: Arc<Vec<u8>>,
}

impl Jpeg {
    /// Takes a `file` as it is. Only its headers are read. `None` if they are not a frame's.
    pub fn from_file(file: Vec<u8>) -> Option<Jpeg> {
        let mut decoder = decoder(&file);
        decoder.decode_headers().ok()?;
        let (width, height) = decoder.dimensions()?;
        check_size(width, height).ok()?;
        Some(Jpeg { size: (width, height), file: Arc::new(file) })
    }

    /// Encodes `raster`.
    pub fn encode(raster: &Raster, quality: Quality) -> Option<Jpeg> {
        let (width, height) = raster.size();
        let pixels = raster.pixels().as_flattened();
        let (quality, chroma) = match quality {
            Quality::Light => (40, Subsampling::S420),
            Quality::Photograph => (80, Subsampling::S420),
            Quality::Drawing => (90, Subsampling::S444),
        };
        let mut file =
            libjpeg_turbo_rs::compress(pixels, width, height, PixelFormat::Rgb, quality, chroma)
                .ok()?;
        file.shrink_to_fit();
        Some(Jpeg { size: raster.size(), file: Arc::new(file) })
    }

    /// The width and the height.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// The file.
    pub fn bytes(&self) -> &[u8] {
        &self.file
    }

    /// Does it come in several passes? Such a file can take any time to decode.
    pub fn is_progressive(&self) -> bool {
        let mut decoder = decoder(&self.file);
        let _ = decoder.decode_headers();
        decoder.info().is_some_and(|info| info.sof.is_progressive())
    }

    /// The pixels. Whatever a damaged file has lost is grey.
    pub fn decode(&self) -> Raster {
        let mut rgb = vec![128; 3 * self.size.0 * self.size.1];
        let _ = decoder(&self.file).decode_into(&mut rgb);
        Raster::from_valid_parts(self.size, rgb)
    }
}

impl AsRef<[u8]> for Jpeg {
    fn as_ref(&self) -> &[u8] {
        self.bytes()
    }
}

/// The red, green and blue bytes of a `file` of this size, or what is wrong with it.
pub(crate) fn decode_strictly(file: &[u8], size: (usize, usize)) -> Result<Vec<u8>, String> {
    let mut decoder = decoder(file);
    decoder.set_options(decoder.options().set_strict_mode(true));
    let mut rgb = vec![0; 3 * size.0 * size.1];
    decoder.decode_into(&mut rgb).map_err(|error| error.to_string().replace(['\n', '"'], ""))?;
    Ok(rgb)
}

fn decoder(file: &[u8]) -> JpegDecoder<Cursor<&[u8]>> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    JpegDecoder::new_with_options(Cursor::new(file), options)
}
