//! Packs a series of pictures, each as its change from the one before, and unpacks it.

use gifcast_codec::{Frame, Jpeg, Palette, Patch, Quality, Raster};
use gifcast_port::Picture;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::Refused;
use super::update::{Coding, FrameHead};

/// The quickest that still finds a drawing's repeated rows.
const DEFLATE_LEVEL: u8 = 2;

/// A JPEG with more bytes than this is made lighter.
const MAX_JPEG: usize = 400_000;

#[derive(Default)]
pub(crate) struct Packer {
    last: Option<Picture>,
    /// The last picture went without loss, so the next can build on it.
    was_exact: bool,
}

impl Packer {
    /// A picture goes as a JPEG unless it can go without loss in `max_exact_bytes`.
    pub fn pack(&mut self, picture: &Picture, max_exact_bytes: usize) -> (Coding, Vec<u8>) {
        let last = self.last.replace(picture.clone());
        if last.as_ref() == Some(picture) {
            return (Coding::Same, Vec::new());
        }
        let last = last.filter(|_| self.was_exact);
        let exact = (max_exact_bytes > 0).then(|| without_loss(picture, last.as_ref()));
        let exact = exact.filter(|(_, bytes)| bytes.len() <= max_exact_bytes);
        self.was_exact = exact.is_some();
        exact.unwrap_or_else(|| (Coding::Jpeg, as_jpeg(picture).unwrap_or_default()))
    }
}

fn without_loss(picture: &Picture, last: Option<&Picture>) -> (Coding, Vec<u8>) {
    let deflate = |bytes| compress_to_vec(bytes, DEFLATE_LEVEL);
    match (picture, last) {
        (_, Some(last)) if last.is_stored_like(picture) => {
            let is_indexed = matches!(picture, Picture::Indexed(_));
            let patch = Patch::between(last.bytes(), picture.bytes());
            (Coding::Changes { is_indexed }, compress_to_vec(patch.bytes(), DEFLATE_LEVEL))
        }
        (Picture::Indexed(frame), _) => {
            (Coding::Indexed(frame.palette().colors().to_vec()), deflate(frame.pixels()))
        }
        _ => (Coding::TrueColor, deflate(picture.bytes())),
    }
}

fn as_jpeg(picture: &Picture) -> Option<Vec<u8>> {
    let is_fit = |jpeg: &Jpeg| jpeg.bytes().len() <= MAX_JPEG && !jpeg.is_progressive();
    if let Picture::Jpeg { jpeg, .. } = picture
        && is_fit(jpeg)
    {
        return Some(jpeg.bytes().to_vec());
    }
    let raster = picture.to_raster();
    let good = Jpeg::encode(&raster, Quality::Photograph).filter(is_fit);
    Some(good.or_else(|| Jpeg::encode(&raster, Quality::Light))?.bytes().to_vec())
}

#[derive(Default)]
pub(crate) struct Unpacker {
    last: Option<Picture>,
}

impl Unpacker {
    pub fn unpack(&mut self, frame: &FrameHead, bytes: &[u8]) -> Result<Picture, Refused> {
        let last = self.last.take();
        let picture = match frame.coding {
            Coding::Same => Some(last.ok_or(Refused::OutOfStep)?),
            Coding::Changes { .. } => patched(&last.ok_or(Refused::OutOfStep)?, frame, bytes),
            _ => whole(frame, bytes),
        };
        let picture = picture.filter(|picture| picture.size() == frame.size());
        Ok(self.last.insert(picture.ok_or(Refused::Damaged)?).clone())
    }
}

fn whole(frame: &FrameHead, bytes: &[u8]) -> Option<Picture> {
    let (width, height) = frame.size();
    let pixels = || decompress_to_vec_with_limit(bytes, frame.unpacked_size()).ok();
    Some(match &frame.coding {
        Coding::Indexed(colors) => {
            Frame::new(width, height, Palette::new(colors.clone()).ok()?, pixels()?).ok()?.into()
        }
        Coding::TrueColor => Raster::new(width, height, pixels()?).ok()?.into(),
        _ => Jpeg::from_file(bytes.to_vec()).filter(|jpeg| !jpeg.is_progressive())?.into(),
    })
}

fn patched(last: &Picture, frame: &FrameHead, bytes: &[u8]) -> Option<Picture> {
    // The joiner has been charged by what the frame says of itself.
    if last.bytes().len() != frame.unpacked_size() {
        return None;
    }
    // A patch has two numbers beside each stretch of pixels.
    let limit = 2 * frame.unpacked_size() + 8;
    let patch = Patch::from_bytes(decompress_to_vec_with_limit(bytes, limit).ok()?);
    let mut pixels = last.bytes().to_vec();
    patch.apply_to(&mut pixels)?;
    last.with_bytes(pixels).ok()
}
