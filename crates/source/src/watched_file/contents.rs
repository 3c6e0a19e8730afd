//! What a watched file holds at one moment.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use gifcast_codec::{Incoming, Problem, ReadError, Supply, Tolerance};

use crate::open::open;

/// The limit for a watched file, in bytes.
const MAX_FILE: u64 = 512 << 20;

/// Takes all bytes at once, because the writer may begin again while they are being decoded.
pub(super) fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > MAX_FILE {
        let message = format!("the file is larger than {} MB", MAX_FILE >> 20);
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[derive(Default)]
pub(super) struct Contents {
    /// The last frame before the end or a fault.
    pub frame: Option<Incoming>,
    pub size_before_scaling: Option<(usize, usize)>,
    pub fault: Option<ReadError>,
}

impl Contents {
    pub fn of(bytes: io::Result<Vec<u8>>, raw_size: Option<(usize, usize)>) -> Contents {
        let without_frame =
            |problem| Contents { fault: Some(ReadError { frame: 1, problem }), ..Self::default() };
        let bytes = match bytes {
            Ok(bytes) => bytes,
            Err(cause) => return without_frame(cause.into()),
        };
        let mut reader = open(bytes.as_slice(), raw_size, |_| {})
            .supply(Supply::Paced)
            .on_text(Tolerance::Forgiving, |_| {})
            .scales_down();
        let mut contents = Contents::default();
        loop {
            match reader.read() {
                Ok(Some(frame)) => {
                    contents.frame = Some(frame);
                    contents.size_before_scaling = reader.size_before_scaling();
                }
                Ok(None) if contents.frame.is_none() => return without_frame(Problem::NoImage),
                Ok(None) => return contents,
                // An earlier frame of a half-written file would only flash by.
                Err(fault) if fault.problem.is_truncation() => return without_frame(fault.problem),
                Err(fault) => return Contents { fault: Some(fault), ..contents },
            }
        }
    }
}

/// The last frame in the `bytes` of a file, and the size that it has there. One that is too large is
/// scaled down.
pub fn last_frame_in(bytes: Vec<u8>) -> Result<(Incoming, (usize, usize)), Problem> {
    let Contents { frame, size_before_scaling, fault } = Contents::of(Ok(bytes), None);
    if let Some(fault) = fault {
        return Err(fault.problem);
    }
    let frame = frame.ok_or(Problem::NoImage)?;
    let size = size_before_scaling.unwrap_or(frame.size());
    Ok((frame, size))
}
