//! Notices when a program's source is saved.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::Mutex;

/// Editors save in several steps. A change counts once it has been this long since the last.
const SETTLE: Duration = Duration::from_millis(100);

/// In a watched folder, what tools write is no reason to restart, or building would never end.
const TOOL_FOLDERS: [&str; 6] =
    ["target", "build", "dist-newstyle", "node_modules", "__pycache__", "obj"];
const TOOL_EXTENSIONS: [&str; 10] =
    ["o", "hi", "exe", "pdb", "class", "pyc", "log", "tmp", "swp", "out"];

/// A path can't be watched.
#[derive(Debug, thiserror::Error)]
#[error("can't watch {}: {cause}", path.display())]
pub struct WatchError {
    path: PathBuf,
    cause: io::Error,
}

/// Watches files, and folders with all that is in them.
pub struct Watch {
    _watchers: Vec<RecommendedWatcher>,
    last_change: Arc<Mutex<Option<(PathBuf, Instant)>>>,
}

impl Watch {
    /// Watches `paths`, but not the files in `outputs`, which gifcast writes itself.
    pub fn new(paths: &[PathBuf], outputs: &[&Path]) -> Result<Watch, WatchError> {
        let outputs: Vec<PathBuf> = outputs.iter().copied().filter_map(crate::real_place).collect();
        let mut watch = Watch { _watchers: Vec::new(), last_change: Arc::default() };
        for path in paths {
            let watcher = watch.watcher(path, outputs.clone());
            watch
                ._watchers
                .push(watcher.map_err(|cause| WatchError { path: path.clone(), cause })?);
        }
        Ok(watch)
    }

    fn watcher(&self, path: &Path, outputs: Vec<PathBuf>) -> io::Result<RecommendedWatcher> {
        let root = path.canonicalize()?;
        // Many editors replace a file when they save it, so it is watched through its folder.
        let (folder, depth) = match root.parent().filter(|_| !root.is_dir()) {
            Some(parent) => (parent.to_owned(), RecursiveMode::NonRecursive),
            None => (root.clone(), RecursiveMode::Recursive),
        };
        let last_change = self.last_change.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Some(event) = event.ok().filter(|event| changes_content(event.kind)) else {
                return;
            };
            let is_watched =
                |path: &PathBuf| *path == root || is_source(path, &root) && !outputs.contains(path);
            if let Some(path) = event.paths.into_iter().find(is_watched) {
                *last_change.lock() = Some((path, Instant::now()));
            }
        })
        .map_err(io::Error::other)?;
        watcher.watch(&folder, depth).map_err(io::Error::other)?;
        Ok(watcher)
    }

    /// A file that was saved since the last call, if there is one.
    pub fn take_change(&self) -> Option<PathBuf> {
        let settled = self.last_change.lock().take_if(|(_, time)| time.elapsed() >= SETTLE);
        settled.map(|(path, _)| path)
    }
}

fn changes_content(kind: EventKind) -> bool {
    (kind.is_create() || kind.is_modify())
        && !matches!(kind, EventKind::Modify(ModifyKind::Metadata(_)))
}

/// A name without an extension is taken for a compiled program.
fn is_source(path: &Path, root: &Path) -> bool {
    let Ok(inside) = path.strip_prefix(root) else { return false };
    let is_plain = |name: &str| {
        !name.starts_with(['.', '#']) && !name.ends_with('~') && !TOOL_FOLDERS.contains(&name)
    };
    inside.iter().all(|name| is_plain(&name.to_string_lossy()))
        && path.extension().is_some_and(|found| TOOL_EXTENSIONS.iter().all(|tool| found != *tool))
        && path.is_file()
}
