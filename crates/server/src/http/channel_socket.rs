//! `GET /channel`: a page's [channel](crate::channel) over a WebSocket.

use std::time::Instant;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use bytes::Bytes;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{FutureExt, SinkExt, StreamExt};

use super::MAX_MESSAGE;
use crate::Screens;
use crate::budget::{Account, SMALL, Share};
use crate::channel::{self, Inbox, Outbox};
use crate::connections::Seat;
use crate::record::{self, End};

/// Records go in messages of up to this size. A browser passes on only whole messages, and on a
/// slow link the page would otherwise take the server for gone.
const MESSAGE_SIZE: usize = 32 << 10;

/// A page's place pays for messages of up to this size.
const USUAL_MESSAGE: usize = 2 << 10;

/// A proxy may ping this often, and once more each second. The answers to a flood would pile up.
const FREE_PINGS: u64 = 20;

pub async fn upgrade(
    State(screens): State<Screens>,
    Extension(account): Extension<Account>,
    Extension(seat): Extension<Seat>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(MAX_MESSAGE).max_frame_size(MAX_MESSAGE);
    let upgrade = upgrade.write_buffer_size(0).max_write_buffer_size(2 * MESSAGE_SIZE);
    // A page says little, and there may be thousands of them.
    upgrade.read_buffer_size(256).on_upgrade(async move |socket| {
        let _seat = seat;
        let (socket, from_page) = socket.split();
        let mut to_page = ToPage { socket, account, largest: USUAL_MESSAGE, _buffer: None };
        match channel::open(&screens, &to_page.account) {
            Ok((inbox, outbox)) => tokio::select! {
                biased;
                _ = to_page.send_all(outbox) => {}
                () = inbox.until_sent_away() => {}
                _ = receive(inbox, from_page) => {}
            },
            // A page can't see the status with which a WebSocket is refused.
            Err(_) => _ = to_page.socket.send(Message::Binary(record::end(End::Full))).await,
        }
        // A page that takes nothing is not waited for, because it no longer has a place.
        let _ = to_page.socket.close().now_or_never();
    })
}

struct ToPage {
    socket: SplitSink<WebSocket, Message>,
    account: Account,
    /// The largest message that is paid for. The socket's buffer grows with it, and never shrinks.
    largest: usize,
    _buffer: Option<Share>,
}

impl ToPage {
    async fn send_all(&mut self, mut outbox: Outbox) -> Option<()> {
        loop {
            let records = outbox.next().await?;
            self.send_records(records).await?;
        }
    }

    /// Copies only one message at a time, because all pages share the records.
    async fn send_records(&mut self, records: Vec<Bytes>) -> Option<()> {
        // Pictures are counted already, but a long status is not.
        let large = records.iter().filter_map(|record| self.account.hold(record).transpose());
        let _loans = large.collect::<Result<Vec<_>, _>>().ok()?;
        let small: usize = records.iter().map(Bytes::len).filter(|&size| size <= SMALL).sum();
        let _loan = if small > SMALL { Some(self.account.borrow(small).ok()?) } else { None };
        self.try_to_grow(records.iter().map(Bytes::len).sum());
        let largest = self.largest;
        if let [only] = &records[..]
            && only.len() <= largest
        {
            return self.send(only.clone()).await;
        }
        let mut message = Vec::new();
        for part in records.iter().flat_map(|record| record.chunks(largest)) {
            if message.len() + part.len() > largest {
                self.send(std::mem::take(&mut message).into()).await?;
            }
            message.extend_from_slice(part);
        }
        self.send(message.into()).await
    }

    /// Large messages only save time, so in a crowd a page does without them.
    fn try_to_grow(&mut self, wanted: usize) {
        let larger = wanted.min(MESSAGE_SIZE).next_power_of_two();
        if larger > self.largest
            && let Some(buffer) = self.account.keep_if_plentiful(2 * larger)
        {
            self.largest = larger;
            self._buffer = Some(buffer);
        }
    }

    async fn send(&mut self, message: Bytes) -> Option<()> {
        self.socket.send(Message::Binary(message)).await.ok()
    }
}

async fn receive(mut inbox: Inbox, mut from_page: SplitStream<WebSocket>) -> Option<()> {
    let (start, mut pings) = (Instant::now(), 0);
    loop {
        match from_page.next().await?.ok()? {
            Message::Text(text) => inbox.take(serde_json::from_str(&text).ok()?).ok()?,
            Message::Ping(_) if pings < FREE_PINGS + start.elapsed().as_secs() => pings += 1,
            Message::Pong(_) => {}
            Message::Ping(_) | Message::Binary(_) | Message::Close(_) => return None,
        }
    }
}
