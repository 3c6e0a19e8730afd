//! `gifcast check --each` on a platform's download, and a second run on it.

use std::os::unix::fs::PermissionsExt;
use std::time::{Duration, SystemTime};

use gifcast_exercise::Language;
use gifcast_testing::{Process, Zipped, eventually, zip};

use crate::checker::{python, python_with};
use crate::solutions::solution;
use crate::{Folder, GIFCAST, assert_fails};

/// A file in the folder of Moodle's for the student `who`, such as `Ada_101`.
fn handed_in(who: &str, name: &str, contents: impl AsRef<[u8]>) -> Zipped {
    Zipped::file(format!("{who}_assignsubmission_file/{name}"), contents)
}

/// Runs gifcast, and returns its standard output and its standard error.
fn run(folder: &Folder, arguments: &str) -> (String, String) {
    let output = folder.run(arguments);
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// Each row's name, id, points and status.
fn rows(folder: &Folder) -> Vec<String> {
    let mut table = csv::Reader::from_path(folder.path("marks.csv")).unwrap();
    let headers = table.headers().unwrap().clone();
    let column = |name| headers.iter().position(|header| header == name).unwrap();
    let columns = ["name", "id", "points", "status"].map(column);
    let rows = table.records().map(Result::unwrap);
    rows.map(|row| columns.map(|column| &row[column]).join("|")).collect()
}

fn recalled(messages: &str) -> usize {
    let line = messages.lines().find(|line| line.contains("checked before"));
    line.map_or(0, |line| line.split(' ').next().unwrap().parse().unwrap())
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn no_bad_mark_is_given_for_the_wrong_file_or_for_what_the_machine_lacks() {
    let folder = Folder::new();
    let skeleton =
        gifcast_exercise::Skeletons::of("snake").unwrap().starter(Language::Python).source;
    let download = zip([
        handed_in("Beside_1", "report.pdf", "%PDF"),
        handed_in("Beside_1", "work/snake.py", format!("open('notes')\n{}", python())),
        handed_in("Beside_1", "work/notes", ""),
        handed_in("Two_2", "snake.py", format!("# Mine\n{skeleton}")),
        handed_in("Two_2", "answer.py", python()),
        handed_in("Rar_3", "snake.py", &skeleton),
        handed_in("Rar_3", "final.rar", "Rar!"),
        handed_in("Script_4", "snake.py", &skeleton),
        handed_in("Script_4", "snake.js", ""),
        handed_in("Library_5", "snake.py", format!("import not_installed\n{}", python())),
        handed_in("Idle_6", "snake.py", &skeleton),
    ]);
    folder.write("download.zip", download);
    run(&folder, "check snake --each download.zip --csv marks.csv");
    let expected = [
        "Beside|1|4|marked",
        "Two|2||several programs",
        "Rar|3||unreadable archive",
        "Script|4||no program",
        "Library|5||no library",
        "Idle|6|0|marked",
    ];
    assert_eq!(rows(&folder), expected);
}

#[test]
#[ignore = "needs python3, cc, and Linux with Landlock"]
fn a_download_is_marked_and_what_cannot_be_checked_is_no_zero() {
    let folder = Folder::new();
    let reads_its_file = format!("open('notes')\n{}", python());
    let work = [Zipped::file("a b/Snake (1).py", reads_its_file), Zipped::file("a b/notes", "")];
    let download = zip([
        handed_in("Zoë Lee_1", "my work.zip", zip(work)),
        handed_in("Zoë Lee_2", "game.c", solution("snake", Language::C).source),
        handed_in("=1+1_3", "snake.py.txt", "exit(3)"),
        handed_in("Two_4", "snake.py", "exit(3)"),
        handed_in("Two_4", "old/snake.py", "exit(4)"),
        handed_in("Cut_5", "snake.zip", "PK"),
        handed_in("Rar_6", "snake.rar", "Rar!"),
        handed_in("Out_7", "snake.zip", zip([Zipped::file("../snake.py", "")])),
        handed_in("None_8", "", ""),
        handed_in("Essay_9", "snake.pdf", "%PDF"),
    ]);
    folder.write("download.zip", &download);
    let (table, _) = run(&folder, "check snake --each download.zip --csv marks.csv");
    let expected = [
        "Zoë Lee|1|4|marked",
        "Zoë Lee|2|4|marked",
        "'=1+1|3|0|marked",
        "Two|4||several programs",
        "Cut|5||unreadable archive",
        "Rar|6||unreadable archive",
        "Out|7||refused",
        "None|8||nothing handed in",
        "Essay|9||no program",
    ];
    assert_eq!(rows(&folder), expected);
    let (_, to_do) = table.split_once("6 have no marks").expect(&table);
    assert!(to_do.contains(
        "  Two (4): there is more than one program: snake.py, old/snake.py\n  What to do: Ask"
    ));
    assert_eq!(folder.read("download.zip"), download);

    // Nothing is lost in a second run, so there is no copy of the first one's table.
    let first = folder.text("marks.csv");
    let (again, messages) = run(&folder, "check snake --each download.zip --csv marks.csv");
    assert_eq!((again, recalled(&messages), folder.text("marks.csv")), (table, 3, first));
    assert!(!folder.path("marks.before-1.csv").exists());
}

#[test]
fn a_missing_compiler_and_a_missing_file_leave_the_mark_empty() {
    let folder = Folder::new();
    let download = zip([
        Zipped::file("ada_1_5_work.zip", zip([Zipped::file("inner/snake.sh", "exit 3")])),
        Zipped::file("bob_2_6_snake.hs", "main = pure ()"),
    ]);
    folder.write("submissions.zip", download);
    let check = "check snake --each submissions.zip --no-sandbox --csv marks.csv";
    let output = folder.command(GIFCAST, check).env("PATH", "").output().unwrap();
    assert_fails(
        &output,
        1,
        &["ada (1): there is no program", "bob (2): GHC is not", "Install it"],
    );

    folder.run(&format!("{check} -- sh snake.sh"));
    assert_eq!(rows(&folder), ["ada|1|0|marked", "bob|2||no program"]);
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn a_second_run_checks_only_what_is_new_and_writes_the_same() {
    let folder = Folder::new();
    let stands_still = python_with(&[("    head = (", "    direction = (0, 0)\n    head = (")]);
    let mut class = vec![
        handed_in("Ada_1", "snake.py", stands_still),
        handed_in("Bob_2", "snake.py", "import os; exit(os.urandom(9).hex())"),
        handed_in("Cy_3", "snake.py", "import a_library_to_be_installed"),
    ];
    folder.write("download.zip", zip(class.clone()));
    let check = |options: &str| {
        let line = format!("check snake --each download.zip --json --junit marks.xml {options}");
        let (json, messages) = run(&folder, &line);
        ((json, folder.text("marks.xml")), recalled(&messages))
    };
    let (first, _) = check("");
    assert_eq!(check(""), (first.clone(), 2));

    class.push(handed_in("Late_4", "snake.py", "exit(4)"));
    folder.write("download.zip", zip(class.clone()));
    let ((json, _), count) = check("");
    assert!(json.starts_with(&first.0) && json.lines().count() == 4 && count == 2);
    class[0].contents.push(b'\n');
    class[0].size += 1;
    folder.write("download.zip", zip(class));
    assert_eq!(check("").1, 2);
    for options in ["--seed 2", "--timeout 20", "--memory 999", "--recheck", "--no-sandbox"] {
        assert_eq!(check(options).1, 0, "{options}");
    }

    let kept = folder.path(".state/gifcast/checked");
    assert_eq!(kept.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    let files = || kept.read_dir().unwrap().map(|entry| entry.unwrap().path());
    files().for_each(|file| std::fs::write(file, "damaged").unwrap());
    assert_eq!(check("").1, 0);
    let last_year = SystemTime::now() - Duration::from_secs(365 * 24 * 3600);
    files().for_each(|file| std::fs::File::open(file).unwrap().set_modified(last_year).unwrap());
    assert_eq!((check("").1, files().count()), (0, 3));
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn a_kept_result_gives_the_same_page_with_its_pictures() {
    let folder = Folder::new();
    let stands_still = python_with(&[("    head = (", "    direction = (0, 0)\n    head = (")]);
    folder.write("download.zip", zip([handed_in("Ada_1", "snake.py", stands_still)]));
    let check = |pages: &str| {
        let (_, messages) =
            run(&folder, &format!("check snake --each download.zip --feedback {pages}"));
        let mut files = walkdir::WalkDir::new(folder.path(pages)).into_iter().flatten();
        let page = files.find(|file| {
            file.file_type().is_file() && file.path().to_string_lossy().contains("Ada_1_")
        });
        (std::fs::read_to_string(page.unwrap().path()).unwrap(), recalled(&messages))
    };
    let (first, _) = check("first");
    assert!(first.contains("data:image/"));
    assert!(check("second") == (first, 1));
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn a_changed_exercise_is_checked_anew_with_its_weights() {
    let folder = Folder::new();
    folder.run("exercise new paint");
    let solution = folder.text("paint/solution.py");
    folder.write("ada.zip", zip([Zipped::file("paint.py", &solution)]));
    let check = || {
        let (_, messages) = run(&folder, "check paint --each ada.zip --csv marks.csv");
        (rows(&folder).remove(0), recalled(&messages))
    };
    let manifest = "title = 'Paint'\nsolution = ['python3', 'solution.py']\n\
                    [[task]]\nname = 'moves'\nkeys = 'moves.keys'\npoints = 2";
    folder.write("paint/exercise.toml", manifest);
    assert_eq!([check(), check()], [("ada||2|marked".into(), 0), ("ada||2|marked".into(), 1)]);
    folder.write("paint/exercise.toml", format!("{manifest}.5"));
    assert_eq!(check(), ("ada||2.5|marked".into(), 0));
    let still = "print('P3 1 1 255 0 0 0', flush=True)\nfor _ in open(0): print('P3 1 1 255 0 0 0', flush=True)";
    folder.write("paint/solution.py", still);
    assert_eq!(check(), ("ada||0|marked".into(), 0));
}

#[test]
#[ignore = "needs Linux with Landlock"]
fn a_hand_in_reaches_neither_the_download_nor_other_copies_nor_kept_results() {
    let folder = Folder::new();
    folder.write("shared/tmp/.keep", "");
    folder.write("shared/library", "the library\n");
    let shared = folder.path("shared").display().to_string();
    let tries = format!(
        "exec >&2; cat {shared}/library; cat {shared}/download.zip {shared}/gifcast/checked/* \
         {shared}/tmp/*/*/secret 2>/dev/null; (echo >{shared}/gifcast/checked/x) 2>/dev/null && echo wrote; exit 3"
    );
    let download = [
        handed_in("Ada_1", "snake.sh", "exit 3"),
        handed_in("Bob_2", "snake.sh", tries),
        handed_in("Bob_2", "secret", "unpacked"),
    ];
    folder.write("shared/download.zip", zip(download));
    let check =
        "check snake --each shared/download.zip --jobs 1 --json --readable shared -- sh snake.sh";
    let mut check = folder.command(GIFCAST, check);
    check.env("TMPDIR", folder.path("shared/tmp")).env("XDG_STATE_HOME", &shared);
    let json = String::from_utf8(check.output().unwrap().stdout).unwrap();
    assert!(json.contains(r#""stderr":"the library""#), "{json}");
}

#[test]
#[ignore = "needs Linux with Landlock"]
fn a_killed_check_leaves_no_copy_and_goes_on_where_it_was() {
    let (folder, temporary) = (Folder::new(), Folder::new());
    let waits = "mkdir -m 0 locked; touch started; sleep 100";
    let download =
        [handed_in("Ada_1", "snake.sh", "exit 3"), handed_in("Bob_2", "snake.sh", waits)];
    folder.write("download.zip", zip(download));
    // This is what a power cut leaves.
    temporary.write("gifcast-class-old/in-use", "");
    let names = || {
        let entries = walkdir::WalkDir::new(temporary.path("")).min_depth(1).into_iter().flatten();
        entries.map(|entry| entry.file_name().to_owned()).collect::<Vec<_>>()
    };
    let start = || {
        let line = "check snake --each download.zip --jobs 1 --feedback pages -- sh snake.sh";
        let check = Process::spawn(folder.command(GIFCAST, line).env("TMPDIR", temporary.path("")));
        eventually("the second runs", || names().contains(&"started".into()));
        check
    };
    start().end_with("KILL");
    eventually("all is deleted", || names().is_empty());

    let mut check = start();
    check.end_with("INT");
    check.wait_for("1 of 2 had the same files");
    check.wait_for("interrupted with 1 left");
    check.wait_for("the feedback is left as it was");
    assert!(!folder.path("pages/students").exists());
    assert!(names().is_empty());
}
