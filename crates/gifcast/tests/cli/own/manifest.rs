//! `exercise.toml` as people write it.

use super::{MANIFEST, check, edited, strip};
use crate::checker::marks;
use crate::{Folder, assert_fails};

const COMMAND: &str = r#"["sh", "solution.sh"]"#;

#[test]
fn other_ways_to_write_it_give_the_same_exercise() {
    let edit = |from, to| edited(MANIFEST, &[(from, to)]).into_bytes();
    let utf_16 = format!("\u{feff}{MANIFEST}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ways = [
        format!("\u{feff}{MANIFEST}").replace('\n', "\r\n").into_bytes(),
        utf_16,
        edit(COMMAND, "'sh solution.sh'"),
        edit(COMMAND, "['sh \"solution.sh\"']"),
        edit(COMMAND, "'cp solution.sh built && sh built'"),
        edit("points = 2", "Points = '2'"),
        edit("[[task]]", "[[tasks]]"),
        edit("[[task]]", "[task]"),
        edit("\"moves.keys\"", "'.\\Moves.keys'"),
    ];
    std::thread::scope(|scope| {
        for way in &ways {
            scope.spawn(move || {
                let folder = strip("");
                folder.write("strip/exercise.toml", way);
                let report = check(&folder, "strip", &[]);
                assert_eq!(report["points"], 2.0, "{}", String::from_utf8_lossy(way));
            });
        }
    });
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let folder = strip("");
    folder.write("strip/bad.keys", "1 up\nright\n");
    folder.write("strip/long.keys", "10001");
    folder.write("outside.keys", "1");
    let second = "points = 2\n[[task]]\nname = 'moves'\nkeys = 'moves.keys'";
    for (from, to, words) in [
        ("hint", "hnit", ["line 8", "did you mean `hint`"]),
        ("title", "wibble", ["line 1", "the keys here are title"]),
        ("points = 2", "points = 2\nPOINTS = 3", ["line 8", "twice"]),
        ("points = 2", "files = []", ["line 7", "above the first [[task]]"]),
        ("[[task]]", "", ["line 6", "[[task]]"]),
        ("points = 2", "points = -1", ["line 7", "from 0 to 1000"]),
        ("points = 2", "points = nan", ["line 7", "from 0 to 1000"]),
        ("points = 2", "colors = true", ["line 7", "\"exact\""]),
        ("points = 2", "ignore = [1, 2]", ["line 7", "[x, y, width, height]"]),
        ("points = 2", second, ["line 8", "a task moves already"]),
        ("\"moves\"", "“moves”", ["line 5", "straight quotes"]),
        ("\"moves\"", "moves", ["line 5", "name = moves"]),
        ("name = \"moves\"", "", ["line 4", "`name` is missing"]),
        ("moves.keys", "move.keys", ["line 6", "no file move.keys"]),
        ("moves.keys", "bad.keys", ["line 6", "bad.keys can't be used: line 2"]),
        ("moves.keys", "long.keys", ["line 6", "may have 10000"]),
        ("moves.keys", "../outside.keys", ["line 6", "within the exercise's folder"]),
        ("moves.keys", "/outside.keys", ["line 6", "within the exercise's folder"]),
        ("solution =", "# ", ["exercise.toml", "`solution` is missing"]),
        (COMMAND, "[]", ["line 2", "a command"]),
        ("\"sh\"", "\"no-such-tool\"", ["the solution fails", "no-such-tool"]),
        ("solution.sh", "missing.sh", ["the solution fails", "missing.sh"]),
        ("title", "name = '../up'\ntitle", ["line 1", "one word"]),
        ("title", "files = ['strip.py']\ntitle", ["line 1", "writes strip.py itself"]),
        ("title", "format = 1\ntitle", ["line 5", "delete the line with `format`"]),
    ] {
        folder.write("strip/exercise.toml", edited(MANIFEST, &[(from, to)]));
        assert_fails(&folder.run("check strip -- true"), 1, &words);
    }
    folder.write("strip/exercise.toml", b"\ntitle = 'Stra\xdfe'");
    assert_fails(&folder.run("check strip -- true"), 1, &["line 2", "save it as UTF-8"]);
    folder.write("strip/exercise.toml", format!("title = {}", "[".repeat(100_000)));
    assert_fails(&folder.run("check strip -- true"), 1, &["line 1"]);
}

#[test]
fn a_folder_is_never_mistaken_for_a_built_in_exercise() {
    let folder = strip("");
    std::fs::rename(folder.path("strip"), folder.path("snake")).unwrap();
    assert_fails(&folder.run("check snake -- true"), 2, &["write ./snake"]);
    assert_eq!(marks(&check(&folder, "./snake", &[])), "P");
    assert_fails(&Folder::new().run("check . -- true"), 2, &["exercise.toml"]);
}
