//! The page on a phone: where its buttons lie, and what fingers do.

use std::sync::MutexGuard;
use std::time::{Duration, SystemTime};

use gifcast_testing::{Chromium, Process, Site, eventually};
use serde_json::{Value, json};

use crate::Folder;
use crate::browsers::turn;
use crate::other_tools::nginx;

const SMALL: (u32, u32) = (360, 560);
const TALL: (u32, u32) = (390, 844);
const SIDEWAYS: (u32, u32) = (844, 390);

/// Chromium as a phone, and gifcast beside it.
struct Phone {
    browser: Chromium,
    site: Site,
    _gifcast: Process,
    folder: Folder,
    _turn: MutexGuard<'static, ()>,
}

/// A finger's place, some milliseconds after it has touched the screen.
type Touch = (u64, f64, f64);

impl Phone {
    fn new(arguments: &str) -> Phone {
        let (_turn, browser, folder) = (turn(), Chromium::start(), Folder::new());
        let _gifcast = folder.start(&format!("{arguments} --port 0"));
        browser.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
        let phone = Phone { browser, site: _gifcast.site(), _gifcast, folder, _turn };
        phone.resize(SMALL);
        phone
    }

    fn playing(game: &str) -> Phone {
        let phone = Phone::new(&format!("play {game} --token t --seed 1 --save-keys keys"));
        phone.open(&format!("{}?token=t", phone.site.url));
        phone
    }

    fn resize(&self, (width, height): (u32, u32)) {
        let screen =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": true });
        self.browser.devtools("Emulation.setDeviceMetricsOverride", screen);
    }

    fn open(&self, url: &str) {
        self.browser.open(url);
        self.browser.wait_until(&format!(
            "location.href == '{url}' && document.querySelector('#picture').clientWidth > 0"
        ));
    }

    fn tap(&self, selector: &str) {
        self.browser.touch(&[self.browser.middle_of(selector)]);
    }

    fn number(&self, expression: &str) -> f64 {
        self.browser.eval(expression).as_f64().expect(expression)
    }

    /// Moves a finger from the picture's middle, and lifts it at its last place. The events carry
    /// their times, so a stroke is as quick as it says, however slow the machine.
    fn stroke(&self, touches: &[Touch]) {
        let (left, top) = self.browser.middle_of("#picture");
        let start = SystemTime::UNIX_EPOCH.elapsed().unwrap();
        let send = |kind: &str, time: u64, points: Value| {
            let timestamp = (start + Duration::from_millis(time)).as_secs_f64();
            let event = json!({ "type": kind, "touchPoints": points, "timestamp": timestamp });
            self.browser.devtools("Input.dispatchTouchEvent", event);
        };
        send("touchStart", 0, json!([{ "x": left, "y": top }]));
        for &(time, x, y) in touches {
            send("touchMove", time, json!([{ "x": left + x, "y": top + y }]));
        }
        send("touchEnd", touches.last().unwrap().0, json!([]));
    }

    /// Moves a finger evenly by so much in so many milliseconds.
    fn swipe(&self, time: u64, right: f64, down: f64) {
        let touch = |tenths: u64| {
            let share = tenths as f64 / 10.0;
            (time * tenths / 10, right * share, down * share)
        };
        self.stroke(&(1..=10).map(touch).collect::<Vec<_>>());
    }

    /// The keys that the game has had pressed so far.
    fn presses(&self) -> Vec<String> {
        let file = String::from_utf8(self.folder.read("keys")).unwrap();
        let lines = file.lines().filter(|line| !line.starts_with('#'));
        let words = lines.flat_map(|line| line.split(' ').skip(1));
        words.filter(|word| !word.contains('-')).map(String::from).collect()
    }

    #[track_caller]
    fn assert_presses(&self, expected: &str) {
        eventually(expected, || self.presses().join(" ").len() >= expected.len());
        assert_eq!(self.presses().join(" "), expected);
    }

    /// Checks that each of these elements is wholly in the window, and not under another.
    #[track_caller]
    fn assert_in_reach(&self, selector: &str) {
        self.browser.wait_until(&format!(
            "(parts => parts.length > 0 && parts.every(part => {{
               const {{ left, top, right, bottom }} = part.getBoundingClientRect();
               return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight
                 && part.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
             }}))([...document.querySelectorAll('{selector}')])"
        ));
    }
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn every_games_buttons_are_above_the_fold_and_restart_is_apart() {
    let phone = Phone::new("serve");
    let forms = gifcast_games::ALL.iter().map(|game| game.name).chain(["pong&players=2"]);
    for form in forms {
        let (room, token) = phone.site.open_room(&format!("game={form}"));
        phone.open(&format!("{}{token}", room.url));
        for size in [SMALL, TALL, SIDEWAYS, (667, 320)] {
            phone.resize(size);
            phone.browser.wait_until(&format!("innerWidth == {}", size.0));
            phone
                .assert_in_reach("[data-key], #picture, #save :is(a, button, select), #fullscreen");
            phone.browser.wait_until(
                "[...document.querySelectorAll('[data-key=r]')].every(restart =>
                   [...document.querySelectorAll('[data-key]:not([data-key=r])')].every(other => {
                     const [a, b] = [restart, other].map(part => part.getBoundingClientRect());
                     return Math.max(a.x - b.right, b.x - a.right, a.y - b.bottom, b.y - a.bottom) > 44;
                   }))",
            );
        }
    }
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn a_thumb_beside_the_pad_moves_nothing_and_the_rest_can_still_be_reached() {
    let phone = Phone::playing("snake");
    let drag_up = |(x, y): (f64, f64)| {
        phone.browser.touch(&[(x, y), (x, y - 20.0), (x, y - 40.0), (x, y - 60.0)]);
    };
    for size in [SMALL, SIDEWAYS] {
        phone.resize(size);
        phone.browser.wait_until(&format!("innerWidth == {}", size.0));
        let (x, y) = phone.browser.middle_of("[data-key=down]");
        for beside in [(x - 56.0, y - 62.0), (3.0, y), (x, y + 36.0)] {
            drag_up(beside);
        }
        assert_eq!(phone.browser.eval("[scrollY, visualViewport.scale]"), json!([0, 1]));
    }
    drag_up(phone.browser.middle_of("#restart"));
    phone.browser.wait_until("scrollY > 0");
    phone.browser.tap_key("KeyP");
    eventually("a later key arrives", || phone.presses().contains(&"p".into()));
    assert!(!phone.presses().contains(&"r".into()));
    phone.browser.eval("document.querySelector('#to-more').click()");
    phone.assert_in_reach("#more h2:has(+ dl)");
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn in_blocks_the_piece_follows_the_finger_and_only_a_flick_drops_it() {
    let phone = Phone::playing("blocks");
    phone.browser.wait_until("document.body.innerText.includes('flick down to drop')");
    // The picture is 212 pixels wide, and a block 10.
    let block = phone.number("document.querySelector('#picture').clientWidth") * 10.0 / 212.0;
    phone.swipe(2000, 2.5 * block, 4.0);
    phone.assert_presses("right right");
    phone.swipe(60, -3.5 * block, 0.0);
    phone.assert_presses("right right left left left");

    let (resting, short_swipe, tap) = ((900, 1.0, 1.0), (50, 0.0, -20.0), (80, 2.0, 2.0));
    for touch in [resting, short_swipe, tap] {
        phone.stroke(&[touch]);
    }
    phone.swipe(50, 0.0, 2.5 * block);
    phone.assert_presses("right right left left left up down down");
    phone.swipe(1500, 0.0, 7.5 * block);
    phone.assert_presses(&format!("right right left left left up{}", " down".repeat(9)));

    let locked =
        || phone.site.status()["state"]["well"].to_string().matches(char::is_alphabetic).count();
    assert_eq!(locked(), 0);
    phone.swipe(100, 8.0, 110.0);
    eventually("the flick drops the piece", || phone.presses().last().unwrap() == "space");
    assert_eq!(locked(), 4);
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn in_pong_each_half_of_the_picture_drags_its_own_paddle() {
    let phone = Phone::playing("pong --players 2");
    // The picture is 200 pixels wide, and a press moves a paddle by 2.75.
    let step = phone.number("document.querySelector('#picture').clientWidth") * 2.75 / 200.0;
    let (x, y) = phone.browser.middle_of("#picture");
    phone.browser.touch(&[(x - 50.0, y), (x - 40.0, y - 5.5 * step)]);
    phone.assert_presses("up up up up up");
    phone.browser.touch(&[(x + 50.0, y), (x + 50.0, y + 4.5 * step)]);
    phone.assert_presses("up up up up up 2:down 2:down 2:down 2:down");
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn full_screen_has_the_buttons_and_a_way_out_even_on_an_iphone() {
    let phone = Phone::playing("snake --fps 1");
    for has_api in [true, false] {
        if !has_api {
            let hide = "Object.defineProperty(document, 'fullscreenEnabled', { value: undefined })";
            phone.browser.eval(hide);
        }
        phone.resize(SMALL);
        phone.browser.wait_until("innerWidth == 360");
        phone.tap("#fullscreen");
        phone.browser.wait_until(&format!(
            "!!document.fullscreenElement == {has_api} && !document.body.innerText.includes('Save')"
        ));
        for size in [SMALL, SIDEWAYS] {
            phone.resize(size);
            phone.browser.wait_until(&format!("innerWidth == {}", size.0));
            phone.assert_in_reach("[data-key], #picture, #fullscreen");
            phone.browser.wait_until("document.documentElement.scrollHeight <= innerHeight");
        }
        phone.tap("#restart");
        phone.tap("#fullscreen");
        phone
            .browser
            .wait_until("!document.fullscreenElement && document.body.innerText.includes('Save')");
    }
    phone.assert_presses("r r");
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn a_private_screens_clip_is_saved_in_the_chosen_length_without_javascript() {
    let phone = Phone::new("play snake --demo --private --token t");
    let downloads = json!({ "behavior": "allow", "downloadPath": phone.folder.path("") });
    phone.browser.devtools("Browser.setDownloadBehavior", downloads);
    phone.browser.devtools("Emulation.setScriptExecutionDisabled", json!({ "value": true }));
    phone.browser.open(&format!("{}?token=t", phone.site.url));
    phone.browser.wait_until("!!document.querySelector('footer')");
    phone.browser.eval("document.querySelector('#clip-length').value = 3");
    eventually("there is more than that to save", || {
        phone.site.get("status.json?token=t").json()["tick"].as_u64() > Some(50)
    });
    phone.browser.click(phone.browser.middle_of("#save button"));
    eventually("the clip is saved", || phone.folder.path("clip.gif").exists());
    let length: u16 = phone.folder.pictures("clip.gif").iter().map(|picture| picture.delay).sum();
    assert!((280..=320).contains(&length), "{length}");
}

#[test]
#[ignore = "needs chromium, chromium-driver, xvfb and nginx"]
fn behind_a_proxy_a_full_arcade_gives_a_visitor_the_place_of_their_last_room() {
    let phone = Phone::new("serve --max-rooms 1");
    let (_nginx, lobby) = nginx(&phone.folder, &phone.site, "");
    let send_form = |selector: &str| {
        let form = format!("document.querySelector('{selector}')");
        phone.browser.wait_until(&format!("document.readyState == 'complete' && !!{form}"));
        phone.browser.eval(&format!("{form}.submit()"));
    };
    let play = |selector: &str, title: &str| {
        send_form(selector);
        phone.browser.wait_until(&format!("document.title.startsWith('{title}')"));
        phone.browser.wait_until("document.body.dataset.mood == 'good'");
        phone.browser.eval("location.href").as_str().unwrap().to_owned()
    };
    phone.browser.open(&lobby.url);
    let first_room = play("#snake", "Snake");
    phone.browser.eval("history.back()");
    play("#pong", "Pong");

    eventually("the first room closes", || Site::new(&first_room).get("").code() == 404);
    phone.browser.open(&first_room);
    assert!(play(".signpost form", "Snake").starts_with(&lobby.url));
}

#[test]
fn share_says_when_only_this_machine_can_open_its_links() {
    let folder = Folder::new();
    let page = |options: &str| {
        let game = folder.start(&format!("play snake --port 0 {options}"));
        game.site().get_with("", &[("accept", "text/html")]).text()
    };
    let local = page("");
    assert!(local.contains("Only this machine") && local.contains("--host 0.0.0.0"));
    assert!(!page("--public-url https://example.org/snake/").contains("Only this machine"));
}
