//! Recognises binary images that have passed through a pipe of PowerShell before 7.4.
//!
//! It reads the bytes as lines of text, and writes them again with CRLF. Version 5 makes a question
//! mark of every byte above 127, and later ones a character in UTF-8.

use super::start::{self, Start};

/// Is this what has become of a PNG's or a JPEG's first line?
pub(super) fn has_spoiled_signature(line: &[u8]) -> bool {
    let text = line.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let rest = text.trim_start_matches(|letter: char| letter == '?' || !letter.is_ascii());
    match text[..text.len() - rest.len()].chars().count() {
        1 => rest.trim_end() == "PNG",
        // The start of the image and the first marker, and then the high byte of a length.
        4 => rest.starts_with('\0'),
        _ => false,
    }
}

/// Are these `pixels` text, in an image whose header ends in CRLF and allows values above 127?
pub(super) fn has_spoiled_pixels(pixels: &[u8], following: &[u8]) -> bool {
    if pixels.is_ascii() {
        return pixels.contains(&b'?');
    }
    // One colour all over can be UTF-8 by chance. But a spoiled image has also grown.
    let is_utf8 = str::from_utf8(pixels).err().is_none_or(|error| error.error_len().is_none());
    is_utf8 && start::judge(following.trim_ascii_start()) == Start::No
}
