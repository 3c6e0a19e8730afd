//! `check --gradebook`, from a download to the file that goes back.

use std::process::Output;

use crate::{Folder, assert_fails};

const WORKSHEET: &str = "\u{feff}ID;Vollständiger Name;Bewertung;Bestwertung;\
    Bewertung kann geändert werden;Feedback als Kommentar\r\n\
    Teilnehmer/in1;Ann;;10,00;Ja;\r\n\
    Teilnehmer/in2;Ben;;10,00;Ja;\r\n\
    Teilnehmer/in3;Cy;1,00;10,00;Ja;\r\n\
    Teilnehmer/in4;Di;;10,00;Ja;\r\n";

/// The first pixel takes the colour `$1` at Up, and `$2` at Down.
const PROGRAM: &str = r#"
touch "$RAN"
echo "P3 2 1 3 0 0 0 0 0 0"
while read -r line; do
    case $line in *up*) red=$1 ;; *) red=$2 ;; esac
    echo "P3 2 1 3 $red 0 0 0 0 0"
done
"#;

fn class() -> Folder {
    let folder = Folder::new();
    let program = |colors| format!("set -- {colors}{PROGRAM}").replace("$RAN", "ran");
    let task = |key, points| {
        folder.write(&format!("dot/{key}.keys"), format!("1 {key}"));
        format!("[[task]]\nname = '{key}'\nkeys = '{key}.keys'\npoints = {points}\n")
    };
    let tasks = task("up", 3) + &task("down", 1);
    folder
        .write("dot/exercise.toml", format!("title = 'Dot'\nsolution = ['sh', 'it.sh']\n{tasks}"));
    folder.write("dot/it.sh", program("3 3"));
    for (student, colors) in [("Ann_1", "3 3"), ("Ben_2", "3 0"), ("Cy_3", "3 3"), ("Ed_5", "3 3")]
    {
        folder.write(&format!("class/{student}_assignsubmission_file/dot.sh"), program(colors));
    }
    folder.write("in.csv", WORKSHEET);
    folder
}

fn check(folder: &Folder, options: &str) -> Output {
    let script = format!("gifcast check dot --each class/* --no-sandbox {options} -- sh dot.sh");
    folder.shell(&script).output().unwrap()
}

const FILES: &str = "--gradebook in.csv --gradebook-out out.csv";

#[test]
fn a_worksheet_gets_weighted_marks_and_keeps_what_was_there() {
    let folder = class();
    let told = String::from_utf8(check(&folder, FILES).stderr).unwrap();
    let filled = folder.text("out.csv");
    let rows: Vec<&str> = filled.split("\r\n").collect();
    assert_eq!(
        rows[1], "Teilnehmer/in1;Ann;10,00;10,00;Ja;\"Automatic check: 4 of 4 points.\"",
        "{told}"
    );
    assert!(rows[2].contains("Ben;7,50;10,00;Ja;\"Automatic check: 3 of 4 points. Task down: "));
    assert!(filled.ends_with("Cy;1,00;10,00;Ja;\r\nTeilnehmer/in4;Di;;10,00;Ja;\r\n"));
    for words in ["without a hand-in:\n  Di (4)", "gradebook:\n  Ed (5)", "Cy (3): has 1,00"] {
        assert!(told.contains(words), "{words} in {told}");
    }
    assert_eq!(folder.text("in.csv"), WORKSHEET);

    let edited = filled.replace("Di;;", "Di;4;");
    folder.write("out.csv", &edited);
    let told = String::from_utf8(check(&folder, &format!("{FILES} --gradebook-replace")).stderr);
    assert!(told.unwrap().contains("Cy (3): was 1,00, is now 10,00"));
    assert!(folder.text("out.csv").contains("Cy;10,00;"));
    assert_eq!(folder.text("out.before-1.csv"), edited);
}

#[test]
fn a_gradebook_is_judged_before_anything_runs() {
    let folder = class();
    let canvas = "Student,ID,Dot (1),Dash (2)\nPoints Possible,,5,5\nAnn,1,,\n";
    folder.write("canvas.csv", canvas);
    folder.write("other.csv", WORKSHEET.replace("/in", "/in9"));
    folder.write("notes.csv", "my,notes");
    for (input, output, words) in [
        ("in.csv", "./in.csv", "both name"),
        ("in.csv", "notes.csv", "is no gradebook"),
        ("other.csv", "out.csv", "none of the hand-ins' ids"),
        ("canvas.csv", "out.csv", "Dash (2)\nName it with --gradebook-column"),
        ("canvas.csv --gradebook-column dot", "out.csv", "no hand-in has an id from Canvas"),
    ] {
        let output = check(&folder, &format!("--gradebook {input} --gradebook-out {output}"));
        assert_fails(&output, 2, &[words]);
    }
    assert!(!folder.path("class/Ann_1_assignsubmission_file/ran").exists());
    assert!(!folder.path("out.csv").exists());
    assert_eq!(folder.text("notes.csv"), "my,notes");
}
