//! The memory that a program's processes really use.

use std::collections::HashSet;
use std::fs;

/// Do `tasks` use more than this many `megabytes` together? Files that they have mapped don't
/// count, because the system can drop those at any time.
pub fn is_above(megabytes: u64, tasks: &[i32]) -> bool {
    let limit = megabytes.saturating_mul(1024);
    let processes = processes(tasks);
    let at_most: u64 = processes.iter().map(|process| process.kilobytes).sum();
    // Pages that processes share after a fork count for each of them so far. Dividing those among
    // them is slow, and so it is done only when it matters.
    at_most > limit && processes.iter().map(Process::own_share).sum::<u64>() > limit
}

struct Process {
    /// Any one of its threads.
    task: i32,
    kilobytes: u64,
}

impl Process {
    fn own_share(&self) -> u64 {
        let shares = fs::read_to_string(format!("/proc/{}/smaps_rollup", self.task));
        let shares = shares.ok().and_then(|text| sum(&text, &["Pss_Anon", "Pss_Shmem", "SwapPss"]));
        shares.unwrap_or(self.kilobytes)
    }
}

fn processes(tasks: &[i32]) -> Vec<Process> {
    let mut seen = HashSet::new();
    let new_process = |&task: &i32| {
        // The status begins with a name that the program chooses, and that need not be text.
        let status = fs::read(format!("/proc/{task}/status")).ok()?;
        let status = String::from_utf8_lossy(&status);
        let kilobytes = sum(&status, &["RssAnon", "RssShmem", "VmSwap", "VmPTE"])?;
        seen.insert(field(&status, "Tgid")?).then_some(Process { task, kilobytes })
    };
    tasks.iter().filter_map(new_process).collect()
}

fn sum(text: &str, names: &[&str]) -> Option<u64> {
    names.iter().map(|name| field(text, name)).sum()
}

/// The number in a line such as `RssAnon:   512 kB`.
fn field(text: &str, name: &str) -> Option<u64> {
    let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
    value.split_whitespace().next()?.parse().ok()
}
