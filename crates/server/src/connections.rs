//! Accepts connections, and sets the limits that keep one client from harming the others.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;

/// Room for a crowd that connects at the same moment.
const BACKLOG: u32 = 4096;

/// A request's headers must arrive within this time.
const HEADER_TIME: Duration = Duration::from_secs(15);

/// The limit for a request's headers, and for what waits to be written.
const BUFFER_SIZE: usize = 64 << 10;

/// A viewer that takes nothing for this long is dropped.
const STALL_TIME: Duration = Duration::from_secs(60);

/// How long viewers get to take their last frame and the trailer.
const FAREWELL_TIME: Duration = Duration::from_secs(1);

pub(crate) fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // On Unix this lets a restarted server have its port back at once. On Windows it would let
    // another program take a port that is in use.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub(crate) async fn serve(
    listener: TcpListener,
    router: Router,
    mut closing: watch::Receiver<bool>,
) {
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((socket, _)) => {
                    connections.spawn(converse(socket, router.clone(), closing.clone()));
                }
                // Most likely the descriptors ran out. Trying again at once would spin.
                Err(_) => sleep(Duration::from_millis(50)).await,
            },
            Some(_) = connections.join_next() => {}
            _ = closing.changed() => break,
        }
    }
    drop(listener);
    let _ =
        timeout(FAREWELL_TIME, async { while connections.join_next().await.is_some() {} }).await;
}

async fn converse(socket: TcpStream, router: Router, mut closing: watch::Receiver<bool>) {
    // A socket that refuses its options is closed already, which hyper will find.
    let _ = keep_latency_low(&socket);
    let mut socket = TimeoutWriter::new(socket);
    socket.set_timeout(Some(STALL_TIME));
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEADER_TIME)
            .max_buf_size(BUFFER_SIZE)
            .serve_connection(TokioIo::new(Box::pin(socket)), TowerToHyperService::new(router))
            .with_upgrades()
    );
    tokio::select! {
        _ = connection.as_mut() => return,
        _ = closing.changed() => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}

fn keep_latency_low(socket: &TcpStream) -> io::Result<()> {
    // The kernel would take megabytes for a viewer that reads nothing, and that viewer would then
    // be half an hour behind. Limiting only what is unsent does not slow a distant, fast viewer.
    #[cfg(target_os = "linux")]
    socket2::SockRef::from(socket).set_tcp_notsent_lowat(8 << 10)?;
    #[cfg(not(target_os = "linux"))]
    socket2::SockRef::from(socket).set_send_buffer_size(256 << 10)?;
    socket.set_nodelay(true)
}
