use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Display, Picture, Process, Site};

/// A real Chromium in a window on a display of its own, steered through chromedriver.
pub struct Chromium {
    pub(crate) session: Site,
    pub(crate) driver: Process,
    pub(crate) display: Display,
    _litter: TempDir,
}

impl Chromium {
    /// Starts the `chromedriver` on the path, which finds its browser.
    pub fn start() -> Chromium {
        let display = Display::start();
        // Chromium leaves megabytes among the temporary files.
        let litter = TempDir::new().unwrap();
        let mut command = Command::new("chromedriver");
        command.arg("--port=0").env("DISPLAY", &display.name).env("TMPDIR", litter.path());
        let driver = Process::spawn(&mut command);
        let port = driver.wait_for("started successfully on port ");
        let server = Site::new(format!("http://127.0.0.1:{}/", port.trim_end_matches('.')));

        let flags = "--disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --force-color-profile=srgb \
                     --window-position=0,0 --window-size=1100,850";
        let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
        let flags: Vec<_> = flags.split(' ').chain(is_root.then_some("--no-sandbox")).collect();
        // A page with an endless picture never finishes loading.
        let wishes = json!({ "pageLoadStrategy": "none", "goog:chromeOptions": {
            "args": flags,
            "excludeSwitches": ["disable-backgrounding-occluded-windows", "enable-automation"],
        }});
        let reply = call(&server, "session", json!({ "capabilities": { "alwaysMatch": wishes } }));
        let session = format!("{}session/{}/", server.url, reply["sessionId"].as_str().unwrap());
        Chromium { session: Site::new(session), driver, display, _litter: litter }
    }

    /// A command of WebDriver.
    pub fn command(&self, path: &str, parameters: Value) -> Value {
        call(&self.session, path, parameters)
    }

    /// A command of the DevTools protocol.
    pub fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.command("goog/cdp/execute", json!({ "cmd": command, "params": parameters }))
    }

    /// Starts to load `url`.
    pub fn open(&self, url: &str) {
        self.command("url", json!({ "url": url }));
    }

    /// Opens a new `"tab"` or `"window"` on `url`, and steers that from now on.
    pub fn open_new(&self, kind: &str, url: &str) {
        let opened = self.command("window/new", json!({ "type": kind }));
        self.command("window", json!({ "handle": opened["handle"] }));
        self.open(url);
    }

    /// The value of a JavaScript expression; null if it fails.
    pub fn eval(&self, expression: &str) -> Value {
        let request = json!({ "cmd": "Runtime.evaluate",
            "params": { "expression": expression, "returnByValue": true } });
        let reply = self.session.post("goog/cdp/execute", &request.to_string()).json();
        reply["value"]["result"]["value"].clone()
    }

    /// Waits until a JavaScript expression is true.
    #[track_caller]
    pub fn wait_until(&self, expression: &str) {
        crate::eventually(expression, || self.eval(expression) == true);
    }

    /// Presses or releases a key, given as `KeyboardEvent.code`.
    pub fn key(&self, code: &str, is_down: bool) {
        let (key, number) = match code {
            "Space" => (" ".to_owned(), 32),
            "ArrowUp" => (code.to_owned(), 38),
            "ArrowDown" => (code.to_owned(), 40),
            _ => (code.trim_start_matches("Key").to_lowercase(), 0),
        };
        let kind = if is_down { "keyDown" } else { "keyUp" };
        let text = if is_down && key.len() == 1 { &key } else { "" };
        let event = json!({ "type": kind, "key": key, "code": code, "text": text,
            "windowsVirtualKeyCode": number });
        self.devtools("Input.dispatchKeyEvent", event);
    }

    /// Presses and releases a key.
    pub fn tap_key(&self, code: &str) {
        self.key(code, true);
        self.key(code, false);
    }

    /// The middle of the element that `selector` finds.
    pub fn middle_of(&self, selector: &str) -> (f64, f64) {
        let area = self.eval(&format!(
            "document.querySelector('{selector}').getBoundingClientRect().toJSON()"
        ));
        let middle =
            |start, length| area[start].as_f64().unwrap() + area[length].as_f64().unwrap() / 2.0;
        (middle("x", "width"), middle("y", "height"))
    }

    /// Clicks with the mouse.
    pub fn click(&self, (x, y): (f64, f64)) {
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
            self.devtools("Input.dispatchMouseEvent", event);
        }
    }

    /// Puts a finger down at the first point, moves it through the others, and lifts it.
    pub fn touch(&self, points: &[(f64, f64)]) {
        for (index, (x, y)) in points.iter().enumerate() {
            let kind = if index == 0 { "touchStart" } else { "touchMove" };
            let event = json!({ "type": kind, "touchPoints": [{ "x": x, "y": y }] });
            self.devtools("Input.dispatchTouchEvent", event);
        }
        self.devtools("Input.dispatchTouchEvent", json!({ "type": "touchEnd", "touchPoints": [] }));
    }

    /// What is on the screen.
    pub fn screenshot(&self) -> Picture {
        self.display.screenshot()
    }
}

fn call(site: &Site, path: &str, parameters: Value) -> Value {
    let reply = site.post(path, &parameters.to_string());
    assert_eq!(reply.code(), 200, "{path} {parameters}: {}", reply.text());
    reply.json()["value"].take()
}

impl Drop for Chromium {
    fn drop(&mut self) {
        let _ = self.session.agent.delete(self.session.url.trim_end_matches('/')).call();
    }
}
