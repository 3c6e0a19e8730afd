//! `GET /channel`: a page's [channel](crate::channel) over a WebSocket.

use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};

use super::MAX_MESSAGE;
use crate::Screens;
use crate::channel::{self, Inbox, Outbox};
use crate::record::{self, End};

/// A large record goes in messages of this size. A browser passes on only whole messages, and on a
/// slow link the page would otherwise take the server for gone.
const MESSAGE_SIZE: usize = 32 << 10;

pub async fn upgrade(State(screens): State<Screens>, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade.max_message_size(MAX_MESSAGE).max_frame_size(MAX_MESSAGE);
    // A page says little, and there may be thousands of them.
    upgrade.read_buffer_size(256).on_upgrade(async move |socket| {
        let _open_socket = screens.shared.note_open_socket();
        let (mut to_page, from_page) = socket.split();
        match channel::open(&screens) {
            Some((inbox, outbox)) => tokio::select! {
                biased;
                _ = send(outbox, &mut to_page) => {}
                () = inbox.until_replaced() => {}
                _ = receive(inbox, from_page) => {}
            },
            // A page can't see the status with which a WebSocket is refused.
            None => _ = to_page.send(Message::Binary(record::end(End::Full))).await,
        }
        let _ = to_page.close().await;
    })
}

async fn send(mut outbox: Outbox, to_page: &mut SplitSink<WebSocket, Message>) -> Option<()> {
    loop {
        let mut bytes = outbox.next().await?;
        while !bytes.is_empty() {
            let part = bytes.split_to(bytes.len().min(MESSAGE_SIZE));
            to_page.send(Message::Binary(part)).await.ok()?;
        }
    }
}

async fn receive(mut inbox: Inbox, mut from_page: SplitStream<WebSocket>) -> Option<()> {
    loop {
        match from_page.next().await?.ok()? {
            Message::Text(text) => inbox.take(serde_json::from_str(&text).ok()?).ok()?,
            Message::Ping(_) | Message::Pong(_) => {}
            Message::Binary(_) | Message::Close(_) => return None,
        }
    }
}
