//! What other programs make of our streams and recordings.

use std::time::Duration;

use gifcast_testing::{Process, Site, eventually, free_port};

use crate::{Folder, succeeded};

#[test]
#[ignore = "needs ffmpeg and gifsicle"]
fn ffmpeg_and_gifsicle_read_a_recording_exactly() {
    let folder = Folder::new();
    folder.status_of(
        "play snake --demo --headless --seed 3 --size 6 --ticks 250 --zoom 2 --record a.gif",
    );
    let expected: Vec<_> =
        folder.pictures("a.gif").into_iter().map(|picture| picture.pixels).collect();
    assert_eq!(folder.pictures_by_tick("a.gif").len(), 251);

    let arguments = "-v error -xerror -i a.gif -fps_mode passthrough -f rawvideo -pix_fmt rgb24 -";
    let raw = succeeded(folder.command("ffmpeg", arguments).output().unwrap());
    assert!(raw == expected.concat().as_flattened());

    let gifsicle = folder.command("gifsicle", "a.gif -o b.gif").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&gifsicle.stderr), "");
    assert!(folder.pictures("b.gif").into_iter().map(|picture| picture.pixels).eq(expected));
}

#[test]
#[ignore = "needs wget"]
fn wget_records_at_real_speed() {
    let folder = Folder::new();
    let game = folder.start("play snake --demo --port 0 --ticks 30 --zoom 1 --record all.gif");
    let wget =
        folder.command("wget", &format!("--no-proxy -O got.gif {}", game.site().url)).output();
    succeeded(wget.unwrap());
    let (all, got) = (folder.pictures_by_tick("all.gif"), folder.pictures("got.gif"));
    let first = all.iter().position(|picture| picture.pixels == got[0].pixels).unwrap();
    assert!(got.last().unwrap().pixels == all[30].pixels);
    // A late tick lengthens the stream, but nothing shortens it.
    assert!(
        got.iter().map(|picture| usize::from(picture.delay)).sum::<usize>() >= 10 * (31 - first)
    );
}

/// nginx with a bare `proxy_pass` to `backend` under the prefix /games/snake/.
pub fn nginx(folder: &Folder, backend: &Site, settings: &str) -> (Process, Site) {
    let location = format!("location /games/snake/ {{ proxy_pass {}; {settings} }}", backend.url);
    let (nginx, root) = nginx_with(folder, &location);
    (nginx, Site::new(format!("{root}games/snake/")))
}

/// nginx with these `locations`, and its address.
pub fn nginx_with(folder: &Folder, locations: &str) -> (Process, String) {
    let port = free_port();
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path {kind};"))
        .concat();
    folder.write(
        "nginx.conf",
        format!(
            "daemon off; master_process off; pid nginx.pid; events {{}}
            http {{ access_log off; {temporary} server {{ listen 127.0.0.1:{port} sndbuf=64k; {locations} }} }}"
        ),
    );
    let nginx =
        Process::spawn(folder.command("nginx", "-e stderr -c nginx.conf -p").arg(folder.path("")));
    eventually("nginx listens", || std::net::TcpStream::connect(("127.0.0.1", port)).is_ok());
    (nginx, format!("http://127.0.0.1:{port}/"))
}

/// The first block of code in this `language` on a page of the manual that holds `words`.
fn from_manual(page: &str, language: &str, words: &str) -> String {
    let path = format!("{}/../../docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let (text, start) = (std::fs::read_to_string(path).unwrap(), format!("```{language}\n"));
    let mut blocks = text.split(&start).skip(1).map(|rest| rest.split("```").next().unwrap());
    blocks.find(|block| block.contains(words)).unwrap().to_owned()
}

#[test]
#[ignore = "needs ffmpeg"]
fn the_manuals_ffmpeg_command_records_the_live_picture() {
    let folder = Folder::new();
    let mut game = folder.start("play snake --demo --port 0 --zoom 1 --record all.gif");
    let command = from_manual("recipes.md", "bash", "live.gif")
        .replace("127.0.0.1:5002", game.site().authority())
        .replace("-t 30", "-t 2")
        .replace("live.mp4", "live.mp4 -t 2 -f rawvideo -pix_fmt rgb24 live.rgb");
    let mut ffmpeg = Process::spawn(folder.shell(&format!("exec {command}")).env("no_proxy", "*"));
    assert!(ffmpeg.wait().success(), "{}", ffmpeg.output());
    assert!(!folder.read("live.mp4").is_empty());

    game.end_with("TERM");
    let (originals, raw) = (folder.pictures("all.gif"), folder.read("live.rgb"));
    let mut recorded: Vec<_> = raw.as_chunks().0.chunks(originals[0].pixels.len()).collect();
    recorded.dedup();
    assert!(recorded.len() >= 2);
    let mut originals = originals.iter();
    assert!(recorded.iter().all(|&pixels| originals.any(|original| original.pixels == pixels)));
}

#[test]
#[ignore = "needs nginx"]
fn no_spelling_reaches_the_metrics_past_the_manuals_nginx_rule() {
    use std::io::Read;

    let folder = Folder::new();
    let arcade = folder.start("serve --port 0");
    let locations = from_manual("operations.md", "nginx", "metrics")
        .replace("127.0.0.1:5002", arcade.site().authority());
    let (_nginx, root) = nginx_with(&folder, &locations);
    let site = Site::new(format!("{root}snake/"));
    let (room, _) = site.open_room("game=snake");
    let room = &room.url[site.url.len()..];
    let fetch = |path: &str| {
        let mut reply = String::new();
        site.ask_raw(path).read_to_string(&mut reply).unwrap();
        reply
    };
    assert!(fetch(&format!("{room}status.json")).contains("snake"));
    assert_eq!(arcade.site().metric("rooms"), 1.0);

    for start in ["", "/", "./", "%2f", "x/../", "x/%2e%2e/", room, &format!("{room}../../")] {
        for name in ["metrics", "%6detrics", "%256detrics", "METRICS"] {
            for end in ["", "/", "/.", "?x", "%3fx", "#x", "%23x", ";x", "%20", "%09"] {
                let path = format!("{start}{name}{end}");
                assert!(!fetch(&path).contains("gifcast_viewers"), "{path}");
            }
        }
    }
}

#[test]
#[ignore = "needs nginx, and takes 70 seconds"]
fn streams_survive_a_long_pause_behind_nginx() {
    use std::io::Read;

    let folder = Folder::new();
    let game = folder.start("play snake --port 0 --token t --zoom 1");
    let (_nginx, site) = nginx(&folder, &game.site(), "");
    let mut gif = site.get("live.gif").pictures();
    let mut stills = site.get("live.gif?as=multipart").reader();
    let waiting = gif.next().unwrap().pixels;

    std::thread::sleep(Duration::from_secs(70));
    site.press("?token=t", "up");
    assert!(gif.any(|picture| picture.pixels != waiting));
    assert_eq!(site.status()["viewers"], 2);
    stills.read_exact(&mut [0; 20_000]).unwrap();
}
