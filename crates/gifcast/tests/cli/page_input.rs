//! The page's keyboard and pointer in real Chromium, judged by what a program hears.

use std::sync::MutexGuard;

use gifcast_testing::{Chromium, eventually};
use serde_json::{Value, json};

use crate::browsers::turn;
use crate::senses::{Listener, text_in};

/// The modifiers' bits in the DevTools protocol.
const ALT: u8 = 1;
const CONTROL: u8 = 2;
const SHIFT: u8 = 8;

/// A program with a frame of 20×10 pixels, and Chromium on the page that steers it.
struct Visit {
    browser: Chromium,
    program: Listener,
    /// The length of what the program has heard, as far as that was checked.
    checked: usize,
    _turn: MutexGuard<'static, ()>,
}

impl Visit {
    fn new(options: &str, is_phone: bool) -> Visit {
        let (_turn, browser) = (turn(), Chromium::start());
        if is_phone {
            let phone =
                json!({ "width": 375, "height": 600, "deviceScaleFactor": 3, "mobile": true });
            browser.devtools("Emulation.setDeviceMetricsOverride", phone);
            browser.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
        }
        let program = Listener::start(options);
        browser.open(&format!("{}?token=t", program.site.url));
        browser.wait_until(
            "document.body.dataset.mood == 'good' && !document.querySelector('#picture').hidden",
        );
        Visit { browser, program, checked: 0, _turn }
    }

    fn news(&self) -> String {
        self.program.heard()[self.checked..].trim_start().to_owned()
    }

    /// Waits until the program has heard exactly these words since the last check.
    #[track_caller]
    fn assert_hears(&mut self, expected: &str) {
        eventually(expected, || {
            let news = self.news();
            news == expected || !expected.starts_with(&news)
        });
        assert_eq!(self.news(), expected);
        self.checked += usize::from(self.checked > 0) + expected.len();
    }

    /// The key at the place `code` goes down, and means `key` in the layout.
    fn down(&self, code: &str, key: &str, modifiers: u8) {
        let types = key.chars().count() == 1 && modifiers & (CONTROL | ALT) != CONTROL;
        let event = json!({ "type": "keyDown", "code": code, "key": key, "modifiers": modifiers,
            "text": if types { key } else { "" }, "windowsVirtualKeyCode": if key == "Tab" { 9 } else { 0 } });
        self.browser.devtools("Input.dispatchKeyEvent", event);
    }

    fn up(&self, code: &str, key: &str, modifiers: u8) {
        let event = json!({ "type": "keyUp", "code": code, "key": key, "modifiers": modifiers });
        self.browser.devtools("Input.dispatchKeyEvent", event);
    }

    fn tap(&self, code: &str, key: &str) {
        self.down(code, key, 0);
        self.up(code, key, 0);
    }

    /// An input method shows `draft`, and then commits `text`.
    fn compose(&self, draft: &str, text: &str) {
        let end = draft.encode_utf16().count();
        let draft = json!({ "text": draft, "selectionStart": end, "selectionEnd": end });
        self.browser.devtools("Input.imeSetComposition", draft);
        self.browser.devtools("Input.insertText", json!({ "text": text }));
    }

    /// Where a point of the frame lies on the page.
    fn place(&self, x: f64, y: f64) -> (f64, f64) {
        let area = self
            .browser
            .eval("document.querySelector('#picture').getBoundingClientRect().toJSON()");
        let number = |name: &str| area[name].as_f64().unwrap();
        (number("x") + x / 20.0 * number("width"), number("y") + y / 10.0 * number("height"))
    }

    fn mouse(&self, kind: &str, (x, y): (f64, f64), mut event: Value) {
        let (x, y) = self.place(x, y);
        event["type"] = format!("mouse{kind}").into();
        event["x"] = x.into();
        event["y"] = y.into();
        self.browser.devtools("Input.dispatchMouseEvent", event);
    }

    fn controls(&self) -> String {
        self.browser.eval("document.querySelector('dl').textContent").to_string()
    }
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn the_keys_where_wasd_lies_steer_in_any_layout() {
    let mut visit = Visit::new("", false);
    for labels in [["z", "q", "s", "d"], ["Z", "Q", "S", "D"], ["ц", "ф", "ы", "в"]] {
        for (code, label) in ["KeyW", "KeyA", "KeyS", "KeyD"].into_iter().zip(labels) {
            visit.tap(code, label);
        }
        visit.assert_hears("up -up left -left down -down right -right");
    }
    // AZERTY's M, W, A and 1, and then a German Z.
    for (code, label) in
        [("Semicolon", "m"), ("KeyZ", "w"), ("KeyQ", "a"), ("Digit1", "&"), ("KeyY", "z")]
    {
        visit.tap(code, label);
    }
    visit.browser.click(visit.place(1.5, 1.5));
    visit.tap("Escape", "Escape");
    visit.tap("Enter", "Enter");
    visit.assert_hears("m -m z -z q -q 1 -1 z -z enter -enter");
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn every_key_has_its_name_and_none_stays_held() {
    let mut visit = Visit::new("--keyboard", false);
    assert!(visit.controls().contains("Any key") && !visit.controls().contains("WASD"));
    for (code, key) in [("KeyW", "w"), ("Slash", "-"), ("Tab", "Tab"), ("F5", "F5"), ("Space", " ")]
    {
        visit.tap(code, key);
    }
    visit.assert_hears("w text=w -w minus text=- -minus tab -tab f5 -f5 space text=%20 -space");

    // Shift changes between a key's press and its release.
    visit.down("ShiftLeft", "Shift", SHIFT);
    visit.down("Slash", "_", SHIFT);
    visit.up("ShiftLeft", "Shift", 0);
    visit.up("Slash", "-", 0);
    visit.assert_hears("shift minus text=_ -shift -minus");

    // This is AltGr+Q on a German keyboard, as Windows reports it.
    visit.down("ControlLeft", "Control", CONTROL);
    visit.down("AltRight", "AltGraph", CONTROL | ALT);
    visit.down("KeyQ", "@", CONTROL | ALT);
    visit.up("KeyQ", "q", 0);
    visit.assert_hears("control -control q text=%40 -q");

    visit.down("ControlLeft", "Control", CONTROL);
    visit.down("KeyS", "s", CONTROL);
    visit.browser.open_new("tab", "about:blank");
    visit.assert_hears("control s -control -s");
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn the_page_and_the_kit_know_the_same_names() {
    let mut visit = Visit::new("--keyboard", false);
    let names = visit
        .browser
        .eval("Object.values({ ...KeyNames.FIXED, ...KeyNames.PUNCTUATION }).join(' ')");
    visit.program.site.press("?token=t", names.as_str().unwrap());
    visit.assert_hears(names.as_str().unwrap());
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn dead_keys_input_methods_and_a_paste_give_text() {
    let mut visit = Visit::new("--keyboard", false);
    visit.tap("BracketLeft", "Dead");
    visit.tap("KeyQ", "â");
    visit.assert_hears("bracketleft -bracketleft a text=%C3%A2 -a");
    visit.compose("´", "é");
    visit.compose("にほん", "日本");
    visit.assert_hears("text=%C3%A9 text=%E6%97%A5%E6%9C%AC");

    let paragraph = "Grüße, 100% \"😀\"!\n".repeat(500);
    let copy = format!(
        "navigator.clipboard.writeText({}).then(() => (window.isCopied = true))",
        json!(paragraph)
    );
    let permissions = json!({ "permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"] });
    visit.browser.devtools("Browser.grantPermissions", permissions);
    visit.browser.eval(&copy);
    visit.browser.wait_until("window.isCopied");
    let paste = json!({ "type": "rawKeyDown", "code": "KeyV", "key": "v", "modifiers": CONTROL,
        "windowsVirtualKeyCode": 86 });
    visit.browser.devtools("Input.dispatchKeyEvent", paste);
    eventually("the paste is whole", || text_in(&visit.news()) == paragraph);
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn the_keyboard_can_leave_the_picture_and_a_click_brings_it_back() {
    let mut visit = Visit::new("--keyboard", false);
    visit.tap("Escape", "Escape");
    visit.tap("Tab", "Tab");
    visit.browser.wait_until("document.activeElement.matches('a, button')");
    visit.browser.eval("document.querySelector('#share input').focus()");
    visit.tap("KeyB", "b");
    visit.browser.click(visit.place(1.5, 1.5));
    visit.tap("KeyC", "c");
    visit.assert_hears("escape -escape c text=c -c");
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn the_mouse_gives_frame_pixels_and_its_release_always_arrives() {
    let mut visit = Visit::new("--pointer", false);
    assert!(visit.controls().contains("Mouse or finger"));
    let button =
        |name: &str, buttons: u8| json!({ "button": name, "buttons": buttons, "clickCount": 1 });
    visit.mouse("Moved", (0.1, 0.1), json!({}));
    visit.mouse("Moved", (0.9, 0.9), json!({}));
    visit.mouse("Pressed", (12.9, 5.1), button("left", 1));
    visit.mouse("Pressed", (12.9, 5.1), button("right", 3));
    visit.mouse("Released", (12.9, 5.1), button("right", 1));
    visit.mouse("Moved", (22.0, -1.0), button("left", 1));
    visit.mouse("Released", (22.0, -1.0), button("left", 0));
    visit.assert_hears("@0,0 @12,5 mouse1 @12,5 mouse3 -mouse3 @19,0 -mouse1");

    visit.browser.eval(
        "addEventListener('contextmenu', (event) => (window.hasNoMenu = event.defaultPrevented))",
    );
    visit.mouse("Pressed", (3.5, 3.5), button("right", 2));
    visit.mouse("Released", (3.5, 3.5), button("right", 0));
    visit.browser.wait_until("window.hasNoMenu");
    visit.assert_hears("@3,3 mouse3 -mouse3");

    // The bars around the picture are no part of it.
    visit.browser.click(visit.place(5.0, -1.0));
    let pen = |buttons: u8| json!({ "button": "left", "buttons": buttons, "pointerType": "pen" });
    visit.mouse("Pressed", (19.9, 9.9), pen(1));
    visit.mouse("Released", (19.9, 9.9), pen(0));
    visit.assert_hears("@19,9 mouse1 -mouse1");

    visit.mouse("Pressed", (1.5, 1.5), button("middle", 4));
    visit.assert_hears("@1,1 mouse2");
    visit.browser.open("about:blank");
    visit.assert_hears("-mouse2");
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn a_wheel_and_a_trackpad_give_notches() {
    let mut visit = Visit::new("--pointer", false);
    for step in [-120, -53, 240] {
        visit.mouse("Wheel", (2.5, 2.5), json!({ "deltaX": 0, "deltaY": step }));
    }
    visit.assert_hears("@2,2 wheelup @2,2 wheelup @2,2 wheeldown wheeldown");
    // These come from a script, because a pause between them would begin a new turn.
    visit.browser.eval(
        "const steps = Array.from({ length: 60 }, () => new WheelEvent('wheel', { deltaY: -4 }));
         steps.forEach((step) => document.querySelector('#picture').dispatchEvent(step))",
    );
    visit.tap("KeyE", "e");
    visit.assert_hears("@0,0 wheelup @0,0 wheelup @0,0 wheelup e -e");
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn both_work_in_full_screen() {
    let mut visit = Visit::new("--pointer --keyboard", false);
    let before = visit.place(20.0, 10.0);
    visit.browser.eval("document.querySelector('#fullscreen').scrollIntoView()");
    visit.browser.click(visit.browser.middle_of("#fullscreen"));
    visit.browser.wait_until("!!document.fullscreenElement");
    eventually("the picture has grown", || visit.place(20.0, 10.0).0 > before.0);
    visit.tap("KeyB", "b");
    eventually("the text arrives", || visit.news().ends_with("b text=b -b"));
    visit.checked = visit.program.heard().len();
    visit.browser.click(visit.place(17.5, 2.5));
    eventually("the click arrives", || visit.news().contains("@17,2 mouse1 -mouse1"));
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn on_a_phone_a_finger_draws_and_a_button_raises_the_keyboard() {
    let mut visit = Visit::new("--pointer --keyboard", true);
    visit.browser.touch(&[visit.place(4.5, 4.5)]);
    visit.browser.touch(&[visit.place(1.5, 8.5), visit.place(9.5, 2.5), visit.place(9.5, -1.0)]);
    visit.assert_hears("@4,4 mouse1 -mouse1 @1,8 mouse1 @9,2 @9,0 -mouse1");
    let is_keyboard_up = "document.activeElement.inputMode == 'text'";
    assert_eq!(visit.browser.eval(&format!("[scrollY, {is_keyboard_up}]")), json!([0, false]));

    visit.browser.touch(&[visit.browser.middle_of("#raise-keyboard")]);
    visit.browser.wait_until(is_keyboard_up);
    // Android's keyboard names no keys, and only edits the field.
    visit.compose("hel", "hello");
    for command in ["delete", "delete", "insertLineBreak"] {
        visit.browser.eval(&format!("document.execCommand('{command}')"));
    }
    visit.assert_hears("text=hello backspace -backspace backspace -backspace enter -enter");
}
