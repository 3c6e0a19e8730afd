//! Clients that misbehave, while a healthy viewer watches.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::ChildStdin;
use std::time::{Duration, Instant};

use gifcast_kit::Rng;
use gifcast_testing::{Picture, Process, Site, eventually};
use tungstenite::Message;

use crate::other_tools::nginx;
use crate::{Folder, GIFCAST};

const SIDE: usize = 200;

/// `gifcast run` on frames of noise that the test makes one at a time, and a viewer who must see
/// every one of them.
struct Show {
    server: Process,
    site: Site,
    frames: ChildStdin,
    healthy: Box<dyn Iterator<Item = Picture>>,
    rng: Rng,
    descriptors: usize,
    memory: u64,
    _folder: Folder,
}

impl Show {
    fn start() -> Show {
        let folder = Folder::new();
        // `cat` passes the test's frames on, and the other one takes the tick lines.
        let program = "exec 4<&0; cat <&4 >/dev/null & exec cat <&3";
        let script = format!(
            "exec gifcast run --port 0 --token t --zoom 1 --fps 50 -- sh -c '{program}' 3<&0"
        );
        let mut server = Process::spawn(&mut folder.shell(&script));
        let (site, frames, healthy) = (server.site(), server.input(), Box::new(std::iter::empty()));
        let rng = Rng::new(1);
        let mut show =
            Show { server, site, frames, healthy, rng, descriptors: 0, memory: 0, _folder: folder };
        show.send_frame();
        show.healthy = Box::new(show.site.get("live.gif").pictures());
        show.play(3);
        (show.descriptors, show.memory) =
            (show.server.usage().descriptors(), show.server.usage().memory());
        show
    }

    fn send_frame(&mut self) -> Vec<[u8; 3]> {
        let grays: Vec<u8> = (0..SIDE * SIDE).map(|_| self.rng.below(255) as u8).collect();
        self.frames
            .write_all(&[format!("P5 {SIDE} {SIDE} 255\n").as_bytes(), &grays].concat())
            .unwrap();
        grays.into_iter().map(|gray| [gray; 3]).collect()
    }

    fn play(&mut self, frames: usize) {
        for _ in 0..frames {
            let pixels = self.send_frame();
            assert!(self.healthy.by_ref().take(20).any(|picture| picture.shows(SIDE, &pixels)));
        }
    }

    /// No more than these megabytes were ever added, and only the healthy viewer is left.
    fn assert_released(&mut self, megabytes: u64) {
        eventually("the descriptors are closed", || {
            self.server.usage().descriptors() <= self.descriptors
        });
        self.play(2);
        assert_eq!(
            [self.site.metric("viewers"), self.site.status()["viewers"].as_f64().unwrap()],
            [1.0; 2]
        );
        let added = self.server.usage().peak_memory() - self.memory;
        assert!(added < megabytes * 1000, "{added} KB more");
    }
}

/// Reads what there is, and returns it once the server has hung up.
fn rest_of(mut socket: TcpStream) -> String {
    let mut bytes = Vec::new();
    let ended = socket.read_to_end(&mut bytes);
    assert!(
        ended.is_ok()
            || ended.is_err_and(|error| error.kind() == std::io::ErrorKind::ConnectionReset)
    );
    String::from_utf8_lossy(&bytes).into_owned()
}

#[test]
fn viewers_who_never_read_read_slowly_or_vanish_harm_nobody() {
    let mut show = Show::start();
    let forms = ["live.gif", "live.gif?as=multipart", "still.png", "clip.gif"];
    let crowd =
        |count| (0..count).map(|n: usize| show.site.ask_raw(forms[n % 4])).collect::<Vec<_>>();
    let (deaf, mut slow, mut vanishing) = (crowd(200), crowd(2), crowd(100));
    for _ in 0..100 {
        show.play(1);
        slow.iter_mut().for_each(|socket| socket.read_exact(&mut [0; 9000]).unwrap());
        // A socket that is closed with unread data resets its connection.
        vanishing.pop();
    }
    // Queues for those who never read would have taken 500 MB by now.
    assert!(show.site.metric("viewers") >= 103.0 && show.site.metric("skips_total") > 0.0);
    drop((deaf, slow));
    show.assert_released(30);
}

#[test]
fn viewers_who_stall_on_different_frames_keep_no_frames_to_themselves() {
    let folder = Folder::new();
    let mut show = folder.start("show --port 0");
    let (site, mut frames, mut rng) = (show.site(), show.input(), Rng::new(1));
    // A frame takes a megabyte. Its strip of noise is just enough to fill a socket in one go.
    let mut stall = |count| {
        let stall = |_| {
            let mut grays = vec![0; 1000 * 1000];
            grays[..150_000].fill_with(|| rng.below(255) as u8);
            let before = site.metric("frames_total");
            frames.write_all(&[b"P5 1000 1000 255\n", &grays[..]].concat()).unwrap();
            eventually("it shows", || site.metric("frames_total") > before);
            site.ask_raw("live.gif?as=multipart")
        };
        ((0..count).map(stall).collect::<Vec<_>>(), show.usage().memory())
    };
    let ((_first, early), (_second, late)) = (stall(10), stall(80));
    assert!(late < early + 75_000, "from {early} to {late} KB");
}

#[test]
fn oversized_requests_and_messages_are_refused() {
    let mut show = Show::start();
    let post = "POST /keys?token=t HTTP/1.1\r\nConnection: close\r\n";
    let chunk = format!("{:x}\r\n{}\r\n", 5000, " ".repeat(5000));
    for (request, answer) in [
        (format!("{post}Content-Length: 9999999999\r\n\r\n{}", " ".repeat(5000)), "HTTP/1.1 413"),
        (format!("{post}Transfer-Encoding: chunked\r\n\r\n{chunk}"), "HTTP/1.1 413"),
        (format!("{post}Cookie: {}", "x".repeat(66_000)), "HTTP/1.1 431"),
        ("\x16\x03\x01 this is no HTTP\r\n\r\n".to_owned(), "HTTP/1.1 400"),
        (format!("GET /live.gif HTTP/1.1\r\n\r\n{}", "x".repeat(140_000)), "HTTP/1.1 200"),
    ] {
        let mut socket = show.site.send_raw("");
        let _ = socket.write_all(request.as_bytes());
        let reply = rest_of(socket);
        assert!(reply.starts_with(answer), "{answer} in {reply:.40}");
        show.play(1);
    }

    let url = format!("ws://{}/keys?token=t", show.site.authority());
    for message in
        [Message::text(" ".repeat(4097)), Message::text("x".repeat(8 << 20)), Message::binary("up")]
    {
        let (mut socket, _) = tungstenite::connect(&url).unwrap();
        let _ = socket.send(message);
        assert!(matches!(socket.read(), Err(_) | Ok(Message::Close(_))));
        show.play(1);
    }
    show.assert_released(6);
}

#[test]
fn floods_of_keys_and_of_wrong_tokens_are_turned_away() {
    let mut show = Show::start();
    let (site, keys) = (show.site.clone(), "x ".repeat(100));
    let flood = std::thread::spawn(move || {
        let posts = |token| {
            (0..300).map(|_| site.post(&format!("keys?token={token}"), &keys).code()).collect()
        };
        let (right, wrong): (Vec<_>, Vec<_>) = (posts("t"), posts("wrong"));
        assert!(right.iter().all(|code| [204, 429].contains(code)) && right.contains(&429));
        assert_eq!(wrong, [403; 300]);

        let url = format!("ws://{}/keys?token=t", site.authority());
        let (mut socket, _) = tungstenite::connect(url).unwrap();
        assert!((0..1_000_000).any(|_| socket.send(Message::text(&keys)).is_err()));
    });
    for _ in 0..20 {
        show.play(1);
        std::thread::sleep(Duration::from_millis(50));
    }
    flood.join().unwrap();
    show.assert_released(15);
}

#[test]
#[ignore = "waits a minute for the server's patience to end"]
fn whoever_stalls_is_dropped_in_the_end() {
    let mut show = Show::start();
    let halves = [
        "",
        "GET /live.gif HTTP/1.1\r\nHost: localhost\r\n",
        "POST /keys?token=t HTTP/1.1\r\nContent-Length: 9\r\n\r\nup",
    ];
    let unfinished: Vec<_> =
        (0..300).map(|number| show.site.send_raw(halves[number % 3])).collect();
    let mut dripping = show.site.send_raw("GET / HTTP/1.1\r\nCookie: ");
    let _deaf = ["live.gif", "live.gif?as=multipart"].map(|path| show.site.ask_raw(path));
    let _silent =
        tungstenite::connect(format!("ws://{}/keys?token=t", show.site.authority())).unwrap();
    show.play(30);
    assert_eq!(show.site.metric("viewers"), 3.0);

    let start = Instant::now();
    while show.site.metric("viewers") > 1.0 {
        assert!(start.elapsed() < Duration::from_secs(180));
        let _ = dripping.write_all(b"x");
        show.play(1);
        std::thread::sleep(Duration::from_millis(500));
    }
    // All of the clients' sockets are still open here.
    show.assert_released(40);
    drop(unfinished);
}

#[test]
#[ignore = "needs nginx"]
fn behind_nginx_a_stalled_viewer_skips_ahead_and_a_gone_one_is_released() {
    let mut show = Show::start();
    let folder = Folder::new();
    let (_nginx, site) = nginx(&folder, &show.site, "");
    let mut stalled = site.get("live.gif").pictures();
    show.healthy = Box::new(site.get("live.gif").pictures());
    show.play(250);
    let last = show.send_frame();
    assert!(stalled.position(|picture| picture.shows(SIDE, &last)).unwrap() < 100);
    assert!(site.is_healthy() && site.metric("skips_total") > 0.0);
    drop(stalled);
    show.assert_released(40);
}

#[test]
fn without_descriptors_it_neither_ends_nor_spins() {
    let folder = Folder::new();
    let script = "ulimit -Sn 32; ulimit -Hn 64; exec gifcast play snake --demo --port 0 --max-viewers 99 --zoom 1";
    let game = Process::spawn(&mut folder.shell(script));
    let site = game.site();
    game.wait_for("allows 64 descriptors, which is room for 32 viewers");
    let mut viewer = site.get("live.gif").pictures();
    let idle: Vec<_> = (0..100).map(|_| site.send_raw("")).collect();
    game.wait_for("can't accept connections");

    // It counts its failures in the log, at each power of two.
    let start = Instant::now();
    assert_eq!(viewer.by_ref().take(10).count(), 10);
    let most = (start.elapsed().as_millis() / 50 + 50).next_power_of_two() * 4;
    assert!(!game.output().contains(&format!("failures={most}")));
    drop(idle);
    assert!(site.is_healthy() && site.metric("max_viewers") == 32.0);
}

#[test]
fn a_million_frames_leave_memory_flat() {
    let folder = Folder::new();
    for options in ["--port 0", "--headless --fps 50 --record /dev/null"] {
        let mut show = folder.start(&format!("show --zoom 1 {options}"));
        let _deaf = options.contains("port").then(|| show.site().ask_raw("live.gif"));
        let mut frames = show.input();
        let thousand: Vec<u8> =
            (0..1000).flat_map(|n| [&b"P5 4 4 255\n"[..], &[n as u8; 16]].concat()).collect();
        let mut memory_after = |thousands| {
            (0..thousands).for_each(|_| frames.write_all(&thousand).unwrap());
            show.usage().memory()
        };
        let (early, late) = (memory_after(100), memory_after(900));
        assert!(late < early + 2000, "from {early} to {late} KB with {options}");
    }
}

#[test]
fn the_token_and_the_names_of_rooms_appear_only_where_they_steer() {
    let folder = Folder::new();
    let start =
        |arguments| Process::spawn(folder.command(GIFCAST, arguments).env("RUST_LOG", "trace"));
    let (game, arcade) = (start("play snake --port 0 --token s3cret"), start("serve --port 0"));
    let (room, query) = arcade.site().open_room("game=snake");
    let room_name = room.url.rsplit('/').nth(1).unwrap().to_owned();

    for (mut server, site, query) in [(game, None, "?token=s3cret"), (arcade, Some(room), &query)] {
        let (site, token) = (site.unwrap_or_else(|| server.site()), &query[7..]);
        let page = site.get_with(query, &[("accept", "text/html"), ("referer", query)]);
        assert_eq!(page.header("referrer-policy"), "no-referrer");
        let page = page.text();
        let shared = page.lines().filter(|line| {
            line.contains("\"watch-link\" readonly") || line.contains("\"embed\" readonly")
        });
        let mut seen: Vec<String> = shared.map(String::from).collect();
        assert_eq!(seen.len(), 2);

        tungstenite::connect(format!("{}keys{query}", site.url.replace("http", "ws"))).unwrap();
        seen.push(site.post(&format!("keys{query}"), "no-key").text());
        seen.extend(
            ["status.json", "metrics", "healthz", "nothing"]
                .map(|path| site.get(&format!("{path}{query}")).text()),
        );
        assert!(!server.site().get("metrics").text().contains(&room_name));
        assert!(server.end_with("TERM").success());
        let log: String =
            server.output().lines().filter(|line| !line.starts_with("  Play")).collect();
        assert!(
            log.contains("/keys\" status=400")
                && log.contains("stopping")
                && !log.contains(&room_name),
            "{log}"
        );
        assert!(seen.iter().chain([&log]).all(|text| !text.contains(token)));
    }
}
