//! Real browsers, judged by the pixels on their screens.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard};

use gifcast_testing::{Browser, Chromium, Engine, Picture, Process, Site, eventually, free_port};
use serde_json::json;

use crate::Folder;
use crate::other_tools::nginx;

const HEAD: [u8; 3] = [85, 255, 85];
const BODY: [u8; 3] = [0, 170, 85];

/// One browser at a time is all that a small machine can draw smoothly.
pub fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// Waits until the snake's head has been seen in five places.
pub fn assert_moves(screenshot: impl Fn() -> Picture) {
    let mut places = HashSet::new();
    eventually("the snake moves on the screen", || {
        places.extend(screenshot().places_of(HEAD).next());
        places.len() >= 5
    });
}

/// A game, and Chromium on the page that steers it.
struct Visit {
    browser: Chromium,
    game: Process,
    site: Site,
    folder: Folder,
    _turn: MutexGuard<'static, ()>,
}

impl Visit {
    fn new(arguments: &str) -> Visit {
        let (_turn, browser, folder) = (turn(), Chromium::start(), Folder::new());
        let game =
            folder.start(&format!("play snake --token t --seed 1 --save-keys keys {arguments}"));
        Visit { site: game.site(), browser, game, folder, _turn }
    }

    fn open(&self, site: &Site) {
        self.browser.open(&format!("{}?token=t", site.url));
        self.browser
            .wait_until("!!document.querySelector('footer') && document.readyState != 'loading'");
    }

    /// Waits until the game has received exactly these key words.
    fn assert_keys(&self, expected: &str) {
        let received = || {
            let file = String::from_utf8(self.folder.read("keys")).unwrap();
            let lines = file.lines().filter(|line| !line.starts_with('#'));
            lines.flat_map(|line| line.split(' ').skip(1)).collect::<Vec<_>>().join(" ")
        };
        eventually(expected, || received().len() >= expected.len());
        assert_eq!(received(), expected);
    }

    fn assert_moves(&self) {
        assert_moves(|| self.browser.screenshot());
    }
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn a_key_turns_the_snake_on_the_screen() {
    let visit = Visit::new("--port 0 --fps 4");
    visit.open(&visit.site);
    // Where the head is from the body, while no banner shows in the head's colour.
    let heading = || {
        let screen = visit.browser.screenshot();
        // The icon in the browser's tab has the body's colour too.
        let body = screen.places_of(BODY).find(|&(_, y)| y > 60)?;
        let head = screen.places_of(HEAD).next()?;
        let sign = |head: usize, body: usize| (head as i32 - body as i32) / 9;
        (screen.places_of(HEAD).count() < 600)
            .then(|| (sign(head.0, body.0).signum(), sign(head.1, body.1).signum()))
    };
    visit.browser.tap_key("KeyD");
    eventually("the snake heads right", || heading() == Some((1, 0)));
    visit.browser.key("ArrowDown", true);
    eventually("the snake heads down", || heading() == Some((0, 1)));
    visit.assert_keys("right -right down");
    visit.browser.eval("dispatchEvent(new Event('blur'))");
    visit.assert_keys("right -right down -down");
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn on_a_phone_taps_and_swipes_are_keys_and_nothing_scrolls() {
    let visit = Visit::new("--port 0");
    let browser = &visit.browser;
    let phone = json!({ "width": 375, "height": 600, "deviceScaleFactor": 2, "mobile": true });
    browser.devtools("Emulation.setDeviceMetricsOverride", phone);
    browser.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
    visit.open(&visit.site);
    browser
        .wait_until("document.querySelector('#pad').getBoundingClientRect().bottom <= innerHeight");

    let (button, (x, y)) = (browser.middle_of("[data-key=up]"), browser.middle_of("#picture"));
    browser.touch(&[button]);
    browser.touch(&[button]);
    browser.touch(&[(x, y), (x, y - 40.0), (x, y - 80.0), (x - 60.0, y - 80.0)]);
    browser.tap_key("Space");
    browser.tap_key("ArrowDown");
    visit.assert_keys("up -up up -up up -up left -left space -space down -down");
    let view = "[scrollY, visualViewport.scale, document.documentElement.scrollWidth,
                 document.documentElement.scrollHeight > innerHeight]";
    assert_eq!(browser.eval(view), json!([0, 1, 375, true]));
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn the_buttons_work_without_javascript() {
    let visit = Visit::new("--port 0");
    visit.browser.devtools("Emulation.setScriptExecutionDisabled", json!({ "value": true }));
    visit.open(&visit.site);
    assert_eq!(visit.browser.eval("document.querySelector('[data-copy]').hidden"), true);
    visit.browser.click(visit.browser.middle_of("[data-key=down]"));
    visit.assert_keys("down -down");
    visit.assert_moves();
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn the_picture_comes_back_after_a_hidden_tab_and_after_a_restart() {
    let arguments = format!("--demo --port {}", free_port());
    let mut visit = Visit::new(&arguments);
    visit.open(&visit.site);
    visit.assert_moves();

    let other = visit.browser.devtools("Target.createTarget", json!({ "url": "about:blank" }));
    eventually("the hidden tab drops its stream", || visit.site.status()["viewers"] == 0);
    visit.browser.devtools("Target.closeTarget", other);
    visit.assert_moves();

    visit.game.end_with("KILL");
    visit.browser.wait_until("document.body.innerText.includes('Reconnecting')");
    visit.game = visit.folder.start(&format!("play snake {arguments}"));
    visit.browser.wait_until("document.body.innerText.includes(\"This link can't steer\")");
    visit.assert_moves();
}

#[test]
#[ignore = "needs chromium, chromium-driver, xvfb and nginx"]
fn the_page_works_under_a_proxys_prefix_even_one_that_holds_streams_back() {
    let visit = Visit::new("--port 0");
    let holds_back =
        "proxy_ignore_headers X-Accel-Buffering; proxy_buffer_size 1m; proxy_buffers 4 1m;";
    for settings in ["", holds_back] {
        let (_nginx, site) = nginx(&visit.folder, &visit.site, settings);
        visit.open(&site);
        let link = "document.querySelector('#watch-link').value";
        visit.browser.wait_until(&format!("{link} == '{}'", site.url));
        eventually("the game waits", || site.status()["state"]["waiting"] == true);
        visit.browser.tap_key("KeyW");
        visit.assert_moves();
    }
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn a_page_on_a_full_server_says_so_and_waits_for_a_place() {
    let visit = Visit::new("--port 0 --demo --max-viewers 1");
    let other = visit.site.get("live.gif");
    visit.open(&visit.site);
    visit.browser.wait_until("document.body.innerText.includes('The server is full')");
    assert_eq!(visit.site.encoded("still") + visit.site.encoded("piece"), 0.0);
    drop(other);
    visit.assert_moves();
    visit.browser.wait_until("document.body.dataset.mood == 'good'");
}

#[test]
#[ignore = "needs chromium, chromium-driver, firefox-esr, webkit2gtk-driver and xvfb"]
fn a_bare_img_moves_in_every_engine() {
    let (_turn, folder) = (turn(), Folder::new());
    let game = folder.start("play snake --demo --port 0");
    folder.write("embed.html", format!("<img src=\"{}live.gif\">", game.site().url));
    for engine in Engine::ALL {
        let browser = Browser::start(engine);
        browser.open(&format!("file://{}", folder.path("embed.html").display()));
        assert_moves(|| browser.screenshot());
    }
}
