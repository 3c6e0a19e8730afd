//! `gifcast run --pointer` and `--keyboard`.

use gifcast_kit::{Event, Senses, TickLine};
use gifcast_testing::{Process, Site, eventually};

use crate::{Folder, assert_fails};

/// Shows a frame of 20×10 pixels, and keeps the lines that it reads.
const LISTENER: &str = r#"
frame="P1 20 10 $(printf '%0200d' 0)"
echo "$frame"
while read -r line; do
    echo "$line" >>lines
    case "$line" in *" x"*) exit;; esac
    echo "$frame"
done"#;

/// A program that tells what it has heard, until it hears an X.
pub struct Listener {
    pub folder: Folder,
    pub run: Process,
    pub site: Site,
}

pub fn folder_with_listener() -> Folder {
    let folder = Folder::new();
    folder.write("listener.sh", LISTENER);
    folder
}

/// All words in the lines that the program in `folder` has read.
pub fn heard_in(folder: &Folder) -> String {
    let lines = folder.text("lines");
    let words = lines.lines().flat_map(|line| line.split(' ').skip(1));
    words.collect::<Vec<_>>().join(" ")
}

/// The text among `words`.
pub fn text_in(words: &str) -> String {
    let events = words.split(' ').filter_map(|word| Event::parse(word, Senses::ALL).ok());
    let text_of = |event| if let Event::Text(text) = event { text } else { String::new() };
    events.map(text_of).collect()
}

impl Listener {
    pub fn start(options: &str) -> Listener {
        let folder = folder_with_listener();
        let run = folder.start(&format!("run --port 0 --token t {options} -- sh listener.sh"));
        eventually("it runs", || !folder.text("lines").is_empty());
        Listener { site: run.site(), folder, run }
    }

    pub fn heard(&self) -> String {
        heard_in(&self.folder)
    }

    fn press(&self, words: &str) {
        self.site.press("?token=t", words);
    }

    fn wait_for(&self, words: &str) {
        eventually(words, || self.heard().contains(words));
    }
}

#[test]
fn a_program_gets_only_the_words_that_it_asked_for() {
    for (options, word, missing) in [
        ("", "@1,2", "the pointer"),
        ("--keyboard", "mouse1", "the pointer"),
        ("", "escape", "the whole keyboard"),
        ("--pointer", "text=a", "the whole keyboard"),
    ] {
        let program = Listener::start(options);
        let reply = program.site.post("keys?token=t", &format!("e {word}"));
        assert_eq!(reply.code(), 400);
        assert!(reply.text().contains(&format!("it needs {missing}")));
        program.press("W");
        eventually("the key arrives", || !program.heard().is_empty());
        assert_eq!(program.heard(), if options == "--keyboard" { "w" } else { "up" });
    }
}

#[test]
fn the_pointer_and_text_arrive_and_replay() {
    let mut program = Listener::start("--pointer --keyboard --fps 50 --save-keys keys");
    program.press("@12,5 mouse1 @-3,99999999999 -mouse1 @20,9 wheelup W text=Hé%20%23");
    program.wait_for("@12,5 mouse1 @0,9 -mouse1 @19,9 wheelup w text=H%C3%A9%20%23");
    assert!(program.run.end_with("INT").success());

    let folder = &program.folder;
    let live = folder.text("lines");
    assert!(folder.text("keys").starts_with("# gifcast key file format: 2\n"));
    folder.status_of("run --headless --keys keys -- sh listener.sh");
    assert_eq!(folder.text("lines"), live.repeat(2));
}

#[test]
fn a_key_file_is_of_format_1_until_the_pointer_is_used() {
    let mut program = Listener::start("--pointer --fps 50 --save-keys keys");
    program.press("e");
    eventually("the key is saved", || program.folder.text("keys").contains(" e\n"));
    assert!(program.folder.text("keys").starts_with("# gifcast key file format: 1\n"));
    program.press("@1,1");
    program.wait_for("@1,1");
    assert!(program.run.end_with("INT").success());

    let keys = program.folder.text("keys");
    assert!(keys.starts_with("# gifcast key file format: 2\n"), "{keys}");
    program.folder.status_of("run --headless --keys keys -- sh listener.sh");
    assert_eq!(program.heard(), "e @1,1 e @1,1");
}

/// What users have stored must open, and say the same, in every later release.
#[test]
fn a_key_file_of_format_2_replays() {
    let folder = folder_with_listener();
    folder.write("keys", include_str!("../data/format-2/run.keys"));
    folder.status_of("run --headless --keys keys -- sh listener.sh");
    let lines = "1 @12,5 mouse1 -mouse1\n\
                 2 @3,4 mouse3 @5,6 -mouse3 wheelup wheeldown mouse2 -mouse2\n\
                 3\n\
                 4 shift w text=W -w -shift up -up\n\
                 5 text=h%C3%A9%20%23%0A minus -minus f12 -f12 backspace -backspace\n\
                 6\n";
    assert_eq!(folder.text("lines"), lines);
}

#[test]
fn a_key_file_without_a_header_goes_by_the_options() {
    let folder = folder_with_listener();
    folder.write("keys", "1 w\n2 @30,2 mouse1\n3 tab");
    let run = |options| format!("run --headless --keys keys {options} -- sh listener.sh");
    assert_fails(&folder.run(&run("")), 1, &["line 2", "@30,2", "add --pointer"]);
    assert_fails(&folder.run(&run("--pointer")), 1, &["line 3", "tab", "add --keyboard"]);
    assert_fails(&folder.run("play snake --headless --keys keys"), 1, &["needs the pointer"]);
    folder.status_of(&run("--pointer --keyboard"));
    assert_eq!(heard_in(&folder), "w @19,2 mouse1 tab");

    folder.write("keys", "# gifcast key file format: 2\n# senses: keyboard\n1 tab");
    assert_fails(&folder.run("play snake --headless --keys keys"), 2, &["snake doesn't have"]);
}

#[test]
fn a_long_text_arrives_whole_in_lines_that_the_starters_can_read() {
    let program = Listener::start("--keyboard --fps 20");
    // Each of these takes three times the room once it is percent-encoded.
    let paragraph = "é😀!".repeat(500);
    for _ in 0..3 {
        program.press(&format!("text={paragraph}"));
    }
    program.press("enter");
    program.wait_for("enter");
    assert_eq!(text_in(&program.heard()), paragraph.repeat(3));
    for line in program.folder.text("lines").lines() {
        assert!(line.len() < 4095 && TickLine::parse(line, Senses::ALL).is_ok());
    }
}

#[test]
fn enter_starts_a_program_with_all_senses_again() {
    let program = Listener::start("--pointer --keyboard --fps 50");
    program.press("@1,1 mouse1 x");
    program.run.wait_for("Enter starts it again");
    program.press("enter -enter");
    eventually("it has started again", || {
        program.folder.text("lines").lines().filter(|line| *line == "1").count() == 2
    });
    program.press("-mouse1 e");
    program.wait_for("@1,1 mouse1 x e");
}
