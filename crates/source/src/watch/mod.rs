//! Notices when a program's source is saved.

mod authors;
mod names;

use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use gifcast_session::Session;
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use walkdir::WalkDir;

use authors::{Author, Authors};

/// Editors save in several steps. A change counts once it has been this long since the last.
const SETTLE: Duration = Duration::from_millis(100);

/// A file that keeps changing counts after this long all the same.
const LONGEST_SAVE: Duration = Duration::from_secs(1);

/// A path can't be watched.
#[derive(Debug, thiserror::Error)]
#[error("can't watch {}: {cause}; check its name, and which folder you are in", path.display())]
pub struct WatchError {
    path: PathBuf,
    cause: io::Error,
}

/// What has happened among the watched files.
pub enum Change {
    /// A person has saved this file.
    Saved(PathBuf),
    /// The program writes this file itself. Only the first file of each ending is reported.
    WrittenByProgram(PathBuf),
}

/// Watches files, and folders with all that is in them.
pub struct Watch {
    _watchers: Vec<RecommendedWatcher>,
    writes: Receiver<(PathBuf, Instant)>,
    /// Whoever writes these, the user has asked for a restart.
    named_files: Vec<PathBuf>,
    authors: Authors,
    reported_endings: HashSet<OsString>,
    save: Option<Save>,
}

/// A save that may not be complete yet.
struct Save {
    path: PathBuf,
    began: Instant,
    last_write: Instant,
}

impl Watch {
    /// Watches `paths`, but not the files in `outputs`, which gifcast writes itself. `programs` are
    /// files that are known to be the user's.
    pub fn new(
        paths: &[PathBuf],
        outputs: &[&Path],
        programs: &[PathBuf],
    ) -> Result<Watch, WatchError> {
        let outputs: Vec<PathBuf> =
            outputs.iter().copied().filter_map(gifcast_files::real_place).collect();
        let (sender, writes) = mpsc::channel();
        let mut watchers = Vec::new();
        let mut existing = HashSet::new();
        for path in paths {
            let failed = |cause| WatchError { path: path.clone(), cause };
            let root = path.canonicalize().map_err(failed)?;
            existing.extend(files_in(&root));
            watchers.push(watcher(root, outputs.clone(), sender.clone()).map_err(failed)?);
        }
        let named_files = paths.iter().chain(programs).filter_map(|path| path.canonicalize().ok());
        Ok(Watch {
            _watchers: watchers,
            writes,
            named_files: named_files.collect(),
            authors: Authors::new(existing),
            reported_endings: HashSet::new(),
            save: None,
        })
    }

    /// The program is about to start, and so reads whatever was written until now.
    pub fn note_start(&mut self) {
        while let Ok((path, time)) = self.writes.try_recv() {
            self.authors.of(&path, time);
        }
        self.save = None;
        self.authors.note_start();
    }

    /// The program has drawn a frame.
    pub fn note_frame(&mut self) {
        self.authors.note_frame();
    }

    /// The program has ended.
    pub fn note_end(&mut self) {
        self.authors.note_end();
    }

    /// Should the program start again? The `session`'s user is told why.
    pub fn was_saved(&mut self, session: &Session) -> bool {
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        match self.take_change() {
            Some(Change::Saved(path)) => {
                session.tell(&format!("{} was saved; starting again.", name(&path)));
                true
            }
            Some(Change::WrittenByProgram(path)) => {
                session.tell(&format!(
                    "The program seems to write {} itself, which is no reason to start again. \
                     If you write it, watch it by its name.",
                    name(&path)
                ));
                false
            }
            None => false,
        }
    }

    /// The next change, if there is one.
    pub fn take_change(&mut self) -> Option<Change> {
        while let Ok((path, time)) = self.writes.try_recv() {
            if self.named_files.contains(&path) || self.authors.of(&path, time) == Author::Person {
                let began = self.save.as_ref().map_or(time, |save| save.began);
                self.save = Some(Save { path, began, last_write: time });
            } else if self.reported_endings.insert(path.extension().unwrap_or_default().into()) {
                return Some(Change::WrittenByProgram(path));
            }
        }
        let is_complete = |save: &mut Save| {
            save.last_write.elapsed() >= SETTLE || save.began.elapsed() >= LONGEST_SAVE
        };
        self.save.take_if(is_complete).map(|save| Change::Saved(save.path))
    }
}

fn files_in(root: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(root).min_depth(1).into_iter();
    let entries = entries.filter_entry(|entry| !names::belongs_to_a_tool(entry.file_name()));
    entries.flatten().map(walkdir::DirEntry::into_path)
}

fn watcher(
    root: PathBuf,
    outputs: Vec<PathBuf>,
    writes: Sender<(PathBuf, Instant)>,
) -> io::Result<RecommendedWatcher> {
    // Many editors replace a file when they save it, so it is watched through its folder.
    let (folder, depth) = match root.parent().filter(|_| !root.is_dir()) {
        Some(parent) => (parent.to_owned(), RecursiveMode::NonRecursive),
        None => (root.clone(), RecursiveMode::Recursive),
    };
    let is_watched = move |path: &PathBuf| {
        let is_inside = names::may_be_saved(path, &root) && !outputs.contains(path);
        (*path == root || is_inside) && path.is_file()
    };
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let Some(event) = event.ok().filter(|event| changes_content(event.kind)) else { return };
        for path in event.paths.into_iter().filter(&is_watched) {
            let _ = writes.send((path, Instant::now()));
        }
    })
    .map_err(io::Error::other)?;
    watcher.watch(&folder, depth).map_err(io::Error::other)?;
    Ok(watcher)
}

fn changes_content(kind: EventKind) -> bool {
    (kind.is_create() || kind.is_modify())
        && !matches!(kind, EventKind::Modify(ModifyKind::Metadata(_)))
}
