//! Many viewers at once, and what the server says about them.

use std::io::Read;
use std::net::TcpStream;

use gifcast_server::ServerOptions;
use gifcast_testing::eventually;

use crate::{IMG, Stage, bar, shows};

#[test]
fn a_thousand_who_come_at_once_cause_one_keyframe_one_still_and_one_clip() {
    rlimit::increase_nofile_limit(8192).unwrap();
    let mut stage = Stage::frozen();
    stage.show(&bar(9));
    for (path, kind) in [("live.gif", "keyframe"), ("still.png", "still"), ("clip.gif", "clip")] {
        let crowd: Vec<TcpStream> = (0..1000).map(|_| stage.site.ask_raw(path)).collect();
        if kind == "keyframe" {
            eventually("all have it", || stage.site.metric("sent_frames_total") == 1000.0);
        }
        for mut socket in crowd {
            let mut start = [0; 12];
            socket.read_exact(&mut start).unwrap();
            assert!(start.ends_with(b" 200"));
        }
        assert_eq!(stage.site.encoded(kind), 1.0, "{kind}");
    }
}

#[test]
fn a_clip_is_made_anew_for_another_length_or_a_newer_frame() {
    let mut stage = Stage::frozen();
    stage.show(&bar(0));
    let site = stage.site.clone();
    let mut viewer = site.get_with("live.gif", IMG).pictures();
    let clip =
        |seconds| site.get(&format!("clip.gif?seconds={seconds}")).pictures().collect::<Vec<_>>();
    viewer.next().unwrap();
    assert_eq!([clip("1"), clip("0.1"), clip("1.0")].map(|clip| clip.len()), [1; 3]);
    assert_eq!(site.encoded("clip"), 2.0);
    stage.show(&bar(1));
    viewer.next().unwrap();
    assert!(matches!(&clip("1")[..], [_, last] if shows(last, &bar(1))));
}

#[test]
fn a_full_server_says_so_and_still_answers_everything_else() {
    let mut stage = Stage::with(ServerOptions { max_viewers: 2, ..ServerOptions::default() }, "");
    stage.show(&bar(1));
    let site = &stage.site;
    let (first, _second) = (site.get("live.gif"), site.get("live.gif?as=multipart"));
    for path in ["", "live.gif", "live.gif?as=multipart"] {
        let reply = site.get(path);
        assert_eq!((reply.code(), reply.header("retry-after")), (503, "10"));
    }
    assert_eq!([site.metric("viewers"), site.metric("refused_viewers_total")], [2.0, 3.0]);
    assert!(site.status()["full"] == true && site.is_healthy() && shows(&site.still(), &bar(1)));

    drop(first);
    eventually("a place is free", || site.status()["full"] == false);
    assert!(shows(&site.get("live.gif").pictures().next().unwrap(), &bar(1)));
}

#[test]
fn the_metrics_count_what_a_viewer_got() {
    let mut stage = Stage::frozen();
    assert_eq!(stage.site.get("healthz").text(), "There is no frame yet.\n");
    stage.show(&bar(0));
    let (site, mut got) = (stage.site.clone(), Vec::new());
    let mut socket = site.ask_raw("live.gif");
    for count in 1..=3 {
        eventually("it is sent", || site.metric("sent_frames_total") == count as f64);
        stage.show(&bar(count));
    }
    eventually("it is sent", || site.metric("sent_frames_total") == 4.0);
    let figures = ["frames_total", "viewers", "rooms", "skips_total", "late_ticks_total"];
    assert_eq!(figures.map(|name| site.metric(name)), [4.0, 1.0, 1.0, 0.0, 0.0]);
    assert!(site.encoded("delta") == 3.0 && site.is_healthy());
    let sent = site.metric("sent_bytes_total") as usize;

    drop(stage);
    socket.read_to_end(&mut got).unwrap();
    let gif = got.windows(6).position(|start| start == b"GIF89a").unwrap();
    let (header, trailer) = (13 + 3 * 256, 1);
    assert_eq!(got.len() - gif, header + sent + trailer);
}

#[test]
fn a_stream_follows_other_replies_on_one_connection_and_a_head_has_none() {
    let mut stage = Stage::frozen();
    stage.show(&bar(5));
    let requests = ["GET /status.json", "HEAD /live.gif", "GET /live.gif"];
    let mut socket =
        stage.site.send_raw(&requests.map(|line| format!("{line} HTTP/1.1\r\n\r\n")).concat());
    eventually("it is sent", || stage.site.metric("sent_frames_total") == 1.0);
    assert_eq!(stage.site.status()["viewers"], 1);
    drop(stage);
    let mut got = Vec::new();
    socket.read_to_end(&mut got).unwrap();
    let (heads, gif) = got.split_at(got.windows(6).position(|start| start == b"GIF89a").unwrap());
    let heads = String::from_utf8_lossy(heads);
    assert_eq!(
        ["200 OK", "image/gif", "content-length"].map(|text| heads.matches(text).count()),
        [3, 2, 1]
    );
    assert!(shows(&gifcast_testing::decode(gif).last().unwrap(), &bar(5)));
}
