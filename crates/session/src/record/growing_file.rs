//! A file that grows by whole records, and can be read whenever the process is killed.
//!
//! A kill can stop a write at any byte. So new records are first written where no reader looks,
//! and are then let in by changing single bytes.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use gifcast_codec::TRAILER;
use gifcast_files::{OutputError, OutputFile};

/// A pipe's reader shows that it is alive by taking this much.
const PIECE: usize = 16 << 10;

#[derive(Clone, Copy)]
pub enum Format {
    /// Readers stop at the trailer.
    Gif,
    /// Readers skip lines that begin with `#`.
    Lines,
}

/// Records that are written together.
#[derive(Default)]
pub struct Batch {
    /// They replace all that the file holds.
    pub starts_over: bool,
    pub records: Vec<u8>,
    /// Where each record ends.
    pub ends: Vec<usize>,
    /// What the last record would be if there were no more. The next batch replaces it.
    pub preview: Vec<u8>,
}

pub struct GrowingFile {
    output: OutputFile,
    format: Format,
    /// A pipe or a device, once it is open.
    stream: Option<File>,
    /// The bytes of all records in a regular file.
    written: u64,
}

impl GrowingFile {
    pub fn new(output: OutputFile, format: Format) -> GrowingFile {
        GrowingFile { output, format, stream: None, written: 0 }
    }

    /// Adds the `batch`, or as many of its records as there is room for. `is_alive` is called
    /// whenever a pipe has taken some.
    pub fn add(&mut self, batch: &Batch, is_alive: impl Fn()) -> Result<(), OutputError> {
        if self.output.regular().is_none() {
            return self.send(&batch.records, is_alive).map_err(|cause| self.error(cause));
        }
        if batch.starts_over {
            self.written = 0;
        }
        self.add_records(&batch.records, &batch.preview).inspect_err(|_| self.add_what_fits(batch))
    }

    /// Only a stream still lacks its ending.
    pub fn finish(mut self) -> Result<(), OutputError> {
        let Some(mut stream) = self.stream.take() else { return Ok(()) };
        stream.write_all(self.format.ending()).map_err(|cause| self.error(cause))
    }

    fn error(&self, cause: io::Error) -> OutputError {
        OutputError::new(self.output.path(), cause)
    }

    fn send(&mut self, records: &[u8], is_alive: impl Fn()) -> io::Result<()> {
        for piece in records.chunks(PIECE) {
            let stream = match &mut self.stream {
                Some(stream) => stream,
                None => self.stream.insert(self.output.open_stream()?),
            };
            stream.write_all(piece)?;
            is_alive();
        }
        Ok(())
    }

    fn add_what_fits(&mut self, batch: &Batch) {
        let mut start = 0;
        for &end in &batch.ends {
            if self.add_records(&batch.records[start..end], &[]).is_err() {
                return;
            }
            start = end;
        }
    }

    fn add_records(&mut self, records: &[u8], preview: &[u8]) -> Result<(), OutputError> {
        let bytes = [records, preview].concat();
        let format = self.format;
        match self.output.regular() {
            Some(file) if self.written > 0 => {
                format.append(file, self.written, &bytes).map_err(|cause| {
                    // The first error is the one to report.
                    let _ = format.end_at(file, self.written);
                    self.error(cause)
                })?;
            }
            _ if bytes.is_empty() => {}
            _ => self.output.replace(|file| {
                file.write_all(&bytes)?;
                file.write_all(format.ending())
            })?,
        }
        self.written += records.len() as u64;
        Ok(())
    }
}

impl Format {
    /// What has to follow the last record.
    fn ending(self) -> &'static [u8] {
        match self {
            Format::Gif => &[TRAILER],
            Format::Lines => &[],
        }
    }

    /// Drops all that lies behind the record that ends at `end`.
    fn end_at(self, file: &File, end: u64) -> io::Result<()> {
        write_at(file, end, self.ending())?;
        file.set_len(end + self.ending().len() as u64)
    }

    /// Puts `bytes` behind the record that ends at `end`.
    fn append(self, file: &File, end: u64, bytes: &[u8]) -> io::Result<()> {
        self.end_at(file, end)?;
        let Some((first, others)) = bytes.split_first() else { return Ok(()) };
        match self {
            Format::Gif => {
                write_at(file, end + bytes.len() as u64, self.ending())?;
                write_at(file, end + 1, others)?;
                // This takes the place of the old trailer.
                write_at(file, end, &[*first])
            }
            Format::Lines => {
                write_at(file, end, &as_comments(bytes))?;
                write_at(file, end, bytes)
            }
        }
    }
}

/// The `lines`, each with `#` in place of its first byte.
fn as_comments(lines: &[u8]) -> Vec<u8> {
    let mut comments = lines.to_vec();
    for line in comments.split_inclusive_mut(|&byte| byte == b'\n') {
        line[0] = b'#';
    }
    comments
}

fn write_at(mut file: &File, position: u64, bytes: &[u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(position))?;
    file.write_all(bytes)
}
