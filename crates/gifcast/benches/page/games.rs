//! Snake on the page.

use std::thread::{scope, sleep};
use std::time::{Duration, Instant, SystemTime};

use gifcast_testing::{Browser, Engine, Habits, Relay};

use crate::{gifcast, percentile, visit};

const PRESSES: u32 = 100;
const BANNER: [u8; 3] = [85, 255, 85];

/// The page's bytes in both directions, beside those of the endless GIF over the same time.
pub fn bytes(engines: &[Engine]) {
    println!("| Browser | Page, bytes a second | Endless GIF | Ratio |\n|---|--:|--:|--:|");
    for &engine in engines {
        let game = gifcast("play snake --demo --seed 1 --port 0");
        let relays = [(); 2].map(|()| Relay::start(&game.site(), Habits::default()));
        let mut gif = relays[1].site.ask_raw("live.gif");
        std::thread::spawn(move || std::io::copy(&mut gif, &mut std::io::sink()));
        let _browser = visit(engine, &relays[0].site.url);

        let before = relays.each_ref().map(Relay::bytes);
        sleep(Duration::from_secs(20));
        let [page, gif] = [0, 1].map(|index| (relays[index].bytes() - before[index]) as f64 / 20.0);
        println!("| {engine:?} | {page:.0} | {gif:.0} | {:.2} |", page / gif);
    }
}

/// From a key to the changed pixels on the screen, and how many frames the page draws.
pub fn keys(engines: &[Engine]) {
    println!("| Browser | Ticks a second | Frames drawn | Median, ms | 95th percentile | Most |");
    println!("|---|--:|--:|--:|--:|--:|");
    for &engine in engines {
        for fps in [10, 60] {
            let game =
                gifcast(&format!("play snake --demo --seed 1 --port 0 --token t --fps {fps}"));
            let browser = visit(engine, &format!("{}?token=t", game.site().url));
            let (drawn, made) = count_frames(&browser, || game.site().metric("frames_total"));
            let times = time_keys(&browser);
            let [median, high, most] = [0.5, 0.95, 1.0].map(|share| percentile(&times, share));
            println!(
                "| {engine:?} | {fps} | {drawn} of {made} | {median:.0} | {high:.0} | {most:.0} |"
            );
        }
    }
}

/// Over ten seconds. The two counts can't be read at the same moment, so they may differ by one or two.
fn count_frames(browser: &Browser, frames_made: impl Fn() -> f64) -> (u64, f64) {
    // The page puts each of a game's images on a canvas with exactly one call.
    browser.eval(
        "(context => {
            const put = context.putImageData;
            window.drawn = 0;
            context.putImageData = function (...all) { window.drawn++; put.apply(this, all); };
        })(CanvasRenderingContext2D.prototype)",
    );
    let counts = || (browser.eval("window.drawn").as_u64().unwrap(), frames_made());
    let before = counts();
    sleep(Duration::from_secs(10));
    let after = counts();
    (after.0 - before.0, after.1 - before.1)
}

/// Space shows and hides a banner. The time runs from the page's key event, in milliseconds.
fn time_keys(browser: &Browser) -> Vec<f64> {
    browser.eval(
        "addEventListener('keydown', event =>
            window.pressed = Date.now() - (performance.now() - event.timeStamp), true)",
    );
    browser.tap_key(' ');
    sleep(Duration::from_millis(500));
    let banner: Vec<_> = browser.screenshot().places_of(BANNER).collect();
    browser.tap_key(' ');
    sleep(Duration::from_millis(500));
    let probe = browser.display().probe();
    // The snake's head has the same colour, so a few of these places may mislead.
    let shows_banner = || {
        let samples = banner.iter().step_by(banner.len() / 12);
        samples.filter(|&&(x, y)| probe(x, y) == BANNER).count() > 8
    };

    let press = |number: u32| {
        // Uneven pauses spread the presses over the tick.
        sleep(Duration::from_millis((150 + number * 37 % 100).into()));
        let shown = scope(|threads| {
            threads.spawn(|| browser.tap_key(' '));
            let start = Instant::now();
            while shows_banner() != number.is_multiple_of(2) {
                assert!(start.elapsed().as_secs() < 5, "press {number} never showed");
                sleep(Duration::from_millis(1));
            }
            1e3 * SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64()
        });
        shown - browser.eval("window.pressed").as_f64().unwrap()
    };
    let mut times: Vec<f64> = (0..PRESSES).map(press).collect();
    times.sort_by(f64::total_cmp);
    times
}
