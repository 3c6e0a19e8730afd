//! What the machine withholds from a program, although the sandbox would allow it.

use std::path::Path;

use rustix::fs::StatVfsMountFlags;
use rustix::process::{Resource, getrlimit};

use crate::{MAX_DISK_MEGABYTES, SandboxError};

/// Even a small build can need this many bytes.
const LEAST_ROOM: u64 = 50 << 20;

/// Fails if a shortage explains the `complaint` with which a program in `home` has broken down.
pub fn rule_out(home: &Path, complaint: &str) -> Result<(), SandboxError> {
    let complaint = complaint.to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| complaint.contains(word));
    let is_below = |resource, wanted| getrlimit(resource).current.is_some_and(|most| most < wanted);
    let disk = rustix::fs::statvfs(home).map_err(std::io::Error::from)?;

    let shortage = if disk.f_bavail.saturating_mul(disk.f_frsize) < LEAST_ROOM {
        "there is no room for temporary files; make some, or set TMPDIR to another folder"
    } else if disk.f_flag.contains(StatVfsMountFlags::NOEXEC) && says(&["permission denied"]) {
        "no program may run among the temporary files; set TMPDIR to another folder"
    } else if is_below(Resource::Fsize, MAX_DISK_MEGABYTES << 20) && says(&["disk limit"]) {
        "`ulimit -f` allows only small files"
    } else if (is_below(Resource::As, u64::MAX) || is_below(Resource::Data, u64::MAX))
        && says(&["memory", "allocate", "reserve", "initialization of vm"])
    {
        "`ulimit -v` or `ulimit -d` leaves its runtime too little memory"
    } else {
        return Ok(());
    };
    Err(SandboxError::Shortage(shortage))
}
