//! The socket of a stream.

use std::io::{self, ErrorKind, IoSlice};
use std::sync::{Arc, Weak};

use tokio::net::TcpStream;
use tokio::task::coop::consume_budget;
use tokio::time::timeout;

use super::{BUFFER_SIZE, STALL_TIME};

/// The way to one viewer.
pub(crate) struct Line(Arc<TcpStream>);

impl Line {
    pub(super) fn new(socket: TcpStream) -> Line {
        Line(Arc::new(socket))
    }

    /// For somebody else to write to. The socket still closes when the line is dropped.
    pub fn lend(&self) -> Weak<TcpStream> {
        Arc::downgrade(&self.0)
    }

    /// Writes all `parts`, in one system call if the viewer has room for them.
    pub async fn write<const N: usize>(&self, parts: [&[u8]; N]) -> io::Result<()> {
        let mut slices = parts.map(IoSlice::new);
        let mut rest = &mut slices[..];
        IoSlice::advance_slices(&mut rest, 0);
        while !rest.is_empty() {
            // A quick viewer of a large picture must not keep the thread to itself.
            consume_budget().await;
            match self.0.try_write_vectored(rest) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(count) => IoSlice::advance_slices(&mut rest, count),
                // Few viewers ever wait, so the others need no room for a timer.
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    Box::pin(timeout(STALL_TIME, self.0.writable())).await??;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Waits until the viewer hangs up, or has sent more than any viewer would.
    pub(super) async fn wait_for_hang_up(&self) -> io::Result<()> {
        let mut received = 0;
        while received < BUFFER_SIZE {
            std::future::poll_fn(|context| self.0.poll_read_ready(context)).await?;
            match self.0.try_read(&mut [0; 128]) {
                Ok(0) => break,
                Ok(count) => received += count,
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
