//! Makes a reader for a stream, which may be UTF-16.

use std::io::{BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytes;
use gifcast_codec::FrameReader;

/// Waits for the first bytes, which tell whether the input is UTF-16. The user is told of a comment
/// among the frames.
pub(crate) fn open<'a>(
    input: impl Read + 'a,
    raw_size: Option<(usize, usize)>,
    tell: fn(&str),
) -> FrameReader<'a> {
    let mut input = BufReader::new(input);
    // If reading fails, it will do so again for the reader.
    let mut start = input.fill_buf().unwrap_or_default().to_vec();
    input.consume(start.len());
    // A JPEG has the same first byte as a byte order mark.
    if let [0xff | 0xfe] = start[..] {
        let _ = input.by_ref().take(1).read_to_end(&mut start);
    }
    let is_utf16 = raw_size.is_none() && matches!(start[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let input = Cursor::new(start).chain(input);
    let reader = if is_utf16 {
        FrameReader::new(DecodeReaderBytes::new(input), raw_size)
    } else {
        FrameReader::new(input, raw_size)
    };
    reader.was_utf16(is_utf16).on_comment(warn_of_first_comment(tell))
}

/// Netpbm allows comments anywhere, but outside a header they are mostly a program's debug text.
fn warn_of_first_comment(tell: fn(&str)) -> impl FnMut(&str) {
    let mut has_warned = false;
    move |comment| {
        if !std::mem::replace(&mut has_warned, true) {
            tell(&format!(
                "warning: skipped {comment:?}: among frames, # starts a comment. Further ones are skipped \
                 in silence; print debug text to standard error to see it."
            ));
        }
    }
}
