//! Records frames as a GIF.

use std::path::Path;
use std::time::Duration;

use gifcast_codec::{Frame, Layout, Movie};

use super::growing_file::Format;
use super::spool::{Manner, Spool};
use crate::{FileKind, OutputError, OutputFile};

const GIF: FileKind = FileKind {
    name: "GIF",
    extensions: &["gif"],
    is_start: |start| start.starts_with("GIF89a") || start.starts_with("GIF87a"),
};

pub struct FrameRecorder {
    spool: Spool,
    /// From the first frame on.
    reel: Option<Reel>,
}

#[derive(Clone)]
struct Reel {
    movie: Movie,
    /// It goes out with the first image, because a GIF without an image is of no use.
    unwritten_header: Option<Vec<u8>>,
}

impl FrameRecorder {
    pub fn prepare(path: &Path, manner: Manner) -> Result<FrameRecorder, OutputError> {
        let spool = Spool::start(OutputFile::claim(path, &GIF)?, Format::Gif, manner)?;
        Ok(FrameRecorder { spool, reel: None })
    }

    /// Records `frame` from `time` on. The first frame's `layout` holds for the whole file.
    pub fn push(
        &mut self,
        layout: &Layout,
        frame: Frame,
        time: Duration,
    ) -> Result<(), OutputError> {
        self.spool.append(|gif| match &mut self.reel {
            Some(reel) => reel.push(frame, time, gif),
            None => self.reel = Some(Reel::new(layout, frame)),
        })
    }

    /// Brings the file up to date, as a recording that lasts until `end`.
    pub fn keep_current(&mut self, end: Duration) -> Result<(), OutputError> {
        let Some(reel) = &self.reel else { return Ok(()) };
        self.spool.keep_current(|gif| reel.clone().finish(end, gif))
    }

    pub fn finish(mut self, end: Duration) -> Result<(), OutputError> {
        if let Some(reel) = self.reel {
            self.spool.append(|gif| reel.finish(end, gif))?;
        }
        self.spool.finish()
    }
}

impl Reel {
    fn new(layout: &Layout, first: Frame) -> Reel {
        let movie = Movie::new(layout.clone(), first);
        Reel { movie, unwritten_header: Some(layout.looping_header()) }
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
