//! Records tick lines as a key file.

use std::path::Path;

use gifcast_files::{FileKind, OutputError, OutputFile};
use gifcast_kit::TickLine;

use super::growing_file::Format;
use super::spool::{SlowFilePolicy, Spool};
use crate::{KeyFile, KeyFileHeader};

const KEY_FILE: FileKind =
    FileKind { name: "key file", extensions: &["keys", "txt"], is_start: KeyFile::is_start };

pub struct KeyRecorder {
    spool: Spool,
    header: KeyFileHeader,
    /// The last tick, if it had no keys and so has no line yet.
    silent_tick: Option<u64>,
}

impl KeyRecorder {
    pub fn prepare(
        path: &Path,
        header: KeyFileHeader,
        policy: SlowFilePolicy,
    ) -> Result<KeyRecorder, OutputError> {
        let spool = Spool::start(OutputFile::claim(path, &KEY_FILE)?, Format::Lines, policy)?;
        Ok(KeyRecorder { spool, header, silent_tick: None })
    }

    /// Starts the file, or starts it again.
    pub fn begin(&mut self) -> Result<(), OutputError> {
        self.silent_tick = None;
        self.spool.start_over();
        self.spool.append(|text| text.extend(self.header.to_string().bytes()))
    }

    pub fn push(&mut self, line: &TickLine) -> Result<(), OutputError> {
        self.silent_tick = line.events.is_empty().then_some(line.tick);
        self.spool.append(|text| {
            if !line.events.is_empty() {
                text.extend(format!("{line}\n").bytes());
            }
        })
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
