//! `gifcast wall --each`.

use std::collections::HashSet;

use gifcast_exercise::Language;
use gifcast_testing::{Process, Site, eventually};
use serde_json::Value;

use crate::solutions::solution;
use crate::{Folder, assert_fails, succeeded};

const FRAME: &str = r#"frame() { echo "P3 32 32 3"; yes "$1 0 0" | head -n 1024; }"#;

fn start(folder: &Folder, options: &str) -> Process {
    std::fs::create_dir_all(folder.path("tmp")).unwrap();
    let mut shell = folder.shell(&format!("exec gifcast wall --port 0 --each class/* {options}"));
    Process::spawn(shell.env("TMPDIR", folder.path("tmp")))
}

fn screens(site: &Site) -> Vec<Value> {
    site.get("screens.json").json().as_array().unwrap().clone()
}

#[track_caller]
fn wait_for_message(site: &Site, name: &str, word: &str) {
    eventually(&format!("{name} says {word}"), || {
        let says_it = |it: &Value| it["message"].as_str().is_some_and(|it| it.starts_with(word));
        screens(site).iter().any(|screen| screen["name"] == name && says_it(screen))
    });
}

fn still(site: &Site, name: &str) -> Vec<u8> {
    site.get(&format!("screens/{name}/still.png?zoom=1")).bytes()
}

#[track_caller]
fn wait_for_pictures(site: &Site, name: &str, count: usize) {
    let mut seen = HashSet::new();
    eventually(&format!("{name} shows {count} pictures"), || {
        let is_live = screens(site).iter().any(|it| it["name"] == name && it["phase"] == "live");
        seen.extend(is_live.then(|| still(site, name)));
        seen.len() >= count
    });
}

fn each_trouble_stays_on_its_tile(options: &str) {
    let folder = Folder::new();
    let troubles = [
        ("crashes", "frame 1; read -r line; exit 3", "Crashed"),
        ("hangs", "frame 1; sleep 600", "Hangs"),
        ("floods", "while frame 1; do :; done", "Floods"),
        ("babbles", "yes", "No frame"),
        ("small", "echo P3 1 1 3 0 0 0; cat", "Wrong size"),
    ];
    let well = "n=0; frame 0; while read -r line; do n=$((n + 1)); frame $((n % 4)); done";
    for (name, script, _) in troubles.into_iter().chain([("well", well, "")]) {
        folder.write(&format!("class/{name}/it.sh"), format!("{FRAME}\n{script}\n"));
    }
    let mut wall = start(&folder, &format!("--names --timeout 3 {options} -- sh it.sh"));
    wall.wait_for("Prepared 6 of 6");
    for (name, _, word) in troubles {
        wait_for_message(&wall.site(), name, word);
    }
    wait_for_pictures(&wall.site(), "well", 3);
    assert!(wall.end_with("INT").success());
    assert_eq!(folder.path("tmp").read_dir().unwrap().count(), 0);
}

#[test]
fn troubles_without_the_sandbox() {
    each_trouble_stays_on_its_tile("--no-sandbox");
}

#[test]
#[ignore = "needs Linux with Landlock"]
fn troubles_in_the_sandbox() {
    each_trouble_stays_on_its_tile("");
}

#[test]
fn without_names_neither_text_nor_order_tells() {
    let folder = Folder::new();
    for number in 10..26 {
        let frame = format!("echo P3 32 32 99; yes '{number} 0 0' | head -n 1024");
        let script = format!("{frame}; read -r line; echo secret >&2; exit 1");
        folder.write(&format!("class/secret{number}/secret.sh"), script);
    }
    let order = || {
        let mut wall = start(&folder, "--no-sandbox -- sh secret.sh");
        let site = wall.site();
        let names = (1..=16).map(|number| number.to_string());
        let pictures: Vec<_> = names
            .inspect(|name| wait_for_message(&site, name, "Crashed"))
            .map(|name| still(&site, &name))
            .collect();
        for url in ["", "screens.json", "metrics", "screens/1/", "screens/1/status.json"] {
            let body = site.get_with(url, &[("accept", "text/html")]).text();
            assert!(!body.contains("secret1") && !body.contains("secret."), "{url}");
        }
        wall.end_with("INT");
        assert!(!wall.output().contains("secret"));
        pictures
    };
    assert_ne!(order(), order());
}

#[test]
fn the_host_hides_a_tile_and_its_program_plays_on() {
    let folder = Folder::new();
    let script = "n=0; frame 0; while read -r line; do n=$((n + 1)); frame $((n % 4)); done";
    folder.write("class/rude/it.sh", format!("{FRAME}\n{script}\n"));
    let mut wall = start(&folder, "--token T --no-sandbox -- sh it.sh");
    let site = wall.site();
    assert!(wall.wait_for("  Host ").trim().ends_with("?token=T"));
    wait_for_pictures(&site, "1", 2);

    assert_eq!(site.post("orders", "action=hide&name=1").code(), 403);
    assert_eq!(site.post("orders?token=T", "action=remove&name=1").code(), 400);
    assert_eq!(site.post("orders?token=T", "action=hide&name=1").code(), 204);
    assert!(screens(&site).is_empty());
    assert_eq!(site.get("screens/1/still.png").code(), 403);

    assert_eq!(site.post("orders?token=T", "action=show&name=1").code(), 204);
    wait_for_pictures(&site, "1", 3);
    wall.end_with("INT");
}

#[test]
fn a_class_that_cannot_be_shown_is_refused() {
    let folder = Folder::new();
    folder.write("a/x", "");
    folder.write("b/x", "");
    assert_fails(&folder.run("wall --each a b --max-screens 1"), 2, &["2 hand-ins"]);
    assert_fails(&folder.run("wall --each a --exercise chess"), 2, &["no exercise chess"]);
}

#[test]
#[ignore = "needs python3, a C compiler, and Linux with Landlock"]
fn the_pilot_feeds_a_students_snake() {
    let folder = Folder::new();
    folder.write("class/right/snake.c", solution("snake", Language::C).source);
    folder.write("class/broken/snake.c", "int main( {");
    folder.write("class/essay/essay.txt", "Snakes are long.");
    let mut wall = start(&folder, "--names --fps 200");
    let site = wall.site();
    wait_for_message(&site, "broken", "Won't build");
    wait_for_message(&site, "essay", "No program");
    wait_for_pictures(&site, "right", 1);
    eventually("the snake has 20 cells", || {
        let mut reader = png::Decoder::new(std::io::Cursor::new(still(&site, "right")));
        reader.set_transformations(png::Transformations::EXPAND);
        let mut pixels = vec![0; 32 * 32 * 3];
        reader.read_info().unwrap().next_frame(&mut pixels).unwrap();
        (20..500).contains(&pixels.chunks(3).filter(|&pixel| *pixel != pixels[..3]).count())
    });
    wall.end_with("INT");
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn each_exercise_has_a_player_that_keeps_it_moving() {
    // A game of Hit The Middle has fewer than 12 pictures, so these take a second one.
    for (exercise, pictures) in [("maze", 20), ("middle", 15), ("life", 20), ("paint", 6)] {
        let folder = Folder::new();
        succeeded(folder.run("exercise new paint"));
        let source = match exercise {
            "paint" => folder.text("paint/solution.py"),
            _ => solution(exercise, Language::Python).source,
        };
        folder.write(&format!("class/a/{exercise}.py"), source);
        let mut wall = start(&folder, &format!("--exercise {exercise} --fps 20"));
        wait_for_pictures(&wall.site(), "1", pictures);
        wall.end_with("INT");
    }
}
