//! All that a result depends on, beside the hand-in.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gifcast_class::Fingerprint;
use walkdir::WalkDir;

use crate::check::examiner::Examiner;

/// What hand-ins are built and run with.
const TOOLS: [&str; 12] = [
    "python3", "cc", "gcc", "clang", "c++", "g++", "clang++", "rustc", "cargo", "ghc", "javac",
    "java",
];

pub fn of(examiner: &Examiner, essence: &str, readable: &[PathBuf]) -> Result<Fingerprint> {
    let mut conditions = Fingerprint::default();
    conditions.add(env!("CARGO_PKG_VERSION"));
    conditions.add(stamp_of(&env::current_exe()?).context("gifcast can't find its own file")?);
    conditions.add(&examiner.exercise.name);
    conditions.add(essence);

    let Examiner { command, options, memory_megabytes, .. } = examiner;
    let (seed, timeout, lead_up) = (options.seed, options.timeout, options.lead_up_cells);
    conditions.add(format!("{command:?} {seed} {timeout:?} {lead_up} {memory_megabytes}"));
    conditions.add(format!("{:?}", gifcast_sandbox::variables_passed_on()));

    let folders: Vec<PathBuf> =
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    // A word may be a shell's line, which names further programs and files.
    let lines: Vec<_> = command.iter().map(|word| word.to_string_lossy()).collect();
    let words = lines.iter().flat_map(|line| line.split_whitespace()).chain(TOOLS).map(OsStr::new);
    for word in words.chain(command.iter().map(AsRef::as_ref)) {
        let found = folders.iter().find_map(|folder| stamp_of(&folder.join(word)));
        conditions.add(found.unwrap_or_default());
        if Path::new(word).starts_with("..") {
            // Such a path starts at a hand-in, and so lies near the class.
            let from_class =
                examiner.class.join(Path::new(word).iter().skip(1).collect::<PathBuf>());
            conditions.add(stamp_of(&from_class).unwrap_or_default());
        }
    }

    for path in readable {
        conditions.add(path.as_os_str().as_encoded_bytes());
        let entries = WalkDir::new(path).sort_by_file_name().into_iter().flatten();
        for stamp in entries.filter_map(|entry| stamp_of(entry.path())) {
            conditions.add(stamp);
        }
    }
    Ok(conditions)
}

/// Changes whenever the file does, and is quicker than reading it.
fn stamp_of(file: &Path) -> Option<String> {
    let metadata = file.metadata().ok().filter(|found| found.is_file())?;
    Some(format!("{file:?} {} {:?}", metadata.len(), metadata.modified().ok()?))
}
