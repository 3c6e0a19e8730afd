use std::sync::{Arc, LazyLock, OnceLock};

use gifcast_codec::{Frame, FrameError, Incoming, Indexer, Jpeg, Palette, Raster};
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
    /// It came as a JPEG file, which is decoded only for those who can't take it as it is.
    Jpeg {
        /// The file.
        jpeg: Jpeg,
        /// As for true colour.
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
            Picture::Jpeg { jpeg, .. } => jpeg.size(),
        }
    }

    /// The pixels as they are stored, row by row: one index or three levels for each. Or the file.
    pub fn bytes(&self) -> &[u8] {
        match self {
            Picture::Indexed(frame) => frame.pixels(),
            Picture::TrueColor { raster, .. } => raster.pixels().as_flattened(),
            Picture::Jpeg { jpeg, .. } => jpeg.bytes(),
        }
    }

    /// The picture in true colour.
    pub fn to_raster(&self) -> Raster {
        match self {
            Picture::Indexed(frame) => frame.to_raster(),
            Picture::TrueColor { raster, .. } => raster.clone(),
            Picture::Jpeg { jpeg, .. } => jpeg.decode(),
        }
    }

    /// Is a side longer than `longest_side`?
    pub fn is_larger_than(&self, longest_side: usize) -> bool {
        let (width, height) = self.size();
        width.max(height) > longest_side
    }

    /// The picture with no side longer than `longest_side`. One that fits stays as it is.
    pub fn shrunk(&self, longest_side: usize) -> Picture {
        if self.is_larger_than(longest_side) {
            self.to_raster().shrunk(longest_side).into()
        } else {
            self.clone()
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

    /// A picture that is stored like this one, but has other `bytes`. A JPEG file has no
    /// places to change, so it stays as it is.
    pub fn with_bytes(&self, bytes: Vec<u8>) -> Result<Picture, FrameError> {
        let (width, height) = self.size();
        Ok(match self {
            Picture::Indexed(frame) => {
                Frame::new(width, height, frame.palette().clone(), bytes)?.into()
            }
            Picture::TrueColor { .. } => Raster::new(width, height, bytes)?.into(),
            Picture::Jpeg { jpeg, .. } => jpeg.clone().into(),
        })
    }

    /// The picture with a palette. For true colour, the first caller's `indexer` chooses it.
    pub fn indexed(&self, indexer: &mut Indexer) -> Frame {
        match self {
            Picture::Indexed(frame) => frame.clone(),
            Picture::TrueColor { indexed, .. } | Picture::Jpeg { indexed, .. } => {
                indexed.get_or_init(|| indexer.frame(self.to_raster())).clone()
            }
        }
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Picture) -> bool {
        match (self, other) {
            (Picture::TrueColor { raster, .. }, Picture::TrueColor { raster: theirs, .. }) => {
                raster == theirs
            }
            (Picture::Jpeg { .. }, Picture::Jpeg { .. }) => self.bytes() == other.bytes(),
            _ => self.is_stored_like(other) && self.bytes() == other.bytes(),
        }
    }
}

impl From<Frame> for Picture {
    fn from(frame: Frame) -> Picture {
        Picture::Indexed(frame)
    }
}

impl From<Incoming> for Picture {
    fn from(frame: Incoming) -> Picture {
        match frame {
            Incoming::Raster(raster) => raster.into(),
            Incoming::Jpeg(jpeg) => jpeg.into(),
        }
    }
}

impl From<Jpeg> for Picture {
    fn from(jpeg: Jpeg) -> Picture {
        Picture::Jpeg { jpeg, indexed: Arc::default() }
    }
}

impl From<Raster> for Picture {
    fn from(raster: Raster) -> Picture {
        Picture::TrueColor { raster, indexed: Arc::default() }
    }
}
