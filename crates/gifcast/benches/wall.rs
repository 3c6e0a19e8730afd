//! A wall with a class of real joiners, watched by one Chromium at 1920×1080. It reads Linux's /proc
//! and needs chromium, chromium-driver and xvfb, so it runs only by name: `cargo bench --bench wall`.
//! With `-- snakes`, `-- balls` or `-- video`, it runs only that class.
//!
//! One more joiner shows frames that have their number stamped on them, which gives a tile's delay.

use std::io::Write;
use std::process::{ChildStdin, Command};
use std::sync::{Arc, Mutex};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant, SystemTime};

use gifcast_codec::{Raster, Scale};
use gifcast_port::{Moment, Picture, Port};
use gifcast_testing::{Chromium, Process, Usage, eventually, scenes};
use gifcast_wall::{Joiner, JoinerOptions};
use serde_json::json;
use tempfile::TempDir;

const SETTLING: Duration = Duration::from_secs(8);
const MEASURED: Duration = Duration::from_secs(20);

/// Counts the images that the page draws, and notes when each number reaches the clock's canvas.
const COUNTER: &str = "{
    window.drawn = 0;
    window.stamps = [];
    const draw = Picture.prototype.draw;
    Picture.prototype.draw = async function (record) {
        await draw.call(this, record);
        if (this.canvas.width != 2) return void window.drawn++;
        const [high, low] = this.canvas.getContext('2d').getImageData(0, 0, 1, 1).data;
        window.stamps.push([256 * high + low, Date.now()]);
    };
}";

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    println!(
        "| Joiners | Frames a second, each | On the page | Wall's cores | Its MB | Joiners' cores \
         | Delay ms: median | p99 |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    );
    let classes: [(&str, StartClass); 3] = [
        ("snakes", snakes),
        ("balls", |hall| moving(hall, balls)),
        ("video", |hall| moving(hall, video)),
    ];
    for (name, start) in classes {
        if words.is_empty() || words[0] == name {
            measure(name, start);
        }
    }
}

struct Hall {
    wall: Process,
    state: TempDir,
}

impl Hall {
    fn address(&self) -> String {
        self.wall.wait_for("  Join ").trim().to_owned()
    }

    fn join(&self, command: &str, name: &str) -> Process {
        let arguments = format!("{command} --port 0 --join {} --name {name}", self.address());
        gifcast(&arguments, &self.state)
    }
}

fn gifcast(arguments: &str, state: &TempDir) -> Process {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gifcast"));
    Process::spawn(command.args(arguments.split(' ')).env("XDG_STATE_HOME", state.path()))
}

type StartClass = fn(&Hall) -> Class;

struct Class {
    size: usize,
    /// How many frames it has made that differ from the one before, and its CPU seconds.
    totals: Box<dyn Fn() -> (f64, f64)>,
    _joiners: Vec<Joiner>,
}

/// Whole processes. In its first minute, this demo changes its picture with every tick.
fn snakes(hall: &Hall) -> Class {
    let games: Vec<Process> = (0..120)
        .map(|number| hall.join("play snake --demo --seed 1", &format!("s{number}")))
        .collect();
    let start = Instant::now();
    let totals = move || {
        let cpu = games.iter().map(|game| game.usage().cpu_seconds()).sum();
        (10.0 * games.len() as f64 * start.elapsed().as_secs_f64(), cpu)
    };
    Class { size: 120, totals: Box::new(totals), _joiners: Vec::new() }
}

/// Joiners in this process, at 30 frames a second. Thirty pipes would take both cores by themselves.
fn moving(hall: &Hall, draw: fn(usize) -> Vec<u8>) -> Class {
    let frames: Vec<Picture> =
        (0..60).map(|step| Raster::new(800, 600, draw(step)).unwrap().into()).collect();
    let join = |number| {
        let options = JoinerOptions {
            address: hall.address().parse().unwrap(),
            name: format!("s{number}").parse().unwrap(),
            state_folder: hall.state.path().to_owned(),
        };
        Joiner::start(options, |_| {}).unwrap()
    };
    let joiners: Vec<_> = (0..30).map(join).collect();
    let ports = Arc::new(joiners.iter().map(Joiner::port).collect::<Vec<_>>());
    let (alive, start) = (Arc::downgrade(&ports), Instant::now());
    spawn(move || {
        for (count, ports) in (0_u32..).map_while(|count| Some((count, alive.upgrade()?))) {
            let picture = frames[count as usize / 30 % frames.len()].clone();
            let scale = Scale::new(picture.size(), None).unwrap();
            ports[count as usize % 30].show(Moment::new(picture, scale));
            let next = start + Duration::from_secs(1) / 900 * count;
            sleep(next.saturating_duration_since(Instant::now()));
        }
    });
    let totals = move || {
        let frames = 30.0 * ports.len() as f64 * start.elapsed().as_secs_f64();
        (frames, Usage(std::process::id()).cpu_seconds())
    };
    Class { size: 30, totals: Box::new(totals), _joiners: joiners }
}

/// Twelve balls that move all over a plain ground.
fn balls(step: usize) -> Vec<u8> {
    let mut pixels = vec![[20, 20, 60]; 800 * 600];
    for ball in 0..12 {
        let x = 400.0 + 300.0 * (step as f64 / 25.0 + f64::from(ball)).sin();
        let y = 330.0 + 220.0 * (step as f64 / 18.0 + 2.0 * f64::from(ball)).cos();
        for (right, down) in (-20..20).flat_map(|right| (-20..20).map(move |down| (right, down))) {
            if right * right + down * down < 400 {
                let place = (y as i32 + down) * 800 + x as i32 + right;
                pixels[place as usize] = [40 + 17 * ball, 220 - 11 * ball, 120];
            }
        }
    }
    pixels.into_flattened()
}

/// Copies of a photograph side by side.
fn video(step: usize) -> Vec<u8> {
    let (photograph, row_length) = (scenes::photograph(step), 3 * scenes::SIZE.0);
    let rows = photograph.chunks(row_length).cycle().take(600);
    rows.flat_map(|row| row.iter().cycle().take(3 * 800)).copied().collect()
}

fn now() -> f64 {
    1e3 * SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64()
}

/// Writes ten numbered frames a second. Returns when each was written.
fn run_clock(mut pipe: ChildStdin) -> Arc<Mutex<Vec<f64>>> {
    let times = Arc::<Mutex<Vec<f64>>>::default();
    let written = times.clone();
    spawn(move || {
        for number in 0_u16.. {
            written.lock().unwrap().push(now());
            let frame = [b"P6 2 1 255\n".as_slice(), &number.to_be_bytes(), &[1; 4]].concat();
            if pipe.write_all(&frame).is_err() {
                break;
            }
            sleep(Duration::from_millis(100));
        }
    });
    times
}

fn measure(name: &str, start_class: StartClass) {
    let state = TempDir::new().unwrap();
    let hall = Hall { wall: gifcast("wall --port 0", &state), state };
    let browser = Chromium::start();
    let screen = json!({ "width": 1920, "height": 1080, "deviceScaleFactor": 1, "mobile": false });
    browser.devtools("Emulation.setDeviceMetricsOverride", screen);
    browser.open(&hall.wall.site().url);
    let mut clock = hall.join("show", "clock");
    let written = run_clock(clock.input());
    let class = start_class(&hall);
    let tiles = || browser.eval("document.querySelectorAll('.tile').length");
    eventually("all have joined", || tiles() == class.size + 1);
    browser.eval(COUNTER);
    sleep(SETTLING);

    // The page's count comes with its own time, because asking a busy browser takes a while.
    let totals = || {
        let page = browser.eval("[window.drawn, Date.now()]");
        let [drawn, page_time] = [0, 1].map(|index| page[index].as_f64().unwrap());
        let (time, (made, joiners)) = (now(), (class.totals)());
        [drawn, page_time, time, made, joiners, hall.wall.usage().cpu_seconds()]
    };
    browser.eval("window.stamps = []");
    let before = totals();
    sleep(MEASURED);
    let after = totals();
    let [drawn, page_time, time, made, joiners, wall] =
        std::array::from_fn(|i| after[i] - before[i]);

    let stamps: Vec<(usize, f64)> = serde_json::from_value(browser.eval("window.stamps")).unwrap();
    let written = written.lock().unwrap();
    let mut delays: Vec<f64> = stamps.iter().map(|&(number, at)| at - written[number]).collect();
    delays.sort_by(f64::total_cmp);
    let [median, high] = [50, 99].map(|percent| delays[(delays.len() - 1) * percent / 100]);
    println!(
        "| {} {name} | {:.1} | {:.1}% | {:.2} | {} | {:.2} | {median:.0} | {high:.0} |",
        class.size,
        1e3 * drawn / page_time / class.size as f64,
        100.0 * (drawn / page_time) / (made / time),
        1e3 * wall / time,
        hall.wall.usage().peak_memory() / 1024,
        1e3 * joiners / time,
    );
}
