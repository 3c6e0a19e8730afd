use crate::FrameError;
use crate::frame::check_size;

/// The greatest width and height of a zoomed picture.
pub const MAX_SCREEN_SIDE: usize = 8192;

/// The greatest zoom.
pub const MAX_ZOOM: usize = 640;

/// A size of frames, and how much they are zoomed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    frame_size: (usize, usize),
    zoom: usize,
}

impl Scale {
    /// Without a `zoom`, the longer side comes to about 512 to 640 pixels.
    pub fn new(frame_size: (usize, usize), zoom: Option<usize>) -> Result<Scale, FrameError> {
        check_size(frame_size.0, frame_size.1)?;
        let side = frame_size.0.max(frame_size.1);
        let zoom = zoom.unwrap_or_else(|| 512_usize.div_ceil(side).min(640 / side).max(1));
        let most = MAX_ZOOM.min(MAX_SCREEN_SIDE / side);
        if !(1..=most).contains(&zoom) {
            return Err(FrameError::Zoom { zoom, most });
        }
        Ok(Scale { frame_size, zoom })
    }

    /// The width and height of the frames.
    pub fn frame_size(self) -> (usize, usize) {
        self.frame_size
    }

    /// Screen pixels for each frame pixel.
    pub fn zoom(self) -> usize {
        self.zoom
    }

    /// The width and height of the zoomed picture.
    pub fn screen_size(self) -> (usize, usize) {
        (self.frame_size.0 * self.zoom, self.frame_size.1 * self.zoom)
    }
}
