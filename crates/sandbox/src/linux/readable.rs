//! Works out what a program may read. Landlock can only allow a folder with all that is in it, so
//! a folder that holds something private is allowed piece by piece.

use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// Landlock keeps the private parts of other processes in `/proc` shut, such as their environment.
const SYSTEM: [&str; 17] = [
    "/bin",
    "/etc",
    "/gnu/store",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/opt",
    "/proc",
    "/sbin",
    "/snap",
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/usr",
    "/var/cache/fontconfig",
    "/var/lib/ghc",
];

/// The system's folders and the `wanted` paths, without what is `private`.
pub fn system_and(wanted: &[PathBuf], private: &[PathBuf]) -> Vec<PathBuf> {
    let mut paths = SYSTEM.map(PathBuf::from).to_vec();
    paths.extend_from_slice(wanted);
    let mut private = private.to_vec();
    private.extend(secrets_of_the_system());
    without_the_users_own(&paths, &private)
}

/// As [`without`], and the folders in which the user lives and works are private too.
pub fn without_the_users_own(paths: &[PathBuf], private: &[PathBuf]) -> Vec<PathBuf> {
    let users_own =
        [std::env::home_dir(), std::env::current_dir().ok(), Some(std::env::temp_dir())];
    let users_own = users_own.into_iter().flatten().filter_map(|path| path.canonicalize().ok());
    let mut private: Vec<PathBuf> = users_own.chain(private.iter().cloned()).collect();
    // Whoever works in /usr still needs its programs.
    private.retain(|path| SYSTEM.iter().all(|system| path != Path::new(system)));
    without(paths, &private)
}

/// The `paths` that exist, without what is `private`. A path within a private folder stays, because
/// it was asked for by name.
pub fn without(paths: &[PathBuf], private: &[PathBuf]) -> Vec<PathBuf> {
    let mut allowed = BTreeSet::new();
    for path in paths.iter().filter_map(|path| path.canonicalize().ok()) {
        allow(path, private, &mut allowed);
    }
    let is_covered = |path: &Path| path.ancestors().skip(1).any(|above| allowed.contains(above));
    allowed.iter().filter(|path| !is_covered(path)).cloned().collect()
}

fn allow(path: PathBuf, private: &[PathBuf], allowed: &mut BTreeSet<PathBuf>) {
    if private.contains(&path) {
        return;
    }
    if !private.iter().any(|secret| secret.starts_with(&path)) {
        allowed.insert(path);
        return;
    }
    for entry in path.read_dir().into_iter().flatten().flatten() {
        // A rule for a link would hold for whatever it leads to.
        if !entry.path().is_symlink() {
            allow(entry.path(), private, allowed);
        }
    }
}

/// What other users can't read in `/etc`, such as passwords. Root's programs could.
fn secrets_of_the_system() -> Vec<PathBuf> {
    const OTHERS_MAY_READ: u32 = 0o004;
    let entries = WalkDir::new("/etc").into_iter().flatten();
    let secrets = entries
        .filter(|entry| entry.metadata().is_ok_and(|found| found.mode() & OTHERS_MAY_READ == 0));
    secrets.map(walkdir::DirEntry::into_path).collect()
}
