//! Hand-ins as platforms and students pack them.

use std::fs;
use std::path::{Path, PathBuf};

use gifcast_class::{Class, HandIn, HandInError, Platform};
use gifcast_testing::{Zipped, seeded, zip};
use proptest::prelude::*;
use tempfile::TempDir;
use walkdir::WalkDir;

fn file(name: &str, contents: impl AsRef<[u8]>) -> Zipped {
    Zipped::file(name, contents)
}

/// Writes the `files` into a folder, and lists the class that the `arguments` name there.
fn list(files: &[Zipped], arguments: &[&str]) -> (Class, TempDir) {
    let folder = TempDir::new().unwrap();
    for file in files {
        let path = folder.path().join(str::from_utf8(&file.name).unwrap());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, &file.contents).unwrap();
    }
    let paths: Vec<PathBuf> = arguments.iter().map(|name| folder.path().join(name)).collect();
    (Class::list(&paths).unwrap(), folder)
}

fn files_in(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| !entry.file_type().is_dir()).map(|entry| {
        let name = entry.path().strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
        let contents = fs::read_to_string(entry.path()).unwrap_or("…".into());
        format!("{name}={contents}")
    });
    files.collect()
}

/// Such as `Ada 101: snake.py=a`.
fn summary(hand_in: &HandIn) -> String {
    let what = match hand_in.open() {
        Ok(opened) => files_in(opened.path()).join(" "),
        Err(error) => error.to_string(),
    };
    format!("{} {}: {what}", hand_in.student.name, hand_in.student.id.as_deref().unwrap_or("-"))
}

fn summaries(class: &Class) -> Vec<String> {
    let mut lines: Vec<String> = class.hand_ins.iter().map(summary).collect();
    lines.sort();
    lines
}

/// A download gives the same zipped, unpacked, with a folder around it, and named piece by piece.
#[track_caller]
fn assert_download(files: &[Zipped], platform: Platform, expected: &[&str]) {
    let name_of = |file: &Zipped| String::from_utf8(file.name.clone()).unwrap();
    let within = |folder: &str| -> Vec<Zipped> {
        files.iter().map(|it| file(&format!("{folder}/{}", name_of(it)), &it.contents)).collect()
    };
    let mut all = within("outer/week 1");
    all.extend([file("plain.zip", zip(files.to_vec())), file("again.ZIP", zip(within("week 1")))]);
    let pieces: Vec<String> = files
        .iter()
        .map(|it| format!("outer/week 1/{}", name_of(it).split('/').next().unwrap()))
        .collect();
    let pieces: Vec<&str> = pieces.iter().map(String::as_str).collect();
    let ways: [&[&str]; 6] = [
        &["plain.zip"],
        &["again.ZIP"],
        &["outer/week 1"],
        &["outer"],
        &pieces,
        &["plain.zip", "outer"],
    ];
    for arguments in ways {
        let (class, folder) = list(&all, arguments);
        let before = files_in(folder.path());
        assert_eq!(summaries(&class), expected, "{arguments:?}");
        assert!(class.hand_ins.iter().all(|hand_in| hand_in.student.platform == platform));
        assert_eq!(files_in(folder.path()), before);
    }
}

#[test]
fn moodles_folders() {
    let inner = zip([file("a b/snake.py", "z"), file("__MACOSX/a b/._snake.py", "")]);
    let files = [
        file("Ada Lee_101_assignsubmission_file/snake.py", "a"),
        file("Ada Lee_101_assignsubmission_onlinetext/onlinetext.html", "hi"),
        file("Ada Lee_102_assignsubmission_file_/final/v2/Snake.c", "b"),
        file("Default group_assignsubmission_file/snake.py", "g"),
        file("Empty_104_assignsubmission_file/.DS_Store", ""),
        file(
            "Zoe\u{308} O'Neil_103_assignsubmission_file/my work.zip",
            zip([file("in.zip", inner)]),
        ),
        file("__MACOSX/Ada Lee_101_assignsubmission_file/._snake.py", ""),
    ];
    let expected = [
        "Ada Lee 101: onlinetext.html=hi snake.py=a",
        "Ada Lee 102: Snake.c=b",
        "Default group -: snake.py=g",
        "Empty 104: nothing was handed in",
        "Zoë O'Neil 103: snake.py=z",
    ];
    assert_download(&files, Platform::Moodle, &expected);
}

#[test]
fn moodles_flat_form() {
    let files = [
        file("Ada_101_assignsubmission_file_my_snake.py", "a"),
        file("Ada_101_assignsubmission_file_helper.py", "h"),
        file("小林_7_assignsubmission_file_x.zip", zip([file("snake.hs", "k")])),
    ];
    let expected = ["Ada 101: helper.py=h my_snake.py=a", "小林 7: snake.hs=k"];
    assert_download(&files, Platform::Moodle, &expected);
}

#[test]
fn canvas_with_late_and_repeated_hand_ins() {
    let files = [
        file("leeada_3143_207797_snake.py", "old"),
        file("leeada_3143_207900_snake-1.py", "new"),
        file("leeada_LATE_3144_5_my_helper-2.py", "h"),
        file("leeada_LATE_3144_6_level-1.txt", "l"),
        file("müllerjo_9_7_part-1.py", "1"),
        file("müllerjo_9_8_part-2.py", "2"),
        file("typist_10_text.html", "t"),
        file("LATE_anon_x7Kq2_11_snake-1.zip", zip([file("snake.c", "c")])),
    ];
    let expected = [
        "anon_x7Kq2 -: snake.c=c",
        "leeada 3143: snake.py=new",
        "leeada 3144: level-1.txt=l level.txt=l my_helper.py=h",
        "müllerjo 9: part-1.py=1 part-2.py=2",
        "typist 10: text.html=t",
    ];
    assert_download(&files, Platform::Canvas, &expected);
}

#[test]
fn folders_and_zips_are_one_students_each() {
    let from_windows = zip([Zipped::file(b"L\x94sung\\sn\x84ke.py", "w"), file("b", "")]);
    let files = [
        file("a/snake_2026_10_final.py", "a"),
        file("b/work.zip", zip([file("snake.py", "b")])),
        file("c/snake.py", "c"),
        file("c/.venv/broken.zip", "no"),
        file("d.zip", from_windows),
        file("marks.csv", ""),
    ];
    let (class, folder) = list(&files, &["a", "b", "c", "d.zip", "marks.csv", "a"]);
    let expected = [
        "a -: snake_2026_10_final.py=a",
        "b -: snake.py=b",
        "c -: .venv/broken.zip=no snake.py=c",
        "d -: Lösung/snäke.py=w b=",
    ];
    assert_eq!(summaries(&class), expected);
    assert_eq!(class.left_out, [folder.path().join("marks.csv")]);
}

#[test]
fn a_name_that_no_file_system_takes_is_left_out() {
    let long = format!("A{}", "_1".repeat(30_000));
    let files = [file("Ada_1_assignsubmission_file/snake.py", "a"), file(&long, "b")];
    let with_moodles = file(&format!("{long}_assignsubmission_file/snake.py"), "c");
    let download = file("all.zip", zip(files.into_iter().chain([with_moodles])));
    let (class, _folder) = list(&[download], &["all.zip"]);
    assert_eq!(summaries(&class), ["Ada 1: snake.py=a"]);
    assert_eq!(class.left_out.len(), 2);
}

#[test]
fn two_downloads_that_differ_are_not_chosen_between() {
    let name = "Ada_1_assignsubmission_file/snake.py";
    let files = [file("1.zip", zip([file(name, "old")])), file("2.zip", zip([file(name, "new")]))];
    let (class, _folder) = list(&files, &["1.zip", "2.zip"]);
    assert!(
        matches!(&class.hand_ins[..], [one] if matches!(one.open(), Err(HandInError::Twice(..))))
    );
}

#[test]
fn a_bad_zip_is_refused_by_name_and_the_rest_go_on() {
    let outside = TempDir::new().unwrap();
    let target = outside.path().join("escaped").to_string_lossy().into_owned();
    let link = Zipped { mode: 0o120_777, ..file("link", outside.path().to_str().unwrap()) };
    let mut flipped = zip([file("snake.py", "abcdef")]);
    flipped[30 + "snake.py".len()] ^= 1;
    let nested = (0..4).fold(zip([file("a", "")]), |inner, _| zip([file("a.zip", inner)]));
    let many = (0..1000).map(|number| file(&format!("{number}/{}x", "a/".repeat(50)), ""));
    let cases = [
        (zip([file(&format!("{}{target}", "../".repeat(20)), "x")]), "leads out"),
        (zip([file("..\\x", "x")]), "leads out"),
        (zip([file(&target, "x")]), "leads out"),
        (zip([link, file("link/escaped", "x")]), "\"link\" is a link"),
        (zip([Zipped { size: 1 << 30, ..file("zeros", [0; 9]) }]), "limit of 500 MB"),
        (zip([Zipped { size: 3, ..file("liar", [0; 9]) }]), "\"liar\" can't be unpacked"),
        (zip([Zipped { flags: 1, ..file("snake.py", [0; 20]) }]), "has a password"),
        (zip([file("a", ""), file("a/b", "")]), "\"a/b\" can't be unpacked"),
        (zip([file(&"a/".repeat(70), "")]), "60 folders deep"),
        (zip(many), "50000 files"),
        (flipped, "\"snake.py\" can't be unpacked: it is damaged"),
        (nested, "more than 4 zips"),
        (b"PK\x03\x04 cut short".to_vec(), "\"work.zip\" can't be unpacked"),
        (zip([]), "nothing was handed in"),
        (zip([file("snake.py", "fine")]), "snake.py=fine"),
    ];
    let named = |id, bytes| file(&format!("S_{id}_assignsubmission_file/work.zip"), bytes);
    let mut download: Vec<_> = cases.iter().enumerate().map(|(id, it)| named(id, &it.0)).collect();
    download.push(file("S_99_assignsubmission_file/../S_14_assignsubmission_file/snake.py", "bad"));
    let (class, _folder) = list(&[file("all.zip", zip(download))], &["all.zip"]);
    let expected: Vec<&str> = cases.iter().map(|case| case.1).chain(["leads out"]).collect();
    assert_eq!(class.hand_ins.len(), expected.len());
    for (hand_in, words) in class.hand_ins.iter().zip(expected) {
        let summary = summary(hand_in);
        assert!(summary.contains(words), "{words} in {summary}");
    }
    assert_eq!(files_in(outside.path()), [""; 0]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn damage_never_gives_other_contents(place in 0..200usize, byte: u8) {
        let mut bytes = zip([file("snake.py", "right"), file("b/c", "right")]);
        let place = place % bytes.len();
        bytes[place] = byte;
        let (class, _folder) = list(&[file("a.zip", bytes)], &["a.zip"]);
        if let Ok(opened) = class.hand_ins[0].open() {
            prop_assert!(files_in(opened.path()).iter().all(|file| file.ends_with("=right")));
        }
    }

    #[test]
    fn any_name_comes_back_from_moodle(name in "[A-Za-z0-9éß'=(][A-Za-z0-9éß '.,=-]{0,20}", id: u32, own in "[a-z][a-z0-9_]{0,12}") {
        let prefix = format!("{name}_{id}_assignsubmission_file");
        let download = zip([file(&format!("{prefix}_{own}.py"), "x")]);
        let (class, _folder) = list(&[file("a.zip", download)], &["a.zip"]);
        prop_assert_eq!(summaries(&class), [format!("{name} {id}: {own}.py=x")]);
        prop_assert_eq!(&class.hand_ins[0].student.prefix, &prefix);
    }
}
