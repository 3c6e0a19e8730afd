use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::sync::Mutex;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Chromium, Display, Picture, Process, Site, eventually, free_port};

/// What a browser is built on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// It needs chromium and chromium-driver.
    Chromium,
    /// It needs firefox-esr.
    Firefox,
    /// As in Safari, and in every browser on an iPhone. It needs webkit2gtk-driver.
    WebKit,
}

impl Engine {
    /// All three.
    pub const ALL: [Engine; 3] = [Engine::Chromium, Engine::Firefox, Engine::WebKit];
}

/// A real browser of any engine on a display of its own, with what WebDriver can do in all of them.
pub struct Browser(Driver);

enum Driver {
    Chromium(Chromium),
    /// Debian has no driver for Firefox, which itself takes the same commands on a socket.
    Firefox(Mutex<BufReader<TcpStream>>, Surroundings),
    WebKit(Site, Surroundings),
}

struct Surroundings {
    process: Process,
    display: Display,
    _home: TempDir,
}

impl Surroundings {
    fn start(command: &mut Command, home: TempDir) -> Surroundings {
        let display = Display::start();
        command.env("DISPLAY", &display.name).env("HOME", home.path()).env("TMPDIR", home.path());
        Surroundings { process: Process::spawn(command), display, _home: home }
    }
}

impl Browser {
    /// Starts it with an empty profile.
    pub fn start(engine: Engine) -> Browser {
        match engine {
            Engine::Chromium => Browser(Driver::Chromium(Chromium::start())),
            Engine::Firefox => Browser::start_firefox(),
            Engine::WebKit => Browser::start_webkit(),
        }
    }

    fn start_firefox() -> Browser {
        let (home, port) = (TempDir::new().unwrap(), free_port());
        // A proxy that isn't there keeps Firefox's calls home on this machine. Loopback bypasses it.
        let script =
            format!("data:,function FindProxyForURL(){{return 'PROXY 127.0.0.1:{}'}}", free_port());
        let preferences = [
            ("marionette.port", json!(port)),
            ("browser.preonboarding.enabled", json!(false)),
            ("datareporting.policy.dataSubmissionEnabled", json!(false)),
            ("browser.aboutwelcome.enabled", json!(false)),
            ("network.proxy.type", json!(2)),
            ("network.proxy.failover_direct", json!(false)),
            ("network.proxy.autoconfig_url", json!(script)),
        ];
        let lines = preferences.map(|(name, value)| format!("user_pref(\"{name}\", {value});\n"));
        std::fs::write(home.path().join("user.js"), lines.concat()).unwrap();
        let mut command = Command::new("firefox-esr");
        command.args(["--marionette", "--width", "1100", "--height", "850", "--profile"]);
        let surroundings = Surroundings::start(command.arg(home.path()), home);

        let mut socket = BufReader::new(connect(port));
        read_message(&mut socket);
        let browser = Browser(Driver::Firefox(socket.into(), surroundings));
        browser.command("", "NewSession", json!({ "pageLoadStrategy": "none" }));
        browser
    }

    fn start_webkit() -> Browser {
        let port = free_port();
        let mut command = Command::new("WebKitWebDriver");
        let surroundings =
            Surroundings::start(command.arg(format!("--port={port}")), TempDir::new().unwrap());
        connect(port);
        let driver = Site::new(format!("http://127.0.0.1:{port}/"));
        let wishes = json!({ "capabilities": { "alwaysMatch": { "pageLoadStrategy": "none" } } });
        let reply = driver.post("session", &wishes.to_string()).json();
        let id = reply["value"]["sessionId"].as_str().unwrap_or_else(|| panic!("{reply}"));
        let session = Site::new(format!("{}session/{id}/", driver.url));
        Browser(Driver::WebKit(session, surroundings))
    }

    /// A command by its `path` in WebDriver and its `name` in Firefox. Null if it fails.
    fn command(&self, path: &str, name: &str, parameters: Value) -> Value {
        let over_http = |session: &Site| {
            let reply = session.post(path, &parameters.to_string());
            if reply.code() == 200 { reply.json()["value"].take() } else { Value::Null }
        };
        match &self.0 {
            Driver::Chromium(chromium) => over_http(&chromium.session),
            Driver::WebKit(session, _) => over_http(session),
            Driver::Firefox(socket, _) => {
                let mut socket = socket.lock().unwrap();
                let request = json!([0, 1, format!("WebDriver:{name}"), parameters]).to_string();
                socket
                    .get_mut()
                    .write_all(format!("{}:{request}", request.len()).as_bytes())
                    .unwrap();
                read_message(&mut socket)[3]["value"].take()
            }
        }
    }

    /// Starts to load `url`.
    pub fn open(&self, url: &str) {
        self.command("url", "Navigate", json!({ "url": url }));
    }

    /// The value of a JavaScript expression; null if it fails.
    pub fn eval(&self, expression: &str) -> Value {
        let script = json!({ "script": format!("return ({expression})"), "args": [] });
        self.command("execute/sync", "ExecuteScript", script)
    }

    /// Waits until a JavaScript expression is true.
    #[track_caller]
    pub fn wait_until(&self, expression: &str) {
        eventually(expression, || self.eval(expression) == true);
    }

    /// Waits until the page shows this `text`.
    #[track_caller]
    pub fn wait_for_text(&self, text: &str) {
        self.wait_until(&format!("document.body.innerText.includes({})", json!(text)));
    }

    /// Performs WebDriver's actions of one input `source`.
    pub fn perform(&self, source: Value) {
        self.command("actions", "PerformActions", json!({ "actions": [source] }));
    }

    /// Presses and releases the key that types `character`.
    pub fn tap_key(&self, character: char) {
        let actions = ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": character }));
        self.perform(json!({ "type": "key", "id": "keyboard", "actions": actions }));
    }

    /// Presses the middle of the element that `selector` finds, with a `"mouse"` or a `"touch"`.
    pub fn press(&self, selector: &str, pointer: &str) {
        let middle = self.eval(&format!(
            "(box => [box.x + box.width / 2, box.y + box.height / 2].map(Math.round))
             (document.querySelector({}).getBoundingClientRect())",
            json!(selector)
        ));
        self.perform(json!({
            "type": "pointer", "id": pointer, "parameters": { "pointerType": pointer },
            "actions": [
                { "type": "pointerMove", "x": middle[0], "y": middle[1] },
                { "type": "pointerDown", "button": 0 },
                { "type": "pointerUp", "button": 0 },
            ],
        }));
    }

    /// The display that it draws on.
    pub fn display(&self) -> &Display {
        match &self.0 {
            Driver::Chromium(chromium) => &chromium.display,
            Driver::Firefox(_, around) | Driver::WebKit(_, around) => &around.display,
        }
    }

    /// What is on the screen.
    pub fn screenshot(&self) -> Picture {
        self.display().screenshot()
    }

    /// The memory of all its processes, in kilobytes.
    pub fn memory(&self) -> u64 {
        match &self.0 {
            Driver::Chromium(chromium) => chromium.driver.usage().family_memory(),
            Driver::Firefox(_, around) | Driver::WebKit(_, around) => {
                around.process.usage().family_memory()
            }
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        if let Driver::WebKit(session, _) = &self.0 {
            let _ = session.agent.delete(session.url.trim_end_matches('/')).call();
        }
    }
}

fn connect(port: u16) -> TcpStream {
    let mut socket = None;
    eventually("the browser listens", || {
        socket = TcpStream::connect(("127.0.0.1", port)).ok();
        socket.is_some()
    });
    socket.unwrap()
}

/// One of Firefox's messages: a length, a colon and JSON.
fn read_message(socket: &mut BufReader<TcpStream>) -> Value {
    let mut length = Vec::new();
    socket.read_until(b':', &mut length).unwrap();
    let length = String::from_utf8(length).unwrap().trim_end_matches(':').parse().unwrap();
    serde_json::from_reader(socket.take(length)).unwrap()
}
