//! A page's side of its WebSocket, without drawing: it asks for the screen, and answers each mark.

use std::io::Write;

use gifcast_testing::Record;

#[derive(Default)]
pub struct OpenPage {
    is_upgraded: bool,
    /// What has come of the next WebSocket message, and of the next record.
    message: Vec<u8>,
    record: Vec<u8>,
}

impl OpenPage {
    pub fn take(&mut self, bytes: &[u8], socket: &mut impl Write) {
        if !std::mem::replace(&mut self.is_upgraded, true) {
            assert!(bytes.starts_with(b"HTTP/1.1 101") && bytes.ends_with(b"\r\n\r\n"));
            return say(r#"{"type":"watch","name":"","token":null}"#, socket);
        }
        self.message.extend_from_slice(bytes);
        while let Some((head, length)) = lengths(&self.message)
            && self.message.len() >= head + length
        {
            self.record.extend(self.message.drain(..head + length).skip(head));
        }
        while let Some(record) = Record::take(&mut self.record) {
            match record {
                Record::Mark => say(r#"{"type":"drawn","at":0}"#, socket),
                Record::End(why) => panic!("a page was sent away: {why}"),
                _ => {}
            }
        }
    }
}

/// How long a WebSocket message's head and its body are.
fn lengths(message: &[u8]) -> Option<(usize, usize)> {
    match *message {
        [_, length @ ..126, ..] => Some((2, length.into())),
        [_, 126, high, low, ..] => Some((4, u16::from_be_bytes([high, low]).into())),
        _ => None,
    }
}

/// Sends a short text message, with a mask that changes nothing.
fn say(text: &str, socket: &mut impl Write) {
    let head = [0x81, 0x80 | text.len() as u8, 0, 0, 0, 0];
    socket.write_all(&[&head, text.as_bytes()].concat()).unwrap();
}
