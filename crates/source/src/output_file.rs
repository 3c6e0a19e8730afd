//! A file that grows by whole records, and is complete whenever it is looked at.

use std::fs::File;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Records are collected until there are this many bytes, or an update is due.
const BATCH_SIZE: usize = 64 << 10;
const UPDATE_INTERVAL: Duration = Duration::from_secs(1);

/// A file can't be written.
#[derive(Debug, thiserror::Error)]
#[error("can't write {}: {cause}; {}", path.display(), cure(cause))]
pub struct OutputError {
    path: PathBuf,
    cause: io::Error,
}

impl OutputError {
    /// The system has refused to write to `path`.
    pub fn new(path: &Path, cause: io::Error) -> OutputError {
        OutputError { path: path.to_owned(), cause }
    }

    /// Did the reader of a pipe go away? That is no fault worth a message.
    pub fn is_closed_pipe(&self) -> bool {
        self.cause.kind() == ErrorKind::BrokenPipe
    }
}

fn cure(cause: &io::Error) -> &'static str {
    match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "make room or choose another disk. What fitted is kept"
        }
        ErrorKind::NotFound => "create its folder first",
        ErrorKind::IsADirectory => "name a file, not a folder",
        _ => "choose a place where you may write",
    }
}

/// Checks that `path` can be written, without touching it.
pub fn check_writable(path: &Path) -> Result<(), OutputError> {
    let check = match path.metadata() {
        Ok(found) if found.is_file() || found.is_dir() => File::options().write(true).open(path),
        // Opening a named pipe on trial would end its reader's input.
        Ok(_) => return Ok(()),
        Err(_) => tempfile::tempfile_in(Path::new(".").join(path).parent().unwrap_or(path)),
    };
    check.map(drop).map_err(|cause| OutputError::new(path, cause))
}

/// Where a file is or would be, with the links in its folder's path resolved.
pub fn real_place(path: &Path) -> Option<PathBuf> {
    Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

pub(crate) struct OutputFile {
    path: PathBuf,
    /// Opened only once there is something to write.
    file: Option<File>,
    /// After a failure the file is left as it is.
    failed: bool,
    /// What has to follow the last record.
    ending: &'static [u8],
    /// The bytes of all records in the file.
    written: u64,
    batch: Vec<u8>,
    record_ends: Vec<usize>,
    is_current: bool,
    last_update: Option<Instant>,
}

impl OutputFile {
    /// Checks that `path` can be written, without touching it.
    pub fn prepare(path: &Path, ending: &'static [u8]) -> Result<OutputFile, OutputError> {
        check_writable(path)?;
        Ok(OutputFile::new(path, ending))
    }

    fn new(path: &Path, ending: &'static [u8]) -> OutputFile {
        OutputFile {
            path: path.to_owned(),
            file: None,
            failed: false,
            ending,
            written: 0,
            batch: Vec::new(),
            record_ends: Vec::new(),
            is_current: true,
            last_update: None,
        }
    }

    /// Lets the next record replace all that the file holds.
    pub fn start_over(&mut self) {
        *self = OutputFile::new(&self.path, self.ending);
    }

    /// Adds the record, perhaps an empty one, that `record` appends to its argument.
    pub fn append(&mut self, record: impl FnOnce(&mut Vec<u8>)) -> Result<(), OutputError> {
        record(&mut self.batch);
        if self.batch.len() > self.record_ends.last().copied().unwrap_or(0) {
            self.record_ends.push(self.batch.len());
        }
        self.is_current = false;
        if self.batch.len() >= BATCH_SIZE { self.write_batch(&[], false) } else { Ok(()) }
    }

    /// Brings the file up to date, unless that was done lately. `preview` appends what the last
    /// record would be if there were no more; the next write replaces it.
    pub fn keep_current(&mut self, preview: impl FnOnce(&mut Vec<u8>)) -> Result<(), OutputError> {
        if self.is_current || self.last_update.is_some_and(|time| time.elapsed() < UPDATE_INTERVAL)
        {
            return Ok(());
        }
        (self.is_current, self.last_update) = (true, Some(Instant::now()));
        let mut last_record = Vec::new();
        preview(&mut last_record);
        self.write_batch(&last_record, false)
    }

    /// Writes what is left. A file that got no record stays untouched.
    pub fn finish(mut self) -> Result<(), OutputError> {
        if self.file.is_none() && self.batch.is_empty() {
            Ok(())
        } else {
            self.write_batch(&[], true)
        }
    }

    fn write_batch(&mut self, preview: &[u8], is_last: bool) -> Result<(), OutputError> {
        let outcome = if self.failed { Ok(()) } else { self.try_write_batch(preview, is_last) };
        if outcome.is_err() {
            // The first error is the one to report.
            let _ = self.cut_back();
            self.failed = true;
        }
        self.batch.clear();
        self.record_ends.clear();
        outcome.map_err(|cause| OutputError { path: self.path.clone(), cause })
    }

    fn try_write_batch(&mut self, preview: &[u8], is_last: bool) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(File::create(&self.path)?),
        };
        // A regular file gets its ending each time, and the next batch overwrites it. So even a
        // process that is killed leaves a complete file.
        let is_regular = file.metadata()?.is_file();
        let records = self.batch.len() as u64;
        if is_regular || is_last {
            self.batch.extend(preview.iter().chain(self.ending));
        }
        file.write_all(&self.batch)?;
        if is_regular {
            file.set_len(self.written + self.batch.len() as u64)?;
            file.seek(SeekFrom::Start(self.written + records))?;
        }
        self.written += records;
        Ok(())
    }

    /// After a failed write, ends the file behind the last record that got in whole.
    fn cut_back(&mut self) -> io::Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let room = file.metadata()?.len().saturating_sub(self.ending.len() as u64);
        let mut ends = self.record_ends.iter().map(|&end| self.written + end as u64);
        let end = ends.rfind(|&end| end <= room).unwrap_or(self.written);
        file.set_len(end)?;
        file.seek(SeekFrom::Start(end))?;
        file.write_all(self.ending)
    }
}
