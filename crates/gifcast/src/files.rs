//! Where files may go. No output must destroy an input, or another output.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use etcetera::BaseStrategy;
use gifcast_files::{OutputError, is_regular_file, is_stream, real_place};
use same_file::Handle;

use crate::exit::Usage;

/// Writing a file that is also read, or written twice, would destroy it.
pub fn refuse_shared_files(files: &[(&str, &Option<PathBuf>)]) -> Result<(), Usage> {
    let given: Vec<_> =
        files.iter().filter_map(|(name, path)| Some((name, path.as_ref()?))).collect();
    for (index, (name, path)) in given.iter().enumerate() {
        if let Some((other, _)) = given[..index].iter().find(|(_, other)| is_same_file(path, other))
        {
            let path = path.display();
            return Err(Usage(format!(
                "{other} and {name} both name {path}; give each its own file"
            )));
        }
    }
    Ok(())
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    if is_stream(a) || is_stream(b) {
        return false;
    }
    if a.exists() {
        return a.is_file() && same_file::is_same_file(a, b).unwrap_or(false);
    }
    // The usual disks of macOS and Windows don't tell A from a.
    let ignores_case = cfg!(any(target_os = "macos", windows));
    let places = real_place(a).zip(real_place(b));
    places.is_some_and(|(a, b)| a == b || (ignores_case && a.as_os_str().eq_ignore_ascii_case(b)))
}

pub fn is_stdout(path: &Path) -> bool {
    let is_redirected_to =
        || Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|out| out == file));
    path == "/dev/stdout" || path == "/dev/fd/1" || (is_regular_file(path) && is_redirected_to())
}

/// Where gifcast keeps what must outlive a run.
pub fn state_folder() -> anyhow::Result<PathBuf> {
    let folders = etcetera::choose_base_strategy().context("there is no home folder; set HOME")?;
    Ok(folders.state_dir().unwrap_or_else(|| folders.cache_dir()).join("gifcast"))
}

/// Copies `marks.csv` to `marks.before-1.csv`, or to the next name that is free.
pub fn keep_a_copy(path: &Path) -> Result<PathBuf, OutputError> {
    let name = free_name_beside(path);
    copy_to_new_file(path, &name).map_err(|cause| OutputError::new(&name, cause))?;
    Ok(name)
}

/// A name for the earlier version of the file at `path`.
pub fn free_name_beside(path: &Path) -> PathBuf {
    let mut number = 1;
    loop {
        let mut name = path.with_extension(format!("before-{number}"));
        name.add_extension(path.extension().unwrap_or_default());
        if name.symlink_metadata().is_err() {
            return name;
        }
        number += 1;
    }
}

fn copy_to_new_file(from: &Path, to: &Path) -> io::Result<()> {
    let mut copy = File::create_new(to)?;
    // Marks that only the teacher may read must stay that way.
    let _ = copy.set_permissions(from.metadata()?.permissions());
    io::copy(&mut File::open(from)?, &mut copy).map(drop)
}
