//! The example exercise, with right solutions and typical mistakes.

use std::path::Path;

use gifcast_exercise::{Language, Starter};
use serde_json::Value;

use super::{edited, report_in};
use crate::checker::marks;
use crate::variants::Edit;
use crate::{Folder, assert_fails, succeeded};

const BOUNDS: &str = "if 0 <= x < WIDTH and 0 <= y < HEIGHT:";
const BRUSH: &str = "    picture.paint(brush[0], brush[1], BRUSH)\n";

/// A folder with the example in `paint`, and its students' copy in `pack`.
fn example() -> Folder {
    let folder = Folder::new();
    succeeded(folder.run("exercise new paint"));
    succeeded(folder.run("exercise pack paint -o pack"));
    folder
}

/// Checks the folder `mine` without a command.
fn check_mine(folder: &Folder) -> Value {
    let output = folder.shell("cd mine && gifcast check ../pack --json").output().unwrap();
    report_in(&output)
}

#[track_caller]
fn check_with(folder: &Folder, edits: &[Edit]) -> Value {
    folder.write("mine/paint.py", edited(&folder.text("paint/solution.py"), edits));
    check_mine(folder)
}

/// `.ci/languages` lints what this leaves in `target/tmp/example`.
#[test]
fn the_example_is_written_once_and_says_what_to_do_next() {
    let (folder, example) = (Folder::new(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("example"));
    let _ = std::fs::remove_dir_all(&example);
    let write = || folder.command(crate::GIFCAST, "exercise new").arg(&example).output().unwrap();
    let text = String::from_utf8(succeeded(write())).unwrap();
    assert!(text.contains("--save-keys") && text.contains("gifcast exercise pack"), "{text}");
    assert_fails(&write(), 1, &["exists already"]);
}

#[test]
#[ignore = "needs python3 and gcc"]
fn right_solutions_pass_whatever_their_habits() {
    let folder = example();
    let clamp = "return (max(0, min(x, WIDTH - 1)), max(0, min(y, HEIGHT - 1)))\n    if False:";
    let binary = "sys.stdout.buffer.write(b'P6 16 12 255\\n' + bytes(80 * part for color in \
                  picture.pixels for part in color)); sys.stdout.flush()\n\n\ndef play";
    let habits: [(&str, &[Edit]); 6] = [
        (
            "other colours",
            &[("(0, 0, 1)", "(3, 3, 3)"), ("BRUSH = (3, 3, 3)", "BRUSH = (0, 0, 0)")],
        ),
        ("clamps", &[(BOUNDS, clamp)]),
        ("binary frames", &[("show_picture(picture)\n\n\ndef play", binary)]),
        (
            "talks",
            &[(
                "        for key in keys:",
                "        print(keys, file=sys.stderr)\n        for key in keys:",
            )],
        ),
        ("saved on Windows", &[("\n", "\r\n"), ("\"\"\"Paint.", "\u{feff}\"\"\"Paint.")]),
        (
            "zooms by three",
            &[
                ("Picture(WIDTH, HEIGHT,", "Picture(3 * WIDTH, 3 * HEIGHT,"),
                ("paint(x, y, PAINT)", "paint_box(3 * x, 3 * y, 3, 3, PAINT)"),
                ("paint(brush[0], brush[1],", "paint_box(3 * brush[0], 3 * brush[1], 3, 3,"),
                ("(int(x), int(y))", "(int(x) // 3, int(y) // 3)"),
            ],
        ),
    ];
    for (habit, edits) in habits {
        let report = check_with(&folder, edits);
        assert_eq!(report["points"], 6.0, "{habit}: {report:#}");
    }

    std::fs::remove_file(folder.path("mine/paint.py")).unwrap();
    folder.write("mine/paint.c", include_str!("../../solutions/paint.c"));
    assert_eq!(marks(&check_mine(&folder)), "PPPP");
}

#[test]
#[ignore = "needs python3"]
fn each_mistake_fails_its_own_task_with_the_hint() {
    let folder = example();
    let wraps = "return (x % WIDTH, y % HEIGHT)\n    if False:";
    let brush_first = format!("PAPER)\n{BRUSH}");
    let mistakes: [(&[Edit], &str, &str); 15] = [
        (&[("y = brush[1] +", "y = brush[1] -")], "FFFP", "y grows downwards"),
        (&[("for key in keys:", "for key in keys[-1:]:")], "FFFF", "after `left -left`"),
        (
            &[("if key in STEPS:", "if (key := key.lstrip('-')) in STEPS:")],
            "FFFF",
            "after `-right`",
        ),
        (&[("brush = (8, 6)", "brush = (6, 8)")], "FFFF", "In the first frame"),
        (&[("HEIGHT = 12", "HEIGHT = 16")], "F---", "it must have 16×12"),
        (&[(BOUNDS, wraps)], "PFPP", "x runs from 0 to 15"),
        (&[("x < WIDTH", "x <= WIDTH")], "PFPP", "x runs from 0 to 15"),
        (&[("0 <= y < HEIGHT", "0 < y < HEIGHT")], "PFPP", "y from 0 to 11"),
        (&[("painted.remove(brush)", "pass")], "PPFP", "wipes a painted one"),
        (&[("(3, 2, 0)", "(3, 3, 3)")], "PPFP", "already stands for something else"),
        (&[(BRUSH, ""), ("PAPER)\n", &brush_first)], "PPFP", "after `space`"),
        (&[("if brush in painted:", "if True:")], "PPFP", "crashed"),
        (&[("(int(x), int(y))", "(int(y), int(x))")], "PPPF", "where the pointer was last"),
        (&[("pointer = position_in", "brush = pointer = position_in")], "PPPF", "after `@3,5`"),
        (&[("key == \"mouse1\"", "key.startswith(\"mouse\")")], "PPPF", "after `mouse3 -mouse3`"),
    ];
    for (edits, expected, advice) in mistakes {
        let report = check_with(&folder, edits);
        assert_eq!(marks(&report), expected, "{edits:?}: {report:#}");
        let mut tasks = report["tasks"].as_array().unwrap().iter();
        let first = tasks.find(|task| task["passed"] == false).unwrap();
        assert!(first["detail"].as_str().unwrap().contains(advice), "{edits:?}: {report:#}");
    }
}

#[test]
#[ignore = "needs python3 and gcc"]
fn every_skeleton_is_tried_before_it_is_handed_out() {
    let folder = example();
    succeeded(folder.run("new mine --lang python --exercise pack"));
    assert_eq!(marks(&check_mine(&folder)), "FFFF");

    let repack = || folder.run("exercise pack paint -o pack");
    let almost = edited(include_str!("../../solutions/paint.c"), &[("\"down\"", "\"dawn\"")]);
    folder.write("paint/skeleton.c", almost);
    assert_fails(&repack(), 1, &["skeleton.c already passes task clicks"]);
    folder.write("paint/skeleton.c", "int main(void) { return nothing; }");
    assert_fails(&repack(), 1, &["skeleton.c", "doesn't compile", "nothing"]);
    folder.write("paint/skeleton.c", Starter::colors(Language::C).source);
    succeeded(repack());
    assert_eq!(folder.read("pack/skeleton.c"), folder.read("paint/skeleton.c"));
    folder.write("paint/skeleton.py", "def move():\n    # Task 1\n");
    assert_fails(&repack(), 1, &["skeleton.py", "doesn't compile"]);
}

#[test]
#[ignore = "needs python3"]
fn a_teachers_untouched_skeleton_is_not_taken_for_the_work() {
    let folder = Folder::new();
    succeeded(folder.run("exercise new paint"));
    let skeleton = folder.text("paint/skeleton.py");
    let work = folder.text("paint/solution.py").replace("\"space\"", "\"enter\"");
    folder.write("class/a/mine/paint.py", work);
    folder.write("class/a/handed-out/skeleton.py", &skeleton);
    folder.write("class/b/paint.py", &skeleton);
    folder.write("class/b/paint.js", "// The work is here.");
    folder.run("check paint --each class/a class/b --no-sandbox --csv marks.csv");
    let marks = folder.text("marks.csv");
    let rows: Vec<&str> = marks.lines().collect();
    assert!(rows[1].starts_with("\"class/a\",0,4,"), "{marks}");
    assert!(rows[2].ends_with("\"no program\""), "{marks}");
}
