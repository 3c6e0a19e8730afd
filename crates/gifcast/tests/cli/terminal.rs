//! Playing in a real terminal, which must be left as it was found.

use gifcast_port::KeyQueue;
use gifcast_session::Stop;
use gifcast_terminal::{Keymap, Terminal};
use gifcast_testing::{Site, eventually, signal};
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::senses::{folder_with_listener, heard_in, text_in};
use crate::{Folder, GIFCAST, succeeded};

/// An interactive shell in a tmux server of its own. It is dash, which unlike bash does not
/// repair the terminal after a program.
struct Tmux {
    folder: Folder,
    original_settings: String,
}

impl Tmux {
    fn start() -> Tmux {
        let mut tmux = Tmux { folder: folder_with_listener(), original_settings: String::new() };
        tmux.command(&["new-session", "-d", "-x", "150", "-y", "40", "dash"]);
        // tmux changes the settings itself before it starts the shell.
        tmux.enter("echo ready-$?");
        tmux.wait_for("ready-0");
        tmux.original_settings = tmux.settings();
        tmux
    }

    fn command(&self, arguments: &[&str]) -> String {
        let mut tmux = self.folder.command("tmux", "-f /dev/null -S socket");
        String::from_utf8(succeeded(tmux.args(arguments).output().unwrap())).unwrap()
    }

    fn press(&self, key: &str) {
        self.command(&["send-keys", key]);
    }

    fn enter(&self, line: &str) {
        self.command(&["send-keys", line, "Enter"]);
    }

    /// Waits for `text` on the screen, and returns the rest of its line.
    fn wait_for(&self, text: &str) -> String {
        let screen = || self.command(&["capture-pane", "-p"]);
        eventually(text, || screen().contains(text));
        screen().split(text).nth(1).unwrap().lines().next().unwrap_or("").trim().to_owned()
    }

    /// Starts Snake, and returns where it listens and its process id.
    fn play(&self, arguments: &str) -> (Site, u32) {
        self.enter(&format!("sh -c 'echo $$ >id; exec {GIFCAST} play snake --port 0' {arguments}"));
        let site = Site::new(self.wait_for("Listening on "));
        (site, String::from_utf8(self.folder.read("id")).unwrap().trim().parse().unwrap())
    }

    fn settings(&self) -> String {
        let device = self.command(&["display", "-p", "#{pane_tty}"]);
        let output = self.folder.shell(&format!("stty -g <{device}")).output().unwrap();
        String::from_utf8(succeeded(output)).unwrap()
    }

    fn wait_until_restored(&self) {
        eventually("the terminal is restored", || self.settings() == self.original_settings);
        assert_eq!(self.command(&["display", "-p", "#{cursor_flag}"]), "1\n");
    }

    fn wait_until_claimed(&self) {
        eventually("the terminal is claimed", || self.settings() != self.original_settings);
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        let _ = self.folder.command("tmux", "-S socket kill-server").output();
    }
}

fn head(site: &Site) -> (i64, i64) {
    let head = &site.status()["state"]["body"][0];
    (head[0].as_i64().unwrap(), head[1].as_i64().unwrap())
}

#[test]
#[ignore = "needs tmux"]
fn keys_act_without_enter_and_are_released() {
    let tmux = Tmux::start();
    tmux.enter(&format!("{GIFCAST} play snake --port 0 --save-keys keys; echo status$?"));
    let site = Site::new(tmux.wait_for("Listening on "));
    tmux.press("w");
    eventually("W steers up", || head(&site).1 < 15);
    tmux.press("Left");
    eventually("the arrow steers left", || head(&site).0 < 15);
    eventually("both are released", || {
        String::from_utf8_lossy(&tmux.folder.read("keys")).contains("-left")
    });
    tmux.press("Escape");
    tmux.wait_for("status0");
    tmux.wait_until_restored();
}

#[test]
#[ignore = "needs tmux"]
fn azerty_steers_with_and_without_caps_lock() {
    for (command, words) in [
        ("play life", "up left down right up left down right"),
        ("play blocks", "z left down right z left down right"),
        ("run -- sh listener.sh", "z left down right z left down right"),
    ] {
        let tmux = Tmux::start();
        let command = command.replacen(' ', " --port 0 --save-keys keys ", 1);
        tmux.enter(&format!("{GIFCAST} {command}"));
        tmux.wait_for("Esc: Quit");
        tmux.command(&["send-keys", "-l", "zqsdZQSD"]);
        eventually(words, || {
            let keys = tmux.folder.text("keys");
            let lines = keys.lines().filter(|line| !line.starts_with('#'));
            let events = lines.flat_map(|line| line.split(' ').skip(1));
            events.filter(|word| !word.starts_with('-')).eq(words.split(' '))
        });
    }
}

#[test]
#[ignore = "needs tmux"]
fn the_whole_keyboard_passes_keys_text_and_a_paste() {
    let tmux = Tmux::start();
    tmux.enter(&format!("{GIFCAST} run --keyboard --fps 50 --port 0 -- sh listener.sh"));
    tmux.wait_for("Ctrl-C: Quit");
    let mut expected = Vec::new();
    for (key, words) in [
        ("q", "q text=q -q"),
        ("W", "shift w text=W -w -shift"),
        ("é", "text=%C3%A9"),
        ("-", "minus text=- -minus"),
        ("Escape", "escape -escape"),
        ("C-a", "control a -a -control"),
        ("BTab", "shift tab -tab -shift"),
        ("BSpace", "backspace -backspace"),
        ("F5", "f5 -f5"),
        ("Up", "up -up"),
        ("Enter", "enter -enter"),
    ] {
        tmux.press(key);
        expected.push(words);
        eventually(words, || heard_in(&tmux.folder) == expected.join(" "));
    }
    let paragraph = "Grüße, all  good people! ".repeat(200);
    tmux.command(&["set-buffer", &paragraph, ";", "paste-buffer"]);
    eventually("the paste is whole", || {
        text_in(&heard_in(&tmux.folder)) == format!("qWé-{paragraph}")
    });
    tmux.press("C-c");
    tmux.wait_until_restored();
}

#[test]
#[ignore = "needs tmux"]
fn the_qr_code_opens_what_it_says_and_does_not_steer() {
    let address = "https://example.org/a/";
    let code = QrCode::with_error_correction_level(address, EcLevel::L).unwrap();
    let code = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    for (command, invitation) in [("play pong", "Scan to watch at "), ("serve", "Scan to open ")] {
        let tmux = Tmux::start();
        tmux.enter(&format!("{GIFCAST} {command} --port 0 --public-url {address}"));
        assert_eq!(tmux.wait_for(invitation), address);
        tmux.wait_for(&code);
    }
}

#[test]
#[ignore = "needs tmux"]
fn two_players_share_a_terminal_that_reports_releases() {
    let tmux = Tmux::start();
    tmux.enter(&format!("{GIFCAST} play pong --port 0 --players 2"));
    let site = Site::new(tmux.wait_for("Listening on "));
    let paddles = || site.status()["state"]["paddles"].to_string();
    // tmux knows no releases, so these are typed out as kitty's protocol has them: X goes down and
    // up, and then W and the down arrow go down and stay.
    tmux.command(&["send-keys", "-l", "\x1b[120u\x1b[120;1:3u\x1b[119u\x1b[1;1:1B"]);
    eventually("both paddles reach a wall", || paddles() == "[13,131]");
    tmux.command(&["send-keys", "-l", "\x1b[119;1:3u\x1b[115u"]);
    eventually("the left one reaches the other", || paddles() == "[131,131]");
    tmux.command(&["send-keys", "-l", "\x1b[99;5u"]);
    tmux.wait_until_restored();
}

#[test]
#[ignore = "needs tmux"]
fn every_ending_restores_the_terminal() {
    for ending in ["Escape", "C-c", "C-\\", "SIGTERM"] {
        let tmux = Tmux::start();
        let (_, id) = tmux.play("");
        tmux.wait_until_claimed();
        match ending.strip_prefix("SIG") {
            Some(name) => assert!(signal(id, name)),
            None => tmux.press(ending),
        }
        eventually("it has ended", || !signal(id, "0"));
        tmux.wait_until_restored();
    }
}

#[test]
#[ignore = "needs tmux"]
fn an_error_restores_the_terminal() {
    let tmux = Tmux::start();
    tmux.enter(&format!("{GIFCAST} run --port 0 --ticks 5 -- false; echo status$?"));
    tmux.wait_for("Esc: Quit");
    tmux.wait_for("status1");
    tmux.wait_until_restored();
}

#[test]
#[ignore = "needs tmux"]
fn a_panic_restores_the_terminal() {
    // No input makes gifcast panic, so this test runs itself in the terminal and panics there.
    if std::env::var_os("PANIC_IN_TERMINAL").is_some() {
        let _terminal = Terminal::open(KeyQueue::default(), Stop::default(), Keymap::default())
            .unwrap()
            .unwrap();
        panic!("with the terminal claimed");
    }
    let (tmux, tests) = (Tmux::start(), std::env::current_exe().unwrap());
    let test = "terminal::a_panic_restores_the_terminal";
    tmux.enter(&format!(
        "PANIC_IN_TERMINAL=1 RUST_BACKTRACE=0 {} --ignored {test}",
        tests.display()
    ));
    tmux.wait_for("with the terminal claimed");
    tmux.wait_until_restored();
}

#[test]
#[ignore = "needs tmux"]
fn it_can_be_suspended_and_run_in_the_background() {
    let tmux = Tmux::start();
    let (site, _) = tmux.play("");
    tmux.press("C-z");
    tmux.wait_for("Stopped");
    tmux.wait_until_restored();

    tmux.enter("bg; echo typed-$?");
    tmux.wait_for("typed-0");
    assert_eq!(head(&site), (15, 15));
    tmux.wait_until_restored();

    tmux.enter("fg");
    tmux.wait_until_claimed();
    tmux.press("s");
    eventually("S steers down", || head(&site).1 > 15);
    tmux.press("Escape");
    tmux.wait_until_restored();
}

#[test]
#[ignore = "needs tmux"]
fn a_background_job_leaves_the_terminal_alone() {
    let tmux = Tmux::start();
    let (site, id) = tmux.play("&");
    eventually("it ticks", || site.status()["tick"].as_u64() > Some(2));
    assert_eq!(tmux.settings(), tmux.original_settings);
    assert!(signal(id, "TERM"));
}

#[test]
#[ignore = "needs tmux"]
fn closing_the_terminal_ends_the_streams_whole() {
    let tmux = Tmux::start();
    let mut stream = tmux.play("").0.get("").pictures();
    stream.next().unwrap();
    drop(tmux);
    assert!(stream.count() < 100);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs tmux, Xvfb, and python3 with tkinter"]
fn a_program_with_a_window_keeps_the_terminal() {
    let tmux = Tmux::start();
    let source = "import turtle\nturtle.dot(50)\nprint('Hello,', input('Who is there? '))";
    tmux.folder.write("hello.py", source);
    tmux.enter(&format!("{GIFCAST} window --port 0 -- python3 hello.py"));
    tmux.wait_for("Who is there?");
    tmux.enter("Ada");
    tmux.wait_for("Hello, Ada");
    tmux.wait_for("Enter starts it again");

    tmux.command(&["send-keys", "-R"]);
    tmux.press("Enter");
    tmux.wait_for("Who is there?");
    tmux.press("C-c");
    eventually("the shell is back", || {
        tmux.command(&["display", "-p", "#{pane_current_command}"]) == "dash\n"
    });
    tmux.enter("echo status-$?");
    tmux.wait_for("status-0");

    tmux.folder.write("secret.py", "import getpass, turtle\nturtle.dot(5)\ngetpass.getpass()");
    tmux.enter(&format!("{GIFCAST} window --headless --seconds 1 python3 secret.py; echo end-$?"));
    tmux.wait_for("end-0");
    tmux.wait_until_restored();
}

#[test]
#[ignore = "needs tmux"]
fn a_cyrillic_layout_steers_and_ends_it() {
    let tmux = Tmux::start();
    tmux.enter(&format!("{GIFCAST} play snake --port 0 --save-keys keys"));
    tmux.wait_for("Listening on ");
    tmux.wait_until_claimed();
    // These are on the keys of W and A, and the second has Caps Lock.
    for (bytes, key) in [(["d1", "86"], "up"), (["d0", "a4"], "left")] {
        tmux.command(&["send-keys", "-H", bytes[0], bytes[1]]);
        eventually(key, || {
            std::fs::read_to_string(tmux.folder.path("keys")).is_ok_and(|keys| keys.contains(key))
        });
    }
    // A terminal that reports releases sends Ctrl-C as the letter on that key.
    tmux.command(&["send-keys", "-l", "\x1b[1089;5u"]);
    tmux.wait_until_restored();
}

#[test]
#[ignore = "needs tmux"]
fn a_nohup_that_leaves_the_input_on_the_terminal_still_protects() {
    let tmux = Tmux::start();
    let play = format!("exec {GIFCAST} play snake --demo --port 0 >log 2>&1");
    tmux.enter(&format!("sh -c 'trap \"\" HUP; echo $$ >id; {play}' &"));
    eventually("it listens", || tmux.folder.text("log").contains("?token="));
    let log = tmux.folder.text("log");
    let site = Site::new(log.lines().find_map(|line| line.strip_prefix("Listening on ")).unwrap());
    let id = tmux.folder.text("id").trim().parse().unwrap();

    assert!(signal(id, "HUP"));
    let tick = || site.status()["tick"].as_u64().unwrap();
    let at_hang_up = tick();
    eventually("it goes on", || tick() > at_hang_up + 3);
    assert!(signal(id, "TERM"));
}
