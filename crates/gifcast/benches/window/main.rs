//! `gifcast window` beside TigerVNC with noVNC. It needs Chromium, Debian's xvfb, novnc, websockify and
//! tigervnc-standalone-server, and a `python3` with tkinter and pygame, so it runs only by name:
//!
//!     cargo bench --bench window
//!     cargo bench --bench window -- balls    # one part: balls, spiral, idle or start

mod contenders;

use std::thread::{scope, sleep};
use std::time::{Duration, Instant, SystemTime};

use contenders::{Serving, Way, python};
use gifcast_testing::{Browser, Display, Engine, Habits, Process, Relay, eventually};

const WAYS: [Way; 2] = [Way::TigerVnc, Way::Gifcast];
const ROUNDS: usize = 2;
const PRESSES: u32 = 60;
const WATCHING_TIME: Duration = Duration::from_secs(10);

/// The square that a key changes.
const GREEN: [u8; 3] = [0, 255, 0];

fn main() {
    let part = std::env::args().skip(1).find(|word| word != "--bench");
    let parts: [(&str, &dyn Fn()); 4] = [
        ("balls", &|| moving("balls.py")),
        ("spiral", &|| moving("spiral.py")),
        ("idle", &idle),
        ("start", &start),
    ];
    for (name, measure) in parts {
        if part.as_ref().is_none_or(|part| part == name) {
            measure();
            println!();
        }
    }
}

/// A browser on the page of a program, by way of a relay that counts the bytes.
struct Visit {
    browser: Browser,
    relay: Relay,
    serving: Serving,
    /// Where the square is on the browser's screen.
    square: (usize, usize),
}

impl Visit {
    fn new(way: Way, program: &str) -> Visit {
        let serving = way.serve(program);
        let relay = Relay::start(&serving.site, Habits::default());
        let browser = Browser::start(Engine::Chromium);
        browser.open(&format!("{}{}", relay.site.url, serving.page));
        let corner = || browser.screenshot().places_of(GREEN).next();
        eventually("the square shows", || corner().is_some());
        // A browser has much to do in its first seconds.
        sleep(Duration::from_secs(6));
        let (x, y) = corner().unwrap();
        browser.press("canvas", "mouse");
        Visit { browser, relay, serving, square: (x + 20, y + 20) }
    }

    /// Frames, bytes and seconds of CPU, each for a second of watching.
    fn costs(&self) -> [f64; 3] {
        // gifcast's page draws each frame with one call of its own. noVNC copies each to its canvas.
        self.browser.eval(
            "((owner, name) => {
                const draw = owner[name];
                window.drawn = 0;
                owner[name] = function (...values) {
                    window.drawn += this.canvas.isConnected;
                    return draw.apply(this, values);
                };
            })(...typeof Picture == 'function'
                ? [Picture.prototype, 'draw']
                : [CanvasRenderingContext2D.prototype, 'drawImage'])",
        );
        let totals = || {
            let frames = self.browser.eval("window.drawn").as_f64().unwrap();
            [frames, self.relay.bytes() as f64, self.serving.cpu_seconds()]
        };
        let (before, start) = (totals(), Instant::now());
        sleep(WATCHING_TIME);
        let after = totals();
        [0, 1, 2].map(|index| (after[index] - before[index]) / start.elapsed().as_secs_f64())
    }

    /// The milliseconds from the page's key event until the square has changed on the screen, sorted.
    fn delays(&self) -> Vec<f64> {
        self.browser.eval(
            "addEventListener('keydown', event => {
                window.pressed = performance.timeOrigin + event.timeStamp;
            }, true)",
        );
        let probe = self.browser.display().probe();
        let is_green = || probe(self.square.0, self.square.1) == GREEN;
        let press = |number: u32| {
            // Uneven pauses spread the presses over the program's frame.
            sleep(Duration::from_millis((120 + number * 37 % 100).into()));
            let was_green = is_green();
            let shown = scope(|threads| {
                threads.spawn(|| self.browser.tap_key('k'));
                let start = Instant::now();
                while is_green() == was_green {
                    assert!(start.elapsed().as_secs() < 5, "press {number} never showed");
                    sleep(Duration::from_millis(1));
                }
                1e3 * SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64()
            });
            shown - self.browser.eval("window.pressed").as_f64().unwrap()
        };
        sorted((0..PRESSES).map(press))
    }
}

fn moving(program: &str) {
    println!("| {program} | Delay ms: median | p95 | Frames a second | Bytes a frame | Cores |");
    println!("|---|--:|--:|--:|--:|--:|");
    for way in WAYS.repeat(ROUNDS) {
        let visit = Visit::new(way, program);
        let [frames, bytes, cores] = visit.costs();
        let delays = visit.delays();
        let [median, p95] = [50, 95].map(|percent| delays[delays.len() * percent / 100]);
        let size = bytes / frames;
        println!("| {way:?} | {median:.0} | {p95:.0} | {frames:.0} | {size:.0} | {cores:.3} |");
    }
}

fn idle() {
    println!("| A window that stands still | Share of a core | Delay ms: median |\n|---|--:|--:|");
    for way in WAYS {
        let visit = Visit::new(way, "spiral.py once");
        let [_, _, cores] = visit.costs();
        let delays = visit.delays();
        println!("| {way:?} | {:.2}% | {:.0} |", 100.0 * cores, delays[delays.len() / 2]);
    }
}

/// From the command until the square is there: on a display that is running already, and in a still.
fn start() {
    let median =
        |time: &dyn Fn() -> Duration| sorted((0..9).map(|_| 1e3 * time().as_secs_f64()))[4];
    println!("| Program | Its own start, ms | With gifcast | Added |\n|---|--:|--:|--:|");
    // Where each puts its square on that display.
    for (program, (x, y)) in [("balls.py", (180, 155)), ("spiral.py", (40, 40))] {
        let own = median(&|| {
            let display = Display::start();
            let (probe, start) = (display.probe(), Instant::now());
            let _program = Process::spawn(python(program).env("DISPLAY", &display.name));
            eventually("the square shows", || probe(x, y) == GREEN);
            start.elapsed()
        });
        let hosted = median(&|| {
            let start = Instant::now();
            let serving = Way::Gifcast.serve(program);
            eventually("the square shows", || serving.site.still().at(40, 40) == GREEN);
            start.elapsed()
        });
        println!("| {program} | {own:.0} | {hosted:.0} | {:.0} |", hosted - own);
    }
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values
}
