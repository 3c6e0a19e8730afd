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

    fn kilobytes(&self, label: &str) -> u64 {
        let status = read_to_string(format!("/proc/{}/status", self.0)).unwrap();
        status.split(label).nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    }

    /// The user and system time of the threads that it has now. Its own total counts only in
    /// hundredths of a second.
    pub fn cpu_seconds(&self) -> f64 {
        let threads = read_dir(format!("/proc/{}/task", self.0)).unwrap().flatten();
        let stats = threads.flat_map(|thread| read_to_string(thread.path().join("schedstat")));
        stats.map(|stat| stat.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9).sum()
    }

    /// Its open files and sockets.
    pub fn descriptors(&self) -> usize {
        read_dir(format!("/proc/{}/fd", self.0)).unwrap().count()
    }
}
