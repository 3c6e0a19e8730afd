//! What the Python package and its server say to each other. `python/gifcast/_child.py` is the
//! other end.
//!
//! Both write lines of JSON. A request is a pair: the request itself, and the number of bytes that
//! follow its line.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver};

use gifcast_kit::Event;
use gifcast_server::Links;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::pipes::widen;
use crate::place::Place;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Request {
    Open {
        screen: u64,
        name: String,
    },
    /// Its bytes are an image file. Without a caption, the last one stays.
    Frame {
        screen: u64,
        tick: u64,
        caption: Option<String>,
    },
    Ticket {
        screen: u64,
        ticket: String,
    },
    Close {
        screen: u64,
    },
}

/// The requests on standard input, until that ends.
pub fn read_requests() -> io::Result<Receiver<(Request, Vec<u8>)>> {
    widen(io::stdin());
    let (sender, receiver) = mpsc::sync_channel(0);
    std::thread::Builder::new().name("requests".into()).spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(request) = read_request(&mut input)
            && sender.send(request).is_ok()
        {}
    })?;
    Ok(receiver)
}

fn read_request(input: &mut impl BufRead) -> Option<(Request, Vec<u8>)> {
    let mut line = String::new();
    input.read_line(&mut line).ok()?;
    let (request, length): (Request, usize) = serde_json::from_str(&line).ok()?;
    let mut bytes = Vec::with_capacity(length);
    input.take(length as u64).read_to_end(&mut bytes).ok()?;
    (bytes.len() == length).then_some((request, bytes))
}

/// An empty line, by which the package knows that its child has survived the start.
pub fn greet() {
    let _ = writeln!(io::stdout());
}

pub fn tell_opened(screen: u64, links: &Links, overview: Option<String>) {
    let url = links.widest();
    let addresses = json!({
        "url": url,
        "link": links.steering(url),
        "watch_link": links.watching(url),
        "local_link": links.steering(&links.local),
        "overview": overview,
        "advice": Place::of(links).map(|place| place.advice(links)).unwrap_or_default(),
    });
    tell(&json!({ "screen": screen, "addresses": addresses }));
}

pub fn tell_events(screen: u64, events: &[Event]) {
    if !events.is_empty() {
        let words: Vec<String> = events.iter().map(Event::to_string).collect();
        tell(&json!({ "screen": screen, "words": words }));
    }
}

/// If Python has gone, the input ends too.
fn tell(message: &Value) {
    let _ = writeln!(io::stdout(), "{message}");
}
