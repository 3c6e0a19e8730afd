//! `gifcast check --watch`: the page that replays a failure, and checks again on each save.

use base64::prelude::{BASE64_STANDARD, Engine};
use gifcast_exercise::Language;
use gifcast_testing::{
    Chromium, Page, Picture, Process, Record, Site, decode_png, eventually, free_port, signal,
};
use serde_json::Value;

use crate::browsers::turn;
use crate::checker::python_with;
use crate::solutions::solution;
use crate::variants::Edit;
use crate::{Folder, GIFCAST, assert_fails};

const REVERSES: Edit = ("direction if is_reversal else action", "action");
const NO_FOOD: Edit = ("while food in snake:", "while False:");
const CRASHES: Edit =
    ("while food in snake:", "if food in snake:\n        raise Exception('<b>')\n    while False:");
const HANGS: Edit =
    ("while food in snake:", "while food in snake:\n        pass\n    while False:");
const EXITS: Edit =
    ("while food in snake:", "if food in snake:\n        raise SystemExit\n    while False:");

/// A student's folder, while it is watched.
struct Desk {
    gifcast: Process,
    site: Site,
    page: Page,
    findings_id: Value,
    folder: Folder,
    temporary: Folder,
}

impl Desk {
    fn with(folder: Folder, arguments: &str) -> Desk {
        let temporary = Folder::new();
        let mut command = folder.shell(&format!("exec gifcast check snake --watch {arguments}"));
        let command = command.env("TMPDIR", temporary.path("")).env("GIFCAST_TOKEN", "t");
        let gifcast = Process::spawn(command);
        let site = gifcast.site();
        let page = Page::watching(&site, &[("", Some("t"))]);
        Desk { gifcast, site, page, findings_id: Value::Null, folder, temporary }
    }

    fn with_python(edits: &[Edit], arguments: &str) -> Desk {
        let folder = Folder::new();
        folder.write("snake.py", python_with(edits));
        Desk::with(folder, arguments)
    }

    fn next_findings(&mut self) -> String {
        let is_new =
            |news: &Value| news["is_checking"] == false && news["findings_id"] != self.findings_id;
        self.findings_id = self.page.wait_for_status(is_new)["findings_id"].clone();
        self.site.get("findings?token=t").text()
    }

    fn save(&mut self, name: &str, source: &str) -> String {
        self.folder.write(name, source);
        self.next_findings()
    }
}

#[track_caller]
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    assert_has(text, &[start]);
    text.split_once(start).unwrap().1.split_once(end).expect(end).0
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} in {text}"));
}

fn picture_in(html: &str) -> Picture {
    decode_png(&BASE64_STANDARD.decode(between(html, "base64,", "\"")).unwrap())
}

#[test]
fn each_save_is_built_and_checked_and_nothing_is_left_behind() {
    let right = solution("snake", Language::Rust).source;
    let mut desk = Desk::with(Folder::new(), "--port 0 --timeout 60");
    assert_has(&desk.next_findings(), &["Nothing was checked", "no program for snake"]);

    let findings = desk.save("snake.rs", &right.replace("head != food", "true"));
    assert_has(
        &findings,
        &["fails at tick 48", "The snake ate but did not grow.", "needs movement"],
    );
    let snake_in = |part| {
        let picture = picture_in(between(&findings, part, "</svg>"));
        (picture.width, picture.places_of([0, 255, 85]).count())
    };
    assert_eq!(snake_in("class=\"expected\""), (12, 3));
    assert_eq!(snake_in("class=\"actual\""), (12, 2));
    assert_eq!(snake_in("class=\"step\" data-tick=\"8\""), (32, 2));
    assert_eq!(findings.matches("class=\"step\"").count(), 41);
    // One cell is marked, with its four edges.
    assert_eq!(between(&findings, "class=\"marks\" d=\"", "\"").matches('M').count(), 4);

    let findings = desk.save("snake.rs", &right.replace("head != food", "<script>"));
    assert_has(&findings, &["fails before the start", "The first error", "&#60;script&#62;"]);
    assert!(!findings.contains("<script"), "{findings}");

    assert_has(&desk.save("snake.rs", &right), &["All four tasks work.", "4 of 4 points"]);
    assert!(desk.gifcast.end_with("INT").success());
    assert_has(&desk.gifcast.output(), &["snake.rs was saved", "did not grow", "All four tasks"]);
    assert_eq!(desk.temporary.path("").read_dir().unwrap().count(), 0);
    assert_eq!(desk.folder.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn all_of_it_needs_the_token() {
    let folder = Folder::new();
    let gifcast = folder.start("check snake --watch --port 0 -- ls my-secret");
    let (site, link) = (gifcast.site(), gifcast.wait_for("See it at "));
    let query = link.strip_prefix(&site.url).unwrap();
    assert_has(&site.get(&format!("findings{query}")).text(), &["my-secret"]);
    assert_has(&site.get(query).text(), &["<h1>Snake</h1>"]);

    for path in ["", "findings", "findings?token=", "findings?token=wrong"] {
        assert_eq!(site.get(path).code(), 403, "{path}");
    }
    assert_eq!(site.post("again", "").code(), 403);
    let answer = Page::open(&site).find(|it| matches!(it, Record::End(_) | Record::Status(_)));
    assert!(matches!(answer, Some(Record::End(_))));

    assert_eq!(site.post(&format!("again{query}"), "").code(), 204);
    gifcast.wait_for("Checking again");
}

#[test]
fn a_hub_gets_a_link_through_its_proxy() {
    let folder = Folder::new();
    let mut command = folder.command(GIFCAST, "check snake --watch --port 0 --token t");
    let gifcast = Process::spawn(command.env("JUPYTERHUB_SERVICE_PREFIX", "/user/ada/"));
    let link = gifcast.wait_for("See it at ");
    assert!(link.starts_with("/user/ada/proxy/") && link.ends_with("/?token=t"), "{link}");
}

#[test]
fn a_failed_check_names_the_command_for_its_page() {
    let folder = Folder::new();
    let script = "gifcast check snake --seed 7 --timeout 20 -- ls 'no file'";
    let text = String::from_utf8(folder.shell(script).output().unwrap().stdout).unwrap();
    let command = "gifcast check snake --watch --seed 7 --timeout 20 -- ls 'no file'";
    assert_eq!(text.lines().last().unwrap().trim(), command);

    assert_fails(&folder.run("check snake --port 0"), 2, &["--watch"]);
    assert_fails(&folder.run("check snake --watch --json"), 2, &["--watch", "--json"]);
}

#[test]
fn a_program_that_the_command_names_is_watched_too() {
    let folder = Folder::new();
    folder.write("build/snake", "exit 3");
    let mut desk = Desk::with(folder, "--port 0 -- sh build/snake");
    assert_has(&desk.next_findings(), &["status: 3"]);
    assert_has(&desk.save("build/snake", "exit 4"), &["status: 4"]);
}

#[test]
fn a_teachers_text_stays_text_and_a_large_frame_gets_a_close_up() {
    let folder = Folder::new();
    let task = "[[task]]\nname = 'dot'\nkeys = 'dot.keys'\nhint = '<b> and `<u>`'\n";
    let manifest = format!("title = '<i>'\nsolution = ['sh', 'dot.sh']\n{task}");
    // From this tick on, the last pixel is white.
    let dot = |tick: u32| {
        format!(
            "draw() {{ echo P5 400 300 255; head -c 119999 /dev/zero; printf $1; }}; draw '\\0'
             while read tick keys; do [ $tick -ge {tick} ] && draw '\\377' || draw '\\0'; done"
        )
    };
    folder.write("dot/exercise.toml", manifest);
    folder.write("dot/dot.keys", "20 space\n");
    folder.write("dot/dot.sh", dot(20));
    folder.write("mine.sh", dot(21));
    let gifcast = folder.start("check dot --watch --port 0 --token t -- sh mine.sh");
    gifcast.wait_for("See it at");

    let site = gifcast.site();
    assert_has(&site.get("?token=t").text(), &["<h1>&#60;i&#62;</h1>"]);
    let findings = site.get("findings?token=t").text();
    assert_has(&findings, &["Hint: &#60;b&#62; and <code>&#60;u&#62;</code>", "<kbd>space</kbd>"]);
    assert_eq!(findings.matches("class=\"step\"").count(), 21);
    let expected = picture_in(between(&findings, "class=\"expected\"", "</svg>"));
    assert_eq!(Vec::from_iter(expected.places_of([255; 3])), [(99, 99)]);
}

#[test]
fn run_shows_the_end_of_a_key_file_over_and_over() {
    let folder = Folder::new();
    folder.write("game.keys", "60 up");
    folder.write("game", "echo P3 1 1 3 0 0 0; while read line; do echo P3 1 1 3 0 3 0; done");
    let gifcast = folder.start("run --loop --fps 50 --port 0 --keys game.keys -- sh game");
    let site = gifcast.site();
    for _ in 0..2 {
        eventually("it is at the end", || site.status()["tick"] == 60);
        eventually("it starts over", || site.status()["tick"] != 60);
    }
}

#[test]
#[ignore = "needs python3"]
fn a_reversal_shows_in_the_arrows() {
    let findings = Desk::with_python(&[REVERSES], "--port 0").next_findings();
    let turn_in = |part| between(between(&findings, part, "</svg>"), "rotate(", ")").parse::<i32>();
    let (expected, actual) = (turn_in("class=\"expected\""), turn_in("class=\"actual\""));
    let (expected, actual) = (expected.unwrap(), actual.unwrap());
    assert_eq!((expected - actual).abs(), 180);
    let key = ["→ right", "↓ down", "← left", "↑ up"][actual as usize / 90];
    assert_eq!(between(&findings, "<kbd>", "</kbd>"), key);
}

#[test]
#[ignore = "needs python3"]
fn a_breakdown_is_told_at_its_tick() {
    let mut desk = Desk::with_python(&[CRASHES], "--port 0 --timeout 40");
    let last_step = |findings: &str| {
        let tick = between(findings, "fails at tick ", "<");
        let start = format!("\"step\" data-tick=\"{tick}\">");
        between(findings, &start, &format!("Tick {tick}<")).to_owned()
    };
    let findings = desk.next_findings();
    assert_has(&last_step(&findings), &["The program crashed"]);
    assert_has(&findings, &["Exception: &#60;b&#62;"]);
    assert_has(&last_step(&desk.save("snake.py", &python_with(&[EXITS]))), &["The program ended."]);

    assert_has(&last_step(&desk.save("snake.py", &python_with(&[HANGS]))), &["The program hangs"]);
}

#[test]
#[ignore = "needs python3"]
fn a_save_or_a_signal_breaks_a_hanging_check_off() {
    let tells = "while food in snake:\n        import os, time\n        \
                 open('.id', 'w').write(f'{os.getpid()}.')\n        time.sleep(600)\n    while False:";
    let hangs = ("while food in snake:", tells);
    let mut desk = Desk::with_python(&[hangs], "--port 0 --timeout 3600");
    let hanging = |desk: &Desk| {
        eventually("it hangs", || desk.folder.text(".id").ends_with('.'));
        let id = desk.folder.text(".id").trim_end_matches('.').parse().unwrap();
        desk.folder.write(".id", "");
        id
    };
    let id = hanging(&desk);
    assert_has(&desk.save("snake.py", &python_with(&[])), &["All four tasks work."]);
    assert!(!signal(id, "0"));

    desk.folder.write("snake.py", python_with(&[hangs]));
    let id = hanging(&desk);
    assert!(desk.gifcast.end_with("INT").success() && !signal(id, "0"));
}

#[test]
#[ignore = "needs python3"]
fn a_file_that_the_program_writes_is_no_save() {
    let writes =
        ("while food in snake:", "open('score.txt', 'w').write('1')\n    while food in snake:");
    let mut desk = Desk::with_python(&[writes], "--port 0");
    assert_has(&desk.next_findings(), &["All four tasks work."]);
    desk.gifcast.wait_for("seems to write score.txt");
}

#[test]
#[ignore = "needs python3 and Chromium"]
fn a_student_steps_through_a_failure_and_mends_it() {
    const TICK: &str =
        "document.querySelector('article:not([hidden]) .step:not([hidden])')?.dataset.tick";
    let (_turn, browser) = (turn(), Chromium::start());
    let arguments = format!("--port {}", free_port());
    let mut desk = Desk::with_python(&[NO_FOOD], &arguments);
    let shows =
        |text: &str| browser.wait_until(&format!("document.body.innerText.includes({text:?})"));
    let is_at = |tick: u64| browser.wait_until(&format!("{TICK} == {tick}"));
    let press = |key: &str| {
        let event = serde_json::json!({ "type": "keyDown", "key": key });
        browser.devtools("Input.dispatchKeyEvent", event);
    };
    browser.open(&format!("{}?token=t", desk.site.url));
    shows("food fails at tick 16");
    is_at(16);
    browser.wait_until(&format!("{TICK} < 10"));
    assert!(browser.screenshot().places_of([0, 255, 85]).count() > 100);

    press("End");
    press("ArrowLeft");
    is_at(15);
    browser.click(browser.middle_of("article:not([hidden]) .back"));
    is_at(14);
    browser.click(browser.middle_of("article:not([hidden]) input"));
    is_at(8);
    press("ArrowRight");

    // The place outlasts a save that doesn't compile.
    desk.folder.write("snake.py", python_with(&[("while food in snake:", "while <i>")]));
    shows("while <i>");
    desk.folder.write("snake.py", python_with(&[CRASHES]));
    shows("Exception: <b>");
    assert_eq!(browser.eval(TICK), "9");

    desk.folder.write("snake.py", python_with(&[HANGS]));
    shows("Checking…");
    desk.folder.write("snake.py", python_with(&[]));
    shows("All four tasks work.");
    desk.gifcast.end_with("INT");
    shows("gifcast has ended");

    let mut again = Desk::with_python(&[REVERSES], &arguments);
    shows("movement fails");
    again.gifcast.end_with("KILL");
    shows("Is gifcast still running?");
}
