//! Makes a command of its words, so that the same words work on every system.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

/// What Python is called on one system or another.
const PYTHONS: [&str; 3] = ["py", "python", "python3"];

/// The variables that are for gifcast alone.
const SECRETS: [&str; 3] = ["GIFCAST_TOKEN", "GIFCAST_NATS_PASSWORD", "GIFCAST_NATS_TOKEN"];

/// The command with these `words`, of which there is at least one. Where Python has another name
/// than the first word says, that is used.
pub fn command_of(words: &[impl AsRef<OsStr>]) -> Command {
    with_arguments(program_for(words[0].as_ref()), &words[1..])
}

/// The same, to be run in `folder`.
pub fn command_in(folder: &Path, words: &[impl AsRef<OsStr>]) -> Command {
    let mut program = program_for(words[0].as_ref());
    // Windows looks for ./snake in our own folder, and the others in the program's.
    if cfg!(windows) && Path::new(&program).components().count() > 1 {
        program = folder.join(program).into();
    }
    let mut command = with_arguments(program, &words[1..]);
    command.current_dir(folder);
    command
}

/// The `command`, which now won't inherit our secrets.
pub(super) fn without_secrets(command: &mut Command) -> &mut Command {
    for secret in SECRETS {
        command.env_remove(secret);
    }
    command
}

/// What starts Python here, or will once it is installed.
pub fn python() -> &'static str {
    if !cfg!(windows) {
        return "python3";
    }
    // Python from python.org brings `py`. The others, such as Anaconda, have only `python`.
    let real = PYTHONS.into_iter().find(|name| is_surely_installed(name));
    real.or(PYTHONS.into_iter().find(|name| is_installed(name))).unwrap_or("py")
}

/// Is this program on the `PATH`?
pub fn is_installed(program: &str) -> bool {
    find_on_path(program).is_some()
}

fn program_for(word: &OsStr) -> OsString {
    match word.to_str() {
        Some(name) if PYTHONS.contains(&name) && !is_surely_installed(name) => python().into(),
        _ => word.to_owned(),
    }
}

/// Windows comes with a `python` and a `python3` in `WindowsApps`, which may only open its shop.
fn is_surely_installed(program: &str) -> bool {
    let is_perhaps_shop = |path: &Path| {
        program != "py" && path.parent().is_some_and(|folder| folder.ends_with("WindowsApps"))
    };
    find_on_path(program).is_some_and(|path| !is_perhaps_shop(&path))
}

fn find_on_path(program: &str) -> Option<PathBuf> {
    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&folders).map(|folder| folder.join(&file)).find(|path| path.is_file())
}

fn with_arguments(program: OsString, arguments: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new(&program);
    // cmd reads its line itself, and would keep the backslashes that other programs need before
    // a quotation mark.
    #[cfg(windows)]
    if let [option, line] = arguments
        && program.eq_ignore_ascii_case("cmd")
        && option.as_ref().eq_ignore_ascii_case("/c")
    {
        let line = format!("/s /c \"{}\"", line.as_ref().display());
        std::os::windows::process::CommandExt::raw_arg(&mut command, line);
        return command;
    }
    command.args(arguments);
    command
}
