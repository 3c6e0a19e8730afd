//! The students' copy.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use super::{MANIFEST, STRIP, check, detail, edited, files_in, pack, packed, strip};
use crate::checker::marks;
use crate::{Folder, assert_fails, succeeded};

fn hand_out(folder: &Folder, files: &str) {
    folder.write("strip/exercise.toml", format!("files = [{files}]\n{MANIFEST}"));
}

#[test]
fn students_get_only_what_is_meant_for_them() {
    let folder = strip("# sh solution.sh takes a modulus");
    for name in ["solution.sh~", "notes.txt", "build/a.out", ".git/copy", "skeleton.py.bak"] {
        folder.write(&format!("strip/{name}"), STRIP);
    }
    folder.write("strip/levels/resolution.txt", "4x1");
    folder.write("strip/Handout.md", "\u{feff}Edit {source_file}.\r\n{check}\r\n");
    hand_out(&folder, "'levels/resolution.txt'");
    let folder = packed(folder);
    let files = files_in(&folder, "pack");
    let level = "levels/resolution.txt";
    assert_eq!(files, ["exercise.toml", "handout.md", level, "tasks/1.frames", "tasks/1.keys"]);
    for file in files {
        assert!(!folder.text(&format!("pack/{file}")).contains("solution.sh"), "{file}");
    }
    for exercise in ["strip", "pack"] {
        let output = folder.run(&format!("new from-{exercise} --lang c --exercise {exercise}"));
        assert!(String::from_utf8_lossy(&output.stderr).contains("no skeleton in c"));
        assert!(String::from_utf8(succeeded(output)).unwrap().contains(&format!("../{exercise}")));
        assert_eq!(files_in(&folder, &format!("from-{exercise}")), ["README.md", level, "strip.c"]);
        let readme = folder.text(&format!("from-{exercise}/README.md"));
        assert_eq!(readme, format!("Edit strip.c.\ngifcast check ../{exercise}\n"));
    }
    fs::remove_dir_all(folder.path("strip")).unwrap();
    assert_eq!(detail(&folder, &[]), "Works.");
    assert_fails(&folder.run("exercise pack pack -o again"), 1, &["packed already"]);
}

#[test]
fn the_solution_is_not_handed_out_in_any_guise() {
    let folder = strip("");
    folder.write("strip/copy.txt", format!("# A copy\n{STRIP}").replace('\n', "\r\n"));
    folder.write("strip/solution.sh.orig", "an older one");
    folder.write("strip/game", b"\x7fELF");
    symlink("solution.sh", folder.path("strip/link.txt")).unwrap();
    let refuse = |words: &[&str]| {
        assert_fails(&pack(&folder), 1, words);
        assert_fails(&folder.run("new mine --lang python --exercise strip"), 1, words);
        assert!(!folder.path("pack").exists() && !folder.path("mine").exists());
    };
    for name in ["solution.sh", "copy.txt", "solution.sh.orig", "game", "link.txt"] {
        hand_out(&folder, &format!("'{name}'"));
        refuse(&["line 1", name, "solution"]);
    }
    // The command tells which file it is, whatever that is called.
    fs::rename(folder.path("strip/solution.sh"), folder.path("strip/answer.sh")).unwrap();
    let manifest = edited(MANIFEST, &[("solution.sh", "answer.sh")]);
    folder.write("strip/answer.sh~", "an older one");
    for name in ["answer.sh", "answer.sh~"] {
        folder.write("strip/exercise.toml", format!("files = '{name}'\n{manifest}"));
        refuse(&["line 1", name, "solution"]);
    }
    folder.write("strip/exercise.toml", manifest);
    for name in ["handout.md", "skeleton.py"] {
        folder.write(&format!("strip/{name}"), STRIP);
        refuse(&[name, "the whole solution"]);
    }
}

#[test]
fn a_solution_that_differs_between_two_runs_is_refused() {
    let counter = "$(echo >> runs; wc -l < runs)";
    for (from, to, words) in [
        ("x + 1", &*format!("x + {counter}"), "first at tick 1 in pixel (2,0)"),
        (
            "dot=$lit",
            "t=$(date +%s); dot=\"$((t % 4)) $((t / 4 % 4)) $((t / 16 % 4))\"",
            "at tick 3",
        ),
    ] {
        let folder = strip("");
        folder.write("strip/solution.sh", edited(STRIP, &[(from, to)]));
        assert_fails(&pack(&folder), 1, &["differs between two runs of task moves", words]);
        assert!(!folder.path("pack").exists());
    }
}

#[test]
fn keys_that_were_recorded_again_are_handed_out_only_on_request() {
    let folder = packed(packed(strip("")));
    let handed_out = folder.text("pack/tasks/1.keys");
    folder.write("strip/moves.keys", "2 right\n");
    assert_fails(&pack(&folder), 1, &["task moves has other keys", "--new-keys"]);
    assert_eq!(folder.text("pack/tasks/1.keys"), handed_out);
    succeeded(folder.run("exercise pack strip -o pack --new-keys"));
    assert!(folder.text("pack/tasks/1.keys").contains("2 right"));
}

#[test]
fn only_an_earlier_pack_is_replaced() {
    let folder = strip("[[task]]\nname = 'again'\nkeys = 'moves.keys'");
    folder.write("notes/week-1.txt", "mine");
    folder.write("file", "mine");
    for target in ["notes", "file", "strip", "."] {
        let before = files_in(&folder, "");
        let output = folder.run(&format!("exercise pack strip -o {target}"));
        assert_fails(&output, 1, &["no earlier pack"]);
        assert_eq!(files_in(&folder, ""), before);
    }

    let folder = packed(folder);
    folder.write("strip/exercise.toml", MANIFEST);
    folder.write("pack/.git/HEAD", "mine");
    folder.write("pack/strip.py", "mine");
    assert_fails(&pack(&folder), 1, &["strip.py is no part of the earlier pack"]);
    assert_eq!(marks(&check(&folder, "pack", &[])), "PP");
    fs::remove_file(folder.path("pack/strip.py")).unwrap();
    assert_eq!(
        files_in(&packed(folder), "pack"),
        [".git/HEAD", "exercise.toml", "handout.md", "tasks/1.frames", "tasks/1.keys"]
    );
}

/// A copy of the pack that the first release with packs has made. It must never be made anew.
fn pinned(place: &str, convert: impl Fn(String) -> String) -> Folder {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/pack-1");
    let folder = Folder::new();
    for entry in walkdir::WalkDir::new(&data).into_iter().flatten() {
        if let Ok(text) = fs::read_to_string(entry.path()) {
            let name = entry.path().strip_prefix(&data).unwrap().display();
            folder.write(&format!("{place}/{name}"), convert(text));
        }
    }
    folder
}

#[test]
fn a_pack_of_format_1_opens_whole_also_after_git_and_zip() {
    let travelled = pinned("pack/strip", |text| text.replace('\n', "\r\n"));
    travelled.write("pack/__MACOSX/strip/._exercise.toml", b"\0\x05\x16\x07");
    travelled.write("pack/strip/.DS_Store", b"\0");
    for folder in [pinned("pack", |text| text), travelled] {
        let report = check(&folder, "pack", &[]);
        assert_eq!((marks(&report).as_str(), report["worth"].as_f64()), ("PPPP", Some(5.5)));
        for (edit, expected) in [
            (("zoom=1", "zoom=3"), "PPPP"),
            (("3 0 0", "2 0 0"), "PFPP"),
            (("color=$ground", "color=\"0 $((cell % 2)) 0\""), "FFPF"),
            (("right | w", "right"), "PPFP"),
            (("GIFCAST_SEED", "1"), "PPFP"),
            (("color=$ground", "color=$ground; [ $cell = 3 ] && color='1 1 1'"), "FFPP"),
        ] {
            assert_eq!(marks(&check(&folder, "pack", &[edit])), expected, "{edit:?}");
        }
        assert!(detail(&folder, &[("x + 1", "x")]).ends_with("x grows to the \"right\" → east."));
        succeeded(folder.run("new mine --lang python --exercise pack"));
        assert_eq!(folder.text("mine/README.md"), "# Strip\n\nEdit strip.py.\n");
        assert_eq!(folder.text("mine/strip.py"), "print(\"P3 1 1 1 0 0 0\")\n");
        assert_eq!(folder.text("mine/levels/one.txt").trim(), "4x1");
    }
}

#[test]
fn a_strangers_pack_runs_nothing_and_stays_within_its_folder() {
    let refuse = |edit: (&str, &str), words: &[&str]| {
        let folder = pinned("pack", |text| text.replace(edit.0, edit.1));
        folder.write("secret.txt", "1");
        symlink("../secret.txt", folder.path("pack/link.txt")).unwrap();
        symlink("..", folder.path("pack/up")).unwrap();
        let before = files_in(&folder, "");
        for command in ["check pack -- true", "new a/b --lang c --exercise pack"] {
            assert_fails(&folder.run(command), 1, words);
        }
        assert_eq!(files_in(&folder, ""), before);
    };
    refuse(("format = 1", "format = 2\nnovelty = true"), &["format 2", "update gifcast"]);
    refuse(("format = 1", "format = 1\nsolution = 'touch ran'"), &["a pack runs no `solution`"]);
    refuse(("format = 1", "solution = 'touch ran'"), &["only a pack has `frames`"]);
    refuse(("name = \"strip\"", "name = \"../../x\""), &["one word"]);
    for path in ["../secret.txt", "levels/../../secret.txt", "link.txt", "up/secret.txt"] {
        refuse(("levels/one.txt", path), &["within the exercise's folder"]);
        refuse(("tasks/1.keys", path), &["within the exercise's folder"]);
    }
    refuse(("levels/one.txt", ".git/config"), &["hidden"]);
}

#[test]
fn damaged_frames_give_no_marks() {
    let folder = pinned("pack", |text| text);
    let frames = folder.text("pack/tasks/1.frames");
    let cuts = (0..frames.len() - 1).step_by(3).map(|end| frames[..end].to_owned());
    let edits =
        [("4x1", "4x0"), ("4x1", "99999x99999"), ("zoom 2", "zoom 0"), ("1*", "4294967295*")];
    for damaged in cuts.chain(edits.map(|edit| edited(&frames, &[edit]))) {
        folder.write("pack/tasks/1.frames", damaged);
        assert_fails(&folder.run("check pack -- true"), 1, &["tasks/1.frames is damaged"]);
    }
}
