//! The text of a file: plain, typed into a platform's editor, or written in Word.

use std::fs::File;
use std::path::Path;

use gifcast_files::{TextFileError, read_text, read_text_file};

use super::markup::without_markup;

/// Markup and pasted pictures take much room. The text that is left has a limit of its own.
const MAX_MEGABYTES: u64 = 8;

const PICTURES: [&str; 9] = ["bmp", "gif", "heic", "jpeg", "jpg", "png", "svg", "tiff", "webp"];

#[derive(Default)]
pub struct Document {
    pub text: String,
    pub has_pictures: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum Unread {
    #[error("it is {0}")]
    Kind(&'static str),
    #[error("it has formulas, bars or crossed-out text, which would be misread")]
    Formulas,
    #[error("it is damaged")]
    Damaged,
    #[error(transparent)]
    File(#[from] TextFileError),
}

pub fn read(path: &Path) -> Result<Document, Unread> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let text = match extension.as_str() {
        "pdf" => return Err(Unread::Kind("a PDF")),
        "doc" | "odt" | "pages" => return Err(Unread::Kind("a word processor's own format")),
        picture if PICTURES.contains(&picture) => return Err(Unread::Kind("a picture")),
        "docx" => return without_markup(&body_of_docx(path)?),
        _ => read_text_file(path, MAX_MEGABYTES)?,
    };
    let begins = |start: &str| {
        text.trim_start().get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
    };
    if begins("%PDF") {
        Err(Unread::Kind("a PDF"))
    } else if begins("{\\rtf") {
        Err(Unread::Kind("rich text"))
    } else if extension.starts_with("htm") || ["<!doctype", "<html", "<p>"].into_iter().any(begins)
    {
        without_markup(&text)
    } else {
        // That is how Markdown and LaTeX put a picture in.
        let has_pictures = text.contains("\\includegraphics")
            || text.lines().any(|line| line.starts_with("![") && line.contains("]("));
        Ok(Document { text, has_pictures })
    }
}

fn body_of_docx(path: &Path) -> Result<String, Unread> {
    let file = File::open(path).map_err(TextFileError::from)?;
    let mut zip = zip::ZipArchive::new(file).map_err(|_| Unread::Damaged)?;
    let body = zip.by_name("word/document.xml").map_err(|_| Unread::Damaged)?;
    Ok(read_text(body, MAX_MEGABYTES)?)
}
