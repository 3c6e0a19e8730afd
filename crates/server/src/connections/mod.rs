//! Accepts connections, and sets the limits that keep one client from harming the others.
//!
//! hyper reads every request, but a [`LiveStream`](crate::http::LiveStream) then gets the socket to
//! itself. So a viewer costs neither hyper's buffers nor its work for each frame.

mod buffers;
mod line;
mod metered;
mod requests;
mod threads;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

pub(crate) use line::Line;
pub(crate) use threads::{Seat, Threads, new_runtime};

use crate::budget::{Account, Client};
use crate::http::Peer;
use crate::shared::Shared;
use requests::Visit;

/// The limit for a request's headers, and for what waits to be written.
const BUFFER_SIZE: usize = 64 << 10;

/// A viewer that takes nothing for this long is dropped.
const STALL_TIME: Duration = Duration::from_secs(60);

/// How long viewers get to take their last frame and the trailer.
const FAREWELL_TIME: Duration = Duration::from_secs(2);

/// Serves on up to `max_threads` until it is `closing`. Returns them, to be stopped.
pub(crate) async fn serve(
    listener: TcpListener,
    router: Router,
    shared: Arc<Shared>,
    max_threads: usize,
    mut closing: watch::Receiver<bool>,
) -> Threads {
    let mut threads = Threads::new(max_threads, shared.metrics.clone());
    let mut failures = 0_u64;
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            _ = closing.changed() => break,
        };
        let served = accepted.and_then(|(socket, address)| {
            let peer = Peer(address.ip().to_canonical());
            let account = Account::new(shared.budget.clone(), Client::at(peer));
            let (router, closing) = (router.clone(), closing.clone());
            threads.spawn(socket, |socket, seat| {
                serve_connection(socket, Visit { peer, account, seat }, router, closing)
            })
        });
        // Most likely the descriptors ran out. Trying again at once would spin.
        if let Err(error) = served {
            failures += 1;
            if failures.is_power_of_two() {
                tracing::warn!(failures, "can't accept connections: {error}");
            }
            sleep(Duration::from_millis(50)).await;
        }
    }
    drop(listener);
    tracing::info!(connections = threads.connections(), "stopping");
    let _ = timeout(FAREWELL_TIME, threads.wait_until_empty()).await;
    threads
}

async fn serve_connection(
    socket: TcpStream,
    visit: Visit,
    router: Router,
    closing: watch::Receiver<bool>,
) {
    // A socket that refuses its options is closed already, which hyper will find.
    let _ = set_options(&socket);
    // In a box, hyper's memory is given back when a stream begins.
    let requests = Box::pin(requests::answer(socket, &visit, router, closing));
    let Some((socket, head, stream)) = requests.await else { return };
    let line = Line::new(socket);
    let send = async {
        line.write([&head]).await?;
        drop(head);
        stream.send(&line).await
    };
    let outcome = tokio::select! {
        biased;
        sent = send => sent,
        left = line.wait_for_hang_up() => left,
        () = visit.account.until_cut_off() => Err(io::ErrorKind::OutOfMemory.into()),
    };
    if let Err(error) = outcome {
        tracing::debug!("a viewer was lost: {error}");
    }
}

fn set_options(socket: &TcpStream) -> io::Result<()> {
    let options = socket2::SockRef::from(socket);
    #[cfg(target_os = "linux")]
    {
        // The kernel would take megabytes for a viewer that reads nothing, and that viewer would
        // then be half an hour behind. Limiting only what is unsent spares a distant, fast viewer.
        options.set_tcp_notsent_lowat(8 << 10)?;
        // Small frames take minutes to fill even that for a viewer whose network is gone.
        options.set_tcp_user_timeout(Some(STALL_TIME))?;
    }
    #[cfg(not(target_os = "linux"))]
    options.set_send_buffer_size(256 << 10)?;
    options.set_tcp_nodelay(true)
}
