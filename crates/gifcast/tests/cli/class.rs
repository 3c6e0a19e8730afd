//! `gifcast check --each`: the marks of a class, whatever goes wrong around them.

use gifcast_testing::{Process, eventually, signal};
use serde_json::Value;

use crate::checker::{marks, python, python_with};
use crate::{Folder, assert_fails, succeeded};

#[test]
#[ignore = "needs python3"]
fn a_class_is_graded_whatever_its_programs_do() {
    let folder = Folder::new();
    let leaves_child = format!(
        "import subprocess\nopen('id', 'a').write(f\"{{subprocess.Popen(['sleep', '100']).pid}} \")\n{}",
        python()
    );
    let class = [
        ("0042", &python()[..]),
        ("=1+1", "raise Exception('=HYPERLINK(\"x\"),\\x1b<b>')"),
        ("floods", "import sys\nwhile True: print('y' * 999); print('y' * 999, file=sys.stderr)"),
        ("hangs", &python_with(&[("    head = (", "    while True: pass\n    head = (")])),
        ("leaves", &leaves_child),
    ];
    for (name, source) in class {
        folder.write(&format!("{name}/snake.py"), source);
    }
    let script = "gifcast check snake --each * --no-sandbox --timeout 3 --csv marks.csv --junit marks.xml -- python3 snake.py";
    let output = folder.shell(script).output().unwrap();
    assert!(
        output.status.code() == Some(1)
            && output.stdout.ends_with(b"2 of 5 pass all four tasks.\n")
    );

    let table = String::from_utf8(folder.read("marks.csv")).unwrap();
    let rows = [
        "\"folder\",\"passed\",\"points\",\"board\",\"movement\",\"food\",\"game-over\",\"remarks\",\"name\",\"id\",\"status\"",
        "\"'0042\",1,4,1,1,1,1,\"\"",
        "\"'=1+1\",0,0,0,0,0,0,\"In the first frame: the program crashed",
        "\"floods\",0,0,0,0,0,0,\"In the first frame: the program's output is wrong",
        "\"hangs\",0,1,1,0,0,0,\"At tick 1: the program hangs",
        "\"leaves\",1,4,1,1,1,1,",
    ];
    assert!(
        table.lines().count() == 6
            && table.lines().zip(rows).all(|(line, row)| line.starts_with(row)),
        "{table}"
    );
    assert!(table.contains("Exception: =HYPERLINK(\"\"x\"\"),<b>") && !table.contains('\x1b'));
    if cfg!(target_os = "linux") {
        assert!(table.contains("It left processes running, which were ended.\",\"leaves\""));
        let is_running =
            |id| std::fs::read(format!("/proc/{id}/cmdline")).is_ok_and(|line| !line.is_empty());
        assert!(
            !String::from_utf8(folder.read("leaves/id"))
                .unwrap()
                .split_whitespace()
                .any(is_running)
        );
    }

    let count = "import xml.etree.ElementTree as x; t = x.parse('marks.xml'); print(*(len(t.findall('.//' + n)) for n in ['testcase', 'failure']))";
    assert_eq!(succeeded(folder.command("python3", "-c").arg(count).output().unwrap()), b"20 11\n");
}

#[test]
fn a_misplaced_file_is_named_and_a_mistyped_command_marks_nobody() {
    let folder = Folder::new();
    for file in ["a/snake.sh", "b/snake/Snake.sh", "Müller/notes.txt"] {
        folder.write(file, "exit 3");
    }
    let output =
        folder.run("check snake --each a b Müller --no-sandbox --csv marks.csv -- sh snake.sh");
    assert!(String::from_utf8(output.stderr).unwrap().contains("Müller: not marked, because"));
    let table = String::from_utf8(folder.read("marks.csv")).unwrap();
    let remarks = [
        "\u{feff}\"folder\"",
        "crashed (exit status: 3). Not checked: movement, food, game-over.",
        "here, but there is \"\"snake/Snake.sh\"\".",
        "there is no \"\"snake.sh\"\" here.",
    ];
    assert_eq!(
        table.lines().zip(remarks).filter(|(row, remark)| row.contains(remark)).count(),
        4,
        "{table}"
    );

    let output =
        folder.run("check snake --each a b --no-sandbox --csv marks.csv -- pyton snake.sh");
    assert_fails(&output, 1, &["in every folder", "pyton"]);
    assert_eq!(folder.read("marks.csv"), table.as_bytes());
    let alone = String::from_utf8(folder.run("check snake pyton snake.sh").stdout).unwrap();
    assert!(alone.contains("can't start") && !alone.contains("browser"), "{alone}");
}

#[test]
fn a_missing_compiler_marks_nobody() {
    let folder = Folder::new();
    folder.write("a/snake.c", "");
    let script =
        "gifcast check snake --each a --no-sandbox --csv marks.csv -- sh -c 'no-cc snake.c'";
    assert_fails(&folder.shell(script).output().unwrap(), 1, &["nothing was marked", "no-cc"]);
    assert!(!folder.path("marks.csv").exists());
}

#[test]
#[ignore = "needs python3"]
fn the_time_in_which_a_check_is_suspended_costs_no_marks() {
    let folder = Folder::new();
    let waits =
        "import os, time\nopen('started', 'w')\nwhile not os.path.exists('go'): time.sleep(0.01)";
    folder.write("snake.py", format!("{waits}\n{}", python()));
    let mut check = folder.start("check snake --json --timeout 2 -- python3 snake.py");
    eventually("it has started", || folder.path("started").exists());
    assert!(signal(check.id(), "STOP"));
    // That is longer than the limit for the whole check.
    std::thread::sleep(std::time::Duration::from_secs(41));
    assert!(signal(check.id(), "CONT"));
    std::thread::sleep(std::time::Duration::from_millis(200));
    folder.write("go", "");
    assert!(check.wait().success(), "{}", check.output());
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn too_few_descriptors_for_all_jobs_cost_no_marks() {
    let folder = Folder::new();
    for student in 0..12 {
        folder.write(&format!("{student}/snake.py"), python());
    }
    let script = "ulimit -n 64; gifcast check snake --each */ --jobs 40 -- python3 snake.py";
    let table = succeeded(folder.shell(script).output().unwrap());
    assert!(table.ends_with(b"12 of 12 pass all four tasks.\n"));
}

/// Other systems need other numbers of descriptors to get as far.
#[cfg(target_os = "linux")]
#[test]
fn a_machine_that_cannot_run_the_check_gives_no_marks() {
    let folder = Folder::new();
    folder.write("a/snake.sh", "exit 3");
    let table = "folder,passed\na,1\n";
    folder.write("marks.csv", table);
    for (limit, cause) in [("-n 10", "Too many open files"), ("-f 0", "no room")] {
        let check = "gifcast check snake --each a --no-sandbox --csv marks.csv -- sh snake.sh";
        let output = folder.shell(&format!("ulimit {limit}; {check}")).output().unwrap();
        assert_fails(&output, 1, &["nothing was marked", cause]);
        assert_eq!(folder.text("marks.csv"), table);
    }
}

#[test]
fn a_hand_in_that_the_machine_has_killed_is_checked_again() {
    let folder = Folder::new();
    folder.write("a/snake.sh", "test -e killed && exit 3; touch killed; kill -KILL $$");
    folder.write("b/snake.sh", "exit 4");
    let output = folder.run("check snake --each a b --jobs 2 --no-sandbox -- sh snake.sh");
    let table = String::from_utf8(output.stdout).unwrap();
    assert!(table.contains("exit status: 3") && !table.contains("SIGKILL"), "{table}");
}

#[test]
fn ctrl_c_keeps_the_marks_so_far_and_those_of_the_run_before() {
    let folder = Folder::new();
    folder.write("a/snake.sh", "exit 3");
    folder.write("b/snake.sh", "touch started; sleep 100");
    folder.write("c/snake.sh", "exit 3");
    let before = "folder;passed\na;1\nb;1\nc;1\n";
    folder.write("marks.csv", before);
    let options = "--jobs 1 --no-sandbox --json --csv marks.csv --junit marks.xml";
    let script = format!("exec gifcast check snake --each a b c {options} -- sh snake.sh >json");
    let mut check = Process::spawn(&mut folder.shell(&script));
    eventually("the second is running", || folder.path("b/started").exists());
    assert_eq!(check.end_with("INT").code(), Some(1));

    let table = folder.text("marks.csv");
    let rows: Vec<_> = table.lines().collect();
    assert!(rows[1].starts_with("\"a\",0,0,0,0,0,0,"), "{table}");
    let unmarked = ",\"\"".repeat(6) + ",\"Not marked, because the check was interrupted.\"";
    assert_eq!(
        rows[2..],
        ["b", "c"].map(|name| format!("\"{name}\"{unmarked},\"{name}\",\"\",\"interrupted\""))
    );
    assert_eq!(folder.text("marks.before-1.csv"), before);
    assert_eq!(folder.text("marks.xml").matches("<error ").count(), 8);

    let lines: Vec<Value> = folder.text("json").lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(marks(&lines[0]), "F---");
    assert_eq!(lines[1].get("passed"), Some(&Value::Null));
    assert_eq!(lines[1]["error"], "the check was interrupted");
}

#[cfg(target_os = "linux")]
#[test]
fn an_output_that_fails_takes_no_other_with_it() {
    let folder = Folder::new();
    folder.write("snake.sh", "echo 'P1 1 1 0'; cat >/dev/null");
    let output = folder.run("check snake --json --csv /dev/full --junit marks.xml -- sh snake.sh");
    assert_fails(&output, 1, &["/dev/full", "make room"]);
    assert_eq!(marks(&serde_json::from_slice(&output.stdout).unwrap()), "F---");
    assert!(folder.text("marks.xml").contains("\">In the first frame: the picture has 1×1 pixels"));

    // Only the remark has a character that is not ASCII.
    folder.run("check snake --csv marks.csv -- sh snake.sh");
    let table = folder.text("marks.csv");
    assert!(table.starts_with("\u{feff}\"folder\"") && table.contains('×'));

    let script = "ulimit -f 0; gifcast check snake --csv marks.csv -- sh snake.sh";
    assert_fails(&folder.shell(script).output().unwrap(), 1, &["marks.csv", "make room"]);
    assert_eq!(folder.text("marks.csv"), table);
}

#[test]
fn checking_one_student_again_keeps_the_marks_of_the_others() {
    let folder = Folder::new();
    folder.write("a/snake.sh", "exit 3");
    folder.write("b/snake.sh", "exit 4");
    let check = |folders: &str| {
        let options = "--no-sandbox --csv marks.csv --junit marks.xml";
        folder.run(&format!("check snake --each {folders} {options} -- sh snake.sh"));
        ["marks.csv", "marks.xml"].map(|name| folder.text(name))
    };
    check("a");
    let whole_class = check("a b");
    assert!(whole_class.iter().all(|text| text.contains("exit status: 4")));
    assert_eq!(folder.path("").read_dir().unwrap().count(), 4);
    check("b");
    assert_eq!(
        ["marks.before-1.csv", "marks.before-1.xml"].map(|name| folder.text(name)),
        whole_class
    );
}

#[test]
fn a_table_for_a_pipe_or_for_standard_output_costs_no_other_output() {
    let folder = Folder::new();
    let script = "mkfifo pipe; exec gifcast check snake --csv pipe --junit marks.xml -- true";
    let mut check = Process::spawn(&mut folder.shell(script));
    check.wait_for("may wait for a reader");
    check.wait_for("FAIL  board");
    assert!(folder.text("marks.xml").ends_with("</testsuites>\n"));
    assert!(folder.text("pipe").starts_with("\"folder\""));
    assert_eq!(check.wait().code(), Some(1));

    folder.shell("gifcast check snake --csv /dev/stdout -- true >both").output().unwrap();
    assert!(
        folder.text("both").starts_with("\"folder\"")
            && folder.text("both").contains("FAIL  board")
    );
}
