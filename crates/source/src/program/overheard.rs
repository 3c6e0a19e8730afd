//! What a program writes once its input is closed, which need not be frames.

use std::io::{self, Read};
use std::sync::Arc;

use parking_lot::Mutex;

/// This much of it is kept, in bytes.
const KEPT: usize = 1 << 20;

#[derive(Default)]
struct State {
    /// `None` until it is wanted.
    bytes: Option<Vec<u8>>,
    has_ended: bool,
}

#[derive(Clone, Default)]
pub struct Overheard(Arc<Mutex<State>>);

impl Overheard {
    /// Reads `output` as it is, and listens in.
    pub fn tap<R: Read>(&self, output: R) -> Tap<R> {
        Tap { output, overheard: self.clone() }
    }

    /// Keeps what comes from now on.
    pub fn listen(&self) {
        self.0.lock().bytes.get_or_insert_default();
    }

    pub fn has_ended(&self) -> bool {
        self.0.lock().has_ended
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.lock().bytes.clone().unwrap_or_default()
    }
}

pub struct Tap<R> {
    output: R,
    overheard: Overheard,
}

impl<R: Read> Read for Tap<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.output.read(buffer)?;
        let mut state = self.overheard.0.lock();
        state.has_ended |= count == 0 && !buffer.is_empty();
        if let Some(bytes) = &mut state.bytes {
            bytes.extend(&buffer[..count.min(KEPT - bytes.len())]);
        }
        Ok(count)
    }
}
