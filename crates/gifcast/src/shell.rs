use std::ffi::OsStr;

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
