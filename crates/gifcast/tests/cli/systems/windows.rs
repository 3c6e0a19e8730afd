//! What only Windows has.

use std::os::windows::fs::OpenOptionsExt;

use super::python::typed;
use crate::{Folder, GIFCAST, assert_fails, succeeded};

#[test]
fn the_examples_in_the_help_are_written_for_its_shells() {
    let folder = Folder::new();
    let help = |command| String::from_utf8(succeeded(folder.run(command))).unwrap();
    assert!(help("show --help").contains(r"  .\simulation | gifcast show"));
    assert!(!help("run --help").contains("python3"));

    let logic = help("logic simplify --help");
    let example = logic.split_once("Examples:\n").unwrap().1.lines().next().unwrap();
    assert!(example.contains(" & ") && !example.contains('\''), "{example}");
    assert!(!succeeded(typed(&folder, example)).is_empty());
}

#[test]
fn a_folder_that_the_tab_key_has_completed_is_explained() {
    let folder = Folder::new();
    folder.write("my class/ada/snake.py", "");
    let output = typed(&folder, r#"gifcast check snake --each ".\my class\" --no-sandbox"#);
    assert_fails(&output, 2, &["backslash", r#"write ".\my class""#]);
}

#[test]
fn a_table_that_a_spreadsheet_holds_open_is_named() {
    let folder = Folder::new();
    let mut options = std::fs::File::options();
    let _held = options.write(true).create(true).share_mode(1).open(folder.path("a.csv")).unwrap();
    assert_fails(&folder.run("check snake --csv a.csv"), 1, &["a.csv", "close it"]);
}

#[test]
fn cmd_gets_its_line_with_the_quotes_in_it() {
    let folder = Folder::new();
    folder.write("a frame", "P3 1 1 1 1 0 0\n");
    let mut run = folder.command(GIFCAST, "run --headless --timeout 100 --record a.gif -- cmd /c");
    succeeded(run.arg(r#"type "a frame""#).output().unwrap());
    assert_eq!(crate::corners(&folder.pictures("a.gif")), [[255, 0, 0]]);
}
