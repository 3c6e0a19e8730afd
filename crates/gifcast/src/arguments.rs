//! Does to the command line what Windows' shells leave undone.

use std::ffi::OsString;
use std::path::Path;

use glob::MatchOptions;

use crate::exit::Usage;

/// In every command, this option takes many paths.
const MANY_PATHS: &str = "--each";

/// The program's arguments, with the wildcards among many paths expanded. Anywhere else a `*` stays
/// as it is, because it may be a Boolean AND, or meant for the hosted program.
pub fn expanded() -> Result<Vec<OsString>, Usage> {
    let mut words = std::env::args_os();
    let mut arguments = Vec::new();
    let mut is_among_paths = false;
    for word in words.by_ref() {
        let text = word.to_str().unwrap_or_default();
        refuse_swallowed_quote(text)?;
        if text.starts_with('-') {
            is_among_paths = text == MANY_PATHS;
        }
        let is_last_of_ours = text == "--";
        let paths = if is_among_paths { paths_matching(text) } else { Vec::new() };
        if paths.is_empty() {
            arguments.push(word);
        }
        arguments.extend(paths);
        if is_last_of_ours {
            break;
        }
    }
    arguments.extend(words);
    Ok(arguments)
}

/// They come in the order of their names. There are none if `pattern` is just a name.
fn paths_matching(pattern: &str) -> Vec<OsString> {
    if !pattern.contains(['*', '?']) || Path::new(pattern).exists() {
        return Vec::new();
    }
    let options = MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    // On Windows, a folder such as `Course [2026]` is no pattern.
    let paths = glob::glob_with(&pattern.replace('[', "[[]"), options).into_iter().flatten();
    // A folder that can't be read is passed on, so that it is reported and not left out.
    let paths = paths.map(|found| found.unwrap_or_else(|error| error.path().to_owned()));
    paths.map(|path| crate::shell::unlike_an_option(&path).into()).collect()
}

/// The Tab key completes a folder to `'.\my class\'`. Windows reads its last backslash as a part of
/// the quotation mark, and joins all further words to the name.
fn refuse_swallowed_quote(word: &str) -> Result<(), Usage> {
    let is_path = word.starts_with(".\\") || word.starts_with("..\\") || word.contains(":\\");
    match word.split_once('"') {
        Some((folder, _)) if cfg!(windows) && is_path && Path::new(folder).is_dir() => Err(Usage(
            format!("Windows misreads a backslash before a closing quote; write \"{folder}\""),
        )),
        _ => Ok(()),
    }
}
