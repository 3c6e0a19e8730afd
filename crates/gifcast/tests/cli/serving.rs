//! A game on a real port.

use std::net::TcpListener;

use gifcast_testing::{Process, eventually};

use crate::{Folder, GIFCAST};

#[test]
fn it_prints_its_links_and_runs_on_without_a_terminal() {
    let folder = Folder::new();
    let mut game = folder.start("play snake --port 0 --seed 5");
    drop(game.input());
    let site = game.site();
    assert_eq!(game.wait_for("Seed").trim(), "5");
    assert!(game.output().starts_with("Listening on http://127.0.0.1:"));

    let token = game.wait_for(&format!("{}?token=", site.url));
    assert_eq!(site.post(&format!("keys?token={token}"), "down").code(), 204);
    eventually("the snake goes down", || site.status()["state"]["body"][0][1].as_i64() > Some(15));
}

#[test]
fn a_busy_default_port_is_no_error() {
    let folder = Folder::new();
    let start_while_busy = |_| {
        // If this fails, something else has the port. That serves as well, unless it lets go.
        let busy = TcpListener::bind("127.0.0.1:5002");
        let mut command = folder.command(GIFCAST, "play snake");
        let game = Process::spawn(command.env("GIFCAST_TOKEN", "mine"));
        (game.site().authority() != "127.0.0.1:5002" || busy.is_ok()).then_some(game)
    };
    let game = (0..5).find_map(start_while_busy).unwrap();
    game.wait_for("Port 5002 is busy");
    game.site().press("?token=mine", "up");
}

#[test]
fn a_public_url_is_printed_but_no_qr_code_goes_into_a_log() {
    let folder = Folder::new();
    let output =
        folder.run("play snake --port 0 --ticks 0 --token t --public-url https://example.org/a");
    let text = String::from_utf8(crate::succeeded(output)).unwrap();
    assert!(text.contains("https://example.org/a/?token=t"), "{text}");
    assert!(!text.contains("Scan") && !text.contains('█'), "{text}");
}

#[cfg(unix)]
#[test]
fn a_signal_ends_streams_and_recordings_whole_and_the_game_replays() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        let mut game = folder.start(
            "play snake --port 0 --token t --fps 20 --zoom 1 --record live.gif --save-keys keys",
        );
        let site = game.site();
        let mut stream = site.get("").pictures();
        let mut streamed = Vec::new();
        for key in ["up", "left", "down"] {
            site.press("?token=t", key);
            eventually("a tick has had the key", || folder.text("keys").contains(key));
            streamed.push(stream.nth(2).unwrap());
        }
        assert!(game.end_with(signal).success());
        streamed.extend(stream);
        let recording = folder.pictures("live.gif");
        assert!(streamed.last().unwrap().pixels == recording.last().unwrap().pixels);
        assert!(recording.iter().map(|picture| picture.delay).sum::<u16>() >= 9 * 5);
        assert!(recording.iter().any(|picture| picture.pixels != recording[0].pixels));

        folder.status_of("play snake --headless --keys keys --record replay.gif");
        assert!(folder.read("live.gif") == folder.read("replay.gif"));
    }
}

#[cfg(unix)]
#[test]
fn ticks_that_were_missed_are_not_made_up_for() {
    use std::time::{Duration, Instant};

    let folder = Folder::new();
    let start = Instant::now();
    let game = folder.start("play snake --port 0 --fps 50");
    let site = game.site();
    let tick = || site.status()["tick"].as_f64().unwrap();
    eventually("its clock runs", || tick() > 0.0);
    assert!(gifcast_testing::signal(game.id(), "STOP"));
    std::thread::sleep(Duration::from_secs(1));
    assert!(gifcast_testing::signal(game.id(), "CONT"));
    let resumed_at = tick();
    eventually("it goes on", || tick() > resumed_at + 2.0);
    // A slow machine only makes the left side smaller.
    assert!(tick() < 50.0 * (start.elapsed().as_secs_f64() - 0.8));
    assert!(site.metric("late_ticks_total") >= 1.0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_thousand_viewers_come_and_go_and_leave_nothing_behind() {
    use std::io::Read;

    let folder = Folder::new();
    let game = folder.start("play snake --port 0");
    let site = game.site();
    let descriptors = || game.usage().descriptors();
    let before = descriptors();
    for _ in 0..10 {
        let viewers: Vec<_> = (0..100).map(|_| site.get("live.gif")).collect();
        assert!(descriptors() >= before + 100);
        viewers.into_iter().for_each(|viewer| viewer.reader().read_exact(&mut [0; 500]).unwrap());
    }
    eventually("the descriptors are closed", || descriptors() <= before);
    assert_eq!(site.status()["viewers"], 0);
}
