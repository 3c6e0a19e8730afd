//! The server, through real sockets and independent clients.

mod access;
mod changes;
mod clips;
mod crowd;
mod floods;
mod limits;
mod memory;
mod mirror;
mod pages;
mod photographs;
mod privacy;
mod screen;
mod streams;
mod threads;

use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_codec::{Frame, Palette, Scale};
use gifcast_kit::{Control, Key, Rng};
use gifcast_port::{About, Moment, Picture, Port};
use gifcast_server::{Gallery, ScreenHandle, Server, ServerOptions};
use gifcast_testing::Site;

const TICK: Duration = Duration::from_millis(100);
const HTML: &[(&str, &str)] = &[("accept", "text/html,*/*")];
const IMG: &[(&str, &str)] = &[("accept", "image/webp,*/*")];

/// A server whose frames the test publishes by hand.
struct Stage {
    _server: Server,
    screen: ScreenHandle,
    site: Site,
    zoom: usize,
    start: Instant,
    tick: u32,
}

impl Stage {
    fn new() -> Stage {
        Stage::with(ServerOptions::default(), "Test")
    }

    /// Its frames are stamped ahead of the clock. However slow the test is, no heartbeat comes
    /// between them, and the history ends with the last.
    fn frozen() -> Stage {
        Stage::new().freeze()
    }

    fn freeze(self) -> Stage {
        Stage { start: Instant::now() + Duration::from_secs(600), ..self }
    }

    fn with(options: ServerOptions, title: &str) -> Stage {
        let token = options.token.or("secret".parse().ok());
        let options = ServerOptions { port: Some(0), token, ..options };
        let controls = &[Control { keys: &Key::DIRECTIONS, action: "Steer" }];
        let about =
            About { name: "test".into(), title: title.into(), controls, ..About::default() };
        let (server, screen) = Server::start(&options, about).unwrap();
        Stage::around(server, screen)
    }

    /// A screen that keeps only so much for clips.
    fn in_gallery(history_bytes: usize) -> Stage {
        let options = ServerOptions { port: Some(0), ..ServerOptions::default() };
        let gallery = Gallery {
            folder: "screens",
            home: "Home",
            history_bytes,
            reuses_names: false,
            missing: |_| Default::default(),
        };
        let started = Server::start_gallery(&options, gallery, |screens| {
            Ok((axum::Router::new(), screens.open("test", About::default())?))
        });
        let (server, screen) = started.unwrap();
        Stage::around(server, screen)
    }

    fn around(_server: Server, screen: ScreenHandle) -> Stage {
        let site = Site::new(&screen.links().local);
        Stage { _server, screen, site, zoom: 2, start: Instant::now(), tick: 0 }
    }

    /// Publishes `frame` now, stamped as the next of ten ticks a second.
    fn show(&mut self, frame: &Frame) {
        self.show_picture(frame.clone().into());
    }

    fn show_picture(&mut self, picture: Picture) {
        let scale = Scale::new(picture.size(), Some(self.zoom)).unwrap();
        self.show_at_scale(picture, scale);
    }

    fn show_at_scale(&mut self, picture: Picture, scale: Scale) {
        self.screen.show(Moment {
            tick: self.tick.into(),
            facts: Arc::new(serde_json::json!({ "score": 7 })),
            at: self.start + TICK * self.tick,
            lasts: TICK,
            ..Moment::new(picture, scale)
        });
        self.tick += 1;
    }

    fn keys_as_words(&self) -> String {
        self.screen.take_events().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    }
}

fn grays(side: usize, pixels: Vec<u8>) -> Frame {
    let palette = Palette::new((0..255).map(|level| [level; 3]).collect()).unwrap();
    Frame::new(side, side, palette, pixels).unwrap()
}

/// Each frame repaints a different third of the picture with noise, about 60 KB.
fn noisy_frames(count: usize) -> Vec<Frame> {
    let (mut rng, mut pixels) = (Rng::new(1), vec![0; 270 * 270]);
    let repaint = |number: usize| {
        pixels[number % 3 * 270 * 90..][..270 * 90].fill_with(|| rng.below(255) as u8);
        grays(270, pixels.clone())
    };
    (0..count).map(repaint).collect()
}

fn flat(level: u8) -> Frame {
    grays(4, vec![level; 16])
}

/// The first `count` pixels are lit, so a frame is right only if no delta before it was lost.
fn bar(count: usize) -> Frame {
    grays(16, (0..256).map(|at| if at < count { 200 } else { 0 }).collect())
}

/// Which of the `frames` a picture shows. It must be one of them.
fn number_of(picture: &gifcast_testing::Picture, frames: &[Frame]) -> usize {
    frames.iter().position(|frame| shows(picture, frame)).expect("an exact frame")
}

fn shows(picture: &gifcast_testing::Picture, frame: &Frame) -> bool {
    picture.shows(frame.size().0, &frame.colors().collect::<Vec<_>>())
}
