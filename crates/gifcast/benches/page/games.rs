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
    println!(
        "| Browser | Frames drawn | To the canvas, ms: median | p95 | To the screen: median | p95 |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for &engine in engines {
        let game = gifcast("play snake --demo --seed 1 --port 0 --token t --fps 60");
        let browser = visit(engine, &format!("{}?token=t", game.site().url));
        let (drawn, made) = count_frames(&browser, || game.site().metric("frames_total"));
        let [to_canvas, to_screen] = time_keys(&browser).map(|mut times| {
            times.sort_by(f64::total_cmp);
            format!("{:.0} | {:.0}", percentile(&times, 0.5), percentile(&times, 0.95))
        });
        println!("| {engine:?} | {drawn} of {made} | {to_canvas} | {to_screen} |");
    }
}

/// Over ten seconds. The two counts can't be read at the same moment, so they may differ by one or two.
fn count_frames(browser: &Browser, frames_made: impl Fn() -> f64) -> (u64, f64) {
    // The page puts each of a game's images on a canvas with exactly one call.
    browser.eval(
        "(context => {
            const put = context.putImageData;
            window.drawn = 0;
            context.putImageData = function (image, ...place) {
                put.call(this, image, ...place);
                window.drawn++;
                const isBanner = image.width > 70 && image.height > 30;
                if (isBanner) window.painted ??= Date.now();
            };
        })(CanvasRenderingContext2D.prototype)",
    );
    let counts = || (browser.eval("window.drawn").as_u64().unwrap(), frames_made());
    let before = counts();
    sleep(Duration::from_secs(10));
    let after = counts();
    (after.0 - before.0, after.1 - before.1)
}

/// Space shows and hides a banner. The times run from the page's key event until that is on the
/// canvas and on the screen, in milliseconds.
fn time_keys(browser: &Browser) -> [Vec<f64>; 2] {
    browser.eval(
        "addEventListener('keydown', event => {
            window.pressed = Date.now() - (performance.now() - event.timeStamp);
            window.painted = undefined;
        }, true)",
    );
    browser.tap_key(' ');
    sleep(Duration::from_millis(500));
    let paused = browser.screenshot();
    browser.tap_key(' ');
    sleep(Duration::from_millis(500));
    // The banner keeps clear of the snake's head, so only the column of its border is always the same.
    let places: Vec<_> = paused.places_of(BANNER).collect();
    let height_in = |column: &usize| places.iter().filter(|(x, _)| x == column).count();
    let border = (0..paused.width).max_by_key(height_in).unwrap();
    let probe = browser.display().probe();
    let shows_banner =
        || (0..paused.height).step_by(16).filter(|&y| probe(border, y) == BANNER).count() > 5;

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
        let [pressed, painted] =
            ["window.pressed", "window.painted"].map(|time| browser.eval(time).as_f64().unwrap());
        (painted - pressed, shown - pressed)
    };
    let (to_canvas, to_screen) = (0..PRESSES).map(press).unzip();
    [to_canvas, to_screen]
}
