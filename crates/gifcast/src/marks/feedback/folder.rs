//! The folder that the pages go into. They wait in a hidden folder until the check has ended, so
//! one that marks nobody leaves the earlier pages as they are.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gifcast_files::OutputError;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::seal;
use crate::exit::{Usage, say};
use crate::files::free_name_beside;

pub struct Folder {
    pub path: PathBuf,
    waiting: TempDir,
}

impl Folder {
    /// Makes sure that files with these `names` can be written into the folder at `path`.
    pub fn claim(path: &Path, names: &[&str]) -> Result<Folder> {
        if path.exists() && !path.is_dir() {
            bail!(Usage(format!("--feedback needs a folder, and {} is a file", path.display())));
        }
        if let Some(other) = names.iter().map(|name| path.join(name)).find(|file| is_foreign(file))
        {
            bail!(Usage(format!(
                "{} is not as gifcast wrote it; move it away, or give --feedback another folder",
                other.display()
            )));
        }
        let waiting = fs::create_dir_all(path)
            .and_then(|()| tempfile::Builder::new().prefix(".gifcast-").tempdir_in(path))
            .map_err(|cause| OutputError::new(path, cause))?;
        Ok(Folder { path: path.to_owned(), waiting })
    }

    pub fn prepare_page(&self, name: &str, html: &str) -> io::Result<()> {
        fs::write(self.waiting.path().join(name), seal::sealed(name, html))
    }

    /// Of `pages` that are prepared.
    pub fn prepare_zip(&self, name: &str, pages: &[&str]) -> io::Result<()> {
        let file = File::create(self.waiting.path().join(name))?;
        let mut zip = ZipWriter::new(io::BufWriter::new(file));
        let _ = zip.set_comment(seal::ZIP_COMMENT);
        for page in pages {
            zip.start_file(page, SimpleFileOptions::default())?;
            io::copy(&mut File::open(self.waiting.path().join(page))?, &mut zip)?;
        }
        io::Write::flush(&mut zip.finish()?)
    }

    /// Moves the prepared file with this `name` into the folder `place`.
    pub fn publish(&self, name: &str, place: &Path) -> io::Result<()> {
        let target = place.join(name);
        if is_foreign(&target) {
            let aside = free_name_beside(&target);
            fs::rename(&target, &aside)?;
            let (target, aside) = (target.display(), aside.display());
            say(format_args!("{target} was not as gifcast wrote it, so it is kept as {aside}."));
        }
        fs::rename(self.waiting.path().join(name), target)
    }
}

/// The names of our files in the folder `place`, which may not be there yet.
pub fn our_files(place: &Path) -> io::Result<Vec<String>> {
    if !place.is_dir() {
        return Ok(Vec::new());
    }
    let mut names = Vec::new();
    for entry in fs::read_dir(place)? {
        let entry = entry?;
        if seal::is_ours(&entry.path()) {
            names.extend(entry.file_name().into_string());
        }
    }
    Ok(names)
}

pub fn move_if_ours(name: &str, from: &Path, to: &Path) -> io::Result<()> {
    let path = from.join(name);
    if seal::is_ours(&path) { fs::rename(path, to.join(name)) } else { Ok(()) }
}

pub fn remove_if_ours(path: &Path) -> io::Result<()> {
    if seal::is_ours(path) { fs::remove_file(path) } else { Ok(()) }
}

fn is_foreign(path: &Path) -> bool {
    path.symlink_metadata().is_ok() && !seal::is_ours(path)
}
