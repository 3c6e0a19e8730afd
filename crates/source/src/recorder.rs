//! The two files that a session can leave: its frames as a GIF, and its keys.

use std::path::Path;
use std::time::Duration;

use gifcast_codec::{Frame, Layout, Movie, TRAILER};
use gifcast_kit::TickLine;

use crate::output_file::OutputFile;
use crate::{KeyFileHeader, OutputError};

pub(crate) struct FrameRecorder {
    file: OutputFile,
    movie: Option<Movie>,
}

impl FrameRecorder {
    pub fn prepare(path: &Path) -> Result<FrameRecorder, OutputError> {
        Ok(FrameRecorder { file: OutputFile::prepare(path, &[TRAILER])?, movie: None })
    }

    /// Records `frame` from `time` on. The first frame's `layout` holds for the whole file.
    pub fn push(
        &mut self,
        layout: &Layout,
        frame: Frame,
        time: Duration,
    ) -> Result<(), OutputError> {
        self.file.append(|gif| match &mut self.movie {
            Some(movie) => movie.push(frame, time, gif),
            None => {
                gif.extend(layout.looping_header());
                self.movie = Some(Movie::new(layout.clone(), frame));
            }
        })
    }

    /// Brings the file up to date, as a recording that lasts until `end`.
    pub fn keep_current(&mut self, end: Duration) -> Result<(), OutputError> {
        self.file
            .keep_current(|gif| self.movie.iter().for_each(|movie| movie.clone().finish(end, gif)))
    }

    pub fn finish(mut self, end: Duration) -> Result<(), OutputError> {
        if let Some(movie) = self.movie {
            self.file.append(|gif| movie.finish(end, gif))?;
        }
        self.file.finish()
    }
}

pub(crate) struct KeyRecorder {
    file: OutputFile,
    header: KeyFileHeader,
    /// The last tick, if it had no keys and so has no line yet.
    silent_tick: Option<u64>,
}

impl KeyRecorder {
    pub fn prepare(path: &Path, header: KeyFileHeader) -> Result<KeyRecorder, OutputError> {
        let file = OutputFile::prepare(path, b"")?;
        Ok(KeyRecorder { file, header, silent_tick: None })
    }

    /// Starts the file, or starts it again.
    pub fn begin(&mut self) -> Result<(), OutputError> {
        self.silent_tick = None;
        self.file.start_over();
        self.file.append(|text| text.extend(self.header.to_string().bytes()))
    }

    pub fn push(&mut self, line: &TickLine) -> Result<(), OutputError> {
        self.silent_tick = line.events.is_empty().then_some(line.tick);
        self.file.append(|text| {
            if !line.events.is_empty() {
                text.extend(format!("{line}\n").bytes());
            }
        })
    }

    pub fn keep_current(&mut self) -> Result<(), OutputError> {
        self.file.keep_current(|text| write_last_line(self.silent_tick, text))
    }

    pub fn finish(mut self) -> Result<(), OutputError> {
        self.file.append(|text| write_last_line(self.silent_tick, text))?;
        self.file.finish()
    }
}

/// A key file's last line is the last tick, so that a replay ends where the game did.
fn write_last_line(silent_tick: Option<u64>, text: &mut Vec<u8>) {
    if let Some(tick) = silent_tick {
        text.extend(format!("{tick}\n").bytes());
    }
}
