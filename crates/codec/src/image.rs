use std::time::Duration;

/// The last byte of a GIF.
pub const TRAILER: u8 = 0x3b;

/// The shortest delay that browsers honour, in centiseconds. They play 1 as 10, and 0 freezes
/// Firefox.
pub const MIN_DELAY: u16 = 2;

/// Where the delay stands in an image's bytes.
const DELAY: std::ops::Range<usize> = 4..6;

/// `time` in GIF's unit, to the nearest hundredth of a second.
pub fn centiseconds(time: Duration) -> u64 {
    (time.as_micros() as u64 + 5_000) / 10_000
}

/// One encoded step of a GIF: a single rectangle that is drawn over what came before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image(pub(crate) Vec<u8>);

impl Image {
    /// An image from the bytes that [`bytes`](Image::bytes) gave. Only their start is checked;
    /// [`Layout::replay`](crate::Layout::replay) finds out whether the rest is sound.
    pub fn from_bytes(bytes: Vec<u8>) -> Option<Image> {
        matches!(bytes[..], [0x21, 0xf9, 4, _, _, _, _, 0, 0x2c, ..]).then_some(Image(bytes))
    }

    /// The image's bytes, with a delay of [`MIN_DELAY`].
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// An image that changes nothing and so only passes time: one transparent pixel.
    pub fn unchanged() -> Image {
        let mut image = Image::start([0, 0, 1, 1], Some(0), 0);
        // Code size 2; a block of two bytes with the codes clear, 0 and end; no further block.
        image.0.extend([2, 2, 0x44, 0x01, 0]);
        image
    }

    /// The graphic control extension and the image descriptor, for a rectangle that is given as
    /// left, top, width and height. `table_flags` announces a local colour table.
    pub(crate) fn start(rectangle: [usize; 4], transparent: Option<u8>, table_flags: u8) -> Image {
        const LEAVE_IN_PLACE: u8 = 1 << 2;
        let flags = LEAVE_IN_PLACE | u8::from(transparent.is_some());
        let mut bytes = Vec::with_capacity(512);
        bytes.extend([0x21, 0xf9, 4, flags]);
        bytes.extend(MIN_DELAY.to_le_bytes());
        bytes.extend([transparent.unwrap_or(0), 0, 0x2c]);
        for number in rectangle {
            bytes.extend((number as u16).to_le_bytes());
        }
        bytes.push(table_flags);
        Image(bytes)
    }

    /// Appends the image's first bytes to `gif`, with this `delay` in them, and returns the others.
    pub fn write_start(&self, delay: u16, gif: &mut Vec<u8>) -> &[u8] {
        gif.extend_from_slice(&self.0[..DELAY.start]);
        gif.extend(delay.to_le_bytes());
        &self.0[DELAY.end..]
    }

    /// Appends the image to `gif`, to be shown for `delay` centiseconds but at least
    /// [`MIN_DELAY`]. A delay beyond GIF's eleven minutes goes on in further, unchanged images.
    pub fn write(&self, delay: u64, gif: &mut Vec<u8>) {
        const LONGEST: u64 = 60_000;
        let mut rest = delay.max(MIN_DELAY.into());
        let mut append = |image: &Image| {
            let part = if rest > u16::MAX.into() { LONGEST } else { rest };
            let others = image.write_start(part as u16, gif);
            gif.extend_from_slice(others);
            rest -= part;
            rest
        };
        let mut unwritten = append(self);
        while unwritten > 0 {
            unwritten = append(&Image::unchanged());
        }
    }
}
