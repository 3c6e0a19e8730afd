use std::ffi::OsStr;
use std::path::Path;

/// `text` as one word of a command that the user can paste.
pub fn shell_word(text: impl AsRef<OsStr>) -> String {
    let text = text.as_ref().to_string_lossy();
    if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        // No argument or path can hold the one character that can't be quoted.
        shlex::try_quote(&text).unwrap_or_default().into_owned()
    }
}

/// The same for a `path`, which must not look like an option.
pub fn path_word(path: &Path) -> String {
    let is_like_an_option = path.to_string_lossy().starts_with('-');
    if is_like_an_option { shell_word(Path::new(".").join(path)) } else { shell_word(path) }
}
