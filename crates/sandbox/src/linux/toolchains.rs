//! Finds the compilers and interpreters that a user has installed, wherever that is.
//!
//! The folder above a `bin` can't simply be allowed: `~/.cargo` holds a password, `~/.local` a key
//! ring, and a virtual environment may share its folder with the exercise's solution.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::{Path, PathBuf};

/// Programs that install toolchains: the variable that names their folder, and where in the home
/// folder that is otherwise.
const MANAGERS: [(&str, &str); 7] = [
    ("ASDF_DATA_DIR", ".asdf"),
    ("GHCUP_HOME", ".ghcup"),
    ("MISE_DATA_DIR", ".local/share/mise"),
    ("PYENV_ROOT", ".pyenv"),
    ("RBENV_ROOT", ".rbenv"),
    ("RUSTUP_HOME", ".rustup"),
    ("SDKMAN_DIR", ".sdkman"),
];

/// Variables that list where a language finds its libraries.
pub const SEARCH_PATHS: [&str; 8] = [
    "CLASSPATH",
    "CPATH",
    "GHC_PACKAGE_PATH",
    "JAVA_HOME",
    "LD_LIBRARY_PATH",
    "LIBRARY_PATH",
    "NODE_PATH",
    "PYTHONPATH",
];

/// What belongs to the programs in a `bin`, and lies beside it.
const PARTS: [&str; 5] = ["include", "lib", "lib64", "libexec", "pyvenv.cfg"];

/// A folder with one of these holds nothing but a toolchain: conda's, Java's or Go's.
const SIGNS_OF_A_WHOLE_TOOLCHAIN: [&str; 3] = ["conda-meta", "lib/jvm.cfg", "pkg/tool"];

/// The files and folders of all toolchains that the user's environment leads to.
pub fn of_this_user() -> Vec<PathBuf> {
    let folders = paths_in("PATH").into_iter().filter_map(|folder| folder.read_dir().ok());
    let files = folders.flatten().flatten().map(|entry| entry.path());
    let mut found = with_their_installations(files.filter(|file| is_executable(file)).collect());

    found.extend(managers().map(|(_, folder)| folder));
    found.extend(SEARCH_PATHS.into_iter().flat_map(paths_in));
    found.extend(python_user_base().map(|base| base.join("lib")));
    found.extend(cargo_downloads());
    found
}

/// What `command` names by an absolute path, and the installation of its program.
pub fn named_in(command: &[OsString]) -> Vec<PathBuf> {
    // A word may be a whole script for a shell.
    let scripts = command.iter().filter_map(|word| word.to_str());
    let parts = scripts.flat_map(|script| shlex::split(script).unwrap_or_default());
    let words = command.iter().map(PathBuf::from).chain(parts.map(PathBuf::from));
    let paths = words.filter(|path| path.is_absolute());
    let files: Vec<PathBuf> = paths.filter(|path| path.is_file()).collect();
    with_their_installations(files)
}

/// The managers that are installed: each one's variable and folder.
pub fn managers() -> impl Iterator<Item = (&'static str, PathBuf)> {
    MANAGERS.into_iter().filter_map(|(variable, usual)| Some((variable, place(variable, usual)?)))
}

/// Where `pip install --user` puts packages.
pub fn python_user_base() -> Option<PathBuf> {
    place("PYTHONUSERBASE", ".local")
}

/// Lets cargo find, from a program's own `home`, the crates that the user has downloaded.
pub fn link_downloads_into(home: &Path) -> io::Result<()> {
    let Some(downloads) = cargo_downloads() else { return Ok(()) };
    fs::create_dir(home.join(".cargo"))?;
    symlink(downloads, home.join(".cargo/registry"))
}

fn cargo_downloads() -> Option<PathBuf> {
    Some(place("CARGO_HOME", ".cargo")?.join("registry")).filter(|folder| folder.is_dir())
}

/// The folder that `variable` names, or else the `usual` one in the home folder, if it exists.
fn place(variable: &str, usual: &str) -> Option<PathBuf> {
    let named = env::var_os(variable).map(PathBuf::from);
    named.or_else(|| Some(env::home_dir()?.join(usual))).filter(|folder| folder.is_dir())
}

/// A relative entry means the program's own folder, not ours.
fn paths_in(variable: &str) -> Vec<PathBuf> {
    let list = env::var_os(variable).unwrap_or_default();
    env::split_paths(&list).filter(|path| path.is_absolute()).collect()
}

fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.is_file() && found.mode() & 0o111 != 0)
}

/// A program may be a link into another installation, as a virtual environment's `python` is. Then
/// it needs both.
fn with_their_installations(programs: Vec<PathBuf>) -> Vec<PathBuf> {
    let targets = programs.iter().filter_map(|program| program.canonicalize().ok());
    let prefixes: BTreeSet<PathBuf> =
        programs.iter().cloned().chain(targets).filter_map(|program| prefix_of(&program)).collect();

    let mut found = programs;
    for prefix in prefixes {
        if SIGNS_OF_A_WHOLE_TOOLCHAIN.iter().any(|sign| prefix.join(sign).exists()) {
            found.push(prefix);
        } else if Some(&prefix) != env::home_dir().as_ref() {
            found.extend(PARTS.map(|part| prefix.join(part)));
        }
    }
    found
}

/// The folder above the `bin` that holds `program`.
fn prefix_of(program: &Path) -> Option<PathBuf> {
    let bin = program.parent().filter(|folder| folder.ends_with("bin"))?;
    bin.parent().map(Path::to_owned)
}
