use std::io;

use super::input::MAX_GAP;
use super::jpeg::MAX_JPEG;
use super::png::MAX_ANIMATION;
use super::powershell;
use super::sizes::{MAX_LARGE_PIXELS, MAX_LARGE_SIDE};
use super::stray::is_unprintable;
use crate::{FrameError, MAX_FRAME_SIDE};

/// How many bytes of a line a message quotes.
pub(super) const QUOTED_BYTES: usize = 60;

/// A frame can't be read.
#[derive(Debug, thiserror::Error)]
#[error("frame {frame}: {problem}")]
pub struct ReadError {
    /// The frame's number, counted from 1.
    pub frame: u64,
    /// What is wrong with it.
    pub problem: Problem,
}

const CURE_FOR_TEXT: &str = "standard output is for frames alone, so print anything else to standard error \
     (Python: print(..., file=sys.stderr))";

const CURE_FOR_TEXT_MODE: &str = "write in binary mode (Python: sys.stdout.buffer; \
                                  C: fopen with \"wb\", or _setmode(_fileno(stdout), _O_BINARY))";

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
    /// A file that should hold a frame has none.
    #[error("the file holds no Netpbm, PNG or JPEG image")]
    NoImage,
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
    /// The input ends inside a file of this format.
    #[error("it is truncated: the input ends before the {0} does")]
    TruncatedFile(&'static str),
    /// Another frame begins inside it.
    #[error(
        "it is cut short: the next frame begins inside it. Write each frame whole, from one thread, \
         and with as many bytes as its header says"
    )]
    Cut,
    /// It has this width and height, which are too much even to be scaled down.
    #[error(
        "the frame is {0}×{1} pixels; one above {MAX_FRAME_SIDE} a side is scaled down, but only up \
         to {MAX_LARGE_SIDE} a side and {millions} million pixels",
        millions = MAX_LARGE_PIXELS / 1_000_000
    )]
    TooLarge(usize, usize),
    /// The system refuses the memory that frames of its size need.
    #[error(
        "frames of {width}×{height} pixels need about {megabytes} MB of memory, which the system \
         refuses; send smaller frames, or raise the limit (`ulimit -v` shows it)"
    )]
    NoMemory {
        /// Its width.
        width: usize,
        /// Its height.
        height: usize,
        /// What was asked for.
        megabytes: usize,
    },
    /// It is a JPEG that is damaged in this way.
    #[error("the JPEG is broken: {0}")]
    Jpeg(String),
    /// It is a JPEG with this feature, which is not read.
    #[error(
        "it is a JPEG with {0}, which browsers can't show; save it as an ordinary JPEG, or as PNG"
    )]
    JpegKind(&'static str),
    /// A JPEG passes its limit.
    #[error("the JPEG is larger than {} MB; save it at a smaller size or quality", MAX_JPEG >> 20)]
    LongJpeg,
    /// It has this format, which is not read.
    #[error(
        "it is {0}; send Netpbm (P1 to P6), PNG or JPEG, as \
         `ffmpeg -i FILE -f image2pipe -c:v ppm -` does"
    )]
    OtherFormat(&'static str),
    /// It is text in UTF-16 that has not been decoded.
    #[error(
        "it is UTF-16 text, which is read only if the whole input is that and starts with a byte \
         order mark; save it as UTF-8"
    )]
    Utf16,
    /// It is a binary image that has been saved as UTF-16 text.
    #[error(
        "it is a binary image that was saved as UTF-16 text, as PowerShell's `>` does, and that \
         spoils its pixels; let the program write the file itself, or use `>` in cmd"
    )]
    BinaryAsUtf16,
    /// It is a binary image whose bytes look as a pipe of an older PowerShell leaves them.
    #[error(
        "it seems to have passed through a `|` of PowerShell before 7.4, which spoils binary \
         images; run the same line in cmd, or in a newer PowerShell"
    )]
    PowerShellPipe,
    /// It is a binary Netpbm image whose bytes look as Windows' text mode leaves them.
    #[error(
        "it seems to be written in Windows' text mode, which turns each byte 10 into 13, 10; \
         {CURE_FOR_TEXT_MODE}, and end the header with a single \\n"
    )]
    TextMode,
    /// It is a PNG that was written in Windows' text mode.
    #[error(
        "the PNG was written in Windows' text mode, which turns each byte 10 into 13, 10; \
         {CURE_FOR_TEXT_MODE}"
    )]
    PngInTextMode,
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
        "its first bytes are no Netpbm, PNG or JPEG image. Check that the header is written, and \
         flushed, before the pixels, and that each frame is as long as it says. Bare RGB bytes \
         can be read only if their size is given"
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
    /// Its values of two bytes fit the header's maximum only if their bytes are swapped.
    #[error(
        "its values are above the header's maximum of {maxval}, but would fit in the other byte \
         order; write the high byte first (numpy: astype('>u2'))"
    )]
    ByteOrder {
        /// The maximum.
        maxval: usize,
    },
    /// White space and comments pass their limit.
    #[error("more than {} MB of white space and comments; are these frames?", MAX_GAP >> 20)]
    EndlessGap,
    /// A PNG is longer than any of its size needs to be.
    #[error("the PNG is far longer than its pixels need; leave out what is attached to it")]
    BloatedPng,
    /// An animated PNG passes its limit.
    #[error(
        "the animated PNG is larger than {} MB; send its frames as single images",
        MAX_ANIMATION >> 20
    )]
    LongAnimation,
    /// It is an animated PNG with this many frames, where one frame was asked for.
    #[error(
        "it is an animated PNG with {0} frames, but a tick takes one; write still images, or play \
         the animation with `gifcast show`"
    )]
    AnimationInLockstep(u32),
    /// A PNG's palette has an impossible length.
    #[error("the PNG is broken: its palette has an impossible length")]
    PngPalette,
    /// Something else stands where a PNG's next chunk belongs.
    #[error("the PNG is broken: one of its chunks is not as long as it says")]
    PngChunk,
    /// The PNG decoder refuses it.
    #[error("the PNG is broken: {0}")]
    Png(#[from] png::DecodingError),
}

impl Problem {
    /// Has the input ended in the middle of the frame?
    pub fn is_truncation(&self) -> bool {
        matches!(
            self,
            Problem::Truncated { .. } | Problem::TruncatedHeader | Problem::TruncatedFile(_)
        )
    }

    /// Guesses what it is that starts with these bytes.
    pub(super) fn of_stranger(start: &[u8]) -> Problem {
        let text = String::from_utf8_lossy(start);
        let text = text.trim_end();
        match start {
            [0xff, 0xfe, b'P' | b'#', 0, ..] | [0xfe, 0xff, 0, b'P' | b'#', ..] => Problem::Utf16,
            [b'P', 0, b'1'..=b'6', 0, ..] | [0, b'P', 0, b'1'..=b'6', ..] => Problem::Utf16,
            [b'G', b'I', b'F', b'8', ..] => Problem::OtherFormat("a GIF"),
            [b'P', b'7'] | [b'P', b'7', b'\n', ..] => Problem::OtherFormat("PAM"),
            [_, _, _, _, b'f', b't', b'y', b'p', ..] | [0x1a, 0x45, 0xdf, 0xa3, ..] => {
                Problem::OtherFormat("a video file")
            }
            _ if powershell::has_spoiled_signature(start) => Problem::PowerShellPipe,
            _ if text.chars().filter(|&c| is_unprintable(c)).count() * 4 > text.chars().count() => {
                Problem::Binary
            }
            _ if text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace()) => {
                Problem::Numbers(excerpt(start))
            }
            _ => Problem::Text(excerpt(start)),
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
    String::from_utf8_lossy(&bytes[..bytes.len().min(QUOTED_BYTES)]).trim_end().to_owned()
}
