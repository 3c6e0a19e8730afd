//! A crowd of loopback viewers on `play snake --demo`, beside a bare loop of `write` calls that
//! sends the same frames to the same load generator. It reads Linux's /proc and needs a hard limit
//! of 20,000 descriptors, so it runs only by name: `cargo bench --bench crowd`. After `--`,
//! `forms` only compares the forms of the picture, and `stalled` only measures what stalled viewers
//! take. `only VIEWERS SECONDS` only compares with the bare loop, in three rounds.
//!
//! A headless run of the same seed says what each tick's image must be, and the server's log says
//! when each tick began. A frame counts as arrived only if its bytes are that image.

mod bare_loop;
mod load;
mod open_page;
mod stalled;

use std::collections::{BTreeMap, HashMap};
use std::process::Command;
use std::time::{Duration, SystemTime};

use gifcast_testing::{Process, Site, decode, eventually, nats_server};
use load::{Arrival, Load, fingerprint, images};

const GIFCAST: &str = env!("CARGO_BIN_EXE_gifcast");
const GAME: &str = "play snake --demo --seed 1";
const TICK: Duration = Duration::from_millis(100);
const SETTLING: Duration = Duration::from_secs(2);

/// How long a measurement lasts, unless the command line says otherwise.
const MEASURED: Duration = Duration::from_secs(20);

/// The kinds of viewer, by what they ask for.
const BROWSER: &str = "GET /live.gif HTTP/1.1\r\nHost: localhost\r\nAccept: image/*\r\n\r\n";
const RECORDER: &str = "GET /live.gif HTTP/1.1\r\nHost: localhost\r\nAccept: */*\r\n\r\n";
const PAGE: &str = "GET /channel HTTP/1.1\r\nHost: localhost\r\nConnection: upgrade\r\n\
                    Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                    Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

fn main() {
    rlimit::increase_nofile_limit(20_000).unwrap();
    let recording =
        gifcast(&format!("{GAME} --headless --ticks 900 --record /dev/stdout")).output();
    let recording = recording.unwrap().stdout;
    if let Some(viewers) = std::env::args().skip_while(|word| word != "--bare-loop").nth(1) {
        return bare_loop::serve(&recording, viewers.parse().unwrap());
    }
    if std::env::args().any(|word| word == "forms") {
        return forms();
    }
    if std::env::args().any(|word| word == "stalled") {
        return stalled::measure();
    }

    println!(
        "| Viewers | Server | CPU µs a viewer-frame | × bare loop | KB a viewer | Frames arrived \
         | Tick rate kept | Delay ms: median | p99 | Serving threads' CPU, % |\n|--:|---|--:|--:|--:|--:|--:|--:|--:|---|"
    );
    let numbers = std::env::args().skip_while(|word| word != "only").skip(1);
    let only: Vec<usize> = numbers.map_while(|word| word.parse().ok()).collect();
    let (crowds, time) = match only[..] {
        [viewers, seconds] => ([viewers; 3], Duration::from_secs(seconds as u64)),
        _ => ([100, 1_000, 10_000], MEASURED),
    };
    for viewers in crowds {
        let measure = |server: &Process, clock: &Process, request| {
            measure(server, clock, &recording, viewers, request, time)
        };
        let mut bare = Command::new(std::env::current_exe().unwrap());
        let bare = Process::spawn(bare.args(["--bare-loop", &viewers.to_string()]));
        let floor = measure(&bare, &bare, BROWSER);
        drop(bare);
        let print = |name: &str, found: &Findings| found.print(viewers, name, Some(&floor));
        print("bare loop", &floor);

        let game = origin("");
        print("gifcast", &measure(&game, &game, BROWSER));
        drop(game);
        if viewers > 1_000 {
            let game = origin_on_one_core();
            print("gifcast, held to one core", &measure(&game, &game, BROWSER));
        }
        if viewers == 10_000 && only.is_empty() {
            let game = origin("");
            print("gifcast, with true delays", &measure(&game, &game, RECORDER));
            drop(game);

            let (_broker, url) = nats_server(None, &[]);
            let game = origin(&format!("--publish {url}/snake"));
            let edge = Process::spawn(&mut gifcast(&format!("edge {url}/snake --port 0")));
            print("gifcast edge", &measure(&edge, &game, BROWSER));
        }
    }
    if !only.is_empty() {
        return;
    }
    let game = origin("");
    measure(&game, &game, &recording, 19_000, BROWSER, time).print(19_000, "gifcast", None);
    drop(game);
    forms();
    origin_with_edges();
}

fn gifcast(arguments: &str) -> Command {
    let mut command = Command::new(GIFCAST);
    command.args(arguments.split_whitespace());
    command
}

fn origin(options: &str) -> Process {
    with_ticks_in_log(&mut gifcast(&format!("{GAME} --port 0 {options}")))
}

/// It serves on one thread, as the bare loop does.
fn origin_on_one_core() -> Process {
    let mut command = Command::new("taskset");
    command.args(["--cpu-list", "0", GIFCAST]).args(GAME.split(' ')).args(["--port", "0"]);
    with_ticks_in_log(&mut command)
}

fn with_ticks_in_log(command: &mut Command) -> Process {
    Process::spawn(command.env("RUST_LOG", "gifcast_server::feed=trace"))
}

struct Findings {
    cpu_micros: f64,
    kilobytes: f64,
    arrived: f64,
    tick_rate: f64,
    /// In milliseconds, sorted.
    delays: Vec<f64>,
    /// The CPU seconds of each thread that serves viewers.
    threads: Vec<f64>,
}

impl Findings {
    fn print(&self, viewers: usize, name: &str, floor: Option<&Findings>) {
        let Findings { cpu_micros, kilobytes, arrived, tick_rate, delays, threads } = self;
        let share = |seconds: &f64| format!("{:.0}", 100.0 * seconds / threads.iter().sum::<f64>());
        let shares = threads.iter().map(share).collect::<Vec<_>>().join(", ");
        let [median, p99] = [50, 99].map(|percent| delays[delays.len() * percent / 100]);
        println!(
            "| {viewers} | {name} | {cpu_micros:.1} | {} | {kilobytes:.1} | {:.3}% | {:.1}% \
             | {median:.1} | {p99:.1} | {shares} |",
            floor.map_or("".into(), |floor| format!("{:.2}", cpu_micros / floor.cpu_micros)),
            100.0 * arrived,
            100.0 * tick_rate,
        );
    }
}

/// Lets a crowd watch `server`. The log of `clock` has the ticks.
fn measure(
    server: &Process,
    clock: &Process,
    recording: &[u8],
    viewers: usize,
    request: &str,
    time: Duration,
) -> Findings {
    let site = server.site();
    std::thread::sleep(SETTLING);
    let memory_before = server.usage().memory();
    let mut load = Load::connect(&site, request, viewers);
    load.read_for(SETTLING);
    let (start, before) = (now(), server.usage().cpu_seconds_by_thread());
    load.read_for(time);
    let (end, by_thread) = (now(), since(&before, server.usage().cpu_seconds_by_thread()));
    let cpu: f64 = by_thread.values().sum();
    let serving = by_thread.iter().filter(|(name, _)| name.starts_with("server"));
    let memory = server.usage().peak_memory() - memory_before;
    load.read_for(SETTLING);
    load.samples().for_each(|gif| assert_exact(&gif, recording));

    let ticks = tick_times(&clock.output());
    let due = ticks.values().filter(|time| (start..end).contains(time)).count();
    let delays = delays(&load.arrivals, &ticks, recording, start..end);
    Findings {
        cpu_micros: 1e6 * cpu / delays.len() as f64,
        kilobytes: memory as f64 / viewers as f64,
        arrived: delays.len() as f64 / (due * viewers) as f64,
        tick_rate: due as f64 * TICK.as_secs_f64() / (end - start),
        delays,
        threads: serving.map(|(_, &seconds)| seconds).collect(),
    }
}

/// What each thread has taken between two readings.
fn since(
    before: &BTreeMap<String, f64>,
    mut after: BTreeMap<String, f64>,
) -> BTreeMap<String, f64> {
    for (name, seconds) in &mut after {
        // A worker that has ended meanwhile has taken its time along.
        *seconds = (*seconds - before.get(name).unwrap_or(&0.0)).max(0.0);
    }
    after
}

/// Seconds since 1970.
fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64()
}

/// When each tick began, from lines like `…T09:15:02.123456Z … tick=7 micros_ago=85`.
fn tick_times(log: &str) -> HashMap<usize, f64> {
    let of_line = |line: &str| {
        let field = |name| line.split_once(name)?.1.split([' ', 'Z']).next();
        let number = |name| field(name)?.parse::<f64>().ok();
        // The seconds of the minute are enough, because no run is as long as one.
        let second: f64 = field("T")?.rsplit(':').next()?.parse().ok()?;
        let logged = now() - (now() - second).rem_euclid(60.0);
        Some((number("tick=")? as usize, logged - number("micros_ago=")? / 1e6))
    };
    log.lines().filter_map(of_line).collect()
}

/// For each arrival of a tick that began in the `window`, the milliseconds since then.
fn delays(
    arrivals: &[Arrival],
    ticks: &HashMap<usize, f64>,
    recording: &[u8],
    window: std::ops::Range<f64>,
) -> Vec<f64> {
    let mut times_of_image = HashMap::<_, Vec<f64>>::new();
    for (tick, image) in images(recording).enumerate() {
        times_of_image.entry(fingerprint(image)).or_default().extend(ticks.get(&tick));
    }
    let delay = |arrival: &Arrival| {
        let times = times_of_image.get(&arrival.fingerprint)?;
        let began = times.iter().rfind(|&&time| time <= arrival.time)?;
        window.contains(began).then(|| 1e3 * (arrival.time - began))
    };
    let mut delays: Vec<f64> = arrivals.iter().filter_map(delay).collect();
    delays.sort_by(f64::total_cmp);
    delays
}

/// Every picture of a stream must be one of the game's, in their order.
fn assert_exact(stream: &[u8], recording: &[u8]) {
    let mut originals = decode(recording);
    let mut original = originals.next().unwrap();
    for picture in decode(stream) {
        while original.pixels != picture.pixels {
            original = originals.next().expect("a picture that the game has drawn");
        }
    }
}

/// What viewers who come at once cost in each form, by the server's own counts.
fn forms() {
    println!(
        "\n| Viewers | Form | Bytes a frame | CPU µs a viewer-frame | KB a viewer | Frames sent \
         | Ticks while they joined |"
    );
    println!("|--:|---|--:|--:|--:|--:|--:|");
    let multipart = BROWSER.replace("live.gif", "live.gif?as=multipart");
    for (viewers, form, request) in [
        (1_000, "Endless GIF", BROWSER),
        (1_000, "Page", PAGE),
        (1_000, "Multipart", &multipart),
        (10_000, "Endless GIF", BROWSER),
        (10_000, "Page", PAGE),
    ] {
        let game = origin("");
        let site = game.site();
        std::thread::sleep(SETTLING);
        let (first_frame, idle) = (site.metric("frames_total"), game.usage().memory());
        let mut load = Load::connect(&site, request, viewers);
        while site.metric("viewers") < viewers as f64 {
            load.read_for(TICK / 10);
        }
        let ticks = site.metric("frames_total") - first_frame + 1.0;
        load.read_for(SETTLING);

        let counts = || {
            [
                site.metric("frames_total"),
                site.metric("sent_frames_total"),
                site.metric("sent_bytes_total"),
                game.usage().cpu_seconds(),
            ]
        };
        let before = counts();
        load.read_for(MEASURED);
        let after = counts();
        let [made, frames, bytes, cpu] = std::array::from_fn(|index| after[index] - before[index]);
        println!(
            "| {viewers} | {form} | {:.0} | {:.1} | {:.1} | {:.1}% | {ticks} |",
            bytes / frames,
            1e6 * cpu / frames,
            (game.usage().peak_memory() - idle) as f64 / viewers as f64,
            100.0 * frames / made / viewers as f64,
        );
    }
}

/// What edges cost their origin.
fn origin_with_edges() {
    println!("\n| Edges | Origin's CPU, ms a second | Keyframes that it encoded |\n|--:|--:|--:|");
    for count in [1, 10, 50] {
        let (_broker, url) = nats_server(None, &[]);
        let game = Process::spawn(&mut gifcast(&format!("{GAME} --port 0 --publish {url}/snake")));
        let start_edge = |_| Process::spawn(&mut gifcast(&format!("edge {url}/snake --port 0")));
        let edges: Vec<Process> = (0..count).map(start_edge).collect();
        let sites: Vec<Site> = edges.iter().map(Process::site).collect();
        eventually("all are in step", || sites.iter().all(Site::is_healthy));
        let before = game.usage().cpu_seconds();
        std::thread::sleep(MEASURED);
        let share = 1e3 * (game.usage().cpu_seconds() - before) / MEASURED.as_secs_f64();
        println!("| {count} | {share:.1} | {} |", game.site().encoded("keyframe"));
    }
}
