//! Where whole pictures and clips are encoded, away from the threads that serve sockets.
//!
//! Work keeps its picture in memory until it is done. So when there is too much of it, viewers wait
//! without a picture, and then take the one that is newest by that time.

use std::collections::HashMap;
use std::pin::Pin;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::sync::Notify;
use tokio::sync::futures::Notified;
use tokio::task::JoinHandle;

use crate::metrics::Metrics;

/// What work is done on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Material {
    /// Tells it from any other.
    pub address: usize,
    /// About how much memory it takes, with what is made of it.
    pub size: usize,
}

pub(crate) struct Workshop {
    pub metrics: Arc<Metrics>,
    /// All serving threads use this one's workers, so more of them don't encode more at once.
    runtime: Handle,
    capacity: usize,
    bench: Mutex<Bench>,
    job_done: Notify,
}

#[derive(Default)]
struct Bench {
    /// How many jobs each material has.
    jobs: HashMap<Material, usize>,
    size: usize,
}

/// A material stays on the bench for as long as one of these is kept.
struct Ticket {
    workshop: Arc<Workshop>,
    material: Material,
}

impl Workshop {
    pub fn new(runtime: Handle, capacity: usize, metrics: Arc<Metrics>) -> Arc<Workshop> {
        let (bench, job_done) = Default::default();
        Arc::new(Workshop { metrics, runtime, capacity, bench, job_done })
    }

    pub fn in_use(&self) -> usize {
        self.bench.lock().size
    }

    /// `None` if work on this `material` may start now. Otherwise let go of it, wait, and ask again.
    pub fn wait_before(&self, material: Material) -> Option<Pin<Box<Notified<'_>>>> {
        let bench = self.bench.lock();
        let fits = bench.size + self.size_of(material) <= self.capacity;
        let may_start = fits || bench.jobs.contains_key(&material);
        (!may_start).then(|| Box::pin(self.job_done.notified()))
    }

    /// However large a material is, it leaves room for others.
    fn size_of(&self, material: Material) -> usize {
        material.size.min(self.capacity / 4 * 3)
    }

    /// Does `work` on another thread, even if all who wait for it leave.
    pub fn start<T: Send + 'static>(
        self: &Arc<Self>,
        material: Material,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> JoinHandle<T> {
        let ticket = Ticket::new(self.clone(), material);
        self.runtime.spawn_blocking(move || {
            let _ticket = ticket;
            work()
        })
    }
}

impl Ticket {
    fn new(workshop: Arc<Workshop>, material: Material) -> Ticket {
        let mut bench = workshop.bench.lock();
        let jobs = bench.jobs.entry(material).or_default();
        *jobs += 1;
        if *jobs == 1 {
            bench.size += workshop.size_of(material);
        }
        drop(bench);
        Ticket { workshop, material }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let Ticket { workshop, material } = self;
        let mut bench = workshop.bench.lock();
        match bench.jobs.remove(material) {
            Some(jobs @ 2..) => _ = bench.jobs.insert(*material, jobs - 1),
            _ => bench.size -= workshop.size_of(*material),
        }
        drop(bench);
        workshop.job_done.notify_waiters();
    }
}
