//! What a file's name says about who writes it.

use std::ffi::OsStr;
use std::path::Path;

/// Folders and endings of what build tools write, which is no reason to restart.
const TOOL_FOLDERS: &str = "__pycache__ build dist-newstyle node_modules obj target";
const TOOL_EXTENSIONS: &str =
    "a class d dll dsym dyn_hi dyn_o dylib exe gcda gcno hi ilk log o obj out pdb pyc so swp tmp";

const SOURCE_EXTENSIONS: &str =
    "c cc cpp cs go h hpp hs java jl js kt lua ml pl py r rb rkt rs scala sh swift ts zig";

/// Is this the name of something that an editor or a build tool keeps for itself?
pub fn belongs_to_a_tool(name: &OsStr) -> bool {
    let text = name.to_string_lossy();
    text.starts_with(['.', '#'])
        || text.ends_with('~')
        || TOOL_FOLDERS.split(' ').any(|folder| folder == text)
        || has_extension(Path::new(name), TOOL_EXTENSIONS)
}

/// Could somebody have saved this file in the watched folder `root`? A name without an extension
/// is taken for a compiled program.
pub fn may_be_saved(path: &Path, root: &Path) -> bool {
    let Ok(inside) = path.strip_prefix(root) else { return false };
    path.extension().is_some() && !inside.iter().any(belongs_to_a_tool)
}

pub fn is_source_code(path: &Path) -> bool {
    has_extension(path, SOURCE_EXTENSIONS)
}

fn has_extension(path: &Path, extensions: &str) -> bool {
    let found = path.extension().unwrap_or_default();
    extensions.split(' ').any(|extension| found.eq_ignore_ascii_case(extension))
}
