//! Records tick lines as a key file.

use std::path::Path;

use gifcast_files::{FileKind, OutputError, OutputFile};
use gifcast_kit::{Senses, TickLine};

use super::growing_file::Format;
use super::spool::{SlowFilePolicy, Spool};
use crate::{KeyFile, KeyFileHeader};

const KEY_FILE: FileKind =
    FileKind { name: "key file", extensions: &["keys", "txt"], is_start: KeyFile::is_start };

pub struct KeyRecorder {
    spool: Spool,
    header: KeyFileHeader,
    /// Can the file be written again from its start? A pipe can't.
    is_regular: bool,
    /// The lines so far, while the file is of format 1 because the pointer has not been used.
    /// They are written again under the full header when it is.
    lines_of_format_1: Option<String>,
    /// The last tick, if it had no keys and so has no line yet.
    silent_tick: Option<u64>,
}

impl KeyRecorder {
    pub fn prepare(
        path: &Path,
        header: KeyFileHeader,
        policy: SlowFilePolicy,
    ) -> Result<KeyRecorder, OutputError> {
        let file = OutputFile::claim(path, &KEY_FILE)?;
        let is_regular = file.regular().is_some();
        let spool = Spool::start(file, Format::Lines, policy)?;
        Ok(KeyRecorder { spool, header, is_regular, lines_of_format_1: None, silent_tick: None })
    }

    /// Starts the file, or starts it again.
    pub fn begin(&mut self) -> Result<(), OutputError> {
        self.silent_tick = None;
        let mut header = self.header.clone();
        // Older releases can then replay a game in which nobody used the pointer.
        if header.senses == Senses::POINTER && self.is_regular {
            header.senses = Senses::NONE;
            self.lines_of_format_1 = Some(String::new());
        }
        self.start_over(&header.to_string())
    }

    fn start_over(&mut self, start: &str) -> Result<(), OutputError> {
        self.spool.start_over();
        self.spool.append(|text| text.extend(start.bytes()))
    }

    pub fn push(&mut self, line: &TickLine) -> Result<(), OutputError> {
        self.silent_tick = line.events.is_empty().then_some(line.tick);
        let uses_pointer = line.events.iter().any(|event| event.needs().pointer);
        if let Some(lines) = self.lines_of_format_1.take_if(|_| uses_pointer) {
            self.start_over(&format!("{}{lines}", self.header))?;
        }
        let record = if line.events.is_empty() { String::new() } else { format!("{line}\n") };
        if let Some(lines) = &mut self.lines_of_format_1 {
            lines.push_str(&record);
        }
        self.spool.append(|text| text.extend(record.bytes()))
    }

    pub fn keep_current(&mut self) -> Result<(), OutputError> {
        self.spool.keep_current(|text| write_last_line(self.silent_tick, text))
    }

    pub fn finish(mut self) -> Result<(), OutputError> {
        self.spool.append(|text| write_last_line(self.silent_tick, text))?;
        self.spool.finish()
    }
}

/// A key file's last line is the last tick, so that a replay ends where the game did.
fn write_last_line(silent_tick: Option<u64>, text: &mut Vec<u8>) {
    if let Some(tick) = silent_tick {
        text.extend(format!("{tick}\n").bytes());
    }
}
