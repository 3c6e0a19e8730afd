//! What stalled viewers can make the server hold, and that they lock nobody out.

use std::io::Read;
use std::net::TcpStream;

use gifcast_codec::Frame;
use gifcast_kit::Rng;
use gifcast_server::ServerOptions;
use gifcast_testing::{Page, Record, Site, eventually};

use crate::{IMG, Stage, bar, grays, shows};

/// A quarter of the budget is for what is on its way: three or four pictures of noise.
const BUDGET: usize = 8 << 20;
const SIDE: usize = 700;

struct Noise {
    stage: Stage,
    site: Site,
    rng: Rng,
}

impl Noise {
    fn new(budget: usize) -> Noise {
        let options = ServerOptions { viewer_memory: Some(budget), ..ServerOptions::default() };
        let stage = Stage { zoom: 1, ..Stage::with(options, "").freeze() };
        Noise { site: stage.site.clone(), stage, rng: Rng::new(1) }
    }

    fn show_next(&mut self) -> Frame {
        let frame = grays(SIDE, (0..SIDE * SIDE).map(|_| self.rng.below(255) as u8).collect());
        self.stage.show(&frame);
        frame
    }

    /// Has one viewer after the other `stall` at a frame of its own, until the memory is used up.
    fn fill_with<T>(&mut self, stall: impl Fn(&Site) -> T) -> Vec<T> {
        let site = self.site.clone();
        let shortages = || site.metric("refused_for_memory_total") + site.metric("cut_off_total");
        let mut stalled = Vec::new();
        while shortages() == 0.0 {
            assert!(stalled.len() < 40, "nothing limits them");
            self.show_next();
            let sent = site.metric("sent_frames_total");
            stalled.push(stall(&site));
            eventually("it is served or refused", || {
                site.metric("sent_frames_total") > sent || shortages() > 0.0
            });
        }
        stalled
    }

    /// Once the `viewers` have gone, only the connection that asks for the metrics is left.
    fn assert_all_comes_back<T>(&self, viewers: T) {
        drop(viewers);
        eventually("the memory is free", || self.site.metric("viewer_memory_bytes") <= 32768.0);
    }
}

fn rest_of(mut socket: TcpStream) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = socket.read_to_end(&mut bytes);
    bytes
}

#[test]
fn the_stills_and_clips_that_are_kept_for_stalled_viewers_fit_the_budget() {
    let paths: [fn(usize) -> String; 2] =
        [|_| "still.png".into(), |number| format!("clip.gif?seconds=0.0{number}1")];
    for path in paths {
        let mut noise = Noise::new(BUDGET);
        let stall = |number| {
            noise.show_next();
            let socket = noise.site.ask_raw(&path(number));
            socket.peek(&mut [0]).unwrap();
            socket
        };
        let stalled: Vec<_> = (0..10).map(stall).collect();
        let replies: Vec<_> = stalled.into_iter().map(rest_of).collect();
        // A picture takes a byte for each pixel at least. One that was cut off has far fewer.
        let whole: usize = replies.iter().map(Vec::len).filter(|&size| size > SIDE * SIDE).sum();
        assert!((1..=BUDGET / 4).contains(&whole), "{whole} bytes");
        for refusal in replies.iter().filter(|reply| !reply.starts_with(b"HTTP/1.0 200")) {
            let text = String::from_utf8_lossy(refusal);
            assert!(text.starts_with("HTTP/1.0 503") && text.contains("retry-after: 10"), "{text}");
            assert!(text.contains("memory for viewers is in use"), "{text}");
        }
    }
}

#[test]
fn stalled_streams_make_way_for_a_healthy_one() {
    let mut noise = Noise::new(BUDGET);
    let stalled = noise.fill_with(|site| site.ask_raw("live.gif"));
    let present = noise.show_next();
    let mut healthy = noise.site.get_with("live.gif", IMG).pictures();
    assert!(healthy.by_ref().take(3).any(|picture| shows(&picture, &present)));
    assert!(noise.site.metric("cut_off_total") > 0.0 && noise.site.is_healthy());
    noise.assert_all_comes_back((stalled, healthy));
}

#[test]
fn stalled_multipart_and_mjpeg_make_way_for_a_still() {
    for path in ["live.gif?as=multipart", "live.mjpeg"] {
        let mut noise = Noise::new(BUDGET);
        let stalled = noise.fill_with(|site| site.ask_raw(path));
        noise.show_next();
        eventually("the oldest is cut off", || {
            noise.site.get("still.png").code() == 200
                && noise.site.metric("viewers") < stalled.len() as f64
        });
        noise.assert_all_comes_back(stalled);
    }
}

#[test]
fn stalled_pages_make_way_for_a_healthy_one() {
    let mut noise = Noise::new(BUDGET);
    let stalled = noise.fill_with(|site| {
        let mut page = Page::open(site);
        page.next().unwrap();
        page
    });
    let present = noise.show_next();
    let mut healthy = Page::open(&noise.site);
    eventually("it has the present", || {
        healthy.next().unwrap();
        shows(&healthy.canvases[0], &present)
    });
    assert!(noise.site.metric("cut_off_total") > 0.0);
    noise.assert_all_comes_back((stalled, healthy));
}

#[test]
fn a_picture_counts_once_for_all_who_get_it_and_goes_alone_if_it_is_too_large() {
    let mut noise = Noise::new(3 * SIDE * SIDE);
    let present = noise.show_next();
    let class: Vec<_> = (0..10).map(|_| noise.site.get_with("live.gif", IMG)).collect();
    eventually("all get it", || noise.site.metric("sent_frames_total") == 10.0);
    for viewer in class {
        assert!(shows(&viewer.pictures().next().unwrap(), &present));
    }
    assert_eq!(noise.site.metric("refused_for_memory_total"), 0.0);
}

#[test]
fn connections_that_ask_for_nothing_are_limited_and_make_way() {
    // That is room for four.
    let mut noise = Noise::new(4 * 4 * (32 << 10));
    noise.stage.show(&bar(1));
    let idle: Vec<_> = (0..12).map(|_| noise.site.send_raw("GET / HT")).collect();
    let refusal = String::from_utf8(rest_of(idle[11].try_clone().unwrap())).unwrap();
    assert!(refusal.starts_with("HTTP/1.1 503") && refusal.contains("memory"), "{refusal}");
    eventually("there is room again", || rest_of(noise.site.ask_raw("healthz")).ends_with(b"ok\n"));
}

#[test]
fn open_streams_count_too() {
    let mut noise = Noise::new(1 << 20);
    noise.stage.show(&bar(1));
    let replies: Vec<_> = (0..22).map(|_| noise.site.get("live.gif")).collect();
    // A quarter of the budget, at 13 KB each.
    assert_eq!(replies.iter().filter(|reply| reply.code() == 200).count(), 19);
    assert_eq!(noise.site.status()["full"], true);
}

#[test]
fn pages_with_a_large_picture_get_every_place_and_one_more_is_told_why_not() {
    // The quarter for viewers has room for just twenty.
    let mut noise = Noise::new(4 * 20 * (13 << 10));
    let present = grays(200, (0..200 * 200).map(|_| noise.rng.below(255) as u8).collect());
    noise.stage.show(&present);
    let open = |_| {
        let mut page = Page::open(&noise.site);
        page.next_image();
        assert!(shows(&page.canvases[0], &present));
        page
    };
    let pages: Vec<_> = (0..20).map(open).collect();
    assert_eq!(Page::open(&noise.site).next(), Some(Record::End("full".into())));
    noise.assert_all_comes_back(pages);
}
