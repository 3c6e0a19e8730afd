use std::io::{BufRead, BufReader, Read};
use std::net::TcpStream;

use gifcast_testing::{decode, eventually};

use crate::{HTML, IMG, Stage, bar, flat, grays, noisy_frames, number_of, shows};

const SAFARI: &str = "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 (KHTML, like Gecko) Safari/604.1";
const CHROME: &str =
    "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0 Safari/537.36";

#[test]
fn early_and_late_viewers_both_see_the_present() {
    let mut stage = Stage::frozen();
    let before_any_frame = stage.site.get("live.gif");
    stage.show(&flat(10));
    let mut early = before_any_frame.pictures();
    assert!(shows(&early.next().unwrap(), &flat(10)));
    stage.show(&flat(20));
    assert!(shows(&early.next().unwrap(), &flat(20)));

    let mut late = stage.site.get("live.gif").pictures();
    assert!(shows(&late.next().unwrap(), &flat(20)));
    assert!(shows(&stage.site.still(), &flat(20)));
}

#[test]
fn recorders_get_true_delays_and_browsers_the_shortest() {
    let mut stage = Stage::frozen();
    stage.show(&bar(0));
    let mut recorder = stage.site.get("").pictures();
    let mut browser = stage.site.get_with("live.gif", IMG).pictures();
    for count in 0..5 {
        let (recorded, browsed) = (recorder.next().unwrap(), browser.next().unwrap());
        assert!(shows(&recorded, &bar(count)) && shows(&browsed, &bar(count)));
        assert_eq!((recorded.delay, browsed.delay), (10, 2));
        stage.show(&bar(count + 1));
    }
    assert!(shows(&recorder.next().unwrap(), &bar(5)));

    stage.tick += 30;
    stage.show(&bar(6));
    let (filler, next) = (recorder.next().unwrap(), recorder.next().unwrap());
    assert!(shows(&filler, &bar(5)) && shows(&next, &bar(6)));
    assert_eq!((filler.delay, next.delay), (300, 10));
}

#[test]
fn a_still_picture_has_a_heartbeat() {
    let mut stage = Stage::new();
    stage.show(&flat(1));
    let pictures = stage.site.get_with("live.gif", IMG).pictures();
    assert_eq!(pictures.take(3).filter(|picture| shows(picture, &flat(1))).count(), 3);
}

#[test]
fn a_stream_ends_with_the_last_frame_and_the_trailer_and_never_loops() {
    let mut stage = Stage::new();
    stage.show(&bar(0));
    let reply = stage.site.get_with("live.gif", IMG);
    (1..=250).for_each(|count| stage.show(&bar(count)));
    drop(stage);

    let gif = reply.bytes();
    let pictures: Vec<_> = decode(gif.as_slice()).collect();
    assert!(shows(pictures.last().unwrap(), &bar(250)));
    assert!(pictures.len() < 100, "a burst of frames must be thinned out");
    assert!(gif.ends_with(b"\0;") && !gif.windows(8).any(|bytes| bytes == b"NETSCAPE"));
}

#[test]
fn each_client_gets_the_form_that_it_can_play() {
    let mut stage = Stage::new();
    stage.show(&flat(1));
    let multipart = "multipart/x-mixed-replace; boundary=frame";
    for (path, agent, accept, kind) in [
        ("", CHROME, "text/html,image/*", "text/html; charset=utf-8"),
        ("", "Wget/1.21", "*/*", "image/gif"),
        ("", SAFARI, "image/*", multipart),
        ("live.gif", CHROME, "image/*", "image/gif"),
        ("live.gif", CHROME, "text/html", "image/gif"),
        ("live.gif", SAFARI, "image/*", multipart),
        ("live.gif?as=gif", SAFARI, "image/*", "image/gif"),
        ("live.gif?as=multipart", CHROME, "image/*", multipart),
    ] {
        let reply = stage.site.get_with(path, &[("user-agent", agent), ("accept", accept)]);
        assert_eq!(reply.header("content-type"), kind, "{path} for {agent}");
        let headers = ["cache-control", "vary", "x-accel-buffering"].map(|name| reply.header(name));
        assert_eq!(headers, ["no-cache, no-store", "Accept, User-Agent", "no"]);
    }
    assert_eq!(stage.site.get("live.gif?as=webm").code(), 400);
}

#[test]
fn each_still_is_followed_by_the_next_parts_headers() {
    let mut stage = Stage::new();
    stage.show(&flat(1));
    let mut stream = BufReader::new(stage.site.get("live.gif?as=multipart").reader());
    let mut read_through = |end: &[u8]| {
        let mut bytes = Vec::new();
        while !bytes.ends_with(end) {
            assert_ne!(stream.read_until(b'\n', &mut bytes).unwrap(), 0);
        }
        bytes[..bytes.len() - end.len()].to_vec()
    };
    let only_picture = |gif: &[u8]| <[_; 1]>::try_from(decode(gif).collect::<Vec<_>>()).unwrap();
    let next_part = b"\r\n--frame\r\nContent-Type: image/gif\r\n\r\n";

    assert!(read_through(&next_part[2..]).is_empty());
    let first = read_through(next_part);
    assert!(first.len() > 1024 && shows(&only_picture(&first)[0], &flat(1)));
    stage.show(&flat(2));
    assert!(shows(&only_picture(&read_through(next_part))[0], &flat(2)));
    drop(stage);
    assert!(shows(&only_picture(&read_through(b"\r\n--frame--\r\n"))[0], &flat(2)));
}

#[test]
fn a_viewer_that_stops_reading_holds_nobody_up_and_catches_up_exactly() {
    let frames = noisy_frames(70);
    let mut stage = Stage::frozen();
    stage.show(&frames[0]);
    let stalled = stage.site.get_with("live.gif", IMG);
    let mut healthy = stage.site.get_with("live.gif", IMG).pictures();
    assert!(shows(&healthy.next().unwrap(), &frames[0]));
    for frame in &frames[1..] {
        stage.show(frame);
        assert!(shows(&healthy.next().unwrap(), frame));
    }

    let mut seen = Vec::new();
    for picture in stalled.pictures() {
        seen.push(number_of(&picture, &frames));
        if seen.last() == Some(&69) {
            break;
        }
    }
    assert_eq!(seen.last(), Some(&69));
    assert!(seen.is_sorted() && seen.len() < 35, "it should have skipped ahead: {seen:?}");
    let jumps = seen.windows(2).filter(|pair| pair[1] > pair[0] + 1).count();
    assert_eq!(stage.site.metric("skips_total"), jumps as f64);
}

#[test]
fn viewers_stay_connected_when_the_size_changes() {
    let mut stage = Stage::frozen();
    stage.show(&flat(1));
    let mut old = stage.site.get("live.gif").pictures();
    assert_eq!(old.next().unwrap().width, 8);
    for frame in [grays(2, vec![1, 2, 3, 4]), grays(2, vec![1, 2, 3, 9])] {
        stage.show(&frame);
        let picture = old.next().unwrap();
        assert!(picture.width == 8 && shows(&picture, &frame));
    }
    assert_eq!(stage.site.get("live.gif").pictures().next().unwrap().width, 4);
}

#[test]
fn viewers_who_leave_a_still_picture_are_forgotten() {
    let mut stage = Stage::new();
    stage.show(&flat(1));
    let join = |number: usize| {
        let form = ["gif", "multipart"][number % 2];
        let mut socket = stage.site.ask_raw(&format!("live.gif?as={form}"));
        socket.read_exact(&mut [0; 300]).unwrap();
        socket
    };
    let viewers: Vec<TcpStream> = (0..40).map(join).collect();
    assert_eq!(stage.site.status()["viewers"], 40);
    drop(viewers);
    eventually("the viewers are gone", || stage.site.status()["viewers"] == 0);
}

#[test]
fn the_status_tells_the_newest_moment() {
    let mut stage = Stage::new();
    assert_eq!(stage.site.status()["width"], 0);
    assert_eq!(stage.site.get_with("", HTML).code(), 200);
    stage.show(&flat(1));
    stage.show(&flat(2));
    let status = stage.site.status();
    assert_eq!((&status["name"], &status["state"]["score"]), (&"test".into(), &7.into()));
    assert_eq!(["tick", "width", "height", "zoom"].map(|name| &status[name]), [1, 4, 4, 2]);
}

#[test]
fn small_frames_that_fill_a_socket_arrive_whole_once_it_is_read_again() {
    let (mut stage, mut rng) = (Stage::frozen(), gifcast_kit::Rng::new(1));
    let mut noise = || crate::grays(50, (0..2500).map(|_| rng.below(255) as u8).collect());
    stage.zoom = 1;
    let mut frames = vec![noise()];
    stage.show(&frames[0]);
    let site = stage.site.clone();
    let stalled = [site.get_with("live.gif", IMG), site.get("live.gif")];
    let mut healthy = site.get_with("live.gif", IMG).pictures();
    healthy.next().unwrap();
    // Until the two have fallen well behind.
    while site.metric("sent_frames_total") + 40.0 > 3.0 * frames.len() as f64 {
        assert!(frames.len() < 3000, "the sockets take everything");
        stage.show(frames.push_mut(noise()));
        assert!(shows(&healthy.next().unwrap(), frames.last().unwrap()));
    }
    for viewer in stalled {
        let mut numbers = viewer.pictures().map(|picture| number_of(&picture, &frames));
        assert!(numbers.any(|number| number == frames.len() - 1));
    }
}
