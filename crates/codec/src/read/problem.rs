use std::io;

use super::MAX_GAP;
use crate::FrameError;

/// A frame can't be read.
#[derive(Debug, thiserror::Error)]
#[error("frame {frame}: {problem}")]
pub struct ReadError {
    /// The frame's number, counted from 1.
    pub frame: u64,
    /// What is wrong with it.
    pub problem: Problem,
}

const CURE_FOR_TEXT: &str =
    "standard output is for frames alone, so print anything else to standard error";

/// What is wrong with a frame. Each message names the cure.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// The system can't read the input.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Its size is impossible.
    #[error(transparent)]
    Frame(#[from] FrameError),
    /// It has another size than the frames before.
    #[error(
        "the size changes from {}×{} to {}×{}; all frames must have the same size",
        before.0, before.1, now.0, now.1
    )]
    SizeChanged {
        /// Their width and height.
        before: (usize, usize),
        /// Its own.
        now: (usize, usize),
    },
    /// The input ends inside its header.
    #[error("it is truncated: the input ends inside its header")]
    TruncatedHeader,
    /// The input ends among its pixels.
    #[error("it is truncated: the input ends after {found} of its {expected} {unit}")]
    Truncated {
        /// How many came.
        found: usize,
        /// How many the header announces.
        expected: usize,
        /// What is counted, such as bytes.
        unit: &'static str,
    },
    /// The input ends inside a PNG.
    #[error("it is truncated: the input ends before the PNG does")]
    TruncatedPng,
    /// It is a JPEG, which is what ffmpeg sends by default.
    #[error("it is JPEG; send Netpbm or PNG, with ffmpeg by adding `-c:v ppm`")]
    Jpeg,
    /// It has this format, which is not read.
    #[error(
        "it is {0}; send Netpbm (P1 to P6) or PNG, as `ffmpeg -i FILE -f image2pipe -c:v ppm -` does"
    )]
    OtherFormat(&'static str),
    /// It is text in UTF-16.
    #[error("it is UTF-16 text, as PowerShell's `>` writes it; send ASCII or UTF-8")]
    Utf16,
    /// This text stands in its place.
    #[error(
        "there is the text {0:?} where a frame should begin, such as \"P3 32 32 3\"; {CURE_FOR_TEXT}"
    )]
    Text(String),
    /// These numbers stand in its place.
    #[error(
        "there is {0:?} where a frame should begin; either the frame before has more numbers than \
         its header says, or this is other output: {CURE_FOR_TEXT}"
    )]
    Numbers(String),
    /// Unknown bytes stand in place of the first frame.
    #[error(
        "its first bytes are no Netpbm or PNG image. Check that the header is written, and \
         flushed, before the pixels, and that each frame is as long as it says. Bare RGB bytes \
         need `gifcast show --raw WxH`"
    )]
    Binary,
    /// Unknown bytes stand in place of a later frame.
    #[error(
        "it has no header, so the frame before was not as long as its own said. Up to a maximum of \
         255, a value is one byte (numpy's uint8); P5 has one for each pixel, and P6 three"
    )]
    Misaligned,
    /// Something else stands where a number belongs.
    #[error("there is {text:?} where {wanted} should be; {}", cure_for_word(text))]
    NotANumber {
        /// What stands there.
        text: String,
        /// Which number it should be.
        wanted: String,
    },
    /// The next frame begins too early.
    #[error("the next frame begins after only {found} of this one's {expected} numbers")]
    TooFewNumbers {
        /// The numbers that came.
        found: usize,
        /// The numbers that the header announces.
        expected: usize,
    },
    /// Its header has this impossible maximum.
    #[error("its maximum value is {0}; the header needs one from 1 to 65535")]
    Maxval(usize),
    /// A value is above the header's maximum.
    #[error("pixel ({x}, {y}) has the value {value}, above the header's maximum of {maxval}")]
    AboveMaxval {
        /// The pixel's column.
        x: usize,
        /// The pixel's row.
        y: usize,
        /// The value.
        value: usize,
        /// The maximum.
        maxval: usize,
    },
    /// White space and comments pass their limit.
    #[error("more than {} MB of white space and comments; are these frames?", MAX_GAP >> 20)]
    EndlessGap,
    /// A PNG is longer than any of its size needs to be.
    #[error("the PNG is far longer than its pixels need; leave out what is attached to it")]
    BloatedPng,
    /// A PNG's palette has an impossible length.
    #[error("the PNG is broken: its palette has an impossible length")]
    PngPalette,
    /// The PNG decoder refuses it.
    #[error("the PNG is broken: {0}")]
    Png(#[from] png::DecodingError),
}

impl Problem {
    /// Guesses what it is that starts with these bytes.
    pub(super) fn of_stranger(start: &[u8]) -> Problem {
        let text = excerpt(start);
        let is_unprintable =
            |c: char| c == char::REPLACEMENT_CHARACTER || c.is_control() && !"\t\r\x1b".contains(c);
        match start {
            [0xff, 0xd8, ..] => Problem::Jpeg,
            [0xff, 0xfe, b'P' | b'#', 0, ..] | [0xfe, 0xff, 0, b'P' | b'#', ..] => Problem::Utf16,
            [b'G', b'I', b'F', b'8', ..] => Problem::OtherFormat("a GIF"),
            [b'P', b'7', ..] => Problem::OtherFormat("PAM"),
            [_, _, _, _, b'f', b't', b'y', b'p', ..] | [0x1a, 0x45, 0xdf, 0xa3, ..] => {
                Problem::OtherFormat("a video file")
            }
            _ if text.chars().filter(|&c| is_unprintable(c)).count() * 4 > text.chars().count() => {
                Problem::Binary
            }
            _ if text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace()) => {
                Problem::Numbers(text)
            }
            _ => Problem::Text(text),
        }
    }
}

fn cure_for_word(text: &str) -> &'static str {
    if text.starts_with(|c: char| c.is_ascii_digit() || "-+.([".contains(c)) {
        "write whole numbers from 0 up, with only spaces between them: no decimals, commas or brackets"
    } else {
        CURE_FOR_TEXT
    }
}

pub(super) fn excerpt(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_end().to_owned()
}
