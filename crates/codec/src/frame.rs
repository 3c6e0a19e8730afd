use std::sync::Arc;

use crate::Raster;

/// Red, green and blue, each from 0 to 255.
pub type Rgb = [u8; 3];

/// A colour as one number, to hash or to sort by.
pub(crate) fn packed([red, green, blue]: Rgb) -> u32 {
    u32::from_le_bytes([red, green, blue, 0])
}

/// The most colours in a frame. GIF has 256 indices, and a delta needs one for "unchanged".
pub const MAX_COLORS: usize = 255;

/// The greatest width and height of a frame.
pub const MAX_FRAME_SIDE: usize = 4096;

/// Why a frame can't be made or shown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FrameError {
    /// A side is 0 or above [`MAX_FRAME_SIDE`].
    #[error("the frame is {0}×{1} pixels; each side must be from 1 to {MAX_FRAME_SIDE}")]
    Size(usize, usize),
    /// The pixels don't fill the frame exactly.
    #[error("the frame needs {expected} bytes, not {found}")]
    Length {
        /// What the size calls for.
        expected: usize,
        /// What was given.
        found: usize,
    },
    /// The palette is empty, or has more than [`MAX_COLORS`] colours.
    #[error("a palette has 1 to {MAX_COLORS} colours, not {0}")]
    Colors(usize),
    /// A pixel points past the end of the palette.
    #[error("colour {0} is not in the palette")]
    Index(u8),
    /// The zoom is 0, above [`MAX_ZOOM`](crate::MAX_ZOOM), or makes a side longer than
    /// [`MAX_SCREEN_SIDE`](crate::MAX_SCREEN_SIDE).
    #[error("zoom {zoom} is out of range for a frame of this size; choose 1 to {most}")]
    Zoom {
        /// The zoom that was asked for.
        zoom: usize,
        /// The greatest zoom that would work.
        most: usize,
    },
}

/// The colours of a frame. Clones share them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette(Arc<[Rgb]>);

impl Palette {
    /// A palette of 1 to [`MAX_COLORS`] colours.
    pub fn new(colors: Vec<Rgb>) -> Result<Palette, FrameError> {
        match colors.len() {
            1..=MAX_COLORS => Ok(Palette(colors.into())),
            count => Err(FrameError::Colors(count)),
        }
    }

    /// For colours that this crate counted itself.
    pub(crate) fn from_valid(colors: &[Rgb]) -> Palette {
        Palette(colors.into())
    }

    /// The colours, by index.
    pub fn colors(&self) -> &[Rgb] {
        &self.0
    }
}

/// A picture before zooming: one palette index for each pixel. Clones share the pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    width: usize,
    height: usize,
    palette: Palette,
    pixels: Arc<Vec<u8>>,
}

impl Frame {
    /// A frame from its `pixels`, row by row from the top.
    pub fn new(
        width: usize,
        height: usize,
        palette: Palette,
        pixels: Vec<u8>,
    ) -> Result<Frame, FrameError> {
        check_size(width, height)?;
        if pixels.len() != width * height {
            return Err(FrameError::Length { expected: width * height, found: pixels.len() });
        }
        // In a debug build, `max` would be a call for each pixel, and half of a game's time.
        let higher = |highest: u8, &index: &u8| if index > highest { index } else { highest };
        let highest = pixels.iter().fold(0, higher);
        if usize::from(highest) >= palette.colors().len() {
            return Err(FrameError::Index(highest));
        }
        Ok(Frame::from_valid_parts((width, height), palette, pixels))
    }

    /// A black frame of this width and height.
    pub fn blank(size: (usize, usize)) -> Result<Frame, FrameError> {
        check_size(size.0, size.1)?;
        Ok(Frame::from_valid_parts(size, Palette::from_valid(&[[0; 3]]), vec![0; size.0 * size.1]))
    }

    /// For pixels that this crate made itself.
    pub(crate) fn from_valid_parts(
        (width, height): (usize, usize),
        palette: Palette,
        pixels: Vec<u8>,
    ) -> Frame {
        Frame { width, height, palette, pixels: Arc::new(pixels) }
    }

    /// The width and the height.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// The colours that the pixels point to.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// One palette index for each pixel, row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The colour of each pixel, row by row.
    pub fn colors(&self) -> impl Iterator<Item = Rgb> {
        self.pixels.iter().map(|&index| self.palette.colors()[usize::from(index)])
    }

    /// This picture in true colour.
    pub fn to_raster(&self) -> Raster {
        Raster::from_valid_parts(self.size(), self.colors().collect::<Vec<_>>().into_flattened())
    }

    /// This picture at half its width and height, rounded up.
    pub fn halved(&self) -> Frame {
        let rows = self.pixels.chunks(self.width).step_by(2);
        let pixels = rows.flat_map(|row| row.iter().step_by(2)).copied().collect();
        let size = (self.width.div_ceil(2), self.height.div_ceil(2));
        Frame::from_valid_parts(size, self.palette.clone(), pixels)
    }

    /// This picture at another size, in its own proportions and centred on its darkest colour.
    pub(crate) fn fitted(&self, (width, height): (usize, usize)) -> Frame {
        let (inner_width, inner_height) = if width * self.height <= height * self.width {
            (width, (self.height * width / self.width).max(1))
        } else {
            ((self.width * height / self.height).max(1), height)
        };
        let brightness = |color: &Rgb| color.iter().map(|&level| u32::from(level)).sum::<u32>();
        let darkest = (0..).zip(self.palette.colors()).min_by_key(|(_, color)| brightness(color));
        let mut pixels = vec![darkest.map_or(0, |(index, _)| index); width * height];

        let columns: Vec<usize> = (0..inner_width).map(|x| x * self.width / inner_width).collect();
        let rows = pixels.chunks_exact_mut(width).skip((height - inner_height) / 2);
        for (y, row) in rows.take(inner_height).enumerate() {
            let source = &self.pixels[y * self.height / inner_height * self.width..];
            for (pixel, &x) in row[(width - inner_width) / 2..].iter_mut().zip(&columns) {
                *pixel = source[x];
            }
        }
        Frame::from_valid_parts((width, height), self.palette.clone(), pixels)
    }
}

pub(crate) fn check_size(width: usize, height: usize) -> Result<(), FrameError> {
    let allowed = 1..=MAX_FRAME_SIDE;
    if allowed.contains(&width) && allowed.contains(&height) {
        Ok(())
    } else {
        Err(FrameError::Size(width, height))
    }
}
