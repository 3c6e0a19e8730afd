//! A teacher's own exercise. Most tests use a shell script, so that they need only Rust.

mod comparing;
mod manifest;
mod packing;
mod paint;

use std::process::Output;

use serde_json::Value;

use crate::variants::Edit;
use crate::{Folder, succeeded};

/// A dot on a strip of 4×1 cells. The seed says where it starts, `right` and `w` move it, the
/// pointer places it, and space changes its colour.
const STRIP: &str = r#"
zoom=1 ground="0 0 0" dot="3 3 3" lit="3 0 0"
x=$((GIFCAST_SEED % 4))
draw() {
  echo "P3 $((4 * zoom)) $zoom 3"
  i=0
  while [ $i -lt $((4 * zoom * zoom)) ]; do
    cell=$((i % (4 * zoom) / zoom))
    color=$ground
    if [ $cell = $x ]; then color=$dot; fi
    echo "$color"
    i=$((i + 1))
  done
}
draw
while read -r tick words; do
  for word in $words; do
    case $word in
      right | w) x=$(((x + 1) % 4)) ;;
      @*) x=${word#@}; x=$((${x%,*} / zoom)) ;;
      space) dot=$lit ;;
    esac
  done
  draw
done
"#;

const MANIFEST: &str = r#"title = "Strip"
solution = ["sh", "solution.sh"]

[[task]]
name = "moves"
keys = "moves.keys"    # a key file; the task lasts until its last tick
points = 2
hint = "x grows to the right."
"#;

#[track_caller]
fn edited(text: &str, edits: &[Edit]) -> String {
    edits.iter().fold(text.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "there is no {from:?}");
        text.replace(from, to)
    })
}

/// A folder with the exercise `strip`. `more` is added to its one task.
fn strip(more: &str) -> Folder {
    let folder = Folder::new();
    folder.write("strip/exercise.toml", format!("{MANIFEST}{more}"));
    folder.write("strip/solution.sh", STRIP);
    folder.write("strip/moves.keys", "1 right\n3 space\n4\n");
    folder
}

fn pack(folder: &Folder) -> Output {
    folder.run("exercise pack strip -o pack")
}

/// The same folder, with the students' copy in `pack`.
#[track_caller]
fn packed(folder: Folder) -> Folder {
    succeeded(pack(&folder));
    folder
}

#[track_caller]
fn report_in(output: &Output) -> Value {
    assert!(!output.stdout.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The report on the strip's solution after these `edits`.
#[track_caller]
fn check(folder: &Folder, exercise: &str, edits: &[Edit]) -> Value {
    folder.write("mine.sh", edited(STRIP, edits));
    let output = folder.run(&format!("check {exercise} --json -- sh mine.sh"));
    report_in(&output)
}

/// What the first task of `pack` says about these `edits`.
#[track_caller]
fn detail(folder: &Folder, edits: &[Edit]) -> String {
    check(folder, "pack", edits)["tasks"][0]["detail"].as_str().unwrap().to_owned()
}

/// All files below `name`, from there.
fn files_in(folder: &Folder, name: &str) -> Vec<String> {
    let root = folder.path(name);
    let entries = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| !entry.file_type().is_dir());
    files.map(|file| file.path().strip_prefix(&root).unwrap().display().to_string()).collect()
}
