//! A pipe or a file as a source of frames.

use std::io::{self, Read};
use std::time::Instant;

use gifcast_codec::{ReadError, Supply, Tolerance};
use gifcast_port::Facts;
use gifcast_session::{GLANCE, Pace, Session, SessionError};

use crate::conditions;
use crate::frames::{Delivery, Frames, Next};
use crate::open::open;
use crate::remarks::{Remarks, ShowOptions};

/// Why the frames of a pipe can't be shown to their end.
#[derive(Debug, thiserror::Error)]
pub enum PipeError {
    /// A frame is wrong.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// There was none at all.
    #[error("the input ended without a frame; is the file empty, or does the program write none?")]
    Empty,
    /// All that came were skipped.
    #[error("the input ended without a good frame; see the warnings above")]
    OnlyBadFrames,
    /// The session can't go on.
    #[error(transparent)]
    Session(#[from] SessionError),
}

/// Shows the frames that a stream of bytes holds.
pub struct PipeSource(Frames);

impl PipeSource {
    /// Starts to read. If `session` takes frames as they come, the newest wins; otherwise each gets
    /// a tick. A headless session ends at a bad frame, and any other skips it.
    pub fn new(
        input: impl Read + Send + 'static,
        options: ShowOptions,
        session: &Session,
    ) -> io::Result<PipeSource> {
        let is_headless = matches!(session.pace(), Pace::Headless(_));
        let tolerance = if is_headless { Tolerance::Strict } else { Tolerance::Forgiving };
        let tell = session.teller();
        let open_reader = move || {
            open(input, options.raw_size, tell)
                .on_text(tolerance, options.pass_text)
                .decodes_jpeg(is_headless)
                .scales_down()
        };
        let delivery = Delivery {
            supply: if session.pace() == Pace::AsTheyCome { Supply::Live } else { Supply::Paced },
            limit: session.last_tick().map_or(u64::MAX, |last| last.saturating_add(1)),
            skips_bad_frames: !is_headless,
            remarks: Some(Remarks::new(&options, tell)),
        };
        Frames::read(open_reader, delivery).map(PipeSource)
    }

    /// Shows frames until the input ends or the session is over. Viewers are told how it ended.
    pub fn play(self, session: &mut Session) -> Result<(), PipeError> {
        let mut has_skipped = false;
        while !session.stop().is_requested() {
            let has_shown_one = session.newest().is_some();
            match self.0.next() {
                Next::NotYet => session.keep_files_current()?,
                Next::Frame(number, frame) => {
                    session.skip_to(number);
                    session.show(frame.into(), Facts::Null)?;
                    if session.next_tick()?.is_none() {
                        break;
                    }
                }
                Next::Skipped(problem) => {
                    has_skipped = true;
                    session.report(conditions::bad_frame(&problem, has_shown_one));
                    session.keep_files_current()?;
                }
                Next::End if has_shown_one => {
                    session.report(conditions::INPUT_ENDED);
                    break;
                }
                Next::End if has_skipped => return fail(PipeError::OnlyBadFrames, session),
                Next::End => return fail(PipeError::Empty, session),
                Next::Failed(error) => return fail(error.into(), session),
            }
        }
        Ok(())
    }
}

fn fail(failure: PipeError, session: &Session) -> Result<(), PipeError> {
    // Ctrl-C reaches the producer too, and the frame that it cuts short is no fault.
    session.stop().sleep_until(Instant::now() + GLANCE);
    if session.stop().is_requested() {
        return Ok(());
    }
    session.report(match session.newest() {
        Some(_) => conditions::INPUT_BROKEN_OFF,
        None => conditions::INPUT_EMPTY,
    });
    Err(failure)
}
