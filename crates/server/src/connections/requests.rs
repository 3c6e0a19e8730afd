//! A connection for as long as hyper reads its requests.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use axum::Router;
use axum::http::{HeaderMap, Request};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::{mpsc, watch};
use tokio::time::timeout;

use super::buffers::Buffers;
use super::metered::Metered;
use super::{BUFFER_SIZE, Seat};
use crate::budget::{Account, Client, NoRoom};
use crate::http::{LiveStream, Peer};

/// A request's headers must arrive within this time.
const HEADER_TIME: Duration = Duration::from_secs(15);

/// How long a connection that is turned away gets to hear why.
const REFUSAL_TIME: Duration = Duration::from_millis(500);

/// What is known of a connection before its first request.
pub(super) struct Visit {
    pub peer: Peer,
    pub account: Account,
    pub seat: Seat,
}

impl Visit {
    fn add_to(&self, request: &mut Request<Incoming>) {
        let client = Client::of(self.peer, request.headers());
        let extensions = request.extensions_mut();
        extensions.insert(self.peer);
        extensions.insert(client);
        extensions.insert(self.account.on_behalf_of(client));
        extensions.insert(self.seat.clone());
    }
}

/// Answers requests until the connection ends, or a reply is a stream. Then it returns the socket,
/// and the head that the reply should have.
pub(super) async fn answer(
    socket: TcpStream,
    visit: &Visit,
    router: Router,
    mut closing: watch::Receiver<bool>,
) -> Option<(TcpStream, Vec<u8>, Arc<LiveStream>)> {
    let buffers = match Buffers::borrow(&visit.account) {
        Ok(buffers) => buffers,
        Err(why) => {
            let _ = timeout(REFUSAL_TIME, turn_away(socket, why)).await;
            return None;
        }
    };
    let socket = Metered::new(socket, Arc::downgrade(&buffers));

    let router = TowerToHyperService::new(router);
    let (hand_over, mut handed_over) = mpsc::channel(1);
    let service = service_fn(move |mut request: Request<Incoming>| {
        buffers.lock().note_request();
        visit.add_to(&mut request);
        let (reply, hand_over) = (router.call(request), hand_over.clone());
        async move {
            let mut response = reply.await?;
            let Some(stream) = response.extensions_mut().remove::<Arc<LiveStream>>() else {
                return Ok::<_, Infallible>(response);
            };
            let _ = hand_over.try_send((head_of_stream(response.headers()), stream));
            std::future::pending().await
        }
    });
    let mut connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIME)
        .max_header_size(BUFFER_SIZE)
        .max_buf_size(BUFFER_SIZE)
        // Otherwise hyper may copy a shared clip for each connection.
        .writev(true)
        .serve_connection(TokioIo::new(socket), service)
        .with_upgrades();
    let (head, stream) = loop {
        tokio::select! {
            _ = &mut connection => return None,
            () = visit.account.until_cut_off() => return None,
            Some(reply) = handed_over.recv() => break reply,
            Ok(()) = closing.changed() => std::pin::Pin::new(&mut connection).graceful_shutdown(),
        }
    };
    Some((connection.into_parts()?.io.into_inner().socket, head, stream))
}

/// Refuses a connection without hyper's buffers.
async fn turn_away(mut socket: TcpStream, why: NoRoom) -> io::Result<()> {
    let head = "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\nretry-after: 10\r\n\
                content-type: text/plain\r\n\r\n";
    socket.write_all(format!("{head}{why}\n").as_bytes()).await?;
    socket.shutdown().await?;
    // Closing a socket with an unread request would reset it, and the reply could be lost.
    while socket.read(&mut [0; 256]).await? > 0 {}
    Ok(())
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
