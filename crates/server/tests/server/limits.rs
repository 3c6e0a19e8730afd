//! The stated limits, at their edges.

use std::io::{Read, Write};

use gifcast_server::ServerOptions;
use gifcast_testing::{Reply, Site, eventually};
use tungstenite::Message;

use crate::{Stage, bar};

fn status_for(site: &Site, request: &str) -> String {
    let mut socket = site.send_raw("");
    // The server may have answered and hung up before the end.
    let _ = socket.write_all(request.as_bytes());
    let mut start = [0; 12];
    match socket.read_exact(&mut start) {
        Ok(()) => String::from_utf8_lossy(&start[9..]).into(),
        Err(_) => "closed".into(),
    }
}

#[test]
fn a_request_may_have_64_kilobytes_of_headers_in_100_lines() {
    let stage = Stage::new();
    let status = |headers: &str| {
        status_for(&stage.site, &format!("GET /status.json HTTP/1.1\r\n{headers}\r\n"))
    };
    let others = "GET /status.json HTTP/1.1\r\nx: \r\n\r\n".len();
    let of_size = |size: usize| status(&format!("x: {}\r\n", "a".repeat(size - others)));
    assert_eq!(of_size(65_536), "200");
    for size in [65_537, 66_000, 100_000] {
        assert!(["431", "closed"].contains(&&*of_size(size)), "{size}");
    }
    assert_eq!([100, 101].map(|lines| status(&"x: y\r\n".repeat(lines))), ["200", "431"]);
}

#[test]
fn a_body_and_a_message_may_have_4096_bytes() {
    let stage = Stage::new();
    let words = |size: usize| format!("{:size$}", "up");
    let post = |size| stage.site.post("keys?token=secret", &words(size)).code();
    assert_eq!([post(4096), post(4097)], [204, 413]);

    let is_taken = |size| {
        let url = format!("ws://{}/keys?token=secret", stage.site.authority());
        let (mut socket, _) = tungstenite::client(url, stage.site.send_raw("")).unwrap();
        socket.send(Message::text(words(size))).unwrap();
        let _ = socket.send(Message::Ping(Vec::new().into()));
        matches!(socket.read(), Ok(Message::Pong(_)))
    };
    assert_eq!([is_taken(4096), is_taken(4097)], [true, false]);
}

fn with_places(max_viewers: u32) -> Stage {
    let mut stage = Stage::with(ServerOptions { max_viewers, ..ServerOptions::default() }, "");
    stage.show(&bar(1));
    stage
}

/// A viewer who comes through a proxy on this machine.
fn watch_from(site: &Site, addresses: &str) -> Reply {
    site.get_with("live.gif", &[("x-forwarded-for", addresses)])
}

#[test]
fn one_address_gets_nine_tenths_of_the_places() {
    let stage = with_places(20);
    let site = &stage.site;
    // Neither the second half of an IPv6 address nor what the client itself claims makes it another.
    let greedy = |number| watch_from(site, &format!("192.0.2.{number}, 2001:db8::{number}"));
    let mut class: Vec<_> = (1..=18).map(greedy).collect();
    assert!(class.iter().all(|reply| reply.code() == 200));
    let refusal = greedy(19);
    assert_eq!((refusal.code(), refusal.header("retry-after")), (503, "10"));
    assert!(refusal.text().contains("one address"));

    let others = ["192.0.2.1", "192.0.2.2:4000"].map(|address| watch_from(site, address));
    assert!(others.iter().all(|reply| reply.code() == 200));
    assert!(watch_from(site, "192.0.2.3").text().contains("all the viewers that it can take"));

    drop((others, class.pop()));
    eventually("its place is free again", || greedy(20).code() == 200);
}

#[test]
fn a_proxy_that_names_nobody_gets_every_place() {
    let stage = with_places(20);
    let class: Vec<_> = (0..20).map(|_| stage.site.get("live.gif")).collect();
    assert!(class.iter().all(|reply| reply.code() == 200));
}
