//! A crowd is shared among threads, and each of its viewers still gets every frame.

use std::io::Read;
use std::net::TcpStream;

use gifcast_server::ServerOptions;
use gifcast_testing::{Page, decode, eventually};

use crate::{Stage, bar, shows};

fn frames_by_thread(stage: &Stage) -> Vec<u32> {
    let metrics = stage.site.get("metrics").text();
    let mut lines: Vec<_> =
        metrics.lines().filter(|line| line.starts_with("gifcast_thread_frames_total")).collect();
    lines.sort();
    lines.iter().map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect()
}

#[test]
fn a_second_thread_starts_only_for_a_crowd_and_sends_its_share() {
    rlimit::increase_nofile_limit(8192).unwrap();
    let options = ServerOptions { max_threads: Some(2), ..ServerOptions::default() };
    let mut stage = Stage::with(options, "").freeze();
    let site = stage.site.clone();
    let wait_for = |frames: u32| {
        eventually("they are sent", || site.metric("sent_frames_total") == f64::from(frames));
    };
    let join = |count| (0..count).map(|_| site.ask_raw("live.gif")).collect::<Vec<TcpStream>>();
    stage.show(&bar(0));
    let early = join(900);
    wait_for(900);
    assert_eq!(frames_by_thread(&stage), [900]);

    let late = join(400);
    let mut page = Page::open(&site);
    page.next_image();
    wait_for(1301);
    for count in 1..=3 {
        stage.show(&bar(count));
        page.next_image();
        wait_for(1301 * (count as u32 + 1));
    }
    assert!(shows(&page.canvases[0], &bar(3)));
    // The first has a thousand connections, of which a few may have been this test's own requests.
    let shares = frames_by_thread(&stage);
    assert!(matches!(shares[..], [3900..=4000, 1204..=1304]), "{shares:?}");

    drop((page, stage));
    for mut socket in early.into_iter().chain(late).step_by(50) {
        let mut got = Vec::new();
        socket.read_to_end(&mut got).unwrap();
        let gif = &got[got.windows(6).position(|start| start == b"GIF89a").unwrap()..];
        let pictures: Vec<_> = decode(gif).collect();
        assert!(pictures.len() == 4 && gif.ends_with(b";"));
        assert!(pictures.iter().zip(0..).all(|(picture, count)| shows(picture, &bar(count))));
    }
}
