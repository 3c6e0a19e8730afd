//! An origin and an edge, with the test carrying the updates between them.

use std::sync::Arc;

use gifcast_codec::{Frame, Image, Scale};
use gifcast_kit::Rng;
use gifcast_port::{About, Moment, Port};
use gifcast_server::{Mirror, MirrorError, Server, ServerOptions, Tap, Update};
use gifcast_testing::Site;
use tokio::runtime::{Builder, Runtime};

use crate::{HTML, IMG, Stage, bar, flat, grays, shows};

struct Origin {
    stage: Stage,
    tap: Tap,
    runtime: Runtime,
}

impl Origin {
    fn new() -> Origin {
        let stage = Stage::frozen();
        Origin {
            tap: stage.screen.tap(),
            stage,
            runtime: Builder::new_current_thread().build().unwrap(),
        }
    }

    fn show(&mut self, frame: &Frame) -> Update {
        self.stage.show(frame);
        self.next()
    }

    fn next(&mut self) -> Update {
        self.runtime.block_on(self.tap.next()).unwrap()
    }

    fn keyframe(&mut self) -> Update {
        self.runtime.block_on(self.tap.keyframe()).unwrap()
    }
}

fn edge() -> (Server, Mirror, Site) {
    let options = ServerOptions { port: Some(0), ..ServerOptions::default() };
    let (server, screen) = Server::start(&options, About::default()).unwrap();
    let site = Site::new(&screen.links().local);
    (server, Mirror::new(screen), site)
}

#[test]
fn an_edge_has_the_origins_pictures_and_status_and_encodes_no_delta() {
    let (mut origin, (_edge, mut mirror, site)) = (Origin::new(), edge());
    mirror.show(origin.show(&bar(0))).unwrap();
    let mut viewer = site.get_with("live.gif", IMG).pictures();
    for count in 1..=12 {
        mirror.show(origin.show(&bar(count))).unwrap();
        assert!(viewer.by_ref().take(9).any(|picture| shows(&picture, &bar(count))));
    }
    assert!(shows(&site.still(), &bar(12)));
    assert!(shows(&site.get("clip.gif").pictures().last().unwrap(), &bar(12)));
    assert_eq!([site.encoded("delta"), site.encoded("keyframe")], [0.0, 1.0]);

    let mut expected = origin.stage.site.status();
    assert_eq!(std::mem::replace(&mut expected["viewers"], 1.into()), 0);
    let own_id = site.status()["server_id"].take();
    assert_ne!(std::mem::replace(&mut expected["server_id"], own_id.clone()), own_id);
    let mut status = site.status();
    assert!(status["frame_age"].take().is_number() && expected["frame_age"].take().is_number());
    assert_eq!(status, expected);
    let page = site.get_with("?token=secret", HTML).text();
    assert!(page.contains("<h1>Test</h1>") && page.contains(expected["run_id"].as_str().unwrap()));
    assert!(!page.contains("action=\"keys") && site.post("keys?token=secret", "up").code() == 403);
}

#[test]
fn after_a_gap_only_a_keyframe_helps_and_an_old_one_changes_nothing() {
    let (mut origin, (_edge, mut mirror, site)) = (Origin::new(), edge());
    let first = origin.show(&bar(0));
    assert_eq!(mirror.show(origin.show(&bar(1))), Err(MirrorError::Gap));
    mirror.show(origin.keyframe()).unwrap();
    let mut viewer = site.get("live.gif").pictures();
    let _lost = origin.show(&bar(2));
    assert_eq!(mirror.show(origin.show(&bar(3))), Err(MirrorError::Gap));
    mirror.report_trouble("Lost.");
    assert!(!site.is_healthy() && site.status()["stale"] == true && shows(&site.still(), &bar(1)));

    for update in [origin.keyframe(), first, origin.show(&bar(4))] {
        mirror.show(update).unwrap();
    }
    assert!(site.is_healthy() && viewer.any(|picture| shows(&picture, &bar(4))));
}

#[test]
fn viewers_of_an_edge_stay_through_a_new_origin_a_new_size_and_a_notice() {
    let (mut old, mut new, (_edge, mut mirror, site)) = (Origin::new(), Origin::new(), edge());
    for level in 1..4 {
        mirror.show(old.show(&flat(level))).unwrap();
    }
    let mut viewer = site.get("live.gif").pictures();
    let mut assert_arrives = |update: Update, frame: &Frame| {
        mirror.show(update).unwrap();
        assert!(viewer.by_ref().take(9).any(|picture| shows(&picture, frame)));
    };
    for frame in [flat(7), flat(8), grays(2, vec![1, 2, 3, 4]), grays(2, vec![1, 2, 3, 9])] {
        assert_arrives(new.show(&frame), &frame);
    }
    // A notice keeps the layout, but has finer pixels.
    for notice in [grays(4, (0..16).collect()), grays(4, (0..16).map(|at| at.min(14)).collect())] {
        let scale = Scale::new((2, 2), Some(2)).unwrap();
        new.stage.screen.show(Moment::new(notice.clone().into(), scale));
        assert_arrives(new.next(), &notice);
    }
}

#[test]
fn viewers_from_before_a_restart_with_other_colours_still_get_deltas() {
    let (mut old, mut new, (_edge, mut mirror, site)) = (Origin::new(), Origin::new(), edge());
    let mut rng = Rng::new(1);
    let mut pixels: Vec<u8> = (0..100 * 100).map(|_| 100 + rng.below(100) as u8).collect();
    mirror.show(old.show(&grays(100, vec![7; 100 * 100]))).unwrap();
    let mut viewer = site.get_with("live.gif", IMG).pictures();
    viewer.next().unwrap();
    for step in 0..30 {
        // Every other frame is the same as the one before.
        pixels[step / 2] = 0;
        let frame = grays(100, pixels.clone());
        mirror.show(new.show(&frame)).unwrap();
        assert!(viewer.by_ref().take(9).any(|picture| shows(&picture, &frame)));
    }
    assert!(
        site.metric("sent_bytes_total")
            < 5.0 * site.get("clip.gif?seconds=0.01").bytes().len() as f64
    );
}

#[test]
fn a_damaged_image_never_makes_an_edge_panic() {
    let (mut origin, (_edge, mut mirror, site), mut rng) = (Origin::new(), edge(), Rng::new(1));
    let (good, mut refused) = (origin.show(&bar(77)), 0);
    let mut below = |limit: usize| rng.below(limit as u32) as usize;
    for number in 1..3000 {
        let mut bytes = good.image.bytes().to_vec();
        for _ in 0..=below(3) {
            let at = 9 + below(bytes.len() - 9);
            bytes[at] = [0, 255, below(256) as u8][below(3)];
        }
        let image = Arc::new(Image::from_bytes(bytes).unwrap());
        let frame_size = [(16, 16), (0, 0), (5, 7), (usize::MAX, 1)][below(8).saturating_sub(4)];
        refused +=
            mirror.show(Update { number, image, frame_size, ..good.clone() }).is_err() as u32;
    }
    mirror.show(Update { number: u64::MAX, ..good }).unwrap();
    assert!(refused > 1000 && shows(&site.still(), &bar(77)));
}
