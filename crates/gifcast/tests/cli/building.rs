//! `gifcast check` without a command: it finds the source, builds it and runs it.

use gifcast_exercise::Language;
use serde_json::Value;

use crate::checker::marks;
use crate::solutions::solution;
use crate::{Folder, GIFCAST, assert_fails};

fn snake(language: Language) -> String {
    solution("snake", language).source
}

fn files_in(folder: &Folder) -> Vec<std::path::PathBuf> {
    let entries = walkdir::WalkDir::new(folder.path("")).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().into_path()).collect()
}

/// Checks that nothing is left behind, in the hand-ins or among the temporary files.
fn check_each(folder: &Folder, options: &str) -> Vec<Value> {
    let (before, temporary) = (files_in(folder), Folder::new());
    let script = format!("gifcast check snake --each * --json --timeout 60 {options}");
    let (mut check, state) = (folder.shell(&script), Folder::new());
    check.env("TMPDIR", temporary.path("")).env("XDG_STATE_HOME", state.path(""));
    let output = check.output().unwrap();
    assert_eq!((files_in(folder), files_in(&temporary).len()), (before, 1));
    let reports = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let reports: Vec<Value> = reports.map(Result::unwrap).collect();
    assert!(!reports.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    reports
}

#[test]
#[ignore = "needs python3, C and C++ compilers, ghc, a JDK, and Linux with Landlock"]
fn hand_ins_as_they_come_are_built_in_the_sandbox() {
    let folder = Folder::new();
    let python = format!("\u{feff}{}", snake(Language::Python)).replace('\n', "\r\n");
    let utf16: Vec<u8> = python.encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("a/Übung 1/snake.py.txt", utf16);
    folder.write("b/-SNAKE.C", snake(Language::C) + "int one(void);\nint two() { return one(); }");
    folder.write("b/helper.c", "int one(void) { return 1; }");
    let cpp = snake(Language::C).replace("malloc(", "(Color *)malloc(");
    folder.write("c/snake.cpp", format!("#include <vector>\n{cpp}"));
    folder.write("d/snake-1.hs", snake(Language::Haskell).replace("module Main", "module Snake"));
    let java = format!("\u{feff}// class Not {{\npackage course.week1;\n{}", snake(Language::Java));
    let (game, dice) = java.split_once("final class Dice").unwrap();
    folder.write("e/student_123_Snake-2.java", game);
    let imports = "package course.week1;\nimport java.util.*;";
    folder.write("e/student_123_Dice-2.java", format!("{imports}\npublic final class Dice{dice}"));
    folder.write("f/main (1).rs", snake(Language::Rust));
    solution("snake", Language::Rust).write(&folder.path("g/project")).unwrap();

    let reports = check_each(&folder, "");
    assert_eq!(reports.len(), 7);
    for report in reports {
        assert_eq!(marks(&report), "PPPP", "{report}");
    }
}

#[test]
#[ignore = "needs python3, a C compiler, ghc, a JDK, and Linux with Landlock"]
fn only_what_does_not_compile_is_the_students_fault() {
    let folder = Folder::new();
    let broken = [
        ("a/snake.c", "int main(void) {\n    return nothing;\n}", "snake.c:2"),
        ("b/Snake-1.java", "public class Snake {\n    int x = nothing;\n}", "Snake-1.java:2"),
        ("c/snake.hs.txt", "main :: IO ()\nmain = nothing", "snake.hs.txt:2"),
        ("d/snake.rs", "fn main() {\n    nothing\n}", "snake.rs:2"),
        ("e/snake.py", "import sys\nif nothing", "line 2"),
    ];
    broken.iter().for_each(|(name, text, _)| folder.write(name, text));
    folder.write("f/essay.pdf", "");
    folder.write("g/snake.py", "1");
    folder.write("g/snake-1.py", "2");

    for options in ["", "--no-sandbox"] {
        let reports = check_each(&folder, options);
        for (report, (_, _, place)) in reports.iter().zip(broken) {
            let detail = report["tasks"][0]["detail"].as_str().unwrap();
            assert!(detail.contains(&format!("doesn't compile: {place}")), "{report}");
        }
        assert!(reports[5]["error"].as_str().unwrap().contains("no program"));
        assert!(reports[6]["error"].as_str().unwrap().ends_with("snake-1.py, snake.py"));
    }
}

#[test]
#[ignore = "needs a C compiler, and Linux with Landlock"]
fn the_compiler_is_in_the_sandbox_too() {
    let (folder, lecturers) = (Folder::new(), Folder::new());
    lecturers.write("solution.c", snake(Language::C));
    folder.write("a/snake.c", format!("#include {:?}", lecturers.path("solution.c")));
    let report = &check_each(&folder, "")[0];
    assert!(marks(report) == "F---" && report.to_string().contains("denied"), "{report}");
}

#[test]
fn a_failure_of_what_was_built_leaves_nothing_behind() {
    let (folder, temporary) = (Folder::new(), Folder::new());
    folder.write("snake.rs", snake(Language::Rust).replace("head != food", "true"));
    let mut check = folder.command(GIFCAST, "check snake --timeout 60");
    let output = check.env("TMPDIR", temporary.path("")).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.starts_with("snake.rs\n") && text.contains("did not grow"), "{text}");
    assert!(text.ends_with("\n  gifcast check snake --watch --timeout 60\n"), "{text}");
    assert_eq!((files_in(&folder).len(), files_in(&temporary).len()), (2, 1));
}

#[test]
fn a_student_is_told_what_is_missing() {
    let (folder, tools) = (Folder::new(), Folder::new());
    let check = || {
        let mut check = folder.command(GIFCAST, "check snake");
        check.env("PATH", tools.path("")).output().unwrap()
    };
    assert_fails(&check(), 1, &["no program for snake", "gifcast check snake -- "]);
    folder.write("Snake.java", snake(Language::Java));
    assert_fails(&check(), 1, &["a JDK for Java is not installed"]);

    // macOS has a javac that only fails, until a JDK is installed.
    std::os::unix::fs::symlink("/usr/bin/false", tools.path("javac")).unwrap();
    assert_fails(&check(), 1, &["a JDK for Java is not installed, or doesn't work"]);

    folder.write("snake.c", snake(Language::C));
    assert_fails(&check(), 1, &["more than one program: Snake.java, snake.c"]);
}
