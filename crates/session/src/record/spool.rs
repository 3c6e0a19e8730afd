//! Hands records to a thread that writes them, so that a slow file never holds up a live picture.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use gifcast_files::{OutputError, OutputFile, OutputProblem};
use parking_lot::{Condvar, Mutex};

use super::growing_file::{Batch, Format, GrowingFile};
use crate::{GLANCE, Stop};

/// Records are collected until there are this many bytes, or an update is due.
const BATCH_SIZE: usize = 64 << 10;
const UPDATE_INTERVAL: Duration = Duration::from_secs(1);

/// How many bytes may wait for a slow file before a headless run waits too.
const HEADLESS_BACKLOG: usize = 4 * BATCH_SIZE;

/// How many bytes may wait for a slow file before a live run gives it up.
const LIVE_BACKLOG: usize = 64 << 20;

/// A file that has taken nothing for this long counts as blocked.
const PATIENCE: Duration = Duration::from_secs(3);

/// How a session deals with a slow file.
#[derive(Clone)]
pub struct SlowFilePolicy {
    /// Nobody watches, so it may wait for the file.
    pub may_wait: bool,
    pub stop: Stop,
    pub tell: fn(&str),
}

pub struct Spool {
    path: PathBuf,
    policy: SlowFilePolicy,
    batches: Option<Sender<Batch>>,
    writer: Arc<Writer>,
    batch: Batch,
    is_current: bool,
    last_update: Option<Instant>,
    has_told_of_blockage: bool,
}

/// What the writing thread tells about itself.
struct Writer {
    state: Mutex<WriterState>,
    changed: Condvar,
}

struct WriterState {
    /// The bytes that it still has to write.
    backlog: usize,
    last_progress: Instant,
    /// Set when it has ended.
    outcome: Option<Result<(), OutputError>>,
}

impl Spool {
    pub fn start(
        output: OutputFile,
        format: Format,
        policy: SlowFilePolicy,
    ) -> Result<Spool, OutputError> {
        let path = output.path().to_owned();
        let state = WriterState { backlog: 0, last_progress: Instant::now(), outcome: None };
        let writer = Arc::new(Writer { state: Mutex::new(state), changed: Condvar::new() });
        let (sender, batches) = mpsc::channel();
        let shared = writer.clone();
        let write = move || {
            let outcome = shared.write(GrowingFile::new(output, format), batches);
            shared.report(|state| state.outcome = Some(outcome));
        };
        let thread = std::thread::Builder::new().name("recording".into());
        thread.spawn(write).map_err(|cause| OutputError::new(&path, cause))?;
        Ok(Spool {
            path,
            policy,
            batches: Some(sender),
            writer,
            batch: Batch::default(),
            is_current: true,
            last_update: None,
            has_told_of_blockage: false,
        })
    }

    /// Lets the next record replace all that the file holds.
    pub fn start_over(&mut self) {
        self.batch = Batch { starts_over: true, ..Batch::default() };
        self.last_update = None;
    }

    /// Adds the record, perhaps an empty one, that `record` appends to its argument.
    pub fn append(&mut self, record: impl FnOnce(&mut Vec<u8>)) -> Result<(), OutputError> {
        let before = self.batch.records.len();
        record(&mut self.batch.records);
        let end = self.batch.records.len();
        if end > before {
            self.batch.ends.push(end);
        }
        self.is_current = false;
        if end >= BATCH_SIZE { self.send() } else { Ok(()) }
    }

    /// Brings the file up to date, unless that was done lately. `preview` appends what the last
    /// record would be if there were no more.
    pub fn keep_current(&mut self, preview: impl FnOnce(&mut Vec<u8>)) -> Result<(), OutputError> {
        if self.last_update.is_some_and(|time| time.elapsed() < UPDATE_INTERVAL) {
            return Ok(());
        }
        self.check()?;
        if self.is_current {
            return Ok(());
        }
        self.is_current = true;
        self.last_update = Some(Instant::now());
        preview(&mut self.batch.preview);
        self.send()
    }

    /// Writes what is left. A file that got no record stays as it was.
    pub fn finish(mut self) -> Result<(), OutputError> {
        self.send()?;
        self.batches = None;
        self.wait_while(|state| state.outcome.is_none())
    }

    fn send(&mut self) -> Result<(), OutputError> {
        self.check()?;
        if self.policy.may_wait {
            self.wait_while(|state| state.backlog > HEADLESS_BACKLOG)?;
        }
        let batch = std::mem::take(&mut self.batch);
        let mut state = self.writer.state.lock();
        if state.backlog > LIVE_BACKLOG {
            return Err(OutputError::new(&self.path, OutputProblem::Blocked));
        }
        if state.backlog == 0 {
            state.last_progress = Instant::now();
        }
        state.backlog += size_of_batch(&batch);
        if let Some(batches) = &self.batches {
            // If the thread has ended, the next check finds out why.
            let _ = batches.send(batch);
        }
        Ok(())
    }

    /// Once the end is asked for, it waits only for a file that still takes something.
    fn wait_while(&mut self, must_wait: fn(&WriterState) -> bool) -> Result<(), OutputError> {
        loop {
            let mut state = self.writer.state.lock();
            if !must_wait(&state) {
                drop(state);
                return self.check();
            }
            self.writer.changed.wait_for(&mut state, GLANCE);
            let is_hopeless = state.is_blocked() && self.policy.stop.is_requested();
            drop(state);
            if is_hopeless {
                return Err(OutputError::new(&self.path, OutputProblem::Blocked));
            }
            self.check()?;
        }
    }

    /// Returns the writer's error, if it had one, and tells the user of a blocked file.
    fn check(&mut self) -> Result<(), OutputError> {
        let mut state = self.writer.state.lock();
        if let Some(failure) = state.outcome.take_if(|outcome| outcome.is_err()) {
            return failure;
        }
        if state.is_blocked() && !self.has_told_of_blockage {
            self.has_told_of_blockage = true;
            (self.policy.tell)(&format!(
                "warning: {} takes nothing; if it is a pipe, start a program that reads it.",
                self.path.display()
            ));
        }
        Ok(())
    }
}

impl Writer {
    fn write(&self, mut file: GrowingFile, batches: Receiver<Batch>) -> Result<(), OutputError> {
        for batch in batches {
            file.add(&batch, || self.report(|_| {}))?;
            self.report(|state| state.backlog -= size_of_batch(&batch));
        }
        file.finish()
    }

    fn report(&self, change: impl FnOnce(&mut WriterState)) {
        let mut state = self.state.lock();
        change(&mut state);
        state.last_progress = Instant::now();
        self.changed.notify_all();
    }
}

impl WriterState {
    fn is_blocked(&self) -> bool {
        self.backlog > 0 && self.last_progress.elapsed() > PATIENCE
    }
}

fn size_of_batch(batch: &Batch) -> usize {
    batch.records.len() + batch.preview.len()
}
