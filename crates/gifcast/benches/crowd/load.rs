//! The load generator: one thread that reads every stream, and notes each image as it arrives.

use std::hash::{DefaultHasher, Hasher};
use std::io::Read;
use std::time::{Duration, Instant};

use gifcast_testing::Site;
use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};

use crate::open_page::OpenPage;

/// This many streams are kept whole, to be decoded afterwards.
const SAMPLES: usize = 20;

pub struct Arrival {
    pub fingerprint: u64,
    pub time: f64,
}

pub struct Load {
    pub arrivals: Vec<Arrival>,
    viewers: Vec<Viewer>,
    poll: Poll,
    /// Other streams are read, but not looked at.
    is_gif: bool,
}

struct Viewer {
    socket: TcpStream,
    /// What has come of the next image, or of the headers before the first.
    pending: Vec<u8>,
    has_header: bool,
    sample: Option<Vec<u8>>,
    page: Option<OpenPage>,
}

impl Load {
    pub fn connect(site: &Site, request: &str, count: usize) -> Load {
        let poll = Poll::new().unwrap();
        let connect = |number: usize| {
            let socket = site.send_raw(request);
            socket.set_nonblocking(true).unwrap();
            let mut socket = TcpStream::from_std(socket);
            poll.registry().register(&mut socket, Token(number), Interest::READABLE).unwrap();
            let sample = number.is_multiple_of(count / SAMPLES).then(Vec::new);
            let page = request.contains("websocket").then(OpenPage::default);
            Viewer { socket, pending: Vec::new(), has_header: false, sample, page }
        };
        let viewers = (0..count).map(connect).collect();
        Load {
            arrivals: Vec::with_capacity(count * 400),
            viewers,
            poll,
            is_gif: !request.contains("multipart"),
        }
    }

    pub fn read_for(&mut self, time: Duration) {
        let (end, mut events) = (Instant::now() + time, Events::with_capacity(1024));
        let mut buffer = vec![0; 64 << 10];
        while Instant::now() < end {
            // A reader that sleeps in the poll must be woken for each frame, at the writer's cost.
            // Viewers on other machines are no such burden.
            std::thread::sleep(Duration::from_micros(200));
            self.poll.poll(&mut events, Some(Duration::ZERO)).unwrap();
            for event in &events {
                let viewer = &mut self.viewers[event.token().0];
                while let Ok(count) = viewer.socket.read(&mut buffer) {
                    assert!(count > 0, "a stream has ended");
                    if let Some(page) = &mut viewer.page {
                        page.take(&buffer[..count], &mut viewer.socket);
                    } else if self.is_gif {
                        viewer.take(&buffer[..count], &mut self.arrivals);
                    }
                    if count < buffer.len() {
                        break;
                    }
                }
            }
        }
    }

    /// The sampled streams so far, as complete GIFs.
    pub fn samples(&self) -> impl Iterator<Item = Vec<u8>> {
        self.viewers.iter().flat_map(|viewer| &viewer.sample).map(|gif| [gif, &b";"[..]].concat())
    }
}

impl Viewer {
    fn take(&mut self, bytes: &[u8], arrivals: &mut Vec<Arrival>) {
        self.pending.extend(bytes);
        if !self.has_header {
            let Some(gif) = self.pending.windows(4).position(|end| end == b"\r\n\r\n") else {
                return;
            };
            assert!(self.pending.starts_with(b"HTTP/1.1 200"), "a viewer was refused");
            let Some(length) = header_length(&self.pending[gif + 4..]) else { return };
            self.pending.drain(..gif + 4);
            self.pass(length);
            self.has_header = true;
        }
        while let Some(length) = image_length(&self.pending) {
            let fingerprint = fingerprint(&self.pending[..length]);
            arrivals.push(Arrival { fingerprint, time: crate::now() });
            self.pass(length);
        }
    }

    fn pass(&mut self, length: usize) {
        let bytes = self.pending.drain(..length);
        if let Some(sample) = &mut self.sample {
            sample.extend(bytes);
        }
    }
}

/// Tells images apart, whatever their delay.
pub fn fingerprint(image: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(&image[6..]);
    hasher.finish()
}

/// The images of a recording, each with its graphic control extension.
pub fn images(recording: &[u8]) -> impl Iterator<Item = &[u8]> {
    const LOOP_EXTENSION: usize = 19;
    let mut rest = &recording[header_length(recording).unwrap() + LOOP_EXTENSION..];
    std::iter::from_fn(move || rest.split_off(..image_length(rest)?))
}

pub fn header_length(gif: &[u8]) -> Option<usize> {
    Some(13 + table_length(*gif.get(10)?)).filter(|&length| length <= gif.len())
}

/// `None` unless `bytes` start with a whole image.
fn image_length(bytes: &[u8]) -> Option<usize> {
    let mut block = 19 + table_length(*bytes.get(17)?);
    while *bytes.get(block)? > 0 {
        block += 1 + usize::from(bytes[block]);
    }
    Some(block + 1)
}

fn table_length(flags: u8) -> usize {
    if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) }
}
