//! Writes commands that the user can paste: into sh, or on Windows into PowerShell and cmd.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// `text` as one word of a command.
pub fn shell_word(text: impl AsRef<OsStr>) -> String {
    let text = text.as_ref().to_string_lossy();
    if cfg!(windows) {
        windows_word(&text)
    } else {
        // No argument or path can hold the one character that can't be quoted.
        shlex::try_quote(&text).unwrap_or_default().into_owned()
    }
}

/// The same for a `path`.
pub fn path_word(path: &Path) -> String {
    // cmd can't enter a path that begins with \\?\, as resolved ones do.
    shell_word(unlike_an_option(dunce::simplified(path)))
}

pub fn unlike_an_option(path: &Path) -> PathBuf {
    let is_like_an_option = path.to_string_lossy().starts_with('-');
    if is_like_an_option { Path::new(".").join(path) } else { path.to_owned() }
}

/// A `text` whose examples are written for sh, with those as they are typed on this system.
pub fn with_local_examples(text: &str) -> String {
    let translate = |line: &str| {
        if !cfg!(windows) || !(line.starts_with("  gifcast ") || line.contains("| gifcast ")) {
            return line.to_owned();
        }
        let line = line.replace("python3", gifcast_source::python()).replace("./", ".\\");
        // cmd knows only double quotes.
        if line.contains('"') { line } else { line.replace('\'', "\"") }
    };
    text.split_inclusive('\n').map(translate).collect()
}

fn windows_word(text: &str) -> String {
    let is_harmless = |letter: char| letter.is_alphanumeric() || "_-./\\:".contains(letter);
    // PowerShell would cut an option such as -Dsize.x in two.
    let is_cut = text.starts_with('-') && text.contains(['.', ':']);
    if !text.is_empty() && text.chars().all(is_harmless) && !is_cut {
        return text.to_owned();
    }
    // A backslash would take the closing quote for a part of the word. A slash ends a folder too.
    let text = text.strip_suffix('\\').map_or(text.to_owned(), |folder| format!("{folder}/"));
    // No quotes keep these as they are in both shells, so PowerShell is served, as the usual one.
    if text.contains(['$', '`', '"']) {
        format!("'{}'", text.replace('\'', "''"))
    } else {
        format!("\"{text}\"")
    }
}
