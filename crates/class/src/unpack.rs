//! Fills a private folder, within the limits. Only plain files and folders are ever made there, so
//! no name can lead out through a link.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use crate::archive::{Archive, damaged};
use crate::{HandInError, MAX_DEPTH, MAX_FILES, MAX_MEGABYTES, MAX_NESTED_ZIPS, names};

/// A private folder that is being filled.
pub struct Destination {
    folder: TempDir,
    bytes_left: u64,
    files_left: u64,
}

impl Destination {
    pub fn new() -> Result<Destination, HandInError> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("gifcast-").tempdir().map_err(HandInError::NoCopy)?;
        Ok(Destination { folder, bytes_left: MAX_MEGABYTES << 20, files_left: MAX_FILES })
    }

    pub fn top(&self) -> PathBuf {
        self.folder.path().to_owned()
    }

    pub fn add_folder(&mut self, within: &Path, name: &str) -> Result<(), HandInError> {
        let path = self.place_of(within, name)?;
        self.make_folders(&path).map_err(|cause| blame(name, cause))?;
        self.count_file()
    }

    /// `size` is what the `contents` claim to be. They are not read any further.
    pub fn add_file(
        &mut self,
        within: &Path,
        name: &str,
        size: u64,
        contents: &mut dyn Read,
    ) -> Result<(), HandInError> {
        let path = self.place_of(within, name)?;
        self.bytes_left = self.bytes_left.checked_sub(size).ok_or(HandInError::TooLarge)?;
        self.count_file()?;
        let written = self.make_folders(path.parent().unwrap_or(within)).and_then(|()| {
            // Asking for one byte more lets a zip reach its end, where it compares its checksum.
            io::copy(&mut contents.take(size + 1), &mut File::create_new(&path)?)
        });
        if written.map_err(|cause| blame(name, cause))? > size {
            return Err(damaged(name, "it is larger than it claims"));
        }
        Ok(())
    }

    /// Copies a file to `name`, or a folder's contents to the top. Links in a folder are left out.
    pub fn copy(&mut self, original: &Path, name: &str) -> Result<(), HandInError> {
        let top = self.top();
        let entries = WalkDir::new(original).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| !names::is_litter(&name_of(entry))) {
            let entry = entry?;
            let inside = entry.path().strip_prefix(original).unwrap_or(entry.path());
            let name = if entry.depth() == 0 { name.into() } else { inside.to_string_lossy() };
            if entry.file_type().is_file() {
                let mut file = File::open(entry.path()).map_err(HandInError::Unreadable)?;
                self.add_file(&top, &name, entry.metadata()?.len(), &mut file)?;
            } else if entry.file_type().is_dir() && entry.depth() > 0 {
                self.add_folder(&top, &name)?;
            }
        }
        Ok(())
    }

    /// Unpacks the zips that have arrived, which lie in `outer` others, and returns the folder.
    pub fn finish(mut self, outer: usize) -> Result<TempDir, HandInError> {
        self.unpack_zips_in(&self.top(), outer)?;
        Ok(self.folder)
    }

    fn unpack_zips_in(&mut self, folder: &Path, outer: usize) -> Result<(), HandInError> {
        for zip in files_in(folder, names::is_zip) {
            if outer >= MAX_NESTED_ZIPS {
                return Err(HandInError::TooNested);
            }
            let mut inner = zip.with_extension("");
            while inner.exists() {
                inner.as_mut_os_string().push("_");
            }
            // A zip that lies beside other files stays, because the program may read it.
            let beside = fs::read_dir(zip.parent().unwrap_or(folder));
            let is_alone = beside.is_ok_and(|entries| entries.count() == 1);
            fs::create_dir(&inner).map_err(HandInError::NoCopy)?;
            Archive::open(&zip)?.extract_all(&inner, self)?;
            if is_alone {
                fs::remove_file(&zip).map_err(HandInError::NoCopy)?;
            }
            self.unpack_zips_in(&inner, outer + 1)?;
        }
        Ok(())
    }

    fn place_of(&self, within: &Path, name: &str) -> Result<PathBuf, HandInError> {
        let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(name).components().all(stays) {
            return Err(HandInError::LeadsOut(name.to_owned()));
        }
        let path: PathBuf = within.join(name).components().collect();
        if path.components().count() > self.folder.path().components().count() + MAX_DEPTH {
            return Err(HandInError::TooManyFiles);
        }
        Ok(path)
    }

    /// One name can bring many folders, so each of them counts.
    fn make_folders(&mut self, path: &Path) -> io::Result<()> {
        let missing = path.ancestors().take_while(|folder| !folder.exists()).count();
        self.files_left = self.files_left.saturating_sub(missing as u64);
        fs::create_dir_all(path)
    }

    fn count_file(&mut self) -> Result<(), HandInError> {
        self.files_left = self.files_left.checked_sub(1).ok_or(HandInError::TooManyFiles)?;
        Ok(())
    }
}

/// Tells the machine's faults from the hand-in's.
fn blame(name: &str, cause: io::Error) -> HandInError {
    match cause.kind() {
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory => damaged(name, "its name is taken"),
        ErrorKind::InvalidFilename => damaged(name, "no file can have that name"),
        ErrorKind::InvalidData | ErrorKind::InvalidInput | ErrorKind::UnexpectedEof => {
            damaged(name, "it is damaged")
        }
        _ => HandInError::NoCopy(cause),
    }
}

/// The student's own files with a `wanted` name. Tools keep archives in their folders too.
pub fn files_in(folder: &Path, wanted: fn(&str) -> bool) -> Vec<PathBuf> {
    let is_a_tools = |entry: &DirEntry| {
        let name = name_of(entry);
        let is_marked = |mark| entry.path().join(mark).exists();
        name.starts_with('.')
            || names::is_litter(&name)
            || name == "node_modules"
            || (entry.file_type().is_dir()
                && (is_marked("CACHEDIR.TAG") || is_marked("pyvenv.cfg")))
    };
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| !is_a_tools(entry)).take(MAX_FILES as usize);
    let files = entries.flatten().filter(|entry| entry.file_type().is_file());
    files.filter(|file| wanted(&name_of(file))).map(DirEntry::into_path).collect()
}

fn name_of(entry: &DirEntry) -> String {
    entry.file_name().to_string_lossy().into_owned()
}
