//! A student's and a teacher's first steps in Python, typed as they are printed.

use std::path::Path;
use std::process::Output;

use gifcast_exercise::Language;
use gifcast_testing::eventually;
use serde_json::Value;

use crate::solutions::solution;
use crate::{Folder, GIFCAST, corners, succeeded};

/// Types the `lines` into the system's own shell.
pub fn typed(folder: &Folder, lines: &str) -> Output {
    let script = if cfg!(windows) { "typed.cmd" } else { "typed.sh" };
    folder.write(script, lines);
    let mut shell = match cfg!(windows) {
        true => folder.command("cmd", "/q /c typed.cmd"),
        false => folder.command("sh", script),
    };
    let ours = std::path::absolute(Path::new(GIFCAST).parent().unwrap()).unwrap();
    let path = std::env::var_os("PATH").unwrap();
    let folders = [ours].into_iter().chain(std::env::split_paths(&path));
    shell.env("PATH", std::env::join_paths(folders).unwrap()).output().unwrap()
}

#[test]
#[ignore = "needs Python"]
fn a_new_program_runs_by_the_printed_commands() {
    let folder = Folder::new();
    let printed = succeeded(typed(&folder, r#"gifcast new "Ada's game & co" --lang python"#));
    let printed = String::from_utf8(printed).unwrap();
    let commands = printed.split_once("Start it with:").unwrap().1;

    folder.write("keys", "1 up\r\n2 left\r\n");
    let options = "gifcast run --headless --timeout 100 --keys ../keys --record ../a.gif";
    succeeded(typed(&folder, &commands.replace("gifcast run", options)));
    assert_eq!(corners(&folder.pictures("a.gif")), [[85; 3], [255, 0, 0], [0, 255, 0]]);
}

#[test]
#[ignore = "needs Python"]
fn each_name_of_python_starts_it_and_its_pipe_is_shown() {
    let folder = Folder::new();
    folder.write("dot.py", "print('P3 1 1 255 1 2 3')");
    for name in ["python3", "py"] {
        folder
            .status_of(&format!("run --headless --timeout 100 --record {name}.gif {name} dot.py"));
        assert_eq!(corners(&folder.pictures(&format!("{name}.gif"))), [[1, 2, 3]]);
    }
    let python = gifcast_source::python();
    succeeded(typed(&folder, &format!("{python} dot.py | gifcast show --headless --record a.gif")));
    assert_eq!(corners(&folder.pictures("a.gif")), [[1, 2, 3]]);
}

#[test]
#[ignore = "needs Python"]
fn a_saved_file_starts_its_program_again() {
    let folder = Folder::new();
    let dot =
        |red: u8| format!("while True:\n  print('P3 1 1 255 {red} 0 0', flush=True)\n  input()");
    folder.write("dot.py", dot(1));
    let run = folder.start("run --port 0 --timeout 100 --watch dot.py -- python3 dot.py");
    let site = run.site();
    eventually("it shows", || site.still().at(0, 0) == [1, 0, 0]);
    folder.write("dot.py", dot(2));
    eventually("the change shows", || site.still().at(0, 0) == [2, 0, 0]);
}

#[test]
#[ignore = "needs Python"]
fn a_class_is_marked() {
    let folder = Folder::new();
    succeeded(folder.run("new class/bob --lang python --exercise maze"));
    folder.write("class/Zoë/maze.py", solution("maze", Language::Python).source);
    let check = "check maze --each class/*/ --no-sandbox --timeout 60 --json --csv marks.csv";
    let output = folder.run(check);
    let reports = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let passed: Vec<Value> = reports.map(|report| report.unwrap()["passed"].clone()).collect();
    assert_eq!(passed, [true, false], "{output:?}");
    assert!(String::from_utf8(folder.read("marks.csv")).unwrap().contains("Zoë"));
}

#[test]
#[ignore = "needs Python"]
fn a_teachers_exercise_is_packed_and_checked() {
    let folder = Folder::new();
    succeeded(folder.run("exercise new paint"));
    succeeded(folder.run("exercise pack paint -o students --timeout 60"));
    let check = |file: &str| folder.run(&format!("check students --timeout 60 -- python3 {file}"));
    succeeded(check("paint/solution.py"));
    let skeleton = check("paint/skeleton.py");
    assert_eq!(skeleton.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&skeleton.stdout).contains("check students --watch"));
}
