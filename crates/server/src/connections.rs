//! Accepts connections, and sets the limits that keep one client from harming the others.
//!
//! hyper reads every request, but a [`LiveStream`] then gets the socket to itself. So a viewer
//! costs neither hyper's buffers nor its work for each frame.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use axum::Router;
use axum::http::{HeaderMap, Request};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;

use crate::http::{LiveStream, Peer};
use crate::shared::Shared;

/// Room for a crowd that connects at the same moment.
const BACKLOG: u32 = 4096;

/// A request's headers must arrive within this time.
const HEADER_TIME: Duration = Duration::from_secs(15);

/// The limit for a request's headers, and for what waits to be written.
const BUFFER_SIZE: usize = 64 << 10;

/// A viewer that takes nothing for this long is dropped.
const STALL_TIME: Duration = Duration::from_secs(60);

/// How long viewers get to take their last frame and the trailer.
const FAREWELL_TIME: Duration = Duration::from_secs(2);

type Socket = Pin<Box<TimeoutWriter<TcpStream>>>;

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
    shared: Arc<Shared>,
    mut closing: watch::Receiver<bool>,
) {
    let mut connections = JoinSet::new();
    let mut failures = 0_u64;
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((socket, address)) => {
                    let (peer, router) = (Peer(address.ip().to_canonical()), router.clone());
                    connections.spawn(serve_connection(socket, peer, router, closing.clone()));
                }
                // Most likely the descriptors ran out. Trying again at once would spin.
                Err(error) => {
                    failures += 1;
                    if failures.is_power_of_two() {
                        tracing::warn!(failures, "can't accept connections: {error}");
                    }
                    sleep(Duration::from_millis(50)).await;
                }
            },
            Some(_) = connections.join_next() => {}
            _ = closing.changed() => break,
        }
    }
    drop(listener);
    tracing::info!(connections = connections.len(), "stopping");
    let all_have_ended = async {
        while connections.join_next().await.is_some() {}
        shared.wait_for_open_sockets().await;
    };
    let _ = timeout(FAREWELL_TIME, all_have_ended).await;
}

async fn serve_connection(
    socket: TcpStream,
    peer: Peer,
    router: Router,
    closing: watch::Receiver<bool>,
) {
    // A socket that refuses its options is closed already, which hyper will find.
    let _ = set_options(&socket);
    // In a box, hyper's memory is given back when a stream begins.
    let requests = Box::pin(answer(Box::pin(with_stall_timeout(socket)), peer, router, closing));
    if let Some((socket, head, stream)) = requests.await
        && let Err(error) = send(socket, head, stream).await
    {
        tracing::debug!("a viewer was lost: {error}");
    }
}

/// Answers requests until the connection ends, or a reply is a stream. Then it returns the socket,
/// and the head that the reply should have.
async fn answer(
    socket: Socket,
    peer: Peer,
    router: Router,
    mut closing: watch::Receiver<bool>,
) -> Option<(Socket, Vec<u8>, LiveStream)> {
    let router = TowerToHyperService::new(router);
    let (hand_over, mut handed_over) = mpsc::channel(1);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        let (reply, hand_over) = (router.call(request), hand_over.clone());
        async move {
            let mut response = reply.await?;
            let Some(stream) = response.extensions_mut().remove::<LiveStream>() else {
                return Ok::<_, Infallible>(response);
            };
            let _ = hand_over.try_send((head_of_stream(response.headers()), stream));
            std::future::pending().await
        }
    });
    let mut connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIME)
        .max_buf_size(BUFFER_SIZE)
        // Otherwise hyper may copy a shared clip for each connection.
        .writev(true)
        .serve_connection(TokioIo::new(socket), service)
        .with_upgrades();
    let (head, stream) = loop {
        tokio::select! {
            _ = &mut connection => return None,
            Some(reply) = handed_over.recv() => break reply,
            Ok(()) = closing.changed() => Pin::new(&mut connection).graceful_shutdown(),
        }
    };
    Some((connection.into_parts()?.io.into_inner(), head, stream))
}

/// A stream ends with its connection, so it needs no chunks, and all viewers get the same bytes.
fn head_of_stream(headers: &HeaderMap) -> Vec<u8> {
    let date = httpdate::fmt_http_date(SystemTime::now());
    let mut head = format!("HTTP/1.1 200 OK\r\nconnection: close\r\ndate: {date}\r\n").into_bytes();
    for (name, value) in headers {
        head.extend([name.as_str().as_bytes(), b": ", value.as_bytes(), b"\r\n"].concat());
    }
    head.extend(b"\r\n");
    head
}

async fn send(mut socket: Socket, head: Vec<u8>, stream: LiveStream) -> io::Result<()> {
    socket.write_all(&head).await?;
    drop(head);
    let (from_viewer, to_viewer) = socket.as_mut().get_pin_mut().get_mut().split();
    let to_viewer = pin!(with_stall_timeout(to_viewer));
    tokio::select! {
        biased;
        sent = stream.send(to_viewer) => sent,
        left = wait_for_hang_up(from_viewer) => left,
    }
}

/// Waits until a viewer hangs up, or has sent more than any viewer would.
async fn wait_for_hang_up(from_viewer: impl AsyncRead + Unpin) -> io::Result<()> {
    let mut from_viewer = from_viewer.take(BUFFER_SIZE as u64);
    while from_viewer.read(&mut [0; 128]).await? > 0 {}
    Ok(())
}

fn with_stall_timeout<W: AsyncWrite>(socket: W) -> TimeoutWriter<W> {
    let mut socket = TimeoutWriter::new(socket);
    socket.set_timeout(Some(STALL_TIME));
    socket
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
