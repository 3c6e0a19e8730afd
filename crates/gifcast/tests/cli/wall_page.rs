//! The wall's page in real browsers.

use gifcast_testing::{Browser, Chromium, Engine, Habits, Relay, Site, eventually, free_port};
use serde_json::json;

use crate::Folder;
use crate::browsers::{assert_moves, turn};
use crate::wall::join_address;

const NAMES: &str = "[...document.querySelectorAll('#tiles .name')].map(name => name.textContent)";
const ENLARGED: &str = "document.querySelector('#close-up .name')?.textContent";

fn post(site: &Site, name: &str, (width, height): (usize, usize)) {
    let frame =
        [format!("P6 {width} {height} 255\n").into_bytes(), [200, 0, 100].repeat(width * height)];
    assert_eq!(site.post_bytes(&format!("screens/{name}?token=t"), &frame.concat()).code(), 204);
}

fn assert_shows_a_class(engine: Engine, habits: Habits) {
    let (_turn, browser, folder) = (turn(), Browser::start(engine), Folder::new());
    let arguments = format!("wall --token t --port {}", free_port());
    let mut wall = folder.start(&arguments);
    let (site, address) = (wall.site(), join_address(&wall));
    let relay = Relay::start(&site, habits);
    browser.open(&relay.site.url);
    browser.wait_for_text("Nothing is on the wall yet");
    browser.wait_for_text(address.rsplit('/').next().unwrap());

    let join = |name: &str, what: &str| {
        folder.start(&what.replace("JOIN", &format!("--port 0 --join {address} --name {name}")))
    };
    let _students = [join("Zed", "play snake --demo JOIN"), join("<i>Ada", "run JOIN -- false")];
    (1..=8).for_each(|number| post(&site, &format!("plot{number}"), (1000, 500)));
    browser.wait_until(&format!("{NAMES}.slice(7).join() == 'plot8,<i>Ada,Zed'"));
    browser.wait_for_text("10 screens · 1 failed");
    assert_moves(|| browser.screenshot());
    eventually("the plots show", || browser.screenshot().places_of([200, 0, 100]).count() > 50_000);
    let sockets = relay.request_lines().iter().filter(|line| line.contains("GET /channel")).count();
    assert_eq!(sockets, 1);

    browser.wait_until("document.querySelector('canvas').width == 334");
    browser.press(".tile", "mouse");
    browser.wait_until("document.querySelector('#close-up canvas')?.width == 1000");
    browser.wait_until("document.querySelector('#tile-orders').hidden");
    browser.press("#back", "mouse");
    browser.wait_until("document.querySelector('#tiles canvas').width == 334");

    wall.end_with("TERM");
    // Between two requests, a page without a socket can miss the goodbye.
    browser.wait_until("/gifcast has stopped|doesn't answer/.test(document.body.innerText)");
    let _wall = folder.start(&arguments);
    browser.wait_until(&format!("{NAMES}.join() == '<i>Ada,Zed'"));
    browser.wait_until("document.querySelector('#trouble').textContent == ''");
    assert_moves(|| browser.screenshot());
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn chromium_shows_a_class_even_without_websockets() {
    assert_shows_a_class(Engine::Chromium, Habits { has_no_sockets: true, ..Habits::default() });
}

#[test]
#[ignore = "needs firefox-esr and xvfb"]
fn firefox_shows_a_class() {
    assert_shows_a_class(Engine::Firefox, Habits::default());
}

#[test]
#[ignore = "needs webkit2gtk-driver and xvfb"]
fn webkit_shows_a_class() {
    assert_shows_a_class(Engine::WebKit, Habits::default());
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn from_1_to_120_tiles_fill_a_projector_and_can_be_read_on_a_phone() {
    let (_turn, browser, folder) = (turn(), Chromium::start(), Folder::new());
    let wall = folder.start("wall --token t --port 0");
    browser.open(&wall.site().url);
    let mut count = 0;
    for wanted in [1, 2, 30, 120] {
        (count..wanted).for_each(|number| post(&wall.site(), &format!("s{number}"), (40, 30)));
        count = wanted;
        for (width, height, is_phone) in [(1920, 1080, false), (1024, 768, false), (360, 640, true)]
        {
            let screen = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone });
            browser.devtools("Emulation.setDeviceMetricsOverride", screen);
            browser.wait_until(&format!(
                "(tiles => innerWidth == {width} && tiles.length == {count} && tiles.every(tile => {{
                   const box = tile.getBoundingClientRect(), name = tile.querySelector('.name');
                   return box.left >= 0 && box.right <= innerWidth && box.width >= 60
                     && ({is_phone} || box.bottom <= innerHeight)
                     && parseFloat(getComputedStyle(name).fontSize) >= 11
                     && tile.querySelector('canvas').clientWidth > 0.4 * Math.min(box.width, box.height)
                     && {count} * box.width * box.height > 0.55 * innerWidth * innerHeight;
                 }}))([...document.querySelectorAll('.tile')])"
            ));
        }
    }
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn the_spotlight_goes_round_and_the_hosts_buttons_work() {
    let (_turn, browser, folder) = (turn(), Chromium::start(), Folder::new());
    let wall = folder.start("wall --token t --port 0");
    let (site, address) = (wall.site(), join_address(&wall));
    let ada = folder.start(&format!("play snake --demo --port 0 --join {address} --name Ada"));
    post(&site, "plot", (4, 3));
    browser.open(&format!("{}?spotlight=1", site.url));
    for name in ["plot", "Ada", "plot"] {
        browser.wait_until(&format!("{ENLARGED} == '{name}'"));
    }
    browser.tap_key("KeyS");
    browser.wait_until(&format!("!{ENLARGED} && document.querySelector('#desk').hidden"));

    browser.open(&format!("{}?token=t", site.url));
    browser.wait_until("document.body.innerText.includes('Close joining')");
    browser.eval("window.confirm = () => true");
    let click = |selector: &str| {
        browser.wait_until(&format!("document.querySelector('{selector}').clientWidth > 0"));
        browser.click(browser.middle_of(selector));
    };
    click(".tile:last-child");
    click("[data-order=hide]");
    browser.wait_until("document.querySelector('#close-up .word').textContent == 'Hidden'");
    assert!(!site.get("screens.json").text().contains("Ada"));
    assert_moves(|| browser.screenshot());
    click("[data-order=block]");
    ada.wait_for("has blocked");
    click("[data-order=unblock]");
    browser.wait_until(&format!(
        "{NAMES}.join() == 'plot' && !document.body.innerText.includes('Ada')"
    ));

    let code = address.rsplit('/').next().unwrap();
    click("[data-order=change_code]");
    browser.wait_until(&format!("!document.body.innerText.includes('{code}')"));
    click("[data-order=close_joining]");
    browser.wait_until("document.body.innerText.includes('Joining is closed')");
}
