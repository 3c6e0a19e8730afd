//! Streams that behave as pipes do.

use std::io::{self, Read};

/// Gives its bytes one at a time.
pub struct Trickle<R>(pub R);

impl<R: Read> Read for Trickle<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let length = bytes.len().min(1);
        self.0.read(&mut bytes[..length])
    }
}

/// Stands for a writer that waits for its frame to be shown, so that a read would last for ever.
pub struct Silence;

impl Read for Silence {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("read past the end of the frame")
    }
}
