//! A pipe or a file as a source of frames.

use std::io::{self, Read};
use std::time::Instant;

use gifcast_codec::{ReadError, Supply};
use gifcast_port::Facts;
use gifcast_session::{GLANCE, Pace, Session, SessionError};

use crate::frames::{Frames, Next};

/// Why the frames of a pipe can't be shown to their end.
#[derive(Debug, thiserror::Error)]
pub enum PipeError {
    /// A frame is wrong.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// There was none at all.
    #[error("the input ended without a frame; is the file empty, or does the program write none?")]
    Empty,
    /// The session can't go on.
    #[error(transparent)]
    Session(#[from] SessionError),
}

/// Shows the frames that a stream of bytes holds.
pub struct PipeSource(Frames);

impl PipeSource {
    /// Starts to read Netpbm and PNG images or, with a `raw_size`, bare RGB bytes. If `session`
    /// takes frames as they come, the newest wins; otherwise each gets a tick.
    pub fn new(
        input: impl Read + Send + 'static,
        raw_size: Option<(usize, usize)>,
        session: &Session,
    ) -> io::Result<PipeSource> {
        let supply = if session.pace() == Pace::AsTheyCome { Supply::Live } else { Supply::Paced };
        let limit = session.last_tick().map_or(u64::MAX, |last| last.saturating_add(1));
        Frames::read(input, raw_size, supply, limit, session.teller()).map(PipeSource)
    }

    /// Shows frames until the input ends or the session is over.
    pub fn play(self, session: &mut Session) -> Result<(), PipeError> {
        while !session.stop().is_requested() {
            let failure = match self.0.next() {
                Next::NotYet => {
                    session.keep_files_current()?;
                    continue;
                }
                Next::Frame(number, raster) => {
                    session.skip_to(number);
                    session.show(raster.into(), Facts::Null)?;
                    if session.next_tick()?.is_none() {
                        break;
                    }
                    continue;
                }
                Next::End if session.newest().is_some() => break,
                Next::End => PipeError::Empty,
                Next::Failed(error) => error.into(),
            };
            // Ctrl-C reaches the producer too, and the frame that it cuts short is no fault.
            session.stop().sleep_until(Instant::now() + GLANCE);
            if !session.stop().is_requested() {
                return Err(failure);
            }
        }
        Ok(())
    }
}
