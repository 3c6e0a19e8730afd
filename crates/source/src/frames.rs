//! Reads frames on a thread of their own, so that waiting for one can always be broken off.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use gifcast_codec::{FrameReader, Incoming, Problem, ReadError, Supply};
use gifcast_session::GLANCE;
use parking_lot::{Condvar, Mutex};

use crate::remarks::Remarks;

pub(crate) enum Next {
    /// A frame and its number among the good ones, counted from 0.
    Frame(u64, Incoming),
    /// The newest frame was bad, and reading goes on.
    Skipped(Problem),
    End,
    Failed(ReadError),
    /// Nothing came within a [`GLANCE`].
    NotYet,
}

/// How frames are handed over.
pub(crate) struct Delivery {
    pub supply: Supply,
    /// The most frames to read.
    pub limit: u64,
    /// Go on after a bad frame.
    pub skips_bad_frames: bool,
    pub remarks: Option<Remarks>,
}

#[derive(Default)]
struct State {
    /// The frame that waits, and perhaps a skipped one, the end or a failure behind it.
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
    /// Reads from the reader that `open` makes, which may wait for the input.
    pub fn read(
        open: impl FnOnce() -> FrameReader<'static> + Send + 'static,
        delivery: Delivery,
    ) -> io::Result<Frames> {
        let shared = Arc::<Shared>::default();
        let frames = Frames(shared.clone());
        std::thread::Builder::new().name("frames".into()).spawn(move || {
            let mut reader = open().supply(delivery.supply);
            let last = shared.pass_frames(&mut reader, delivery);
            shared.state.lock().queue.push_back(last);
            shared.changed.notify_all();
            // A program whose pipe broke would complain of that, and hide what it really did wrong.
            let _ = reader.drain();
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
    fn pass_frames(&self, reader: &mut FrameReader, mut delivery: Delivery) -> Next {
        let mut number = 0;
        while number < delivery.limit && !self.state.lock().is_abandoned {
            match self.read_frame(reader) {
                Ok(Some(frame)) => {
                    if let Some(remarks) = &mut delivery.remarks {
                        remarks.note_size(frame.size(), reader.size_before_scaling());
                    }
                    self.pass(Next::Frame(number, frame), delivery.supply, reader.delay());
                    number += 1;
                }
                Ok(None) => break,
                Err(error) if delivery.skips_bad_frames && !ends_the_input(&error) => {
                    if let Some(remarks) = &mut delivery.remarks {
                        remarks.note_bad_frame(&error);
                    }
                    self.pass_skip(error.problem);
                }
                Err(error) => return Next::Failed(error),
            }
        }
        Next::End
    }

    fn read_frame(&self, reader: &mut FrameReader) -> Result<Option<Incoming>, ReadError> {
        if !reader.has_more()? {
            return Ok(None);
        }
        self.state.lock().begun += 1;
        reader.read()
    }

    /// Only the `frame` of an animation has a `delay`.
    fn pass(&self, frame: Next, supply: Supply, delay: Option<Duration>) {
        let delay = delay.filter(|_| supply == Supply::Live);
        let mut state = self.state.lock();
        // A live frame replaces the one that waits. But an animation arrives all at once, so
        // that only its last frame would be seen.
        if supply != Supply::Live || delay.is_some() {
            let must_wait = |state: &mut State| {
                matches!(state.queue.front(), Some(Next::Frame(..))) && !state.is_abandoned
            };
            self.changed.wait_while(&mut state, must_wait);
        }
        state.queue.clear();
        state.queue.push_back(frame);
        self.changed.notify_all();
        if let Some(delay) = delay {
            self.changed.wait_while_for(&mut state, |state| !state.is_abandoned, delay);
        }
    }

    fn pass_skip(&self, problem: Problem) {
        let mut state = self.state.lock();
        state.queue.retain(|next| !matches!(next, Next::Skipped(_)));
        state.queue.push_back(Next::Skipped(problem));
        self.changed.notify_all();
    }
}

fn ends_the_input(error: &ReadError) -> bool {
    error.problem.is_truncation() || matches!(error.problem, Problem::Io(_))
}
