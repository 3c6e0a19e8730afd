use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::Value;
use ureq::http::Response;
use ureq::{Agent, Body};

use crate::{PATIENCE, Picture, decode, decode_png};

/// A free loopback port that no other test gets. It lies below those that systems give out for port 0,
/// so it stays free while its server has not started yet, or restarts.
pub fn free_port() -> u16 {
    static GIVEN: AtomicU32 = AtomicU32::new(0);
    // Test programs that run side by side start at different places.
    let start = std::process::id() % 100 * 100;
    let next = || 20_000 + ((start + GIVEN.fetch_add(1, Ordering::Relaxed)) % 10_000) as u16;
    let is_free = |&port: &u16| TcpListener::bind(("127.0.0.1", port)).is_ok();
    std::iter::repeat_with(next).take(10_000).find(is_free).expect("a free port")
}

/// A server on loopback, seen through an independent HTTP client.
#[derive(Clone)]
pub struct Site {
    /// Ends in a slash.
    pub url: String,
    pub(crate) agent: Agent,
}

impl Site {
    /// The server at `url`, which ends in a slash.
    pub fn new(url: impl Into<String>) -> Site {
        let config = Agent::config_builder().proxy(None).http_status_as_error(false);
        let config =
            config.timeout_global(Some(3 * PATIENCE)).max_idle_connections(0).max_redirects(0);
        Site { url: url.into(), agent: config.build().into() }
    }

    /// `127.0.0.1:port`
    pub fn authority(&self) -> &str {
        self.url.split('/').nth(2).unwrap()
    }

    /// A GET without special headers.
    pub fn get(&self, path: &str) -> Reply {
        self.get_with(path, &[])
    }

    /// A GET with these headers.
    pub fn get_with(&self, path: &str, headers: &[(&str, &str)]) -> Reply {
        let request = self.agent.get(format!("{}{path}", self.url));
        let request =
            headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        Reply(request.call().unwrap())
    }

    /// A POST.
    pub fn post(&self, path: &str, body: &str) -> Reply {
        self.post_with(path, &[], body)
    }

    /// A POST with these headers.
    pub fn post_with(&self, path: &str, headers: &[(&str, &str)], body: &str) -> Reply {
        self.post_bytes_with(path, headers, body.as_bytes())
    }

    /// A POST of something other than text.
    pub fn post_bytes(&self, path: &str, body: &[u8]) -> Reply {
        self.post_bytes_with(path, &[], body)
    }

    /// The same with these headers.
    pub fn post_bytes_with(&self, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply {
        let request = self.agent.post(format!("{}{path}", self.url));
        let request =
            headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        Reply(request.send(body).unwrap())
    }

    /// Sends key `words` with the `query` that steers. They must be accepted.
    #[track_caller]
    pub fn press(&self, query: &str, words: &str) {
        assert_eq!(self.post(&format!("keys{query}"), words).code(), 204, "{words}");
    }

    /// Starts a game in an arcade with this form. Returns its room, and the query that steers.
    pub fn open_room(&self, form: &str) -> (Site, String) {
        let reply = self.post("", form);
        assert_eq!(reply.code(), 303, "{}", reply.text());
        let (path, query) =
            reply.header("location").split_at(reply.header("location").find('?').unwrap());
        (Site::new(format!("{}{path}", self.url)), query.to_owned())
    }

    /// `status.json`
    pub fn status(&self) -> Value {
        self.get("status.json").json()
    }

    /// The figure in `metrics` that follows `gifcast_` and this name.
    #[track_caller]
    pub fn metric(&self, name: &str) -> f64 {
        let (text, start) = (self.get("metrics").text(), format!("gifcast_{name} "));
        let figure = text.lines().find_map(|line| line.strip_prefix(&start));
        figure.unwrap_or_else(|| panic!("no {name} in {text}")).parse().unwrap()
    }

    /// How many of a `kind`, such as `keyframe`, it has encoded.
    pub fn encoded(&self, kind: &str) -> f64 {
        self.metric(&format!("encode_seconds_count{{kind=\"{kind}\"}}"))
    }

    /// Does `healthz` answer 200?
    pub fn is_healthy(&self) -> bool {
        self.get("healthz").code() == 200
    }

    /// A bare connection on which `text` has been sent.
    pub fn send_raw(&self, text: &str) -> TcpStream {
        let mut socket = TcpStream::connect(self.authority()).unwrap();
        socket.set_read_timeout(Some(3 * PATIENCE)).unwrap();
        socket.write_all(text.as_bytes()).unwrap();
        socket
    }

    /// A bare connection on which a browser's `<img>` has asked for `path`.
    pub fn ask_raw(&self, path: &str) -> TcpStream {
        let prefix = self.url.splitn(4, '/').nth(3).unwrap();
        self.send_raw(&format!("GET /{prefix}{path} HTTP/1.0\r\nAccept: image/*\r\n\r\n"))
    }

    /// `still.png`
    pub fn still(&self) -> Picture {
        decode_png(&self.get("still.png").bytes())
    }
}

/// A response whose body has not been read yet.
pub struct Reply(pub(crate) Response<Body>);

impl Reply {
    /// The status code.
    pub fn code(&self) -> u16 {
        self.0.status().as_u16()
    }

    /// A header, or "".
    pub fn header(&self, name: &str) -> &str {
        self.0.headers().get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// The body as it arrives.
    pub fn reader(self) -> impl Read {
        self.0.into_body().into_reader()
    }

    /// The whole body.
    pub fn bytes(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.reader().read_to_end(&mut bytes).unwrap();
        bytes
    }

    /// The whole body as text.
    pub fn text(self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }

    /// The whole body as JSON.
    pub fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// The pictures of a GIF, as they arrive.
    pub fn pictures(self) -> impl Iterator<Item = Picture> {
        decode(self.reader())
    }
}
