//! Tells our files from all others. A page's first line holds a checksum of its name and of its
//! other lines, so one that somebody has edited or copied is theirs, and stays.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

const OPENING: &str = "<!doctype html><!-- gifcast feedback ";

/// The comment of a zip file that we have written.
pub const ZIP_COMMENT: &str = "gifcast feedback";

/// The file with this `name` for a page of `html`.
pub fn sealed(name: &str, html: &str) -> String {
    let checksum = crc32fast::hash([name, html].concat().as_bytes());
    format!("{OPENING}{checksum:08x} -->\n{html}")
}

pub fn is_ours(path: &Path) -> bool {
    let is_file = path.symlink_metadata().is_ok_and(|found| found.is_file());
    is_file && (is_our_page(path) == Some(true) || is_our_zip(path) == Some(true))
}

fn is_our_page(path: &Path) -> Option<bool> {
    let mut opening = [0; OPENING.len()];
    File::open(path).ok()?.read_exact(&mut opening).ok()?;
    if opening != OPENING.as_bytes() {
        return Some(false);
    }
    let text = fs::read_to_string(path).ok()?;
    let (_, html) = text.split_once('\n')?;
    Some(text == sealed(path.file_name()?.to_str()?, html))
}

fn is_our_zip(path: &Path) -> Option<bool> {
    path.extension().filter(|&extension| extension == "zip")?;
    let archive = zip::ZipArchive::new(File::open(path).ok()?).ok()?;
    Some(archive.comment() == ZIP_COMMENT.as_bytes())
}
