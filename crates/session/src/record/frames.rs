//! Records frames as a GIF.

use std::path::Path;
use std::time::Duration;

use gifcast_codec::{Frame, Indexer, Layout, Movie, Scale};
use gifcast_files::{FileKind, OutputError, OutputFile};
use gifcast_port::Moment;

use super::growing_file::Format;
use super::spool::{SlowFilePolicy, Spool};

const GIF: FileKind = FileKind {
    name: "GIF",
    extensions: &["gif"],
    is_start: |start| start.starts_with("GIF89a") || start.starts_with("GIF87a"),
};

pub struct FrameRecorder {
    spool: Spool,
    pub indexer: Indexer,
    joins_equal_frames: bool,
    /// From the first frame on.
    recording: Option<Recording>,
}

#[derive(Clone)]
struct Recording {
    movie: Movie,
    /// It goes out with the first image, because a GIF without an image is of no use.
    unwritten_header: Option<Vec<u8>>,
}

impl FrameRecorder {
    pub fn prepare(
        path: &Path,
        joins_equal_frames: bool,
        policy: SlowFilePolicy,
    ) -> Result<FrameRecorder, OutputError> {
        let spool = Spool::start(OutputFile::claim(path, &GIF)?, Format::Gif, policy)?;
        Ok(FrameRecorder {
            spool,
            indexer: Indexer::default(),
            joins_equal_frames,
            recording: None,
        })
    }

    /// Records `moment` from `time` on. The first one's scale holds for the whole file.
    pub fn push(&mut self, moment: &Moment, time: Duration) -> Result<(), OutputError> {
        let frame = moment.picture.indexed(&mut self.indexer);
        self.spool.append(|gif| match &mut self.recording {
            Some(recording) => recording.push(frame, time, gif),
            None => {
                self.recording = Some(Recording::new(moment.scale, frame, self.joins_equal_frames))
            }
        })
    }

    /// Brings the file up to date, as a recording that lasts until `end`.
    pub fn keep_current(&mut self, end: Duration) -> Result<(), OutputError> {
        let Some(recording) = &self.recording else { return Ok(()) };
        self.spool.keep_current(|gif| recording.clone().finish(end, gif))
    }

    pub fn finish(mut self, end: Duration) -> Result<(), OutputError> {
        if let Some(recording) = self.recording {
            self.spool.append(|gif| recording.finish(end, gif))?;
        }
        self.spool.finish()
    }
}

impl Recording {
    fn new(scale: Scale, first: Frame, joins_equal_frames: bool) -> Recording {
        let layout = Layout::for_frame(scale, &first);
        Recording {
            unwritten_header: Some(layout.looping_header()),
            movie: Movie::new(layout, first).joining_equal_frames(joins_equal_frames),
        }
    }

    fn push(&mut self, frame: Frame, time: Duration, gif: &mut Vec<u8>) {
        let start = gif.len();
        self.movie.push(frame, time, gif);
        if let Some(header) = self.unwritten_header.take_if(|_| gif.len() > start) {
            gif.splice(start..start, header);
        }
    }

    fn finish(self, end: Duration, gif: &mut Vec<u8>) {
        gif.extend(self.unwritten_header.unwrap_or_default());
        self.movie.finish(end, gif);
    }
}
