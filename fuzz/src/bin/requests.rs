//! An input has requests to a screen: each is a path, lines of headers, and perhaps an empty line
//! and a body. None makes the server fail, and the screen gets only events that have a word.
#![no_main]

use std::sync::LazyLock;
use std::time::Duration;

use gifcast_codec::{Raster, Scale};
use gifcast_fuzz::{client, parts, server_options};
use gifcast_port::{About, Event, Moment, Port, Senses};
use gifcast_server::{ScreenHandle, Server};
use ureq::Agent;
use ureq::http::{self, Method, Request, StatusCode};

/// Streams never end, and a page's channel answers only when there is news.
static CLIENT: LazyLock<Agent> = LazyLock::new(|| client(Duration::from_millis(100)));

static SCREEN: LazyLock<(Server, ScreenHandle)> = LazyLock::new(|| {
    let about = About { senses: Senses::ALL, ..About::default() };
    let (server, screen) = Server::start(&server_options(), about).unwrap();
    let picture = Raster::new(2, 2, vec![0; 12]).unwrap();
    screen.show(Moment::new(picture.into(), Scale::new((2, 2), Some(2)).unwrap()));
    (server, screen)
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (server, screen) = &*SCREEN;
    for text in parts(input).flat_map(str::from_utf8) {
        let Ok(request) = request_of(&server.links().local, text) else { continue };
        let Ok(mut reply) = CLIENT.run(request) else { continue };
        assert_ne!(reply.status(), StatusCode::INTERNAL_SERVER_ERROR);
        if reply.body().content_length().is_some() {
            let _ = reply.body_mut().read_to_vec();
        }
    }
    for event in screen.take_events() {
        assert_eq!(Event::parse(&event.to_string(), Senses::ALL), Ok(event));
    }
});

/// The `address` ends in a slash, so no `text` leads to another host.
fn request_of<'a>(address: &str, text: &'a str) -> http::Result<Request<&'a str>> {
    let (head, body) = text.split_once("\n\n").unwrap_or((text, ""));
    let (path, headers) = head.split_once('\n').unwrap_or((head, ""));
    let method = if body.is_empty() { Method::GET } else { Method::POST };
    let mut request = Request::builder().method(method).uri(format!("{address}{path}"));
    for (name, value) in headers.lines().filter_map(|line| line.split_once(": ")) {
        request = request.header(name, value);
    }
    request.body(body)
}
