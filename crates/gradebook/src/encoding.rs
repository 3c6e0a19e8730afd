//! The encodings in which spreadsheets save a table.

use encoding_rs::{
    BIG5, EUC_KR, GB18030, MACINTOSH, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
    WINDOWS_1254,
};

use crate::GradebookError;

/// How a file's bytes stand for text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Encoding {
    Utf8,
    /// Excel's "Unicode text".
    Utf16 {
        is_big_endian: bool,
    },
    /// Excel's plain "CSV". The file doesn't say which code page it has, so this one serves only
    /// for reading, and nothing but ASCII is written.
    CodePage(&'static encoding_rs::Encoding),
}

/// In none of these can a separator, a quote or a line's end be a part of another character.
pub const CODE_PAGES: [&encoding_rs::Encoding; 9] = [
    WINDOWS_1252,
    MACINTOSH,
    WINDOWS_1250,
    WINDOWS_1251,
    WINDOWS_1254,
    SHIFT_JIS,
    GB18030,
    BIG5,
    EUC_KR,
];

impl Encoding {
    /// The encoding of a `file`, and its bytes in a form in which ASCII stands for itself.
    pub fn unpack(file: &[u8]) -> Result<(Encoding, Vec<u8>), GradebookError> {
        let (encoding, bytes) = match file {
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => from_utf16(file, false)?,
            [0xfe, 0xff, ..] | [0, 1..=255, ..] => from_utf16(file, true)?,
            _ if str::from_utf8(file).is_ok() => (Encoding::Utf8, file.to_vec()),
            _ => (Encoding::CodePage(WINDOWS_1252), file.to_vec()),
        };
        if bytes.contains(&0) { Err(GradebookError::NotText) } else { Ok((encoding, bytes)) }
    }

    /// The reverse of [`unpack`](Encoding::unpack).
    pub fn pack(self, bytes: Vec<u8>) -> Vec<u8> {
        let Encoding::Utf16 { is_big_endian } = self else { return bytes };
        let in_order = if is_big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
        String::from_utf8_lossy(&bytes).encode_utf16().flat_map(in_order).collect()
    }

    /// The text of some unpacked `bytes`.
    pub fn text_of(self, bytes: &[u8]) -> String {
        let encoding = if let Encoding::CodePage(page) = self { page } else { UTF_8 };
        encoding.decode_without_bom_handling(bytes).0.into_owned()
    }

    pub fn is_unicode(self) -> bool {
        !matches!(self, Encoding::CodePage(_))
    }
}

fn from_utf16(file: &[u8], is_big_endian: bool) -> Result<(Encoding, Vec<u8>), GradebookError> {
    let (pairs, []) = file.as_chunks() else { return Err(GradebookError::NotText) };
    let in_order = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let units: Vec<u16> = pairs.iter().copied().map(in_order).collect();
    let text = String::from_utf16(&units).map_err(|_| GradebookError::NotText)?;
    Ok((Encoding::Utf16 { is_big_endian }, text.into_bytes()))
}
