use crate::{Jpeg, Raster};

/// A frame as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Incoming {
    /// Its pixels.
    Raster(Raster),
    /// A file that browsers can show as it is, and that has not been decoded.
    Jpeg(Jpeg),
}

impl Incoming {
    /// The width and the height.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Incoming::Raster(raster) => raster.size(),
            Incoming::Jpeg(jpeg) => jpeg.size(),
        }
    }

    /// Its pixels, for which a JPEG is decoded.
    pub fn into_raster(self) -> Raster {
        match self {
            Incoming::Raster(raster) => raster,
            Incoming::Jpeg(jpeg) => jpeg.decode(),
        }
    }
}
