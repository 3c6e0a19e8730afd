use std::borrow::Cow;

use crate::encode::{GlobalTable, encode};
use crate::{Frame, FrameError, Image, Palette, Rgb, Scale};

/// What a GIF's header fixes for all its images: the size of the screen and the global colours.
///
/// Any frame can be encoded for any layout. One whose size is no whole fraction of the screen is
/// scaled to fit, because a running GIF can't change its size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    scale: Scale,
    table: GlobalTable,
}

impl Layout {
    /// The layout for frames like `first`, with a `zoom` as in [`Scale::new`].
    pub fn new(first: &Frame, zoom: Option<usize>) -> Result<Layout, FrameError> {
        Ok(Layout::for_frame(Scale::new(first.size(), zoom)?, first))
    }

    /// The layout at this `scale` whose colours suit the `first` frame.
    pub fn for_frame(scale: Scale, first: &Frame) -> Layout {
        Layout { scale, table: GlobalTable::for_frame(first) }
    }

    /// The layout that has this [`scale`](Layout::scale) and these [`colors`](Layout::colors).
    pub fn from_parts(scale: Scale, colors: &Palette) -> Layout {
        Layout { scale, table: GlobalTable::new(colors.colors().to_vec()) }
    }

    /// The size of the frames that the layout was made for, and their zoom.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// The colours in the header.
    pub fn colors(&self) -> &[Rgb] {
        self.table.colors()
    }

    /// The width and height of the zoomed picture.
    pub fn screen_size(&self) -> (usize, usize) {
        self.scale.screen_size()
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

    /// `frame` at the size of the screen.
    pub fn zoomed(&self, frame: &Frame) -> Frame {
        frame.fitted(self.screen_size())
    }

    /// `frame` in a form that fills the screen exactly, and the zoom at which it does.
    pub(crate) fn on_screen<'a>(&self, frame: &'a Frame) -> (Cow<'a, Frame>, usize) {
        let (width, height) = frame.size();
        let zoom = self.screen_size().0 / width;
        if (width * zoom, height * zoom) == self.screen_size() {
            (Cow::Borrowed(frame), zoom)
        } else {
            (Cow::Owned(self.zoomed(frame)), 1)
        }
    }
}
