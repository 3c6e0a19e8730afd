//! A camera of 1280×720 pixels and 30 frames a second, through `gifcast show`.

use std::io::{BufRead, BufReader};
use std::sync::mpsc::{self, Sender};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

use gifcast_testing::{
    Engine, Habits, Page, Process, Record, Relay, Site, decode_jpeg, free_port, psnr,
};
use serde_json::json;

use crate::camera::{self, Camera, NUMBER_SHOWN};
use crate::{gifcast, percentile, visit};

const MEASURED: Duration = Duration::from_secs(15);

/// Hands on each JPEG file that one viewer of the server gets.
type Viewer = fn(Site, Sender<Vec<u8>>);

/// Whole processes, beside a Flask loop. The least of three rounds counts.
pub fn cpu() {
    println!("| Viewers | Server | CPU ms a second | Share | Frames a second | KB a frame | dB |");
    println!("|--:|---|--:|--:|--:|--:|--:|");
    for viewers in [1, 10] {
        let with_flask = || {
            let port = free_port();
            let server = Process::spawn(camera::python("flask_peer.py").arg(port.to_string()));
            server.wait_for("Running on");
            measure(server, Site::new(format!("http://127.0.0.1:{port}/")), watch_flask, viewers)
        };
        let with_gifcast = || {
            let server = gifcast("show --port 0");
            let site = server.site();
            measure(server, site, watch_page, viewers)
        };
        let (peer, own): (Vec<_>, Vec<_>) = (0..3).map(|_| (with_flask(), with_gifcast())).unzip();
        let best = |rounds: Vec<[f64; 4]>| {
            rounds.into_iter().min_by(|a, b| a[0].total_cmp(&b[0])).unwrap()
        };
        let (peer, own) = (best(peer), best(own));
        for (name, [cpu, frames, kilobytes, decibels]) in [("Flask", peer), ("gifcast", own)] {
            let share = 100.0 * cpu / peer[0];
            println!(
                "| {viewers} | {name} | {cpu:.0} | {share:.0}% | {frames:.1} | {kilobytes:.0} | {decibels:.1} |"
            );
        }
    }
}

/// The CPU time, the frames that each viewer gets in a second, and their size and quality.
fn measure(mut server: Process, site: Site, watch: Viewer, viewers: usize) -> [f64; 4] {
    Camera::start(server.input(), false);
    let (sender, files) = mpsc::channel();
    for _ in 0..viewers {
        let (site, sender) = (site.clone(), sender.clone());
        spawn(move || watch(site, sender));
    }
    sleep(Duration::from_secs(3));
    files.try_iter().for_each(drop);
    let before = server.usage().cpu_seconds();
    sleep(MEASURED);
    let cpu = server.usage().cpu_seconds() - before;
    let files: Vec<Vec<u8>> = files.try_iter().collect();

    // A file belongs to the frame that it is closest to.
    let quality = |file: &Vec<u8>| {
        let picture = decode_jpeg(file);
        camera::frames().map(|frame| psnr([picture.clone()].into_iter(), frame)).fold(0.0, f64::max)
    };
    let seconds = MEASURED.as_secs_f64();
    [
        1e3 * cpu / seconds,
        files.len() as f64 / viewers as f64 / seconds,
        files.iter().map(Vec::len).sum::<usize>() as f64 / files.len() as f64 / 1e3,
        files.iter().step_by(files.len() / 7).map(quality).fold(f64::MAX, f64::min),
    ]
}

fn watch_page(site: Site, files: Sender<Vec<u8>>) {
    let mut page = Page::open(&site);
    while let Some(record) = page.receive() {
        match record {
            Record::Mark => page.say(json!({ "type": "drawn", "at": 0 })),
            Record::Image(image) => _ = files.send(image.bytes),
            _ => {}
        }
    }
}

fn watch_flask(site: Site, files: Sender<Vec<u8>>) {
    let mut part = Vec::new();
    let mut stream = BufReader::new(site.get("").reader());
    while stream.read_until(b'\n', &mut part).is_ok_and(|count| count > 0) {
        if part.ends_with(b"Content-Type: image/jpeg\r\n\r\n") {
            part.clear();
        } else if part.ends_with(b"\xff\xd9\r\n") {
            let _ = files.send(std::mem::take(&mut part));
        }
    }
}

/// How old the frame on the canvas is, looked at about 20 times a second from the first frame on.
pub fn lag(engines: &[Engine]) {
    println!("| Browser | Link | Frames a second | Median age, ms | Most |\n|---|---|--:|--:|--:|");
    let slow = Habits { bits_a_second: Some(2e6), ..Habits::default() };
    let links = [
        ("Loopback", Habits::default()),
        ("2 Mbit/s", slow),
        ("2 Mbit/s, no WebSocket", Habits { has_no_sockets: true, ..slow }),
    ];
    for &engine in engines {
        let mut show = gifcast("show --port 0");
        let camera = Camera::start(show.input(), true);
        let browser = visit(engine, &show.site().url);
        for (name, habits) in links {
            browser.open("about:blank");
            browser.wait_until("!document.querySelector('canvas')");
            let relay = Relay::start(&show.site(), habits);
            browser.open(&relay.site.url);
            browser.wait_until("!document.querySelector('canvas').hidden");

            let (start, sent) = (Instant::now(), show.site().metric("sent_frames_total"));
            let mut ages = Vec::new();
            while start.elapsed() < MEASURED {
                let number = browser.eval(NUMBER_SHOWN).as_u64().unwrap();
                ages.push(1e3 * camera.age_of(number as u32).as_secs_f64());
                sleep(Duration::from_millis(40));
            }
            let frames =
                (show.site().metric("sent_frames_total") - sent) / start.elapsed().as_secs_f64();
            ages.sort_by(f64::total_cmp);
            let [median, most] = [0.5, 1.0].map(|share| percentile(&ages, share));
            println!("| {engine:?} | {name} | {frames:.1} | {median:.0} | {most:.0} |");
        }
    }
}

/// The memory of all the browser's processes: the median of each sixth of the time.
pub fn memory(engines: &[Engine], minutes: u32) {
    println!(
        "| Browser | Frames a second | MB in each sixth of {minutes} minutes | gifcast's MB |"
    );
    println!("|---|--:|---|--:|");
    for &engine in engines {
        let mut show = gifcast("show --port 0");
        Camera::start(show.input(), false);
        let browser = visit(engine, &show.site().url);
        let (start, sent) = (Instant::now(), show.site().metric("sent_frames_total"));
        let sample = |_| {
            sleep(Duration::from_secs(minutes.into()));
            browser.memory() as f64 / 1024.0
        };
        let sixths = [(); 6].map(|()| {
            let mut samples: Vec<f64> = (0..10).map(sample).collect();
            samples.sort_by(f64::total_cmp);
            format!("{:.0}", percentile(&samples, 0.5))
        });
        let frames =
            (show.site().metric("sent_frames_total") - sent) / start.elapsed().as_secs_f64();
        println!(
            "| {engine:?} | {frames:.1} | {} | {} |",
            sixths.join(", "),
            show.usage().memory() / 1024
        );
    }
}
