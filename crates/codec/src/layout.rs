use std::borrow::Cow;

use crate::encode::{GlobalTable, encode};
use crate::frame::check_size;
use crate::{Frame, FrameError, Image, Palette, Rgb};

/// The greatest width and height of a zoomed picture.
pub const MAX_SCREEN_SIDE: usize = 8192;

/// The greatest zoom.
pub const MAX_ZOOM: usize = 640;

/// What a GIF's header fixes for all its images: the size of the screen and the global colours.
///
/// Any frame can be encoded for any layout. One whose size is no whole fraction of the screen is
/// scaled to fit, because a running GIF can't change its size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    frame_size: (usize, usize),
    zoom: usize,
    table: GlobalTable,
}

impl Layout {
    /// The layout for frames like `first`. Without a `zoom`, the longer side comes to about 512
    /// to 640 pixels.
    pub fn new(first: &Frame, zoom: Option<usize>) -> Result<Layout, FrameError> {
        let side = first.size().0.max(first.size().1);
        let zoom = zoom.unwrap_or_else(|| 512_usize.div_ceil(side).min(640 / side).max(1));
        Layout::checked(first.size(), zoom, GlobalTable::for_frame(first))
    }

    /// The layout that has this [`frame_size`](Layout::frame_size), this [`zoom`](Layout::zoom)
    /// and these [`colors`](Layout::colors).
    pub fn from_parts(
        frame_size: (usize, usize),
        zoom: usize,
        colors: &Palette,
    ) -> Result<Layout, FrameError> {
        check_size(frame_size.0, frame_size.1)?;
        Layout::checked(frame_size, zoom, GlobalTable::new(colors.colors().to_vec()))
    }

    fn checked(
        frame_size: (usize, usize),
        zoom: usize,
        table: GlobalTable,
    ) -> Result<Layout, FrameError> {
        let most = MAX_ZOOM.min(MAX_SCREEN_SIDE / frame_size.0.max(frame_size.1));
        if !(1..=most).contains(&zoom) {
            return Err(FrameError::Zoom { zoom, most });
        }
        Ok(Layout { frame_size, zoom, table })
    }

    /// The width and height of the frames that the layout was made for.
    pub fn frame_size(&self) -> (usize, usize) {
        self.frame_size
    }

    /// Screen pixels for each pixel of those frames.
    pub fn zoom(&self) -> usize {
        self.zoom
    }

    /// The colours in the header.
    pub fn colors(&self) -> &[Rgb] {
        self.table.colors()
    }

    /// The width and height of the zoomed picture.
    pub fn screen_size(&self) -> (usize, usize) {
        (self.frame_size.0 * self.zoom, self.frame_size.1 * self.zoom)
    }

    /// The start of a GIF that plays once. A live stream must not loop: the browser would replay
    /// all of it when it ends.
    pub fn header(&self) -> Vec<u8> {
        const HAS_TABLE_OF_8_BIT_COLORS: u8 = 0xf0;
        let (width, height) = self.screen_size();
        let mut header = b"GIF89a".to_vec();
        header.extend((width as u16).to_le_bytes());
        header.extend((height as u16).to_le_bytes());
        header.extend([HAS_TABLE_OF_8_BIT_COLORS | (self.table.bits() - 1), 0, 0]);
        self.table.write(&mut header);
        header
    }

    /// The start of a GIF that loops for ever.
    pub fn looping_header(&self) -> Vec<u8> {
        let mut header = self.header();
        header.extend(b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00");
        header
    }

    /// Encodes all of `frame`.
    pub fn keyframe(&self, frame: &Frame) -> Image {
        let (frame, zoom) = self.on_screen(frame);
        encode(None, &frame, zoom, &self.table)
    }

    /// Encodes what it takes to turn `previous` into `frame`.
    pub fn delta(&self, previous: &Frame, frame: &Frame) -> Image {
        if previous.size() != frame.size() {
            return self.keyframe(frame);
        }
        let (frame, zoom) = self.on_screen(frame);
        encode(Some(&self.on_screen(previous).0), &frame, zoom, &self.table)
    }

    /// `frame` in a form that fills the screen exactly, and the zoom at which it does.
    pub(crate) fn on_screen<'a>(&self, frame: &'a Frame) -> (Cow<'a, Frame>, usize) {
        let (width, height) = frame.size();
        let zoom = self.screen_size().0 / width;
        if (width * zoom, height * zoom) == self.screen_size() {
            (Cow::Borrowed(frame), zoom)
        } else {
            (Cow::Owned(frame.fitted(self.screen_size())), 1)
        }
    }
}
