//! Takes the lecturer's paths out of what a student is told. A path shrinks to its file's name,
//! which is all that a traceback or a compiler's message needs.

use std::path::{Path, PathBuf};

use gifcast_exercise::{Breakdown, Report};

use crate::check::class::Checked;
use crate::marks::feedback::HANDED_IN_TWICE;
use crate::marks::status::Status;

/// Messages of this many bytes may have been cut at their start, in the middle of a path.
const LONG_MESSAGES: usize = 1400;

#[derive(Clone, Default)]
pub struct Discretion {
    /// Their names may hold spaces, so only knowing them tells where they end. The longest is first.
    folders: Vec<String>,
}

impl Discretion {
    /// One that knows the folders which any message may name.
    pub fn new() -> Discretion {
        let usual =
            [std::env::current_dir().ok(), std::env::home_dir(), Some(std::env::temp_dir())];
        Discretion::default().knowing(usual.into_iter().flatten())
    }

    /// One that also knows these files or folders, and those that they lie in.
    pub fn knowing(&self, paths: impl IntoIterator<Item = PathBuf>) -> Discretion {
        let mut folders = self.folders.clone();
        for path in paths {
            let spellings = [path.canonicalize().ok(), std::path::absolute(&path).ok(), Some(path)];
            for path in spellings.iter().flatten() {
                let around = path.components().as_path().ancestors().skip(path.is_file().into());
                // A single word may be any word.
                let telling = around.filter(|folder| folder.components().count() > 1);
                folders.extend(telling.map(Path::to_string_lossy).map(String::from));
            }
        }
        folders.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        folders.dedup();
        Discretion { folders }
    }

    pub fn report(&self, checked: &Checked) -> Result<Report, String> {
        if checked.status == Status::HandedInTwice {
            return Err(HANDED_IN_TWICE.to_owned());
        }
        let mut report = checked.report.clone().map_err(|cause| self.text(&cause))?;
        for failure in report.failures_mut() {
            let mut messages = failure.last_words.as_str();
            if messages.len() >= LONG_MESSAGES && failure.breakdown != Some(Breakdown::NotCompiled)
            {
                let cut = messages.split_once('\n').or(messages.split_once(' '));
                messages = cut.map_or(messages, |(_, whole)| whole);
            }
            failure.last_words = self.text(messages);
            failure.diagnosis.what = self.text(&failure.diagnosis.what);
            failure.diagnosis.advice = self.text(&failure.diagnosis.advice);
        }
        Ok(report)
    }

    fn text(&self, text: &str) -> String {
        let text = text.replace("file://", "");
        let mut rest = text.as_str();
        let mut told = String::new();
        while let Some(first) = rest.chars().next() {
            let before = told.chars().next_back();
            let is_in_a_word = before.is_some_and(|c| c.is_alphanumeric() || "/\\._)".contains(c));
            match (!is_in_a_word).then(|| self.path_at(rest, before)).flatten() {
                Some((name, behind)) => {
                    told += name;
                    rest = behind;
                }
                None => {
                    told.push(first);
                    rest = &rest[first.len_utf8()..];
                }
            }
        }
        told
    }

    /// If `text` begins with a path: its file's name, and the text behind it.
    fn path_at<'a>(&self, text: &'a str, before: Option<char>) -> Option<(&'a str, &'a str)> {
        let behind_known = self.folders.iter().find_map(|folder| {
            text.strip_prefix(folder).filter(|rest| !rest.starts_with(char::is_alphanumeric))
        });
        let rest = behind_known.or(starts_like_a_path(text).then_some(text))?;
        let line = rest.lines().next().unwrap_or_default();
        let closing_quote =
            before.filter(|c| "\"'".contains(*c)).and_then(|quote| line.find(quote));
        let end_of_word = line.find(|c: char| c.is_whitespace() || "\"'`),;".contains(c));
        let (path, behind) = rest.split_at(closing_quote.or(end_of_word).unwrap_or(line.len()));
        match path.rsplit_once(['/', '\\']) {
            // Such as the end of `width /2`.
            Some(("", _)) if behind_known.is_none() => None,
            Some((_, name)) if !name.is_empty() => Some((name, behind)),
            Some(_) => Some(("…", behind)),
            None => Some(("…", rest)),
        }
    }
}

fn starts_like_a_path(text: &str) -> bool {
    let is_on_a_drive = text.get(1..3) == Some(":\\");
    let is_absolute = text.strip_prefix('/').is_some_and(|rest| !rest.starts_with(['/', ' ', '*']));
    is_on_a_drive || is_absolute || text.starts_with("../") || text.starts_with("~/")
}
