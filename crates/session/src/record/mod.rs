//! The two files that a session can leave: its frames as a GIF, and its keys.

mod frames;
mod growing_file;
mod keys;
mod spool;
mod timeline;

use gifcast_files::OutputError;
use gifcast_kit::TickLine;
use gifcast_port::{Moment, Picture};

use crate::{Pace, SessionOptions, Stop};
use frames::FrameRecorder;
use keys::KeyRecorder;
use spool::SlowFilePolicy;
use timeline::Timeline;

pub(crate) struct Recorders {
    frames: Option<FrameRecorder>,
    keys: Option<KeyRecorder>,
    timeline: Timeline,
    failures: Failures,
}

/// What happens when a file can't be written any further.
struct Failures {
    are_survived: bool,
    tell: fn(&str),
    /// The first that was survived.
    first: Option<OutputError>,
}

impl Recorders {
    /// Claims the files. What they hold stays until the first frame.
    pub fn prepare(options: &SessionOptions, stop: &Stop) -> Result<Recorders, OutputError> {
        let may_wait = matches!(options.pace, Pace::Headless(_));
        let policy = SlowFilePolicy { may_wait, stop: stop.clone(), tell: options.tell };
        let mut recorders = Recorders {
            frames: None,
            keys: None,
            timeline: Timeline::new(options.pace.fps()),
            failures: Failures {
                are_survived: options.outlives_its_files,
                tell: options.tell,
                first: None,
            },
        };
        if let Some(path) = &options.record {
            recorders.frames =
                Some(FrameRecorder::prepare(path, options.joins_equal_frames, policy.clone())?);
        }
        if let Some((path, header)) = &options.save_keys {
            recorders.keys = Some(KeyRecorder::prepare(path, header.clone(), policy)?);
        }
        Ok(recorders)
    }

    /// The source has started, or started again. The key file starts over, and the GIF goes on.
    pub fn begin(&mut self) -> Result<(), OutputError> {
        self.timeline.restart();
        self.failures.guard(&mut self.keys, KeyRecorder::begin)
    }

    pub fn records_frames(&self) -> bool {
        self.frames.is_some()
    }

    pub fn pause(&mut self) {
        self.timeline.pause();
    }

    pub fn push_keys(&mut self, line: &TickLine) -> Result<(), OutputError> {
        self.failures.guard(&mut self.keys, |keys| keys.push(line))
    }

    /// The first who needs a picture's palette chooses it for all. That must be the recording,
    /// which sees every frame, so that it doesn't depend on who watches.
    pub fn choose_colors(&mut self, picture: &Picture) {
        if let Some(frames) = &mut self.frames {
            picture.indexed(&mut frames.indexer);
        }
    }

    pub fn push_frame(&mut self, moment: &Moment) -> Result<(), OutputError> {
        self.failures.guard(&mut self.frames, |frames| {
            frames.push(moment, self.timeline.place(moment.tick))
        })?;
        self.keep_current()
    }

    /// Writes what the files lack, about once a second.
    pub fn keep_current(&mut self) -> Result<(), OutputError> {
        self.failures.guard(&mut self.keys, KeyRecorder::keep_current)?;
        self.failures.guard(&mut self.frames, |frames| frames.keep_current(self.timeline.end()))
    }

    /// Completes the files, and survives a failure if it survives others.
    pub fn finish_files(&mut self) -> Result<(), OutputError> {
        self.close().or_else(|error| self.failures.survive(error))
    }

    /// Completes the files. A failure that was survived is returned now.
    pub fn finish(&mut self) -> Result<(), OutputError> {
        let closed = self.close();
        self.failures.first.take().map_or(closed, Err)
    }

    fn close(&mut self) -> Result<(), OutputError> {
        let end = self.timeline.final_end();
        let keys = self.keys.take().map_or(Ok(()), KeyRecorder::finish);
        let frames = self.frames.take().map_or(Ok(()), |frames| frames.finish(end));
        frames.and(keys)
    }
}

impl Drop for Recorders {
    /// After a panic, the frames and keys that led to it are what its author needs most.
    fn drop(&mut self) {
        let _ = self.finish();
    }
}

impl Failures {
    /// Lets the `recorder` do some `work`, if there is one. One that fails is given up.
    fn guard<R>(
        &mut self,
        recorder: &mut Option<R>,
        work: impl FnOnce(&mut R) -> Result<(), OutputError>,
    ) -> Result<(), OutputError> {
        let Some(Err(error)) = recorder.as_mut().map(work) else { return Ok(()) };
        *recorder = None;
        self.survive(error)
    }

    fn survive(&mut self, error: OutputError) -> Result<(), OutputError> {
        if !self.are_survived || error.is_closed_pipe() {
            return Err(error);
        }
        (self.tell)(&format!("warning: {error}. That file ends here, and all else goes on."));
        self.first.get_or_insert(error);
        Ok(())
    }
}
