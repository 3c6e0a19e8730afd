//! A page's channel: its pictures, its status and its keys.

use gifcast_codec::Raster;
use gifcast_kit::Key;
use gifcast_port::{About, Condition, Guide, Moment, Phase, Port};
use gifcast_server::{Gallery, Server, ServerOptions};
use gifcast_testing::scenes::{SIZE, drawing, tiles};
use gifcast_testing::{Page, Record, Site, eventually};
use serde_json::{Value, json};

use crate::{Stage, bar, flat, noisy_frames, number_of, shows};

#[test]
fn every_page_gets_every_frame_exactly_from_one_encoding() {
    let mut stage = Stage::new();
    stage.show(&bar(0));
    let mut pages: Vec<Page> = (0..5).map(|_| Page::open(&stage.site)).collect();
    for count in 0..20 {
        for page in &mut pages {
            let image = page.next_image();
            assert!(shows(&page.canvases[0], &bar(count)));
            assert!(count == 0 || image.bytes.len() < 40);
        }
        stage.show(&bar(count + 1));
    }
    pages[0].next_image();
    assert_eq!(stage.site.encoded("piece"), 21.0);
    assert_eq!(stage.site.status()["viewers"], 5);

    let mut late = Page::open(&stage.site);
    late.next_image();
    assert!(shows(&late.canvases[0], &bar(20)));
    drop((pages, late));
    eventually("all have left", || stage.site.status()["viewers"] == 0);
    stage.show(&flat(9));
    let mut next = Page::open(&stage.site);
    while next.canvases[0].width != 4 {
        next.next_image();
    }
    assert!(shows(&next.canvases[0], &flat(9)));
}

#[test]
fn drawings_keep_all_their_colours_and_cause_no_gif() {
    let mut stage = Stage::new();
    let mut page = Page::open(&stage.site);
    for rgb in [drawing(0), drawing(1), tiles(0), tiles(1), drawing(2)] {
        stage.show_picture(Raster::new(SIZE.0, SIZE.1, rgb.clone()).unwrap().into());
        assert_ne!(page.next_image().format, "jpeg");
        assert!(page.canvases[0].pixels.as_flattened() == rgb);
    }
    assert_eq!(stage.site.encoded("delta") + stage.site.encoded("keyframe"), 0.0);
}

#[test]
fn a_page_that_has_fallen_behind_is_sent_little_and_then_the_present() {
    let (mut stage, frames) = (Stage::new(), noisy_frames(30));
    let [mut slow, mut quick] = [(); 2].map(|()| Page::open(&stage.site));
    let show = |stage: &mut Stage, quick: &mut Page, frame| {
        stage.show(frame);
        quick.next_image();
    };
    frames[..29].iter().for_each(|frame| show(&mut stage, &mut quick, frame));
    // A pulse comes every second, so after two the steps so far are old.
    assert_eq!(
        quick.by_ref().filter(|record| matches!(record, Record::Pulse(_))).take(2).count(),
        2
    );
    show(&mut stage, &mut quick, &frames[29]);

    let mut seen = Vec::new();
    while seen.last() != Some(&29) {
        slow.next_image();
        seen.push(number_of(&slow.canvases[0], &frames));
    }
    assert!(seen.len() <= 5, "{seen:?}");
}

#[test]
fn one_channel_carries_many_screens_and_takes_one_place() {
    let options = ServerOptions { port: Some(0), max_viewers: 1, ..ServerOptions::default() };
    let gallery = Gallery {
        folder: "screens",
        home: "Home",
        history_bytes: 1 << 20,
        reuses_names: false,
        missing: |_| Default::default(),
    };
    let names: Vec<String> = (0..30).map(|number| format!("s{number}")).collect();
    let started = Server::start_gallery(&options, gallery, |all| {
        let open = |name: &String| all.open(name, About::default()).unwrap();
        Ok((axum::Router::new(), names.iter().map(open).collect::<Vec<_>>()))
    });
    let (server, mut screens) = started.unwrap();
    let site = Site::new(&server.links().local);
    let wanted: Vec<_> =
        names.iter().map(|name| (name.as_str(), None)).chain([("none", None)]).collect();
    let mut page = Page::watching(&site, &wanted);
    assert!(page.any(|record| record == Record::End("missing".into())) && page.subject == 30);
    assert_eq!(Page::open(&site).collect::<Vec<_>>(), [Record::End("full".into())]);

    let scale = gifcast_codec::Scale::new((16, 16), None).unwrap();
    for round in [0, 100] {
        for (number, screen) in screens.iter().enumerate() {
            screen.show(Moment::new(bar(round + number).into(), scale));
        }
        while !(0..30).all(|number| shows(&page.canvases[number], &bar(round + number))) {
            page.next().unwrap();
        }
    }
    screens.remove(7);
    assert!(page.any(|record| record == Record::End("closed".into())) && page.subject == 7);
}

#[test]
fn the_status_follows_the_source_from_its_start_to_its_end() {
    let mut stage = Stage::new();
    let mut page = Page::open(&stage.site);
    let status = stage.site.status();
    assert_eq!((&status["phase"], &status["frame_age"]), (&json!("waiting"), &Value::Null));
    page.wait_for_status(|status| status["phase"] == "waiting");

    stage.show(&bar(1));
    page.wait_for_status(|status| status["phase"] == "live");
    assert!(page.any(|record| matches!(record, Record::Pulse(age) if age > 1.0)));
    assert!(stage.site.status()["frame_age"].as_f64().unwrap() > 1.0);

    stage.screen.guide(Guide { labels: vec![(Key::Space, "Resume")], ..Guide::default() });
    page.wait_for_status(|status| status["labels"]["space"] == "Resume");
    stage.screen.report(Condition::new(Phase::Failed, "It crashed."));
    let failed = page.wait_for_status(|status| status["phase"] == "failed");
    assert_eq!([&failed["message"], &stage.site.status()["message"]], ["It crashed."; 2]);

    stage.show(&bar(2));
    drop(stage);
    assert_eq!(page.by_ref().last(), Some(Record::End("closed".into())));
    assert!(shows(&page.canvases[0], &bar(2)));
}

#[test]
fn keys_need_the_token_and_are_dropped_when_late_and_released_at_the_end() {
    let stage = Stage::new();
    let keys =
        |words: &str, at: u32| json!({ "type": "keys", "screen": 0, "words": words, "at": at });
    let assert_keys = |expected: &str| {
        let mut words = String::new();
        eventually(expected, || {
            words = format!("{words} {}", stage.keys_as_words()).trim().to_owned();
            words.len() >= expected.len()
        });
        assert_eq!(words, expected);
    };
    let mut watcher = Page::watching(&stage.site, &[("", Some("wrong"))]);
    watcher.say(keys("down", 0));
    watcher.wait_for_status(|_| true);

    let mut page = Page::watching(&stage.site, &[("", Some("secret"))]);
    page.say(keys("up", 60_000));
    page.say(keys("nonsense", 60_000));
    // By the page's own clock, this one has been on its way for a minute.
    page.say(keys("right", 0));
    page.say(keys("left", 600_000));
    assert_keys("up -up left");
    drop(page);
    assert_keys("-left");
}

#[test]
fn finite_requests_carry_the_same() {
    let mut stage = Stage::new();
    stage.show(&bar(3));
    let site = stage.site.clone();
    let poll = |wish: &str, messages: Value| {
        site.post(
            "channel",
            &json!({ "id": "mine", "wish": wish, "messages": messages }).to_string(),
        )
    };
    assert_eq!(poll("listen", json!([])).code(), 410);
    assert_eq!(site.post("channel", "up").code(), 400);

    let mut bytes =
        poll("open", json!([{ "type": "watch", "name": "", "token": "secret" }])).bytes();
    let mut canvas = site.still();
    for count in [3, 4] {
        while !(canvas.width == 16 && shows(&canvas, &bar(count))) {
            match Record::take(&mut bytes) {
                Some(Record::Image(image)) => image.draw_on(&mut canvas),
                Some(Record::Mark) => _ = poll("say", json!([{ "type": "drawn", "at": 0 }])),
                Some(_) => {}
                None => bytes.extend(poll("listen", json!([])).bytes()),
            }
        }
        stage.show(&bar(4));
    }
    poll("say", json!([{ "type": "keys", "screen": 0, "words": "up", "at": 600_000 }]));
    assert_eq!((stage.keys_as_words(), &site.status()["viewers"]), ("up".into(), &json!(1)));
    poll("close", json!([]));
    assert_eq!((stage.keys_as_words(), &site.status()["viewers"]), ("-up".into(), &json!(0)));
}

#[test]
fn a_page_that_comes_back_ends_its_old_channel_and_the_keys_held_there() {
    let stage = Stage::new();
    let hello = |page: u32| json!({ "type": "hello", "page": [1, 2, 3, page] });
    let watch = json!({ "type": "watch", "name": "", "token": "secret" });
    let press = json!({ "type": "keys", "screen": 0, "words": "up", "at": 0 });
    let open = |page| {
        let mut socket = Page::watching(&stage.site, &[]);
        socket.say(hello(page));
        socket.watch(watch.clone());
        socket.wait_for_status(|_| true);
        socket
    };
    let wait_for_keys = |words: &str| eventually(words, || stage.keys_as_words() == words);

    let poll = json!({ "id": "a", "wish": "open", "messages": [hello(1), watch, press] });
    stage.site.post("channel", &poll.to_string());
    wait_for_keys("up");
    let mut second = open(1);
    wait_for_keys("-up");

    let _other_page = open(2);
    second.say(press);
    wait_for_keys("up");
    let _third = open(1);
    wait_for_keys("-up");
    eventually("two pages are left", || stage.site.status()["viewers"] == 2);
}
