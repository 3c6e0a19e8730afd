//! Tells files on a disk from pipes and devices. On Windows, the standard library calls all of
//! them files.

use std::fs::File;
use std::path::{Component, Path, Prefix};

/// Does `path` name a pipe or a device, such as `/dev/stdout`, `NUL` or `\\.\pipe\frames`?
pub fn is_stream(path: &Path) -> bool {
    // Windows opens a pipe to learn about it, which the other end would take for its one client.
    has_name_of_device(path)
        || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Does `path` name a file on a disk?
pub fn is_regular_file(path: &Path) -> bool {
    !has_name_of_device(path) && path.is_file()
}

/// Is this open `file` one on a disk?
pub fn is_on_disk(file: &File) -> bool {
    #[cfg(windows)]
    if !winapi_util::file::typ(file).is_ok_and(|kind| kind.is_disk()) {
        return false;
    }
    file.metadata().is_ok_and(|found| found.is_file())
}

fn has_name_of_device(path: &Path) -> bool {
    let Ok(path) = std::path::absolute(path) else { return false };
    // Even if `/dev/stdout` leads to a file, macOS doesn't let it be opened anew as one.
    if cfg!(target_os = "macos") {
        return path.starts_with("/dev");
    }
    // Only Windows' paths have prefixes. It writes `NUL` in full as `\\.\NUL`.
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    match prefix.kind() {
        Prefix::DeviceNS(device) => !device.as_encoded_bytes().ends_with(b":"),
        Prefix::Verbatim(name) | Prefix::UNC(_, name) => name.eq_ignore_ascii_case("pipe"),
        _ => false,
    }
}
