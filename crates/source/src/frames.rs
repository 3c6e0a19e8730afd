//! Reads frames on a thread of their own, so that waiting for one can always be broken off.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::sync::Arc;

use gifcast_codec::{FrameReader, Raster, ReadError};
use parking_lot::{Condvar, Mutex};

use crate::stop::GLANCE;

/// What happens to a frame that arrives while others wait.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Backlog {
    /// The reader waits, and with it the producer.
    Wait,
    /// It replaces them.
    NewestWins,
}

pub(crate) enum Next {
    /// A frame and its number, counted from 0.
    Frame(u64, Raster),
    End,
    Failed(ReadError),
    /// Nothing came within a glance.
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

pub(crate) struct Frames(Arc<(Mutex<State>, Condvar)>);

impl Frames {
    /// Reads at most `limit` frames from `input`.
    pub fn read(
        input: impl Read + Send + 'static,
        raw_size: Option<(usize, usize)>,
        backlog: Backlog,
        limit: u64,
    ) -> io::Result<Frames> {
        let shared = Arc::<(Mutex<State>, Condvar)>::default();
        let frames = Frames(shared.clone());
        let mut reader = FrameReader::new(BufReader::with_capacity(64 << 10, input), raw_size);
        std::thread::Builder::new().name("frames".into()).spawn(move || {
            let (state, changed) = &*shared;
            for number in 0.. {
                let next = match if number < limit { reader.has_more() } else { Ok(false) } {
                    Ok(true) => {
                        state.lock().begun += 1;
                        reader.read()
                    }
                    other => other.map(|_| None),
                };
                let next = match next {
                    Ok(Some(raster)) => Next::Frame(number, raster),
                    Ok(None) => Next::End,
                    Err(error) => Next::Failed(error),
                };
                let is_last = !matches!(next, Next::Frame(..));
                let mut state = state.lock();
                if !is_last {
                    let must_wait =
                        |state: &mut State| !state.queue.is_empty() && !state.is_abandoned;
                    changed.wait_while(&mut state, |state| {
                        backlog == Backlog::Wait && must_wait(state)
                    });
                    state.queue.clear();
                }
                state.queue.push_back(next);
                changed.notify_all();
                if is_last || state.is_abandoned {
                    break;
                }
            }
            // A program whose pipe broke would complain of that, and hide what it really did wrong.
            let _ = io::copy(&mut reader.into_inner(), &mut io::sink());
        })?;
        Ok(frames)
    }

    /// Waits for at most a glance.
    pub fn next(&self) -> Next {
        let (state, changed) = &*self.0;
        let mut state = state.lock();
        changed.wait_while_for(&mut state, |state| state.queue.is_empty(), GLANCE);
        changed.notify_all();
        state.queue.pop_front().unwrap_or(Next::NotYet)
    }

    /// How many frames have begun to arrive.
    pub fn begun(&self) -> u64 {
        self.0.0.lock().begun
    }
}

impl Drop for Frames {
    fn drop(&mut self) {
        self.0.0.lock().is_abandoned = true;
        self.0.1.notify_all();
    }
}
