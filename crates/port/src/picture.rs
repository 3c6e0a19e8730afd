use std::sync::{Arc, LazyLock, OnceLock};

use gifcast_codec::{Frame, FrameError, Indexer, Palette, Raster, Rgb};
use gifcast_kit::{Canvas, Color};

/// A frame in the colours that its source gave it. Clones share the pixels.
#[derive(Clone, Debug)]
pub enum Picture {
    /// It came with a palette.
    Indexed(Frame),
    /// It came as red, green and blue.
    TrueColor {
        /// The pixels.
        raster: Raster,
        /// The same with a palette, once somebody has needed that for a GIF.
        indexed: Arc<OnceLock<Frame>>,
    },
}

impl Picture {
    /// What is on `canvas`.
    pub fn of(canvas: &Canvas) -> Result<Picture, FrameError> {
        static PALETTE: LazyLock<Result<Palette, FrameError>> =
            LazyLock::new(|| Palette::new(Color::all().map(Color::rgb).collect()));
        let (width, height) = (canvas.width() as usize, canvas.height() as usize);
        let frame = Frame::new(width, height, PALETTE.clone()?, canvas.indices().to_vec())?;
        Ok(Picture::Indexed(frame))
    }

    /// The width and the height.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Picture::Indexed(frame) => frame.size(),
            Picture::TrueColor { raster, .. } => raster.size(),
        }
    }

    /// The pixels as they are stored, row by row: one index or three levels for each.
    pub fn bytes(&self) -> &[u8] {
        match self {
            Picture::Indexed(frame) => frame.pixels(),
            Picture::TrueColor { raster, .. } => raster.pixels().as_flattened(),
        }
    }

    /// The colour of the pixel with this number, counted row by row.
    pub fn color_of(&self, pixel: usize) -> Option<Rgb> {
        match self {
            Picture::Indexed(frame) => {
                frame.palette().colors().get(usize::from(*frame.pixels().get(pixel)?)).copied()
            }
            Picture::TrueColor { raster, .. } => raster.pixels().get(pixel).copied(),
        }
    }

    /// Do its [`bytes`](Picture::bytes) stand for the same places and colours as the `other`'s?
    pub fn is_stored_like(&self, other: &Picture) -> bool {
        let has_same_colors = match (self, other) {
            (Picture::Indexed(ours), Picture::Indexed(theirs)) => {
                ours.palette() == theirs.palette()
            }
            (Picture::TrueColor { .. }, Picture::TrueColor { .. }) => true,
            _ => false,
        };
        has_same_colors && self.size() == other.size()
    }

    /// A picture that is stored like this one, but has other `bytes`.
    pub fn with_bytes(&self, bytes: Vec<u8>) -> Result<Picture, FrameError> {
        let (width, height) = self.size();
        Ok(match self {
            Picture::Indexed(frame) => {
                Frame::new(width, height, frame.palette().clone(), bytes)?.into()
            }
            Picture::TrueColor { .. } => Raster::new(width, height, bytes)?.into(),
        })
    }

    /// The picture with a palette. For true colour, the first caller's `indexer` chooses it.
    pub fn indexed(&self, indexer: &mut Indexer) -> Frame {
        match self {
            Picture::Indexed(frame) => frame.clone(),
            Picture::TrueColor { raster, indexed } => {
                indexed.get_or_init(|| indexer.frame(raster.clone())).clone()
            }
        }
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Picture) -> bool {
        self.is_stored_like(other) && self.bytes() == other.bytes()
    }
}

impl From<Frame> for Picture {
    fn from(frame: Frame) -> Picture {
        Picture::Indexed(frame)
    }
}

impl From<Raster> for Picture {
    fn from(raster: Raster) -> Picture {
        Picture::TrueColor { raster, indexed: Arc::default() }
    }
}
