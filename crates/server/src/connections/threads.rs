//! The threads that serve connections. There is one until a crowd needs more.
//!
//! Each has a runtime of its own, and a connection stays where it began. Tokio's runtime for many
//! threads would start them all at once, and wake them to look for work however little there is.

use std::io;
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use tokio::net::TcpStream;
use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::{oneshot, watch};

use crate::metrics::Metrics;

/// A thread with this many connections leaves new ones to another, if there can be one. A frame
/// takes about a hundredth of a second to reach them all.
const CROWD: usize = 1000;

/// A thread has at most this many workers for what takes long. They start when they are needed.
const WORKERS: usize = 4;

/// The runtime for one thread.
pub(crate) fn new_runtime() -> io::Result<Runtime> {
    Builder::new_current_thread().max_blocking_threads(WORKERS).enable_all().build()
}

/// A connection counts among its thread's for as long as this is kept. Every request has it as an
/// extension.
#[derive(Clone)]
pub(crate) struct Seat {
    _counted: watch::Receiver<()>,
}

pub(crate) struct Threads {
    /// The first is the one that accepts connections.
    all: Vec<Thread>,
    most: usize,
    metrics: Arc<Metrics>,
}

struct Thread {
    runtime: Handle,
    /// Each of its connections holds a receiver.
    seats: watch::Sender<()>,
    running: Option<Running>,
}

/// A further thread, which runs until the sender is dropped.
type Running = (oneshot::Sender<()>, JoinHandle<Option<Runtime>>);

impl Threads {
    /// Begins with the caller's thread, and grows to `most`.
    pub fn new(most: usize, metrics: Arc<Metrics>) -> Threads {
        metrics.note_serving_thread(1);
        let seats = watch::Sender::new(());
        let first = Thread { runtime: Handle::current(), seats, running: None };
        Threads { all: vec![first], most, metrics }
    }

    pub fn connections(&self) -> usize {
        self.all.iter().map(Thread::connections).sum()
    }

    /// Has one of the threads `serve` a `socket` that the first has accepted.
    pub fn spawn<F: Future<Output = ()> + Send + 'static>(
        &mut self,
        socket: TcpStream,
        serve: impl FnOnce(TcpStream, Seat) -> F,
    ) -> io::Result<()> {
        let index = self.choose();
        let thread = &self.all[index];
        let _on_that_thread = thread.runtime.enter();
        // A socket tells of its news to the runtime that it was made in.
        let socket = if index == 0 { socket } else { TcpStream::from_std(socket.into_std()?)? };
        thread.runtime.spawn(serve(socket, Seat { _counted: thread.seats.subscribe() }));
        Ok(())
    }

    /// The first thread that has no crowd, so that the others go back to sleep when that has left.
    /// Otherwise a new one, or the least busy.
    fn choose(&mut self) -> usize {
        if let Some(index) = self.all.iter().position(|thread| thread.connections() < CROWD) {
            return index;
        }
        if self.all.len() < self.most {
            match Thread::start(self.all.len() + 1, self.metrics.clone()) {
                Ok(thread) => self.all.push(thread),
                Err(error) => {
                    tracing::warn!("can't start another thread for viewers: {error}");
                    self.most = self.all.len();
                }
            }
        }
        (0..self.all.len()).min_by_key(|&index| self.all[index].connections()).unwrap_or(0)
    }

    pub async fn wait_until_empty(&self) {
        for thread in &self.all {
            thread.seats.closed().await;
        }
    }

    /// Ends the further threads. Their runtimes are dropped only once all have ended, because a
    /// page's channel may go from one to another with its timers.
    pub fn stop(self) -> Vec<Runtime> {
        let stop = |(keep_running, thread): Running| {
            drop(keep_running);
            thread.join().ok().flatten()
        };
        self.all.into_iter().filter_map(|thread| thread.running).filter_map(stop).collect()
    }
}

impl Thread {
    fn start(number: usize, metrics: Arc<Metrics>) -> io::Result<Thread> {
        let (keep_running, stopped) = oneshot::channel();
        let (reply, started) = mpsc::channel();
        // The thread makes its own runtime. If it can't start, none has to be dropped in a task,
        // which Tokio forbids.
        let run = move || {
            let runtime = new_runtime().map_err(|error| reply.send(Err(error))).ok()?;
            metrics.note_serving_thread(number);
            reply.send(Ok(runtime.handle().clone())).ok()?;
            let _ = runtime.block_on(stopped);
            Some(runtime)
        };
        let thread = std::thread::Builder::new().name(format!("server {number}")).spawn(run)?;
        let runtime = started.recv().map_err(io::Error::other)??;
        Ok(Thread { runtime, seats: watch::Sender::new(()), running: Some((keep_running, thread)) })
    }

    fn connections(&self) -> usize {
        self.seats.receiver_count()
    }
}
