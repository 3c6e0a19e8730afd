//! Reads frames on a thread of their own, so that waiting for one can always be broken off.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytes;
use gifcast_codec::{FrameReader, Raster, ReadError, Supply};
use gifcast_session::GLANCE;
use parking_lot::{Condvar, Mutex};

const BUFFER_SIZE: usize = 64 << 10;

pub(crate) enum Next {
    /// A frame and its number, counted from 0.
    Frame(u64, Raster),
    End,
    Failed(ReadError),
    /// Nothing came within a [`GLANCE`].
    NotYet,
}

#[derive(Default)]
struct State {
    /// The frame that waits, and perhaps the end or a failure behind it.
    queue: VecDeque<Next>,
    /// How many frames have begun to arrive.
    begun: u64,
    is_abandoned: bool,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

pub(crate) struct Frames(Arc<Shared>);

impl Frames {
    /// Reads at most `limit` frames from `input`. The user is told of a comment among them.
    pub fn read(
        input: impl Read + Send + 'static,
        raw_size: Option<(usize, usize)>,
        supply: Supply,
        limit: u64,
        tell: fn(&str),
    ) -> io::Result<Frames> {
        let shared = Arc::<Shared>::default();
        let frames = Frames(shared.clone());
        std::thread::Builder::new().name("frames".into()).spawn(move || {
            let reader = open(input, raw_size).supply(supply);
            let mut reader = reader.on_comment(warn_of_first_comment(tell));
            let last = shared.pass_frames(&mut reader, supply, limit);
            shared.state.lock().queue.push_back(last);
            shared.changed.notify_all();
            // A program whose pipe broke would complain of that, and hide what it really did wrong.
            let _ = io::copy(&mut reader.into_inner(), &mut io::sink());
        })?;
        Ok(frames)
    }

    /// Waits for at most a [`GLANCE`], so that the caller can look whether it should stop.
    pub fn next(&self) -> Next {
        let Shared { state, changed } = &*self.0;
        let mut state = state.lock();
        changed.wait_while_for(&mut state, |state| state.queue.is_empty(), GLANCE);
        changed.notify_all();
        state.queue.pop_front().unwrap_or(Next::NotYet)
    }

    /// How many frames have begun to arrive.
    pub fn begun(&self) -> u64 {
        self.0.state.lock().begun
    }
}

impl Drop for Frames {
    fn drop(&mut self) {
        self.0.state.lock().is_abandoned = true;
        self.0.changed.notify_all();
    }
}

impl Shared {
    /// Returns what comes after the last frame.
    fn pass_frames(
        &self,
        reader: &mut FrameReader<impl BufRead>,
        supply: Supply,
        limit: u64,
    ) -> Next {
        for number in 0..limit {
            let frame = match self.read_frame(reader) {
                Ok(Some(raster)) => Next::Frame(number, raster),
                Ok(None) => break,
                Err(error) => return Next::Failed(error),
            };
            let delay = reader.delay().filter(|_| supply == Supply::Live);
            let mut state = self.state.lock();
            // A live frame replaces the one that waits. But an animation arrives all at once, so
            // that only its last frame would be seen.
            if supply != Supply::Live || delay.is_some() {
                let must_wait = |state: &mut State| !state.queue.is_empty() && !state.is_abandoned;
                self.changed.wait_while(&mut state, must_wait);
            }
            state.queue.clear();
            state.queue.push_back(frame);
            self.changed.notify_all();
            if let Some(delay) = delay {
                self.changed.wait_while_for(&mut state, |state| !state.is_abandoned, delay);
            }
            if state.is_abandoned {
                break;
            }
        }
        Next::End
    }

    fn read_frame(
        &self,
        reader: &mut FrameReader<impl BufRead>,
    ) -> Result<Option<Raster>, ReadError> {
        if !reader.has_more()? {
            return Ok(None);
        }
        self.state.lock().begun += 1;
        reader.read()
    }
}

/// Waits for the first byte, which tells whether the input is UTF-16.
fn open(input: impl Read + 'static, raw_size: Option<(usize, usize)>) -> FrameReader<impl BufRead> {
    let mut input = BufReader::new(input);
    // The decoder checks the rest of the byte order mark. No frame starts with these bytes.
    let is_utf16 = raw_size.is_none() && matches!(input.fill_buf(), Ok([0xff | 0xfe, ..]));
    let bytes: Box<dyn Read> =
        if is_utf16 { Box::new(DecodeReaderBytes::new(input)) } else { Box::new(input) };
    FrameReader::new(BufReader::with_capacity(BUFFER_SIZE, bytes), raw_size).was_utf16(is_utf16)
}

/// Netpbm allows comments anywhere, but outside a header they are mostly a program's debug text.
fn warn_of_first_comment(tell: fn(&str)) -> impl FnMut(&str) {
    let mut has_warned = false;
    move |comment| {
        if !std::mem::replace(&mut has_warned, true) {
            tell(&format!(
                "warning: skipped {comment:?}: among frames, # starts a comment. Further ones are skipped \
                 in silence; print debug text to standard error to see it."
            ));
        }
    }
}
