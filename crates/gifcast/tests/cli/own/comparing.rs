//! How a program's frames are compared with the solution's.

use gifcast_kit::Rng;

use super::{STRIP, check, detail, edited, packed, report_in, strip};
use crate::assert_fails;
use crate::checker::marks;

const WORKS: &str = "Works.";
const CHEQUERED: (&str, &str) = ("color=$ground", r#"color="0 $((cell % 2)) 0""#);
const COLORS: &str = r#"ground="0 0 0" dot="3 3 3" lit="3 0 0""#;

#[test]
fn the_least_exercise_checks_from_the_teachers_folder() {
    let folder = strip("");
    let report = check(&folder, "strip", &[]);
    assert_eq!((marks(&report).as_str(), report["points"].as_f64()), ("P", Some(2.0)));
    assert_eq!(
        check(&folder, "strip/exercise.toml", &[("x + 1", "x + 3")])["tasks"][0]["detail"],
        "At tick 1: after `right`, 2 cells are wrong; hint: x grows to the right."
    );
}

#[test]
fn any_colors_pass_as_long_as_they_differ_throughout_the_task() {
    let (folder, mut rng) = (packed(strip("")), Rng::new(1));
    let mut passes = 0;
    for _ in 0..30 {
        let [ground, dot, lit] = [(); 3].map(|()| rng.below(4));
        let colors = format!(r#"ground="{ground} 0 1" dot="{dot} 0 1" lit="{lit} 0 1""#);
        let works = detail(&folder, &[(COLORS, &colors)]) == WORKS;
        // No frame has both the dot and the lit dot.
        assert_eq!(works, ground != dot && dot != lit && lit != ground, "{colors}");
        passes += usize::from(works);
    }
    assert!((5..25).contains(&passes));
}

#[test]
fn a_color_more_fails_unless_the_task_allows_shades() {
    let early = ("x + 1) % 4))", "x + 1) % 4)); dot='0 3 0'");
    let noise = ("    echo \"$color\"", "n=$((n + 1)); echo $((n % 4)) $((n / 4 % 4)) $((n / 16))");
    let strict = packed(strip(""));
    assert!(detail(&strict, &[CHEQUERED]).starts_with("In the first frame: 1 cell is wrong"));
    assert!(detail(&strict, &[early]).starts_with("At tick 1"));

    let lenient = packed(strip("colors = 'shades'"));
    assert_eq!(detail(&lenient, &[CHEQUERED]), WORKS);
    assert!(detail(&lenient, &[CHEQUERED, ("dot=$lit", ":")]).starts_with("At tick 3"));
    assert_ne!(detail(&lenient, &[noise]), WORKS);
}

#[test]
fn a_task_can_ask_for_exact_colors() {
    let folder = packed(strip("colours = 'Exact'"));
    assert_eq!(detail(&folder, &[("zoom=1", "zoom=2")]), WORKS);
    let detail = detail(&folder, &[("3 0 0", "2 0 0")]);
    assert!(detail.contains("1 cell is #aa0000 instead of #ff0000"), "{detail}");
}

#[test]
fn an_ignored_region_may_hold_anything_even_in_the_solution() {
    let clock = |color| format!("if [ $cell = 3 ]; then color={color}; fi; echo \"$color\"");
    let folder = strip("ignore = [6, 0, 2, 2]");
    let unsteady = clock("\"$(($$ % 4)) $(($$ / 4 % 4)) $(($$ / 16 % 4))\"");
    let edits = [("zoom=1", "zoom=2"), ("echo \"$color\"", &unsteady)];
    folder.write("strip/solution.sh", edited(STRIP, &edits));
    let folder = packed(folder);
    assert_eq!(detail(&folder, &[("echo \"$color\"", &clock("$dot"))]), WORKS);
    assert_ne!(detail(&folder, &[("echo \"$color\"", &clock("$dot").replace('3', "0"))]), WORKS);

    for (region, problem) in [("[4, 0, 1, 1]", "a region outside"), ("[0, 0, 9, 9]", "all of")] {
        let output = strip(&format!("ignore = {region}")).run("check strip -- true");
        assert_fails(&output, 1, &["line 4", problem, "4×1"]);
    }
}

#[test]
fn the_pointer_stays_on_its_cell_at_any_zoom_of_either_program() {
    let folder = strip("");
    folder.write("strip/solution.sh", edited(STRIP, &[("zoom=1", "zoom=3")]));
    folder.write("strip/moves.keys", "1 @0,0\n2 @8,2\n3 @9,1\n4 @5,0\n");
    let folder = packed(folder);
    for zoom in 1..=5 {
        assert_eq!(detail(&folder, &[("zoom=1", &format!("zoom={zoom}"))]), WORKS);
    }
    let squashed = [("$zoom 3\"", "2 3\""), ("4 * zoom * zoom", "8")];
    assert!(detail(&folder, &squashed).contains("it must have 4×1 or a whole multiple"));
}

#[test]
fn every_pixel_of_a_zoomed_cell_counts() {
    let only_the_middle = ("[ $cell = $x ]", "[ $i = $((13 + 3 * x)) ]");
    let detail = detail(&packed(strip("")), &[("zoom=1", "zoom=3"), only_the_middle]);
    assert!(detail.starts_with("In the first frame: 8 pixels are wrong"), "{detail}");
}

#[test]
fn the_seed_and_the_senses_of_a_saved_key_file_count() {
    let folder = strip("");
    folder.write("played.keys", "1 w\n2 @1,0\n");
    let play = "run --headless --seed 6 --pointer --keyboard --ticks 5 --keys played.keys";
    folder.status_of(&format!("{play} --save-keys saved.keys -- sh strip/solution.sh"));
    folder.write("strip/moves.keys", folder.read("saved.keys"));
    let folder = packed(folder);
    assert_eq!(detail(&folder, &[("GIFCAST_SEED", "6")]), WORKS);
    assert!(detail(&folder, &[("GIFCAST_SEED", "1")]).starts_with("In the first frame"));
    assert!(detail(&folder, &[("right | w", "right | up")]).starts_with("At tick 1: after `w`"));
    let late = ("  done\n  draw", "  done\n  if [ $tick = 5 ]; then x=0; fi; draw");
    assert!(detail(&folder, &[late]).starts_with("At tick 5"));
}

#[test]
fn a_failure_shows_both_pictures_in_the_students_colors() {
    let folder = packed(strip(""));
    let edits = [(COLORS, r#"ground="3 3 3" dot="0 0 3" lit="3 0 0""#), ("x + 1", "x + 2")];
    folder.write("mine.sh", edited(STRIP, &edits));
    let output = folder.run("check pack -- sh mine.sh");
    let text = String::from_utf8(output.stdout).unwrap();
    for part in [
        "0 of 2 points",
        "check pack --watch",
        "Expected",
        "0 · · ██·",
        "0 · · · ██",
        "█ #0000ff",
        "Look at (2,0) (3,0).",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
}

#[test]
fn points_weigh_the_tasks_and_a_crash_costs_only_its_own() {
    let folder = strip("[[task]]\nname = 'stays'\nkeys = 'stays.keys'\npoints = 0.5");
    folder.write("strip/stays.keys", "3");
    let report = check(&folder, "strip", &[("dot=$lit", "exit 3")]);
    assert_eq!(marks(&report), "FP");
    assert_eq!((report["points"].as_f64(), report["worth"].as_f64()), (Some(0.5), Some(2.5)));
    let detail = report["tasks"][0]["detail"].as_str().unwrap();
    assert!(detail.contains("crashed") && detail.contains("x grows"), "{detail}");
}

#[test]
fn a_hang_costs_only_its_own_task() {
    let folder = strip("[[task]]\nname = 'stays'\nkeys = 'stays.keys'");
    folder.write("strip/stays.keys", "3");
    folder.write("mine.sh", edited(STRIP, &[("dot=$lit", "while :; do :; done")]));
    assert_eq!(
        marks(&report_in(&folder.run("check strip --json --timeout 3 -- sh mine.sh"))),
        "FP"
    );
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Linux with Landlock"]
fn a_hand_in_gets_the_teachers_files_that_it_lacks() {
    let folder = strip("");
    folder.write("strip/exercise.toml", format!("files = ['levels/one.txt']\n{}", super::MANIFEST));
    folder.write("strip/levels/one.txt", "the teacher's");
    let wanting = |text: &str| format!("grep -q {text} levels/one.txt || exit 1\n{STRIP}");
    folder.write("class/bare/mine.sh", wanting("teacher"));
    folder.write("class/own/mine.sh", wanting("student"));
    folder.write("class/own/levels/one.txt", "the student's");
    folder.write("class/linked/mine.sh", STRIP);
    folder.write("elsewhere/kept", "");
    std::os::unix::fs::symlink(folder.path("elsewhere"), folder.path("class/linked/levels"))
        .unwrap();
    let outcomes = |options: &str| -> Vec<String> {
        let each = "--each class/bare class/linked class/own --json";
        let output = folder.run(&format!("check strip {each} {options} -- sh mine.sh"));
        let lines = String::from_utf8(output.stdout).unwrap();
        let outcome = |line: serde_json::Value| format!("{} {}", line["status"], line["passed"]);
        lines.lines().map(|line| outcome(line.parse().unwrap())).collect()
    };
    assert_eq!(outcomes(""), ["\"marked\" true"; 3]);
    assert_eq!(outcomes("--no-sandbox")[0], "\"no library\" null");
    assert!(
        !folder.path("elsewhere/one.txt").exists() && !folder.path("class/bare/levels").exists()
    );
}

#[test]
fn a_slip_of_the_teachers_loses_nothing_and_is_named() {
    let folder = strip("");
    for student in ["a", "b", "c"] {
        folder.write(&format!("{student}/mine.sh"), edited(STRIP, &[("dot=$lit", "exit 3")]));
    }
    let check = |each: &str| {
        let options = "--no-sandbox --csv marks.csv --feedback pages";
        let output = folder.run(&format!("check strip {options} --each {each} -- sh mine.sh"));
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(check("a b c").contains("Nobody has a point"));
    check("a b c");
    assert!(!folder.path("marks.before-1.csv").exists());

    let corrected = edited(&folder.text("marks.csv"), &[("\"b\",0,0", "\"b\",0,2")]);
    folder.write("marks.csv", &corrected);
    assert!(check("a b c").contains("kept as marks.before-1.csv"));
    assert_eq!(folder.text("marks.before-1.csv"), corrected);

    assert!(check("a").contains("had students who are not in this one"));
    assert!(folder.path("pages/feedback.before-1/students/b_feedback.html").exists());
    assert_fails(&folder.run("check strip class.zip"), 2, &["write --each class.zip"]);
}

/// The exercise lies in a folder that hand-ins may otherwise read.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Linux with Landlock"]
fn hand_ins_can_read_neither_the_solution_nor_the_frames() {
    let folder = packed(strip(""));
    for (exercise, secret) in [("strip", "solution.sh"), ("pack", "tasks/1.frames")] {
        std::fs::create_dir_all(folder.path("course")).unwrap();
        std::fs::rename(folder.path(exercise), folder.path("course/one")).unwrap();
        folder.write("course/library.txt", "for all");
        let reading = |name: &str| format!("cat {:?} >&2 || exit 1\n{STRIP}", folder.path(name));
        folder.write("class/honest/mine.sh", reading("course/library.txt"));
        folder.write("class/peeking/mine.sh", reading(&format!("course/one/{secret}")));
        let marks_with = |options: &str| -> Vec<String> {
            let each = "--each class/honest class/peeking --json";
            let output = folder.run(&format!("check course/one {each} {options} -- sh mine.sh"));
            let lines = String::from_utf8(output.stdout).unwrap();
            lines.lines().map(|line| marks(&line.parse().unwrap())).collect()
        };
        assert_eq!(marks_with("--no-sandbox"), ["P", "P"]);
        assert_eq!(marks_with("--readable course"), ["P", "F"]);
        std::fs::remove_dir_all(folder.path("course")).unwrap();
    }
}
