//! `gifcast new`: each starter runs by the very commands that are printed.

#[cfg(unix)]
use gifcast_exercise::{Language, Skeletons};

use crate::{Folder, assert_fails, succeeded};

#[cfg(unix)]
fn assert_runs(language: &str) {
    let folder = Folder::new();
    let mut new = folder.command(crate::GIFCAST, &format!("new --lang {language} --"));
    let printed =
        String::from_utf8(succeeded(new.arg("-it's $my game").output().unwrap())).unwrap();
    let commands = printed.split_once("Start it with:").unwrap().1;

    folder.write("keys", "1 up\n2 -up space\n3 left\n4 right down\n5 right");
    let options = "run --headless --timeout 100 --keys ../keys --record ../a.gif";
    let mut shell = folder.shell(&commands.replacen("run", options, 1));
    succeeded(shell.env_remove("CARGO_TARGET_DIR").output().unwrap());
    let expected = [[85; 3], [255, 0, 0], [255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0]];
    let pictures = folder.pictures("a.gif");
    assert_eq!(crate::corners(&pictures), expected);
    assert!(pictures.iter().all(|picture| picture.shows(1, &picture.pixels[..1])));
}

#[cfg(unix)]
#[test]
fn rust() {
    assert_runs("Rust");
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3"]
fn python() {
    assert_runs("py");
}

#[cfg(unix)]
#[test]
#[ignore = "needs a C compiler"]
fn c() {
    assert_runs("c");
}

#[cfg(unix)]
#[test]
#[ignore = "needs ghc"]
fn haskell() {
    assert_runs("haskell");
}

#[cfg(unix)]
#[test]
#[ignore = "needs a JDK"]
fn java() {
    assert_runs("java");
}

#[test]
fn it_never_overwrites_and_then_writes_nothing() {
    let folder = Folder::new();
    folder.write("Cargo.toml", "mine");
    assert_fails(&folder.run("new . --lang rust"), 1, &["Cargo.toml exists already"]);
    assert!(folder.read("Cargo.toml") == b"mine" && !folder.path("src").exists());

    succeeded(folder.run("new . --lang python"));
    assert_fails(&folder.run("new Cargo.toml/game --lang c"), 1, &["can't write"]);
    assert_fails(&folder.run("new other --lang cobol"), 2, &["python, c, rust, haskell, java"]);
}

/// Each skeleton runs but fails, and each solution passes, by the commands that `new` prints.
#[cfg(unix)]
fn assert_exercises_work(language: Language) {
    for Skeletons { exercise, .. } in Skeletons::ALL {
        let folder = Folder::new();
        let new = format!("new . --lang {} --exercise {exercise}", language.name());
        let printed = String::from_utf8(succeeded(folder.run(&new))).unwrap();
        let run = |start: &str, options: &str| {
            let line = printed.lines().find(|line| line.contains(start)).unwrap().trim();
            assert!(folder.text("README.md").contains(line), "{line}");
            let script = line.replacen(start, &format!("{start} --timeout 60 {options}"), 1);
            folder.shell(&script).env_remove("CARGO_TARGET_DIR").output().unwrap()
        };
        succeeded(run("gifcast run", "--headless --ticks 3"));
        let check = format!("gifcast check {exercise}");
        let report: serde_json::Value =
            serde_json::from_slice(&run(&check, "--json").stdout).unwrap();
        assert!(crate::checker::marks(&report).contains('F'), "{report}");
        let says_where_to_start = report.to_string().contains("start with field_positions");
        assert!(says_where_to_start || *exercise != "snake", "{report}");

        // Build tools go by the time of a file, which may be as coarse as a second.
        std::thread::sleep(std::time::Duration::from_millis(1100));
        let solution = crate::solutions::solution(exercise, language);
        folder.write(&solution.source_file, &solution.source);
        let solved = run(&check, "");
        assert!(solved.status.success(), "{}", String::from_utf8_lossy(&solved.stdout));
    }
}

#[cfg(unix)]
#[test]
fn the_exercises_in_rust() {
    assert_exercises_work(Language::Rust);
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3"]
fn the_exercises_in_python() {
    assert_exercises_work(Language::Python);
}

#[cfg(unix)]
#[test]
#[ignore = "needs a C compiler"]
fn the_exercises_in_c() {
    assert_exercises_work(Language::C);
}

#[cfg(unix)]
#[test]
#[ignore = "needs ghc"]
fn the_exercises_in_haskell() {
    assert_exercises_work(Language::Haskell);
}

#[cfg(unix)]
#[test]
#[ignore = "needs a JDK"]
fn the_exercises_in_java() {
    assert_exercises_work(Language::Java);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs a C compiler, ghc, a JDK, and Linux with Landlock"]
fn the_starters_commands_work_in_the_sandbox() {
    for language in [Language::C, Language::Rust, Language::Haskell, Language::Java] {
        let folder = Folder::new();
        let solution = crate::solutions::solution("snake", language);
        solution.write(&folder.path("a")).unwrap();
        let check = format!("gifcast check snake --each a --timeout 60 -- {}", solution.command);
        let output = folder.shell(&check).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    }
}

/// A recursion shows its frames this way, and the program must end well when its input does.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs python3, a C compiler, ghc and a JDK"]
fn the_plumbing_shows_a_frame_and_waits_wherever_it_is_called() {
    for language in Language::ALL {
        // Each paints a box that reaches over the edge, and shows that until the input ends.
        let (from, to) = match language {
            Language::Python => (
                "    show_picture(picture)\n\n",
                "    picture.paint_box(-1, -1, 2, 2, (3, 0, 0))\n    while True: show_and_wait(picture)\n",
            ),
            Language::C => (
                "show_picture(picture);\n}",
                "paint_box(picture, -1, -1, 2, 2, (Color){3, 0, 0}); for (;;) show_and_wait(picture); }",
            ),
            Language::Rust => (
                "show_picture(&picture);",
                "picture.paint_box(-1, -1, 2, 2, (3, 0, 0)); loop { show_and_wait(&picture); }",
            ),
            Language::Haskell => (
                "void (everyTick draw tick (1, 1, 1))",
                "showAndWait (paint 32 32 (\\at -> if at == (0, 0) then (3, 0, 0) else (1, 1, 1))) >> play _dice",
            ),
            Language::Java => (
                "Screen.showPicture(picture);",
                "picture.paintBox(-1, -1, 2, 2, new Color(3, 0, 0)); while (true) Screen.showAndWait(picture);",
            ),
        };
        let folder = Folder::new();
        let mut starter = gifcast_exercise::Starter::colors(language);
        starter.source = starter.source.replacen(from, to, 1);
        starter.write(&folder.path("")).unwrap();
        let mut shell =
            folder.shell(&format!("printf '1\\n2 up\\n' | timeout 100 {}", starter.command));
        let frames = succeeded(shell.env_remove("CARGO_TARGET_DIR").output().unwrap());
        let frame = format!("P3 32 32 3\n3 0 0\n{}", "1 1 1\n".repeat(1023));
        assert!(frames == frame.repeat(3).as_bytes(), "{language:?}");
    }
}
