//! Recognises the start of a frame among other bytes.

use super::input::is_blank;

/// Enough bytes to recognise any frame whose header has no long comment.
pub(super) const START_LENGTH: usize = 96;

pub(super) const JPEG_START: &[u8] = b"\xff\xd8\xff";

/// A PNG's signature, as far as Windows' text mode leaves it alone.
const PNG_START: &[u8] = b"\x89PNG\r";

/// Does a frame start here?
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    Yes,
    No,
    /// The bytes end too soon to tell.
    Perhaps,
}

/// Judges `bytes` in a place where a frame is likely.
pub(super) fn judge(bytes: &[u8]) -> Start {
    match bytes {
        [b'P' | b'p', after @ ..] => netpbm_header(after),
        _ if bytes.starts_with(JPEG_START) || bytes.starts_with(PNG_START) => Start::Yes,
        _ if JPEG_START.starts_with(bytes) || PNG_START.starts_with(bytes) => Start::Perhaps,
        _ => Start::No,
    }
}

/// Is this a Netpbm magic number and the first digit of a width, whatever may follow?
pub(super) fn is_attempted_header(bytes: &[u8]) -> bool {
    let [b'P' | b'p', b'1'..=b'6', rest @ ..] = bytes else { return false };
    let gap = gap_length(rest);
    gap > 0 && rest.get(gap).is_some_and(u8::is_ascii_digit)
}

/// Text may start with "P3" too, so all of the header's numbers must be there.
fn netpbm_header(after_letter: &[u8]) -> Start {
    let (fields, mut rest) = match after_letter {
        [] => return Start::Perhaps,
        [b'1' | b'4', rest @ ..] => (2, rest),
        [b'2' | b'3' | b'5' | b'6', rest @ ..] => (3, rest),
        _ => return Start::No,
    };
    for _ in 0..fields {
        let gap = gap_length(rest);
        let digits = rest[gap..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        rest = &rest[gap + digits..];
        match rest.first() {
            None => return Start::Perhaps,
            Some(&byte) if gap > 0 && digits > 0 && (is_blank(byte) || byte == b'#') => {}
            Some(_) => return Start::No,
        }
    }
    Start::Yes
}

/// How many of the first bytes are white space and comments.
fn gap_length(bytes: &[u8]) -> usize {
    let mut in_comment = false;
    let is_in_gap = |&&byte: &&u8| {
        in_comment = byte == b'#' || (in_comment && !matches!(byte, b'\n' | b'\r'));
        in_comment || is_blank(byte)
    };
    bytes.iter().take_while(is_in_gap).count()
}

/// The places where frames start among pixels or compressed data, from the last to the first.
pub(super) fn places_backwards(bytes: &[u8]) -> impl Iterator<Item = usize> {
    // A JPEG is looked for by its second byte, because its first is that of every white pixel.
    let candidates = memchr::memchr3_iter(b'P', PNG_START[0], JPEG_START[1], bytes).rev();
    let places = candidates.filter_map(|at| at.checked_sub((bytes[at] == JPEG_START[1]).into()));
    places.filter(|&at| is_unmistakable(&bytes[at..bytes.len().min(at + START_LENGTH)]))
}

/// Three bytes turn up by chance in any large picture, so a JPEG must go on as the usual ones do.
fn is_unmistakable(bytes: &[u8]) -> bool {
    const FIRST_WORDS: [&[u8]; 5] = [b"JFIF", b"AVI1", b"Exif", b"Adobe", b"Lavc"];
    match bytes.strip_prefix(JPEG_START) {
        // One or two tables of quantisation.
        Some([0xdb, 0, 0x43 | 0x84, 0, ..]) => true,
        Some([_, _, _, content @ ..]) => FIRST_WORDS.iter().any(|word| content.starts_with(word)),
        Some(_) => false,
        None => judge(bytes) == Start::Yes,
    }
}
