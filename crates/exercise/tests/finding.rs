//! Finds the program in folders as students leave them.

use std::fs;
use std::path::Path;

use gifcast_exercise::{Exercise, FindError, Language, Skeletons, Source};
use proptest::prelude::*;

const PYTHON: &str = "print('P3 1 1 3 0 0 0')";
const OTHER: &str = "print('P3 1 1 3 3 3 3')";
const C: &str = "int main(void) { puts(\"P3\"); }";

fn find(files: &[(&str, &str)]) -> Result<Source, FindError> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    Source::find(folder.path(), &Exercise::named("snake").unwrap())
}

#[test]
fn the_first_of_these_files_is_the_program() {
    let skeleton = Skeletons::of("snake").unwrap().starter(Language::Python).source;
    let skeleton = skeleton.replace('\n', "\r\n");
    let folders: &[&[(&str, &str)]] = &[
        &[("SNAKE.PY", PYTHON)],
        &[("snake-1.py", PYTHON)],
        &[("snake.py.txt", PYTHON), ("notes.txt", OTHER)],
        &[("Übung 3/final version/aufgabe.py", PYTHON)],
        &[("snake.py", PYTHON), ("._snake.py", "\0\u{5}"), ("__MACOSX/snake.py", OTHER)],
        &[("snake.py", PYTHON), ("env/pyvenv.cfg", ""), ("env/lib/snake.py", OTHER)],
        &[("snake.py", PYTHON), ("game.py", OTHER), ("test_snake.py", OTHER)],
        &[("snake.py", PYTHON), ("backup/snake.py", PYTHON)],
        &[("snake.py", &skeleton)],
        &[("mine.c", C), ("snake.py", &skeleton)],
        &[("main.py", "import os, snake"), ("snake.py", PYTHON)],
        &[("game.c", C), ("snake.c", "/* main() is in game.c */")],
        &[("main.c", &C.replace("P3", "P2 32 32 3"))],
        &[("main.c", &C.replace("P3", r"P5\n%d %d\n255"))],
        &[("game.py", "print('P1', 32, 32)")],
        &[("game.py", "out.write(b'P4 32 32 ')")],
        &[("snake.c", "int mian(void) {}")],
        &[("src/main.rs", "fn main() { print!(\"P3\") }"), ("src/snake.rs", "")],
    ];
    for files in folders {
        let found = find(files).unwrap_or_else(|error| panic!("{error}: {files:?}"));
        assert_eq!(found.file(), Path::new(files[0].0));
    }
}

#[test]
fn two_candidates_are_both_named() {
    for (name, text) in [("snake (1).py", OTHER), ("snake.c", C), ("new/snake.py", OTHER)] {
        let Err(FindError::Several(found)) = find(&[("snake.py", PYTHON), (name, text)]) else {
            panic!("{name}");
        };
        assert!(found.len() == 2 && found.contains(&name.into()), "{found:?}");
    }
}

#[test]
fn a_script_that_has_nothing_to_do_with_it_is_no_program() {
    let found = find(&[("tidy_up.py", "import shutil; P1, P2 = 'a', 'b'"), ("snake.pdf", "")]);
    assert!(matches!(found, Err(FindError::Nothing { .. })));
}

#[test]
fn what_is_too_large_or_no_text_is_refused() {
    for text in ["#".repeat(2 << 20), "PK\u{3}\u{4}\0".into()] {
        let error = find(&[("snake.py", &text)]).unwrap_err();
        assert!(error.to_string().starts_with("can't read snake.py: it is "), "{error}");
    }
    let names: Vec<String> = (0..201).map(|number| format!("{number}.py")).collect();
    let files: Vec<_> = names.iter().map(|name| (&name[..], "")).collect();
    assert!(matches!(find(&files), Err(FindError::TooManyFiles)));
}

#[cfg(unix)]
#[test]
fn links_are_not_followed() {
    let folder = tempfile::tempdir().unwrap();
    let student = folder.path().join("student");
    fs::create_dir(&student).unwrap();
    fs::write(folder.path().join("snake.py"), PYTHON).unwrap();
    std::os::unix::fs::symlink("../snake.py", student.join("snake.py")).unwrap();
    std::os::unix::fs::symlink("..", student.join("up")).unwrap();
    assert!(matches!(
        Source::find(&student, &Exercise::named("snake").unwrap()),
        Err(FindError::Nothing { .. })
    ));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_file_with_the_exercises_name_is_found_whatever_it_holds(
        text in r#"(main|class|é|[(){}"'\\/* \n]){0,30}"#,
    ) {
        prop_assert!(find(&[("Snake.java", &text)]).is_ok());
    }
}
