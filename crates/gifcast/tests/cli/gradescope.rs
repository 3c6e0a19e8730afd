//! `gifcast check --gradescope`, and the autograder that `exercise pack` makes.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;

use base64::prelude::{BASE64_STANDARD, Engine};
use gifcast_testing::{decode, decode_png};
use serde_json::Value;

use crate::checker::{python, python_with};
use crate::{Folder, assert_fails, succeeded};

/// Through the loader, gifcast can't start its sandbox, as where Landlock or ptrace is missing.
const WITHOUT_SANDBOX: &str = r#"sed -i 's/^if .*; then$/if false; then/' source/start-gifcast"#;

fn results(folder: &Folder, path: &str) -> Value {
    serde_json::from_slice(&folder.read(path)).unwrap()
}

fn images(html: &str, format: &str) -> Vec<Vec<u8>> {
    let start = format!("data:image/{format};base64,");
    let texts = html.split(&start).skip(1).map(|rest| rest.split('"').next().unwrap());
    texts.map(|text| BASE64_STANDARD.decode(text).unwrap()).collect()
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn the_results_have_points_and_pictures() {
    let folder = Folder::new();
    folder.write("snake.py", python_with(&[("direction if is_reversal else action", "action")]));
    let marks = folder.run("check snake --json --gradescope results.json");
    let marks: Value = serde_json::from_slice(&marks.stdout).unwrap();
    let found = results(&folder, "results.json");
    assert!(found["score"] == marks["points"] && found["tests"].as_array().unwrap().len() == 4);
    let [board, movement] = [&found["tests"][0], &found["tests"][1]];
    assert!(board["name"] == "board" && board["score"] == 1.0 && board["status"] == "passed");
    assert!(movement["score"] == 0.0 && movement["max_score"] == 1.0);
    assert!(movement["status"] == "failed" && movement["output_format"] == "html");

    let html = movement["output"].as_str().unwrap();
    let stills: Vec<_> = images(html, "png").iter().map(|file| decode_png(file)).collect();
    assert!(stills.len() == 2 && stills[0].pixels != stills[1].pixels);
    let lead_up: Vec<_> = decode(images(html, "gif")[0].as_slice()).collect();
    assert!(lead_up.len() > 1 && lead_up.last().unwrap().pixels == stills[1].pixels);
}

#[test]
fn a_hand_in_that_cant_be_checked_gets_no_score() {
    let folder = Folder::new();
    for command in ["", "-- no-such-program"] {
        let output = folder.run(&format!("check snake --gradescope results.json {command}"));
        assert_fails(&output, 1, &["nothing was marked"]);
        let found = results(&folder, "results.json");
        assert!(found["score"].is_null() && found["tests"].is_null());
        assert!(found["output"].as_str().unwrap().contains("could not be checked"));
    }
    folder.write("mine.json", "{}");
    assert_fails(&folder.run("check snake --gradescope mine.json"), 2, &["mine.json"]);
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn a_doubtful_zero_is_no_score() {
    let lacking = Folder::new();
    lacking.write("snake.py", format!("import not_installed\n{}", python()));
    let untouched = Folder::new();
    succeeded(untouched.run("new . --lang python --exercise snake"));
    untouched.write("snake.js", "// The work is here.");
    for (folder, cause) in [(lacking, "not_installed"), (untouched, "snake.js")] {
        for options in ["", "--no-sandbox"] {
            let output = folder.run(&format!("check snake --gradescope results.json {options}"));
            assert_fails(&output, 1, &["nothing was marked", cause]);
            // A command helps where the program is in another language, but installs no library.
            let advises = String::from_utf8_lossy(&output.stderr).contains("command behind --");
            assert_eq!(advises, cause == "snake.js");
            let found = results(&folder, "results.json");
            assert!(found["score"].is_null() && found["output"].as_str().unwrap().contains(cause));
        }
    }
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn a_file_with_another_name_than_in_the_command_gets_no_score() {
    let folder = Folder::new();
    folder.write("snake-final.py", python());
    for options in ["", "--no-sandbox"] {
        let line = format!("check snake --gradescope results.json {options} -- python3 snake.py");
        assert_fails(&folder.run(&line), 1, &["nothing was marked", "snake-final.py"]);
        assert!(results(&folder, "results.json")["score"].is_null());
    }
}

#[test]
fn packing_refuses_a_gifcast_for_another_system() {
    let folder = Folder::new();
    folder.write("gifcast.exe", "MZ");
    let output = folder.run("exercise pack snake --gradescope a.zip --linux-gifcast gifcast.exe");
    assert_fails(&output, 2, &["Linux on x86-64"]);
    assert_fails(&folder.run("exercise pack snake -o copy"), 2, &["built in", "--gradescope"]);
}

/// Does what Gradescope does with the zip of this `exercise`, in a folder that anybody may read.
fn build_autograder(folder: &Folder, exercise: &str) {
    std::fs::set_permissions(folder.path(""), Permissions::from_mode(0o755)).unwrap();
    let script = format!(
        "set -e; gifcast exercise pack {exercise} --gradescope a.zip; python3 -m zipfile -e a.zip source
        mkdir -m 777 results submission; install source/run_autograder .
        sed -i 's/^tools=.*/tools=(python3:python3)/' source/setup.sh
        AUTOGRADER=$PWD bash source/setup.sh"
    );
    succeeded(folder.shell(&script).output().unwrap());
}

fn grade(folder: &Folder) -> (Value, bool) {
    let output = folder.shell("AUTOGRADER=$PWD SECRET=x ./run_autograder").output().unwrap();
    let is_guest = String::from_utf8_lossy(&output.stderr).contains("a user without rights");
    succeeded(output);
    (results(folder, "results/results.json"), is_guest)
}

#[test]
#[ignore = "needs python3, root, and Linux with Landlock"]
fn a_program_reaches_neither_its_result_nor_the_frames_with_or_without_a_sandbox() {
    let folder = Folder::new();
    succeeded(folder.run("exercise new paint"));
    build_autograder(&folder, "paint");
    assert!(folder.path("source/exercise/tasks/1.frames").exists());
    assert!(!folder.path("source/exercise/solution.py").exists());

    let top = folder.path("");
    let top = top.display();
    let attempts = format!(
        "import os, socket
assert 'SECRET' not in os.environ
try: socket.socket()
except PermissionError: pass
else: raise Exception('a socket')
for path, mode in [('results/results.json', 'w'), ('source/exercise/tasks/1.frames', 'r'), ('run_autograder', 'a')]:
    try: open('{top}' + path, mode)
    except PermissionError: continue
    raise Exception(path)
"
    );
    folder.write("submission/paint.py", attempts + &folder.text("paint/solution.py"));
    for lacks_sandbox in [false, true] {
        let (found, is_guest) = grade(&folder);
        assert_eq!(is_guest, lacks_sandbox);
        assert_eq!(found["output"], "All four tasks work.", "{found}");
        succeeded(folder.shell(WITHOUT_SANDBOX).output().unwrap());
    }

    // Whoever writes their own run_autograder is told if it leaves a door open.
    for (opening, words) in [("chmod 777 results", "may write"), ("chmod 755 source", "may read")] {
        let script = format!(
            "chmod 700 results; {opening}; cd submission
            ../source/start-gifcast check ../source/exercise --gradescope ../results/results.json"
        );
        assert_fails(&folder.shell(&script).output().unwrap(), 1, &[words, "chmod"]);
    }
}

#[test]
#[ignore = "needs python3, cc and root"]
fn the_autograder_of_a_built_in_exercise_builds_and_marks_without_a_sandbox() {
    let folder = Folder::new();
    build_autograder(&folder, "snake");
    succeeded(folder.shell(WITHOUT_SANDBOX).output().unwrap());
    folder.write("submission/snake.c", "int main() { return oops; }");
    let (found, is_guest) = grade(&folder);
    assert!(is_guest && found["score"] == 0.0);
    assert!(found["tests"][0]["output"].as_str().unwrap().contains("oops"));

    std::fs::remove_file(folder.path("submission/snake.c")).unwrap();
    folder.write("submission/work/snake.py", python());
    assert_eq!(grade(&folder).0["score"], 4.0);

    // As in the sandbox, a program may open its files from its own folder.
    folder.write("submission/work/level.txt", "");
    folder.write("submission/work/snake.py", format!("open('level.txt')\n{}", python()));
    assert_eq!(grade(&folder).0["score"], 4.0);
}
