//! A file that is written over and over, as a source of frames.

mod contents;
mod version;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use gifcast_codec::{Incoming, Problem, ReadError};
use gifcast_port::Facts;
use gifcast_session::{GLANCE, Session, SessionError};

use crate::conditions;
use crate::remarks::{Remarks, ShowOptions};
pub use contents::last_frame_in;
use contents::{Contents, read_bytes};
use version::Version;

/// A file that is saved in a tight loop is whole only for a moment, so it gets quick looks while
/// it is being written.
const QUICK_GLANCE: Duration = Duration::from_millis(2);

/// A file's time is coarse, on some disks two seconds, so a second write may leave no trace. The
/// file is therefore read again when these times have passed since a change.
const SECOND_LOOKS: [Duration; 2] = [Duration::from_millis(200), Duration::from_millis(2200)];

/// How long a file may stay half written, or wrong in another way, before the user is told.
const PATIENCE_WITH_A_HALF: Duration = Duration::from_secs(10);
const PATIENCE_WITH_A_FAULT: Duration = Duration::from_secs(1);

/// Shows a file again whenever it is written.
pub struct WatchedFile {
    path: PathBuf,
    raw_size: Option<(usize, usize)>,
    remarks: Remarks,
    /// The version that was read last, and when it was first seen.
    version: Option<Version>,
    changed_at: Instant,
    second_looks_taken: usize,
    shown: Option<Incoming>,
    /// What is wrong with the file, and since when something has been.
    trouble: Option<(ReadError, Instant)>,
}

impl WatchedFile {
    /// The file need not exist yet.
    pub fn new(path: PathBuf, options: ShowOptions, session: &Session) -> WatchedFile {
        WatchedFile {
            path,
            raw_size: options.raw_size,
            remarks: Remarks::new(&options, session.teller()),
            version: None,
            changed_at: Instant::now(),
            second_looks_taken: 0,
            shown: None,
            trouble: None,
        }
    }

    /// Shows the file's versions, one in a tick, until the session is over.
    pub fn play(mut self, session: &mut Session) -> Result<(), SessionError> {
        while !session.stop().is_requested() {
            if let Some(frame) = self.new_frame() {
                self.shown = Some(frame.clone());
                session.show(frame.into(), Facts::Null)?;
                if session.next_tick()?.is_none() {
                    break;
                }
                continue;
            }
            self.report_lasting_trouble(session);
            session.keep_files_current()?;
            let is_being_written = self.changed_at.elapsed() < GLANCE;
            let pause = if is_being_written { QUICK_GLANCE } else { GLANCE };
            session.stop().sleep_until(Instant::now() + pause);
        }
        Ok(())
    }

    fn new_frame(&mut self) -> Option<Incoming> {
        let version = Version::of(&self.path);
        let is_new = version != self.version;
        if is_new {
            self.version = version;
            self.changed_at = Instant::now();
            self.second_looks_taken = 0;
        } else if self.changed_at.elapsed() >= *SECOND_LOOKS.get(self.second_looks_taken)? {
            self.second_looks_taken += 1;
        } else {
            return None;
        }
        if version.is_none() {
            self.trouble = None;
            return None;
        }

        let bytes = read_bytes(&self.path);
        // The bytes may be partly old and partly new.
        if Version::of(&self.path) != version {
            return None;
        }
        let Contents { frame, size_before_scaling, fault } = Contents::of(bytes, self.raw_size);
        let since = self.trouble.take().map_or_else(Instant::now, |(_, since)| since);
        self.trouble = fault.map(|fault| (fault, since));
        let frame = frame.filter(|frame| is_new || self.shown.as_ref() != Some(frame))?;
        self.remarks.note_size(frame.size(), size_before_scaling);
        Some(frame)
    }

    fn report_lasting_trouble(&mut self, session: &Session) {
        let Some((fault, since)) = &self.trouble else { return };
        let is_half = fault.problem.is_truncation() || matches!(fault.problem, Problem::NoImage);
        let patience = if is_half { PATIENCE_WITH_A_HALF } else { PATIENCE_WITH_A_FAULT };
        if since.elapsed() >= patience {
            self.remarks.note_bad_frame(fault);
            session.report(conditions::bad_frame(&fault.problem, self.shown.is_some()));
        }
    }
}
