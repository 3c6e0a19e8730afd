//! Whom `--each` names, and where their hand-ins lie.

use std::path::{Path, PathBuf};

use gifcast_class::{Class, ClassError};

use crate::exit::{Usage, say};

/// `class/*` also names the files beside the folders, such as the last run's table.
pub fn list_class(each: &[PathBuf]) -> Result<Class, Usage> {
    with_hand_ins(Class::list(each), each)
}

/// The class that `each` names, unless nobody is in it.
pub fn with_hand_ins(class: Result<Class, ClassError>, each: &[PathBuf]) -> Result<Class, Usage> {
    let class = class.map_err(|error| Usage(error.to_string()))?;
    for file in &class.left_out {
        say(format_args!(
            "Leaving out {}, which is no folder, no zip and no part of a download.",
            file.display()
        ));
    }
    if class.hand_ins.is_empty() && !each.is_empty() {
        return Err(Usage(
            "--each needs a download, or folders or zips, one for each student".into(),
        ));
    }
    Ok(class)
}

/// The folder that all `folders` lie in, as the command line spells it.
pub fn class_of(folders: &[&Path]) -> PathBuf {
    let mut above = folders.first().into_iter().flat_map(|first| first.ancestors().skip(1));
    let holds_all = |class: &&Path| folders.iter().all(|folder| folder.starts_with(class));
    above.find(holds_all).unwrap_or(Path::new("")).to_owned()
}

/// A link between the `class` and a `folder` in it. The student may have made that.
pub fn link_on_the_way<'a>(folder: &'a Path, class: &Path) -> Option<&'a Path> {
    // With a slash at its end, a link would be followed.
    let way = folder.components().as_path().ancestors();
    way.take_while(|&step| step != class).find(|step| step.is_symlink())
}
