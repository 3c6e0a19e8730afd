//! `gifcast logic check --questions`, and `gifcast logic sheet`.

use std::io::{Cursor, Write};
use std::process::Output;

use serde_json::{Value, json};

use crate::{Folder, assert_fails, succeeded};

const SHEET: &str = "Homework 3\n\n1. A + AB\n2. (A + B)' + A'B + A'C (3 points)\n";
const FIRST: &str = "1. A + AB\n= A (absorption)\n";
const SECOND: &str =
    "2. (A + B)' + A'B + A'C\n= A'B' + A'B + A'C (De Morgan)\n= A' + A'C (combining)\n";
const LAST_STEP: &str = "= A' (absorption)\n";

fn desk() -> Folder {
    let folder = Folder::new();
    folder.write("sheet.txt", SHEET);
    folder
}

fn mark(folder: &Folder, options: &str) -> Output {
    folder.run(&format!("logic check --questions sheet.txt {options}"))
}

fn text(bytes: impl Into<Vec<u8>>) -> String {
    String::from_utf8(bytes.into()).unwrap()
}

fn zip(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn docx(text: &str, more: &str) -> Vec<u8> {
    let paragraph = |line: &str| {
        let (start, end) = line.split_at(2);
        format!("<w:p><w:r><w:t>{start}</w:t></w:r><w:r><w:t>{end}</w:t></w:r></w:p>")
    };
    let body: String = text.lines().map(paragraph).collect();
    zip(&[("word/document.xml".into(), format!("<w:body>{body}{more}</w:body>").into())])
}

#[test]
fn one_student_is_told_the_points_and_the_exit_status_follows() {
    let folder = desk();
    for (homework, status, told) in [
        (format!("Name: Jo\n{FIRST}{SECOND}{LAST_STEP}"), 0, "\n4 of 4 points.\n"),
        ("1".into(), 1, "\n0 of 4 points.\n"),
        (
            format!("{FIRST}{SECOND}"),
            1,
            "1.5 of 3: right, but not minimal: it ends with 3 literals",
        ),
        (format!("{FIRST}{SECOND}= A\n"), 1, "line 6 is wrong: with A = "),
        (format!("{FIRST}{SECOND}= (A'\n"), 2, "Not marked: line 6 can't be read"),
    ] {
        folder.write("jo.txt", &homework);
        let output = mark(&folder, "jo.txt");
        let printed = text(output.stdout);
        assert!(output.status.code() == Some(status) && printed.contains(told), "{printed}");
    }
    folder.write("jo.txt", format!("1. A + AB = A\n{SECOND}{LAST_STEP}"));
    succeeded(mark(&folder, "jo.txt"));
    let marks: Value =
        serde_json::from_slice(&mark(&folder, "jo.txt --strict --json").stdout).unwrap();
    assert_eq!([&marks["passed"], &marks["points"]], [&json!(false), &json!(3.5)]);

    assert_fails(&mark(&folder, "jo.txt --csv jo.txt"), 2, &["--csv"]);
    assert_fails(&folder.run("logic check --strict jo.txt"), 2, &["--questions"]);
    folder.write("sheet.txt", "1. A +\n2. A + AB");
    assert_fails(&mark(&folder, "jo.txt"), 2, &["can't use the questions in sheet.txt: line 1"]);
}

#[test]
fn a_download_gives_a_table_a_gradebook_and_pages() {
    let all = format!("{FIRST}{SECOND}{LAST_STEP}");
    let utf16 = format!("\u{feff}{all}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let html = all.replace('\'', "&rsquo;").replace(" (", "&nbsp;(").replace('\n', "<br>");
    let html =
        format!("<!DOCTYPE html><html><body><p dir=ltr>{html}</p><p><s>= 1</s></p></body></html>");
    let listed = format!("<ol><li><p>A + AB = A</p></li>\n<li>{}</li></ol>", &SECOND[3..]);
    let hand_ins: Vec<(&str, Vec<u8>, &str)> = vec![
        ("answers.txt", all.clone().into(), "1,4,1,3 marked"),
        ("answers", utf16, "1,4,1,3 marked"),
        ("answers.md", format!("# Logic\n```\n{all}```").into(), "1,4,1,3 marked"),
        ("onlinetext.html", html.into(), "1,4,1,3 marked"),
        ("onlinetext.html", listed.into(), "0,2.5,1,1.5 marked"),
        (
            "work.zip",
            zip(&[("a/1.txt".into(), FIRST.into()), ("a/2.txt".into(), SECOND.into())]),
            "0,2.5,1,1.5 marked",
        ),
        ("answers.docx", docx(&all, ""), "1,4,1,3 marked"),
        ("lazy.txt", "1".into(), "0,0,0,0 marked"),
        ("typo.txt", format!("{FIRST}{SECOND}= <b>A'").into(), ",,1, needs a look"),
        (
            "work.zip",
            zip(&[("1.txt".into(), FIRST.into()), ("2.jpg".into(), vec![255])]),
            ",,1, needs a look",
        ),
        ("answers.docx", docx(FIRST, "<m:oMath/>"), ",,, no text"),
        ("scan.pdf", "%PDF-1.7".into(), ",,, no text"),
        ("onlinetext.html", "<p>It is in my other mail.</p>".into(), ",,, no text"),
        ("huge.txt", all.repeat(3000).into(), ",,, needs a look"),
        ("empty.txt", Vec::new(), ",,, nothing handed in"),
    ];
    let file = |(id, (name, contents, _)): (usize, &(&str, Vec<u8>, _))| {
        let kind = if name.ends_with(".html") { "onlinetext" } else { "file" };
        (format!("Student{id}_{id}_assignsubmission_{kind}/{name}"), contents.clone())
    };
    let folder = desk();
    folder.write("download.zip", zip(&Vec::from_iter((10..).zip(&hand_ins).map(file))));
    let rows: String = (10..25).map(|id| format!("Participant {id},,10,\n")).collect();
    folder.write("in.csv", format!("Identifier,Grade,Maximum grade,Feedback comments\n{rows}"));

    let options = "--csv marks.csv --gradebook in.csv --gradebook-out out.csv --feedback pages";
    let output = mark(&folder, &format!("--each download.zip {options}"));
    let printed = text(output.stdout);
    assert_eq!(output.status.code(), Some(1), "{}", text(output.stderr));
    assert!(printed.contains("7 have no marks, which is not a zero"), "{printed}");

    let mut table = csv::Reader::from_path(folder.path("marks.csv")).unwrap();
    let columns = ["folder", "passed", "points", "Q1", "Q2", "remarks", "name", "id", "status"];
    assert_eq!(table.headers().unwrap(), &columns[..]);
    let found = table
        .records()
        .map(Result::unwrap)
        .map(|row| format!("{} {}", Vec::from_iter(row.iter().skip(1).take(4)).join(","), &row[8]));
    assert_eq!(Vec::from_iter(found), Vec::from_iter(hand_ins.iter().map(|it| it.2)));

    let grades = text(folder.read("out.csv"));
    for row in
        ["Participant 10,10", "Participant 14,6.25,", "Participant 17,0", "Participant 18,,10,\n"]
    {
        assert!(grades.contains(row), "{row} in {grades}");
    }
    assert!(grades.contains("2.5 of 4 points. Q2: right, but not minimal"), "{grades}");
    let page = text(folder.read("pages/students/Student18_18_assignsubmission_file_feedback.html"));
    assert!(page.contains("This is not a zero") && !page.contains("<b>A"), "{page}");
    assert!(text(folder.read("pages/index.html")).contains("Students who pass each question"));
    assert!(folder.path("pages/moodle-feedback.zip").is_file());
}

#[test]
fn each_file_may_be_a_student_but_not_the_sheet_or_the_table() {
    let folder = desk();
    folder.write("ada.txt", format!("{FIRST}{SECOND}{LAST_STEP}"));
    folder.write("bo.txt", format!("{FIRST}2. (A + B)' + A'B + A'C\n= A' + B' + A'B + A'C\n"));
    mark(&folder, "--each ada.txt --csv marks.csv");
    let options = "--each ada.txt bo.txt marks.csv sheet.txt --csv marks.csv --feedback pages";
    let expected = [
        "student  points  Q1  Q2",
        "ada.txt  4       1   3",
        "bo.txt   1       1   0",
        "",
        "1 of 2 get the full 4 points.",
    ];
    assert_eq!(Vec::from_iter(text(mark(&folder, options).stdout).lines()), expected);
    let page = text(folder.read("pages/students/bo_feedback.html"));
    assert!(page.contains("ine 4 is wrong") && page.contains("De Morgan"), "{page}");
}

#[test]
fn a_printed_sheet_holds_no_answer_and_its_solutions_pass_strictly() {
    let folder = Folder::new();
    let notations = ["", "", "", "latex", "oberon", "c", "python", "math", "algebra"];
    for (seed, notation) in notations.into_iter().cycle().take(18).enumerate() {
        let difficulty = ["easy", "medium", "hard"][(seed + seed / 9) % 3];
        let notation =
            if notation.is_empty() { String::new() } else { format!("--notation {notation}") };
        let command =
            format!("logic sheet --seed {seed} --difficulty {difficulty} --count 4 {notation}");
        folder.write("sheet.txt", succeeded(folder.run(&command)));
        folder.write("solutions.txt", succeeded(folder.run(&format!("{command} --solutions"))));
        for (file, end) in
            [("sheet.txt", "\n0 of 4 points.\n"), ("solutions.txt", "\n4 of 4 points.\n")]
        {
            let output = mark(&folder, &format!("--strict {file}"));
            let printed = text([output.stdout, output.stderr].concat());
            assert!(printed.ends_with(end), "{command}\n{printed}");
        }
    }
    let random = folder.run("logic sheet");
    let again = text(random.stderr).split_once("add ").unwrap().1.replace("--solutions.", "");
    assert_eq!(succeeded(folder.run(&format!("logic sheet {again}"))), random.stdout);
    assert_fails(&folder.run("logic sheet --count 51"), 2, &["50"]);
}
