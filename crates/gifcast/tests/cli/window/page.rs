//! A window's page in real Chromium.

use gifcast_testing::{Chromium, eventually};
use serde_json::json;

use super::{Hosted, MAGENTA, RED};
use crate::browsers::turn;

/// The modifiers' bits in the DevTools protocol.
const ALT: u8 = 1;
const CONTROL: u8 = 2;
const SHIFT: u8 = 8;

const AREA: &str = "document.querySelector('#picture').getBoundingClientRect()";

fn visit(browser: &Chromium, program: &Hosted) {
    browser.open(&format!("{}?token=t", program.site.url));
    browser.wait_until(
        "document.body.dataset.mood == 'good' && !document.querySelector('#picture').hidden",
    );
}

/// The key at the place `code` means `key` in the layout. It goes down, repeats, and comes up.
fn strike(browser: &Chromium, code: &str, key: &str, modifiers: u8, repeats: usize) {
    let types = key.chars().count() == 1 && modifiers & (CONTROL | ALT) != CONTROL;
    let send = |kind: &str, is_repeat: bool| {
        let text = if types && kind == "keyDown" { key } else { "" };
        let event = json!({ "type": kind, "code": code, "key": key, "modifiers": modifiers,
            "text": text, "autoRepeat": is_repeat });
        browser.devtools("Input.dispatchKeyEvent", event);
    };
    (0..=repeats).for_each(|number| send("keyDown", number > 0));
    send("keyUp", false);
}

fn corner(browser: &Chromium) -> (f64, f64) {
    let number = |name| browser.eval(&format!("{AREA}.{name}")).as_f64().unwrap();
    (number("left"), number("top"))
}

#[test]
#[ignore = "needs Xvfb, Chromium, and python3 with tkinter"]
fn typing_the_pointer_the_title_and_the_end() {
    let (_turn, browser) = (turn(), Chromium::start());
    let form = Hosted::focused("-- python3 form.py");
    visit(&browser, &form);
    browser
        .wait_until("document.title == 'Form' && document.querySelector('h1').innerText == 'Form'");
    assert_eq!(browser.eval(&format!("{AREA}.width")), 300);

    // A German keyboard, with AltGr as Windows reports it, and an accent on a dead key.
    strike(&browser, "KeyZ", "y", 0, 0);
    strike(&browser, "Period", ":", SHIFT, 0);
    strike(&browser, "KeyQ", "@", CONTROL | ALT, 0);
    strike(&browser, "Equal", "Dead", 0, 0);
    strike(&browser, "KeyE", "é", 0, 0);
    strike(&browser, "Semicolon", "ö", 0, 0);
    strike(&browser, "Space", " ", 0, 0);
    browser.devtools("Input.insertText", json!({ "text": "中" }));
    strike(&browser, "Enter", "Enter", 0, 0);
    form.process.wait_for(r"typed 'y:@\xe9\xf6 \u4e2d'");

    let (left, top) = corner(&browser);
    browser.click((left + 20.0, top + 20.0));
    browser
        .wait_until("document.querySelector('#picture').style.cursor.includes('data:image/png')");
    let (x, y) = form.find(MAGENTA);
    browser.wait_until(&format!("{AREA}.height > {y}"));
    assert_eq!(corner(&browser).0, left, "the menu must not move from under the pointer");
    let (left, top) = corner(&browser);
    browser.click((left + x as f64 + 9.0, top + y as f64 + 9.0));
    form.process.wait_for("chosen");

    browser.click(browser.middle_of("#close-window"));
    browser.wait_until("document.body.innerText.includes('The program has ended.')");
    browser.click(browser.middle_of("#start-again"));
    browser.wait_until("document.body.dataset.mood == 'good'");
}

#[test]
#[ignore = "needs Xvfb, Chromium, and python3 with pygame"]
fn the_browsers_repeats_are_not_added_and_a_phone_has_a_pad_on_request() {
    let (_turn, browser) = (turn(), Chromium::start());
    let phone = json!({ "width": 375, "height": 600, "deviceScaleFactor": 2, "mobile": true });
    browser.devtools("Emulation.setDeviceMetricsOverride", phone);
    browser.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
    let game = Hosted::focused("-- python3 keys.py");
    visit(&browser, &game);

    browser.key("KeyW", true);
    game.find(RED);
    browser.key("KeyW", false);
    strike(&browser, "KeyA", "a", 0, 5);
    strike(&browser, "Backspace", "Backspace", 0, 1);

    let is_shown = "document.querySelector('[data-key=left]').checkVisibility()";
    assert_eq!(browser.eval(is_shown), false);
    browser.touch(&[browser.middle_of("#show-arrows")]);
    browser.wait_until(is_shown);
    browser.touch(&[browser.middle_of("[data-key=left]")]);
    eventually("the pad's key", || game.process.output().contains("up left"));
    let keys =
        ["w", "a", "backspace", "backspace", "left"].map(|key| format!("down {key}\nup {key}\n"));
    assert!(game.process.output().ends_with(&keys.concat()), "{}", game.process.output());
}
