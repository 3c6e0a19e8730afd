//! The messages on a channel's subject.
//!
//! A message is a line of JSON and then an image; an empty one says that the origin has stopped.
//! It is sent in parts that fit the broker's limit. Each part starts with `gifcast1` and four
//! numbers, high byte first: the origin's run and the message's serial in 64 bits each, and the
//! part's offset and the message's length in 32. An origin that starts also sends a payload of no
//! bytes, which is no part, to learn whether it may publish.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use bytes::{Buf, BufMut, Bytes};
use gifcast_codec::{Image, Layout, Palette, Rgb, Scale};
use gifcast_port::Status;
use gifcast_server::Update;
use serde::{Deserialize, Serialize};

/// The digit is the format's version.
const MAGIC: &[u8] = b"gifcast1";
const PART_HEAD: usize = MAGIC.len() + 24;

/// Parts are no larger than this, which bounds the queues that count them.
const MAX_PART: usize = 64 << 10;

/// Above what the largest picture of noise takes.
const MAX_MESSAGE: usize = 128 << 20;

/// No step is expected to last longer: the slowest tick takes 10 seconds.
const MAX_STEP: Duration = Duration::from_secs(60);

/// An older origin is followed once the newer one has been silent for this long.
const TAKEOVER_TIME: Duration = Duration::from_secs(15);

/// What an origin says.
#[derive(Debug)]
pub enum Message {
    /// Here is the next step, or a keyframe.
    Update(Box<Update>),
    /// It has stopped.
    End,
}

#[derive(Serialize, Deserialize)]
struct Head {
    number: u64,
    frame_size: (usize, usize),
    at_micros: u64,
    lasts_micros: u64,
    layout: Option<LayoutHead>,
    #[serde(rename = "report")]
    status: Status,
}

#[derive(Serialize, Deserialize)]
struct LayoutHead {
    frame_size: (usize, usize),
    zoom: usize,
    colors: Vec<Rgb>,
}

impl Message {
    fn into_bytes(self) -> Vec<u8> {
        let Message::Update(update) = self else { return Vec::new() };
        let Update { number, layout, image, frame_size, at, lasts, status } = *update;
        let layout = layout.map(|layout| LayoutHead {
            frame_size: layout.scale().frame_size(),
            zoom: layout.scale().zoom(),
            colors: layout.colors().to_vec(),
        });
        let [at_micros, lasts_micros] = [at, lasts].map(|time| time.as_micros() as u64);
        let head = Head { number, frame_size, at_micros, lasts_micros, layout, status };
        [&serde_json::to_vec(&head).unwrap_or_default()[..], b"\n", image.bytes()].concat()
    }

    fn from_bytes(mut bytes: Vec<u8>) -> Option<Message> {
        if bytes.is_empty() {
            return Some(Message::End);
        }
        let image = bytes.split_off(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let head: Head = serde_json::from_slice(&bytes).ok()?;
        let layout = match head.layout {
            Some(LayoutHead { frame_size, zoom, colors }) => {
                let scale = Scale::new(frame_size, Some(zoom)).ok()?;
                Some(Layout::from_parts(scale, &Palette::new(colors).ok()?))
            }
            None => None,
        };
        Some(Message::Update(Box::new(Update {
            number: head.number,
            layout: layout.map(Arc::new),
            image: Arc::new(Image::from_bytes(image)?),
            frame_size: head.frame_size,
            at: Duration::from_micros(head.at_micros),
            lasts: Duration::from_micros(head.lasts_micros).min(MAX_STEP),
            status: head.status,
        })))
    }
}

/// Cuts one origin's messages into parts.
pub struct Splitter {
    /// When the origin started, so that edges can tell which of two is the newer.
    run: u64,
    serial: u64,
}

impl Splitter {
    /// For an origin that starts at this time.
    pub fn new(start: SystemTime) -> Splitter {
        let since_1970 = start.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        Splitter { run: since_1970.as_micros() as u64, serial: 0 }
    }

    /// The parts of `message`, of at most `max_payload` bytes each.
    pub fn split(
        &mut self,
        message: Message,
        max_payload: usize,
    ) -> impl Iterator<Item = Bytes> + use<> {
        self.serial += 1;
        let (run, serial, bytes) = (self.run, self.serial, message.into_bytes());
        let room = max_payload.min(MAX_PART).saturating_sub(PART_HEAD).max(1);
        (0..bytes.len().max(1)).step_by(room).map(move |offset| {
            let body = &bytes[offset..bytes.len().min(offset + room)];
            let mut part = Vec::with_capacity(PART_HEAD + body.len());
            part.put_slice(MAGIC);
            part.put_u64(run);
            part.put_u64(serial);
            part.put_u32(offset as u32);
            part.put_u32(bytes.len() as u32);
            part.put_slice(body);
            part.into()
        })
    }
}

/// Why a part is of no use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PartError {
    /// It has another format.
    #[error("a message on this subject is not from gifcast, or from another version of it")]
    Foreign,
    /// A newer origin publishes on the same subject.
    #[error("two origins publish on this subject; the one that started last is shown")]
    Superseded,
}

/// Puts parts together again. A message that lacks one is dropped.
#[derive(Default)]
pub struct Joiner {
    /// The run that is followed, and when it was last heard.
    run: Option<(u64, Instant)>,
    /// The run and the serial of the message so far.
    message: (u64, u64),
    bytes: Vec<u8>,
}

impl Joiner {
    /// Takes the next part. Returns the message that it completes.
    pub fn add(&mut self, part: &[u8]) -> Result<Option<Message>, PartError> {
        let part = part.strip_prefix(MAGIC).filter(|_| part.len() >= PART_HEAD);
        let mut part = part.ok_or(PartError::Foreign)?;
        let (run, serial) = (part.get_u64(), part.get_u64());
        let (offset, length) = (part.get_u32() as usize, part.get_u32() as usize);
        if length > MAX_MESSAGE || offset.saturating_add(part.len()) > length {
            return Err(PartError::Foreign);
        }
        if self
            .run
            .is_some_and(|(followed, heard)| run < followed && heard.elapsed() < TAKEOVER_TIME)
        {
            return Err(PartError::Superseded);
        }
        // An empty message ends its run, and any other may take over at once.
        self.run = (length > 0).then(|| (run, Instant::now()));

        if offset == 0 {
            self.message = (run, serial);
            self.bytes = Vec::new();
        }
        if self.message != (run, serial) || self.bytes.len() != offset {
            return Ok(None);
        }
        self.bytes.extend_from_slice(part);
        if self.bytes.len() < length {
            return Ok(None);
        }
        Message::from_bytes(std::mem::take(&mut self.bytes)).map(Some).ok_or(PartError::Foreign)
    }
}
