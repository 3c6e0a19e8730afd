use std::collections::BTreeMap;
use std::fs::{read_dir, read_to_string};

/// What the process with this id takes of the machine, by Linux's /proc.
pub struct Usage(pub u32);

impl Usage {
    /// Its memory now, in kilobytes.
    pub fn memory(&self) -> u64 {
        self.kilobytes("VmRSS:")
    }

    /// The most memory that it has used, in kilobytes.
    pub fn peak_memory(&self) -> u64 {
        self.kilobytes("VmHWM:")
    }

    /// The memory of this process and of all below it, in kilobytes. What they share counts once.
    pub fn family_memory(&self) -> u64 {
        let totals = read_to_string(format!("/proc/{}/smaps_rollup", self.0)).unwrap_or_default();
        let own = totals.split_whitespace().skip_while(|word| *word != "Pss:").nth(1);
        let of_children: u64 = self.children().map(|child| child.family_memory()).sum();
        own.map_or(0, |own| own.parse().unwrap()) + of_children
    }

    /// The processes that it has started.
    pub fn children(&self) -> impl Iterator<Item = Usage> + use<> {
        let processes = read_dir("/proc").unwrap().flatten();
        let ids = processes.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        let parent = format!("\nPPid:\t{}\n", self.0);
        let is_child = move |id: &u32| {
            read_to_string(format!("/proc/{id}/status"))
                .is_ok_and(|status| status.contains(&parent))
        };
        ids.filter(is_child).map(Usage)
    }

    /// The name of its program.
    pub fn name(&self) -> String {
        read_to_string(format!("/proc/{}/comm", self.0)).unwrap_or_default().trim().to_owned()
    }

    fn kilobytes(&self, label: &str) -> u64 {
        let status = read_to_string(format!("/proc/{}/status", self.0)).unwrap();
        status.split(label).nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    }

    /// The user and system time of the threads that it has now. Its own total counts only in
    /// hundredths of a second.
    pub fn cpu_seconds(&self) -> f64 {
        self.cpu_seconds_by_thread().values().sum()
    }

    /// The same by the threads' names.
    pub fn cpu_seconds_by_thread(&self) -> BTreeMap<String, f64> {
        let mut seconds = BTreeMap::new();
        for thread in read_dir(format!("/proc/{}/task", self.0)).unwrap().flatten() {
            let read = |file| read_to_string(thread.path().join(file));
            let (Ok(name), Ok(times)) = (read("comm"), read("schedstat")) else { continue };
            let nanoseconds: f64 = times.split(' ').next().unwrap().parse().unwrap();
            *seconds.entry(name.trim().to_owned()).or_default() += nanoseconds / 1e9;
        }
        seconds
    }

    /// Its open files and sockets.
    pub fn descriptors(&self) -> usize {
        read_dir(format!("/proc/{}/fd", self.0)).unwrap().count()
    }
}
