//! The page in real browsers: its pixels, its connection, and what it says about itself.

use std::io::Write;
use std::sync::MutexGuard;

use gifcast_testing::scenes::{drawing, photograph, ppm, tiles};
use gifcast_testing::{
    Browser, Engine, Habits, Process, Relay, eventually, free_port, nats_server,
};
use serde_json::json;

use crate::Folder;
use crate::browsers::{assert_moves, turn};

const IS_LIVE: &str = "document.body.dataset.mood == 'good'";

struct Visit {
    browser: Browser,
    folder: Folder,
    _turn: MutexGuard<'static, ()>,
}

impl Visit {
    fn new(engine: Engine) -> Visit {
        Visit { _turn: turn(), browser: Browser::start(engine), folder: Folder::new() }
    }

    fn snake(&self, arguments: &str) -> Process {
        self.folder
            .start(&format!("play snake --demo --seed 1 --token t --save-keys keys {arguments}"))
    }

    /// The red, green and blue on the canvas.
    fn canvas(&self) -> Vec<u8> {
        let levels = self.browser.eval(
            "(canvas => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height))
             (document.querySelector('canvas')).data.filter((_, at) => at % 4 < 3).join()",
        );
        levels.as_str().unwrap_or_default().split(',').flat_map(str::parse).collect()
    }

    fn assert_moves(&self) {
        self.browser.wait_until(IS_LIVE);
        assert_moves(|| self.browser.screenshot());
    }

    /// The digits among the keys that the game has had. The demo player presses none.
    fn digits(&self) -> String {
        let file = self.folder.text("keys");
        let lines = file.lines().filter(|line| !line.starts_with('#'));
        let words = lines.flat_map(|line| line.split(' ').skip(1));
        words.filter(|word| word.parse::<u8>().is_ok()).collect()
    }

    fn assert_steers(&self, digit: char, all_so_far: &str) {
        self.browser.tap_key(digit);
        eventually("the key arrives", || self.digits().contains(digit));
        assert_eq!(self.digits(), all_so_far);
    }

    fn wait_for_state(&self, mood: &str, text: &str) {
        self.browser.wait_until(&format!(
            "document.body.dataset.mood == '{mood}'
             && document.querySelector('#state [role=status]').textContent.includes({})",
            json!(text)
        ));
    }
}

fn assert_shows_exactly(engine: Engine) {
    let visit = Visit::new(engine);
    let mut show = visit.folder.start("show --port 0");
    let mut input = show.input();
    visit.browser.open(&show.site().url);
    visit.wait_for_state("doubtful", "Waiting for the first frame");

    let scenes = [tiles, tiles, tiles, drawing, drawing, photograph, photograph, tiles];
    for (step, scene) in scenes.into_iter().enumerate() {
        let rgb = scene(step);
        input.write_all(&ppm(&rgb)).unwrap();
        eventually(&format!("frame {step} is exact"), || visit.canvas() == rgb);
    }
    assert_eq!(show.site().encoded("jpeg"), 2.0);
    input.write_all(b"P3 2 1 255 1 2 3 4 5 6\n").unwrap();
    eventually("the size is followed", || visit.canvas() == [1, 2, 3, 4, 5, 6]);
    eventually("it is on the screen", || {
        visit.browser.screenshot().places_of([4, 5, 6]).count() > 10_000
    });

    visit.wait_for_state("calm", "Last frame 5 seconds ago");
    drop(input);
    visit.browser.wait_for_text("Ended");
}

fn assert_outlasts_a_bad_network(engine: Engine, has_no_sockets: bool) {
    let visit = Visit::new(engine);
    let game = visit.snake("--port 0");
    let relay = Relay::start(&game.site(), Habits { has_no_sockets, ..Habits::default() });
    visit.browser.open(&format!("{}?token=t", relay.site.url));
    visit.assert_moves();
    visit.assert_steers('1', "1");

    for (by_reset, digit, all) in [(false, '2', "12"), (true, '3', "123")] {
        relay.cut(by_reset);
        visit.assert_moves();
        visit.assert_steers(digit, all);
    }

    relay.freeze(true);
    visit.browser.tap_key('8');
    visit.wait_for_state("away", "Reconnecting");
    visit.browser.tap_key('9');
    relay.freeze(false);
    visit.assert_moves();
    visit.assert_steers('4', "1234");

    let with_token: Vec<_> =
        relay.request_lines().into_iter().filter(|line| line.contains("token")).collect();
    assert_eq!(with_token, ["GET /?token=t HTTP/1.1"]);
    visit.browser.open("about:blank");
    eventually("nobody is left", || game.site().status()["viewers"] == 0);
}

fn assert_takes_a_finger(engine: Engine) {
    let visit = Visit::new(engine);
    let game = visit.folder.start("play snake --port 0 --token t --save-keys keys");
    visit.browser.open(&format!("{}?token=t", game.site().url));
    visit.browser.wait_until(IS_LIVE);
    visit.browser.press("[data-key=down]", "touch");
    eventually("the key arrives", || visit.folder.text("keys").contains("-down"));
}

macro_rules! in_engine {
    ($module:ident, $engine:expr, $needs:literal) => {
        mod $module {
            use super::*;

            #[test]
            #[ignore = $needs]
            fn every_frame_ends_up_exact() {
                assert_shows_exactly($engine);
            }

            #[test]
            #[ignore = $needs]
            fn a_websocket_comes_back_and_drops_the_keys_in_between() {
                assert_outlasts_a_bad_network($engine, false);
            }

            #[test]
            #[ignore = $needs]
            fn finite_requests_do_too() {
                assert_outlasts_a_bad_network($engine, true);
            }

            #[test]
            #[ignore = $needs]
            fn the_pad_takes_a_finger() {
                assert_takes_a_finger($engine);
            }
        }
    };
}

in_engine!(chromium, Engine::Chromium, "needs chromium, chromium-driver and xvfb");
in_engine!(firefox, Engine::Firefox, "needs firefox-esr and xvfb");
in_engine!(webkit, Engine::WebKit, "needs webkit2gtk-driver and xvfb");

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn a_restart_keeps_full_screen_even_with_another_game() {
    let (visit, port) = (Visit::new(Engine::Chromium), free_port());
    let mut first = visit.folder.start(&format!("play blocks --token t --port {port}"));
    visit.browser.open(&format!("{}?token=t", first.site().url));
    visit.browser.wait_until(IS_LIVE);
    visit.browser.press("#fullscreen", "mouse");
    visit.browser.wait_until("!!document.fullscreenElement");

    first.end_with("INT");
    visit.wait_for_state("calm", "gifcast has stopped");
    visit.browser.tap_key('9');
    let _second = visit.snake(&format!("--port {port} --title <b>Ada's</b>"));
    visit.browser.wait_until("document.querySelector('h1').textContent == `<b>Ada's</b>`");
    visit.assert_moves();
    visit.assert_steers('1', "1");
    assert_eq!(visit.browser.eval("!!document.fullscreenElement"), true);
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn only_those_who_can_steer_are_told_to_press_enter() {
    let visit = Visit::new(Engine::Chromium);
    visit.folder.write("game.sh", "exit 1");
    let game = visit.folder.start("run --port 0 --token t -- sh game.sh");
    visit.browser.open(&game.site().url);
    visit.wait_for_state("bad", "compile");
    assert_eq!(
        visit.browser.eval("document.querySelector('#state').innerText.includes('Enter')"),
        false
    );

    visit.browser.open(&format!("{}?token=t", game.site().url));
    visit.wait_for_state("bad", "Press Enter");
    for (script, mood, text) in [("exit 3", "bad", "has crashed"), ("exit 0", "calm", "has ended")]
    {
        visit.folder.write("game.sh", format!("echo P3 1 1 3 1 2 3; read line; {script}"));
        visit.browser.tap_key('\u{e007}');
        visit.wait_for_state(mood, text);
        visit.browser.wait_until("!document.querySelector('#state').innerText.includes('compile')");
    }
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn a_dozen_embedded_pages_all_move_and_fill_their_frames() {
    let visit = Visit::new(Engine::Chromium);
    let game = visit.folder.start("play snake --demo --port 0 --private");
    let link = format!("http://{}&embed", game.wait_for("Watch    http://"));
    let frame = format!("<iframe src='{link}' width=196 height=210 style='border:0'></iframe>");
    visit.folder.write("many.html", frame.repeat(12));
    visit.browser.open(&format!("file://{}", visit.folder.path("many.html").display()));
    let status = format!("status.json?{}", link.split_once('?').unwrap().1);
    eventually("all are there", || game.site().get(&status).json()["viewers"] == 12);
    assert_moves(|| visit.browser.screenshot());

    visit.browser.open(&link);
    visit.browser.wait_until(IS_LIVE);
    let view = "[document.body.innerText.trim(), document.querySelector('#stage').clientWidth == innerWidth,
                 document.documentElement.scrollHeight == innerHeight]";
    assert_eq!(visit.browser.eval(view), json!(["Live.", true, true]));
}

#[test]
#[ignore = "needs chromium, chromium-driver, xvfb and nats-server"]
fn it_works_on_an_edge_and_says_when_the_origin_is_away() {
    let (visit, (_broker, url)) = (Visit::new(Engine::Chromium), nats_server(None, &[]));
    let edge = visit.folder.start(&format!("edge {url}/snake --port 0"));
    visit.browser.open(&edge.site().url);
    visit.wait_for_state("away", "The source is away");
    let mut origin = visit.snake(&format!("--port 0 --publish {url}/snake"));
    visit.assert_moves();
    visit.browser.wait_until("document.querySelector('h1').textContent == 'Snake'");
    origin.end_with("KILL");
    visit.wait_for_state("away", "The source is away");
}
