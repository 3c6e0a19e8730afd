//! Tells whether a file may become one of a certain kind.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::OutputProblem;

/// Endings by which people and programs tell a format. Any other ending promises nothing.
const FORMATS: &str = "
    3gp apng avi avif bmp flv gif heic ico jpeg jpg jxl m4v mjpeg mjpg mkv mov mp3 mp4 mpeg mpg ogg
    ogv pbm pgm png pnm ppm svg tif tiff wav webm webp wmv
    csv doc docx htm html ipynb json keys md ods odt pdf ppt pptx rle tex toml tsv txt xls xlsx xml
    yaml yml
    7z bz2 exe gz jar rar tar xz zip
    bat c cc cpp cs css go h hpp hs java jl js kt lua pl ps1 py r rb rs sh swift ts";

/// This much of a file's start tells what it is.
const START: u64 = 4096;

/// A kind of file that gifcast writes.
#[derive(Clone, Copy)]
pub struct FileKind {
    /// What to call one in a message.
    pub name: &'static str,
    /// The endings that suit it, with the usual one first.
    pub extensions: &'static [&'static str],
    /// Is a file that starts with this text of this kind? Other bytes stand as U+FFFD in it.
    pub is_start: fn(&str) -> bool,
}

impl FileKind {
    pub(super) fn check_name(&self, path: &Path) -> Result<(), OutputProblem> {
        let found = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_a_format = FORMATS.split_whitespace().any(|format| format == found);
        if is_a_format && !self.extensions.contains(&found.as_str()) {
            let extension = self.extensions.first().copied().unwrap_or_default();
            return Err(OutputProblem::OtherFormat { kind: self.name, extension });
        }
        Ok(())
    }

    pub(super) fn check_contents(&self, file: &File) -> Result<(), OutputProblem> {
        let start = start_of(file)?;
        if start.is_empty() || (self.is_start)(&encoding_rs::UTF_8.decode(&start).0) {
            Ok(())
        } else {
            Err(OutputProblem::OtherKind { kind: self.name })
        }
    }
}

fn start_of(file: &File) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    file.take(START).read_to_end(&mut start)?;
    Ok(start)
}
