//! `gifcast check --feedback`: the students' pages, and the lecturer's.

use gifcast_testing::{Chromium, Zipped, zip};

use crate::checker::{python, python_with};
use crate::variants::Edit;
use crate::{Folder, assert_fails, succeeded};

const REVERSES: Edit = ("direction if is_reversal else action", "action");

/// Runs a `script` whose check finds mistakes, and returns its messages.
fn check(folder: &Folder, script: &str) -> String {
    let output = folder.shell(script).output().unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && !messages.contains("error:"), "{messages}");
    messages
}

fn list(folder: &Folder, path: &str) -> Vec<String> {
    let entries = folder.path(path).read_dir().unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn each_student_is_told_their_own_marks_and_the_lecturer_everybodys() {
    let folder = Folder::new();
    folder.write("class/right/snake.py", python());
    folder.write("class/reverser/snake.py", python_with(&[REVERSES]));
    folder.write("class/<i>first/snake.py", "[][1]");
    folder
        .write("class/second/snake.py", "import sys\nprint('</pre><img>', file=sys.stderr)\n()[7]");
    folder.write("class/empty/notes.txt", "");
    check(&folder, "gifcast check snake --each class/*/ --feedback pages --seed 7");

    assert_eq!(list(&folder, "pages"), ["index.html", "students"]);
    let page = |name: &str| folder.text(&format!("pages/students/{name}_feedback.html"));
    assert!(page("right").contains("<b>4</b> of 4 points") && page("right").contains("image/png"));
    for words in ["Expected", "Yours", "validate_action", "gifcast check snake --watch --seed 7"] {
        assert!(page("reverser").contains(words), "{words}");
    }
    assert!(!page("reverser").contains("empty") && !page("reverser").contains("index.html"));
    assert!(page("empty").contains("there is no program") && !page("empty").contains("<b>0</b>"));
    assert!(page("second").contains("IndexError") && !page("second").contains("<img>"));

    let overview = folder.text("pages/index.html");
    assert!(!overview.contains("<i>first") && !page("i-first").contains("<i>first"));
    assert!(
        overview.contains("<b>4</b> <small>marked")
            && overview.contains("Because there is no program")
    );
    assert_eq!(overview.matches(r#"<img class="picture""#).count(), 2);
    let counts = overview.split(r#"<b class="count">"#).skip(1).map(|rest| &rest[..1]);
    assert_eq!(counts.collect::<String>(), "21");
}

#[test]
fn mistakes_are_grouped_by_their_kind_and_not_by_their_numbers() {
    let folder = Folder::new();
    for (name, program) in [
        ("a", "echo P3 1 1 9 1 2 3; read line"),
        ("b", "echo P3 2 1 9 1 2 3 4 5 6; read line"),
        ("c", "exit 3"),
    ] {
        folder.write(&format!("{name}/snake.sh"), program);
    }
    check(&folder, "gifcast check snake --each a b c --no-sandbox --feedback pages -- sh snake.sh");
    let overview = folder.text("pages/index.html");
    let counts = overview.split(r#"<b class="count">"#).skip(1).map(|rest| &rest[..1]);
    assert_eq!(counts.collect::<String>(), "21");
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn no_path_of_the_lecturers_reaches_a_student() {
    let folder = Folder::new();
    let tells =
        "import os, sys\nsys.stderr.write('x' * 999 + 99 * f' {os.getcwd()}/data.txt\\n')\n";
    folder.write("Secret Course/hidden class/long/snake.py", format!("{tells}1 /0"));
    folder.write("Secret Course/hidden class/short/snake.py", "import json\njson.loads('1 /0')");
    folder.write("Secret Course/hidden class/typo/snake.py", "import part");
    folder.write("Secret Course/hidden class/typo/part.py", "width /2 +");
    folder.write("Secret Course/Secret Temp/.keep", "");
    folder.write("Secret Course/my tools/start.sh", "echo \"$0\" >&2; exec python3 snake.py");
    let outer = folder.path("").file_name().unwrap().to_str().unwrap().to_owned();
    for options in ["", "--no-sandbox", "--no-sandbox -- sh \"$PWD/my tools/start.sh\""] {
        let start = "cd Secret*; TMPDIR=$PWD/Secret\\ Temp gifcast check snake --feedback ../pages";
        check(&folder, &format!("{start} --each hidden*/*/ {options}"));
        let page = |name: &str| folder.text(&format!("pages/students/{name}_feedback.html"));
        let all = ["long", "short", "typo"].map(page).concat();
        for secret in ["Secret", "Course", "hidden class", "tools", "/usr/", "/home/", &outer] {
            assert!(!all.contains(secret), "{secret} with {options}");
        }
        assert!(page("long").contains("data.txt") && page("long").contains("1 /0"));
        assert!(page("short").contains("File &#34;snake.py&#34;, line 2"));
        assert!(page("typo").contains("width /2 +"));
    }
}

#[test]
fn a_second_run_leaves_no_stale_page_and_destroys_nobodys_file() {
    let folder = Folder::new();
    for name in ["ada", "Ada!", "edited", "gone"] {
        folder.write(&format!("{name}/snake.sh"), "exit 3");
    }
    let script = "gifcast check snake --each * --no-sandbox --feedback pages -- sh snake.sh";
    check(&folder, script);
    let first = list(&folder, "pages/students");
    assert_eq!(first.len(), 4);

    // A mistyped command marks nobody, and leaves the pages as they are.
    let mistyped = folder.shell(&script.replace("-- sh", "-- shh")).output().unwrap();
    assert_fails(&mistyped, 1, &["nothing was marked"]);
    assert_eq!(list(&folder, "pages/students"), first);
    assert_eq!(list(&folder, "pages"), ["index.html", "students"]);

    let edits = "rm -r gone ada Ada!; cd pages/students; cp gone_feedback.html copy.html
        echo 'Well done' >>edited_feedback.html; echo mine >notes.html";
    succeeded(folder.shell(edits).output().unwrap());
    assert!(check(&folder, script).contains("so it is kept as"));
    let kept = ["copy.html", "edited_feedback.before-1.html", "edited_feedback.html", "notes.html"];
    assert_eq!(list(&folder, "pages/students"), kept);
    assert!(folder.text("pages/students/edited_feedback.before-1.html").ends_with("Well done\n"));

    folder.write("pages/index.html", "My course");
    assert_fails(&folder.shell(script).output().unwrap(), 2, &["index.html", "another folder"]);
    assert_eq!(folder.text("pages/index.html"), "My course");
}

#[test]
fn checking_one_late_hand_in_keeps_the_pages_of_the_class() {
    let folder = Folder::new();
    let file = |student| format!("{student}_assignsubmission_file/snake.sh");
    let class = ["Ada_1", "Grace_2"].map(|student| Zipped::file(file(student), "exit 3"));
    folder.write("download.zip", zip(class));
    folder.write("late/snake.sh", "exit 3");
    let check_each = |hand_ins: &str| {
        let script = "gifcast check snake --no-sandbox --feedback pages --each";
        check(&folder, &format!("{script} {hand_ins} -- sh snake.sh"))
    };
    check_each("download.zip");
    let pages = list(&folder, "pages/students");
    let everything_in = |place: &str| {
        let pages = pages.iter().map(|page| format!("students/{page}"));
        let files = pages.chain(["index.html".to_owned(), "moodle-feedback.zip".to_owned()]);
        files.map(|file| folder.read(&format!("{place}/{file}"))).collect::<Vec<_>>()
    };
    let first_run = everything_in("pages");
    assert_eq!(first_run.len(), 4);

    assert!(check_each("late").contains("feedback.before-1"));
    assert!(everything_in("pages/feedback.before-1") == first_run);
    assert_eq!(list(&folder, "pages/students"), ["late_feedback.html"]);

    // This run leaves nobody out, so it only replaces the pages.
    check_each("download.zip late");
    let names = ["feedback.before-1", "index.html", "moodle-feedback.zip", "students"];
    assert_eq!(list(&folder, "pages"), names);
}

#[test]
#[ignore = "needs python3"]
fn moodle_gets_a_zip_whose_names_it_takes_and_not_the_lecturers_page() {
    let folder = Folder::new();
    let students = ["Zoë Müller_101", "Zoë Müller_102", "~ O'Neil_7"];
    let file = |student| format!("{student}_assignsubmission_file/snake.sh");
    folder.write("download.zip", zip(students.map(|it| Zipped::file(file(it), "exit 3"))));
    folder.write("late/snake.sh", "exit 3");
    let script = "gifcast check snake --no-sandbox --feedback pages --each";
    check(&folder, &format!("{script} download.zip late -- sh snake.sh"));

    succeeded(
        folder.shell("python3 -m zipfile -e pages/moodle-feedback.zip out").output().unwrap(),
    );
    let names = ["O-Neil_7", "Zoë Müller_101", "Zoë Müller_102"];
    let names = names.map(|name| format!("{name}_assignsubmission_file_feedback.html"));
    assert_eq!(list(&folder, "out"), names);
    for name in names {
        assert!(
            folder.read(&format!("out/{name}")) == folder.read(&format!("pages/students/{name}"))
        );
    }

    // The zip of a class that is not in this run must not lie there to be uploaded.
    check(&folder, &format!("{script} late -- sh snake.sh"));
    assert_eq!(list(&folder, "pages"), ["feedback.before-1", "index.html", "students"]);
}

#[test]
fn folders_of_one_name_are_told_apart_by_the_way_to_them() {
    let folder = Folder::new();
    folder.write("class/ada/work/snake.sh", "exit 3");
    folder.write("class/bo/work/snake.sh", "exit 3");
    check(
        &folder,
        "gifcast check snake --each class/*/work --no-sandbox --feedback . -- sh snake.sh",
    );
    assert_eq!(list(&folder, "students"), ["ada-work_feedback.html", "bo-work_feedback.html"]);
}

#[test]
fn a_teachers_hint_keeps_its_names_and_a_released_key_is_not_shown_as_pressed() {
    let folder = Folder::new();
    let draws = "echo P3 2 1 9 0 0 0 9 9 9";
    folder.write("secret/right.sh", format!("{draws}; while read line; do {draws}; done"));
    folder.write("secret/a.keys", "1 up\n2 -up left\n3 -left\n");
    let manifest = "title = 'Dots'\nsolution = ['sh', 'right.sh']
        [[task]]\nname = 'a'\nkeys = 'a.keys'\nhint = 'dig may not call `fill`'";
    folder.write("secret/exercise.toml", manifest);
    let wrong =
        format!("for i in 0 1 2; do {draws}; read line; done; echo P3 2 1 9 0 0 0 0 0 0; cat >&2");
    folder.write("wrong.sh", wrong);
    check(&folder, "gifcast check secret --feedback out -- sh wrong.sh");

    let page = folder.text("out/feedback.html");
    assert!(page.contains("dig may not call <code>fill</code>"));
    assert!(page.contains("<kbd>left released</kbd>") && !page.contains("<kbd>-"));
    assert!(!page.contains("up released"));
    assert!(page.contains("gifcast check FOLDER --watch") && !page.contains("secret"));
}

#[test]
fn a_single_check_gets_a_page_even_without_marks() {
    let folder = Folder::new();
    assert_fails(&folder.run("check snake --feedback out"), 1, &["no program"]);
    assert!(folder.text("out/feedback.html").contains("could not be checked"));
    check(&folder, "gifcast check snake --feedback out -- false");
    assert!(folder.text("out/feedback.html").contains("<b>0</b> of 4 points"));
    assert_eq!(list(&folder, "out"), ["feedback.html"]);
}

#[test]
#[ignore = "needs python3 and Chromium"]
fn the_lead_up_moves_with_scripts_and_without() {
    let folder = Folder::new();
    folder.write("snake.py", python_with(&[("while food in snake:", "while False:")]));
    check(&folder, "gifcast check snake --feedback .");
    let page = folder.text("feedback.html");
    folder.write("blocked.html", page.replace("script-src 'unsafe-inline'", "script-src 'none'"));

    let browser = Chromium::start();
    let shown = "[...document.querySelector('.lead-up').querySelectorAll('.step')]
        .findIndex((step) => step.checkVisibility({ visibilityProperty: true }))";
    for (file, has_player) in [("feedback.html", true), ("blocked.html", false)] {
        browser.open(&format!("file://{}", folder.path(file).display()));
        let player = "document.querySelector('.player').checkVisibility()";
        browser.wait_until(&format!(
            "location.href.endsWith('{file}') && document.readyState == 'complete'"
        ));
        assert_eq!(browser.eval(player), has_player);
        let first = browser.eval(shown);
        browser.wait_until(&format!("![-1, {first}].includes({shown})"));
    }
}
