use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::picture::UNPAINTED;
use crate::{Picture, Site, decode, decode_jpeg};

/// One thing that a server says to a page.
#[derive(Clone, Debug, PartialEq)]
pub enum Record {
    /// The next ones are about this screen.
    Screen(usize),
    /// It wants an answer.
    Mark,
    /// The status.
    Status(Value),
    /// The last frame's age.
    Pulse(f32),
    /// Why nothing more comes.
    End(String),
    /// Something to draw.
    Image(Image),
}

/// A part of a picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    /// `gif`, `png`, `jpeg` or `strokes`.
    pub format: &'static str,
    /// The whole picture's width and height, and then the image's left and top.
    pub numbers: [usize; 4],
    /// The encoded pixels.
    pub bytes: Vec<u8>,
}

impl Record {
    /// Removes the first record from `bytes`, if all of it is there.
    pub fn take(bytes: &mut Vec<u8>) -> Option<Record> {
        let length = u32::from_le_bytes(*bytes.get(1..)?.first_chunk()?) as usize;
        let body = bytes.get(5..5 + length)?;
        let number = |index: usize| usize::from(u16::from_le_bytes(body.as_chunks().0[index]));
        let record = match bytes[0] {
            0 => Record::Screen(number(0)),
            1 => Record::Mark,
            2 => Record::Status(serde_json::from_slice(body).unwrap()),
            3 => Record::Pulse(f32::from_le_bytes(body.try_into().unwrap())),
            4 => Record::End(serde_json::from_slice(body).unwrap()),
            kind => Record::Image(Image {
                format: ["gif", "png", "jpeg", "strokes"][usize::from(kind) - 5],
                numbers: [0, 1, 2, 3].map(number),
                bytes: body[8..].to_vec(),
            }),
        };
        bytes.drain(..5 + length);
        Some(record)
    }
}

fn draw_strokes(mut steps: &[u8], mut y: usize, canvas: &mut Picture) {
    let number = |bytes: &[u8]| usize::from(u16::from_le_bytes([bytes[0], bytes[1]]));
    let mut above = std::collections::VecDeque::new();
    let mut row: Vec<(usize, usize, [u8; 3])> = Vec::new();
    while let Some(&step) = steps.split_off_first() {
        let (start, end, color) = match step {
            0xc0 | 0xc1 => {
                y += if step == 0xc0 { 1 } else { number(steps.split_off(..2).unwrap()) };
                above = std::mem::take(&mut row).into();
                continue;
            }
            0xc2 => {
                let fields = steps.split_off(..7).unwrap();
                let start = number(fields);
                above.retain(|&(_, end, _)| end > start);
                (start, start + number(&fields[2..]), [fields[4], fields[5], fields[6]])
            }
            _ => {
                let [passed, left, right] = [step / 64, step / 8 % 8, step % 8].map(usize::from);
                let (start, end, color) = above.drain(..=passed).next_back().unwrap();
                (start + left - 4, end + right - 4, color)
            }
        };
        canvas.pixels[y * canvas.width..][start..end].fill(color);
        row.push((start, end, color));
    }
}

impl Image {
    /// Draws it as a page does, with decoders that are not the page's.
    pub fn draw_on(&self, canvas: &mut Picture) {
        let [width, height, left, top] = self.numbers;
        if (canvas.width, canvas.height) != (width, height) {
            *canvas = Picture { width, height, pixels: vec![UNPAINTED; width * height], delay: 0 };
        }
        if self.format == "strokes" {
            return draw_strokes(&self.bytes, top, canvas);
        }
        let (image_width, pixels) = self.pixels();
        for (index, pixel) in pixels.into_iter().enumerate() {
            if let Some(color) = pixel {
                canvas.pixels[(top + index / image_width) * width + left + index % image_width] =
                    color;
            }
        }
    }

    /// Its width, and its pixels unless they are transparent.
    fn pixels(&self) -> (usize, Vec<Option<[u8; 3]>>) {
        match self.format {
            "gif" => {
                let [width, height] =
                    [0, 1].map(|index| (self.numbers[index] as u16).to_le_bytes());
                let header = [b"GIF89a", &width[..], &height, &[0x80, 0, 0], &[0; 6]].concat();
                let picture = decode(&*[&header, &self.bytes[..], b";"].concat()).next().unwrap();
                let painted = |&color: &[u8; 3]| (color != UNPAINTED).then_some(color);
                (picture.width, picture.pixels.iter().map(painted).collect())
            }
            "png" => {
                let mut reader =
                    png::Decoder::new(std::io::Cursor::new(&self.bytes)).read_info().unwrap();
                let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
                let info = reader.next_frame(&mut bytes).unwrap();
                let opaque = |p: &[u8]| (p.get(3) != Some(&0)).then_some([p[0], p[1], p[2]]);
                (info.width as usize, bytes.chunks(info.color_type.samples()).map(opaque).collect())
            }
            _ => {
                let picture = decode_jpeg(&self.bytes);
                (picture.width, picture.pixels.into_iter().map(Some).collect())
            }
        }
    }
}

/// Does what gifcast's page does on its WebSocket, without a browser.
pub struct Page {
    socket: WebSocket<TcpStream>,
    unread: Vec<u8>,
    /// The screen that the last record was about.
    pub subject: usize,
    /// What each screen shows.
    pub canvases: Vec<Picture>,
}

impl Page {
    /// Watches the main screen of the server at `site`.
    pub fn open(site: &Site) -> Page {
        Page::watching(site, &[("", None)])
    }

    /// Watches `screens`, each given by its name and a token.
    pub fn watching(site: &Site, screens: &[(&str, Option<&str>)]) -> Page {
        let url = format!("ws://{}/channel", site.authority());
        let (socket, _) = tungstenite::client(url, site.send_raw("")).unwrap();
        let mut page = Page { socket, unread: Vec::new(), subject: 0, canvases: Vec::new() };
        for (name, token) in screens {
            page.watch(json!({ "name": name, "token": token }));
        }
        page
    }

    /// Asks for one more screen, with the fields of this `wish`.
    pub fn watch(&mut self, mut wish: Value) {
        wish["type"] = "watch".into();
        self.say(wish);
        self.canvases.push(Picture { width: 1, height: 1, pixels: vec![[0; 3]], delay: 0 });
    }

    /// Sends a message. One that comes too late for the server is lost, as it would be for a page.
    pub fn say(&mut self, message: Value) {
        let _ = self.socket.send(Message::text(message.to_string()));
    }

    /// The next record, which is neither drawn nor answered. `None` at the end.
    pub fn receive(&mut self) -> Option<Record> {
        loop {
            if let Some(record) = Record::take(&mut self.unread) {
                return Some(record);
            }
            self.unread.extend_from_slice(
                &self.socket.read().ok().filter(Message::is_binary)?.into_data(),
            );
        }
    }

    /// Goes on until a status that is as `wanted`.
    pub fn wait_for_status(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        let found = self.by_ref().take(500).find_map(|record| match record {
            Record::Status(status) => Some(status).filter(&wanted),
            _ => None,
        });
        found.expect("such a status")
    }

    /// Goes on until an image has been drawn.
    pub fn next_image(&mut self) -> Image {
        let found = self.by_ref().take(40).find_map(|record| match record {
            Record::Image(image) => Some(image),
            _ => None,
        });
        found.expect("an image")
    }
}

/// Gives the records after it has drawn or answered them.
impl Iterator for Page {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let record = self.receive()?;
        match &record {
            Record::Screen(number) => self.subject = *number,
            Record::Mark => self.say(json!({ "type": "drawn", "at": 0 })),
            Record::Image(image) => image.draw_on(&mut self.canvases[self.subject]),
            _ => {}
        }
        Some(record)
    }
}
