//! `gifcast check`, on what can go wrong in any exercise.

use serde_json::Value;

use crate::snake::{C, PYTHON};
use crate::variants::Edit;
use crate::{Folder, assert_fails, succeeded};

/// Snake's reference solution in Python.
pub fn python() -> String {
    python_with(&[])
}

pub fn python_with(edits: &[Edit]) -> String {
    PYTHON.with(edits)
}

/// `P`, `F` or `-` (not checked) for each task.
pub fn marks(report: &Value) -> String {
    let mark = |task: &Value| match task["passed"].as_bool().unwrap() {
        true => 'P',
        false if task["tick"].is_null() => '-',
        false => 'F',
    };
    report["tasks"].as_array().unwrap().iter().map(mark).collect()
}

#[test]
fn wrong_usage_is_refused_before_any_work() {
    let folder = Folder::new();
    folder.write("snake.sh", "touch ran");
    folder.write("roster.csv", "name,id\n");
    folder.write("pom.xml", "<project/>");
    for (options, code, cause) in [
        ("--each missing", 2, "no folder or file missing"),
        ("--each snake.sh", 2, "needs a download, or folders"),
        ("--csv snake.sh", 2, "its own file"),
        ("--csv marks.xlsx", 2, "let it end in .csv"),
        ("--csv roster.csv", 2, "is no table of marks"),
        ("--junit pom.xml", 2, "is no JUnit report"),
        ("--csv missing/marks.csv", 1, "create its folder"),
    ] {
        assert_fails(&folder.run(&format!("check snake {options} -- sh snake.sh")), code, &[cause]);
        assert!(!folder.path("ran").exists());
    }
    assert!(
        String::from_utf8(succeeded(folder.run("check --help")))
            .unwrap()
            .contains("with your rights")
    );
}

#[test]
fn an_unknown_exercise_is_answered_with_the_known_ones() {
    assert_fails(&Folder::new().run("check snek -- true"), 2, &["snek", "snake"]);
}

const POSITIONS: &str = "for y in range(SIZE) for x in range(SIZE)";
const BEFORE_A_MOVE: &str = "    head = (snake[0][0]";

#[test]
#[ignore = "needs python3"]
fn a_wrong_number_of_pixels_is_told_without_waiting_for_the_timeout() {
    let too_few = [(POSITIONS, "for y in range(1, SIZE) for x in range(1, SIZE)")];
    let too_many = [(POSITIONS, "for y in range(SIZE + 1) for x in range(SIZE + 1)")];
    let extra_row = [(POSITIONS, "for y in range(SIZE + 1) for x in range(SIZE)")];
    let no_blue = [("{red} {green} {blue}", "{red} {green}")];
    let only_red = [("{red} {green} {blue}", "{red}")];
    let without_food = [("in field_positions()]", "in field_positions() if position != food]")];
    let too_few_later =
        [("    picture = P", "    colors = colors[len(snake) - 2 :]\n    picture = P")];
    let ends_by_crashing = [too_few[0], ("in sys.stdin:", "in iter(input, None):")];
    for (edits, expected, words) in [
        (&too_few[..], "F---", "only 961 of 1024 pixels; field_positions"),
        (&ends_by_crashing, "F---", "only 961 of 1024 pixels"),
        (&without_food, "F---", "only 1023 of 1024 pixels"),
        (&no_blue, "F---", "only 2048 of its 3072 numbers"),
        (&only_red, "F---", "each pixel needs three"),
        (&too_few_later, "P-F-", "only 1023 of 1024 pixels"),
        (&too_many, "F---", "too many pixels"),
        (&extra_row, "F---", "too many pixels"),
    ] {
        let report = PYTHON.check(edits, "--timeout 100");
        assert!(marks(&report) == expected && report.to_string().contains(words), "{report:#}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_pause_in_the_middle_of_a_frame_is_no_mistake() {
    let pause = "3\", flush=True)\n    time.sleep(1.5 if 'paused' not in os.environ else 0)\n    \
                 os.environ['paused'] = ''";
    PYTHON.passes("pause", &[("import sys", "import sys, time"), ("3\")", pause)]);
}

#[test]
#[ignore = "needs python3 and a C compiler"]
fn a_missing_flush_is_told_from_a_hang() {
    C.fails("half a frame waits", &[("fflush(stdout);", "")], "F---", "flush standard output");
    let asks = format!("    input()\n{BEFORE_A_MOVE}");
    let loops = format!("    while True: pass\n{BEFORE_A_MOVE}");
    for (edit, expected, words) in [
        ((", flush=True", ""), "F---", "flush standard output"),
        (("    play()", "    input(); play()"), "F---", "write and flush a frame before"),
        ((BEFORE_A_MOVE, &asks), "PF--", "waits for input"),
        ((BEFORE_A_MOVE, &loops), "PF--", "endless loop"),
    ] {
        let report = PYTHON.check(&[edit], "--timeout 40");
        assert!(marks(&report) == expected && report.to_string().contains(words), "{report:#}");
    }
}

#[test]
#[ignore = "needs python3"]
fn what_spoils_the_protocol_is_named() {
    let before_a_move = |code: &str| format!("    {code}\n{BEFORE_A_MOVE}");
    for (code, advice) in [
        ("print('moving')", "print anything else to standard error"),
        ("sys.exit()", "must go on until its input ends"),
        ("1 / 0", "crashed"),
        ("draw(snake, food)", "writes more than it is asked for"),
    ] {
        PYTHON.fails(code, &[(BEFORE_A_MOVE, &before_a_move(code))], "PF--", advice);
    }
}

/// Through the library, because the command gives no verdict on slowness while the machine is busy.
#[test]
#[ignore = "needs python3"]
fn a_program_that_sleeps_is_stopped_early() {
    let sleeps = format!("    import time; time.sleep(0.2)\n{BEFORE_A_MOVE}");
    let report = PYTHON.report(&[(BEFORE_A_MOVE, &sleeps)]);
    let failure = report.first_failure().unwrap();
    assert!(failure.detail().contains("don't sleep") && failure.tick <= 10, "{}", failure.detail());
}

#[test]
#[ignore = "needs python3 and a C compiler"]
fn a_program_that_does_not_compile_gets_its_first_error() {
    let two_errors = [("body[0] = head;", "body[0] = head"), ("return food;", "return fod;")];
    let (text, _) = C.output(&two_errors, "");
    assert!(text.contains("doesn't compile: snake.c:") && text.contains("= head"), "{text}");
    assert!(!text.contains("fod") && !text.contains("crashed") && !text.contains("browser"));
    C.fails("no main", &[("int main(", "int mian(")], "F---", "doesn't compile");
    PYTHON.fails("no colon", &[("in body:", "in body")], "F---", "doesn't compile: line ");
    PYTHON.fails("unknown name", &[("return FOOD", "return FOD")], "F---", "crashed");
}

#[test]
fn the_first_error_of_each_compiler_is_found() {
    for (messages, error) in [
        (
            "warning: unused\n --> src/main.rs:1:5\n\nerror[E0425]: no `x`\n --> src/main.rs:9:5\n",
            "src/main.rs:9:5: error[E0425]: no `x`",
        ),
        ("Snake.java:7: error: ';' expected\n  int x\n1 error\n", "Snake.java:7: error: ';'"),
        ("\nSnake.hs:4:9: error:\n    Variable not in scope: x\n", "Variable not in scope: x"),
        ("a.c:2:1: warning: w\na.c:3:1: error: first\na.c:4:1: error: second\n", "error: first;"),
    ] {
        let folder = Folder::new();
        folder.write("messages", messages);
        folder.write("build.sh", "cat messages >&2; exit 1");
        let text = String::from_utf8(folder.run("check snake -- sh build.sh").stdout).unwrap();
        let line = text.lines().find(|line| line.contains("doesn't compile")).expect(&text);
        assert!(line.contains(error) && !text.contains("second"), "{text}");
    }
}
