//! An exercise that is made at run time, checked on shell scripts.

#![cfg(unix)]

use std::process::Command;
use std::time::Duration;

use gifcast_codec::Raster;
use gifcast_exercise::{
    Breakdown, CheckOptions, Diagnosis, Driver, Exercise, Layout, Outcome, Report, Task, Verdict,
};
use gifcast_kit::{Board, Cell, Direction};
use gifcast_session::Stop;

/// A white dot on a board of two cells, which goes right with its key.
const DOT: &str = r#"
    echo 'P2 2 1 1  1 0'
    while read -r tick key; do
        if [ "$key" = right ]; then echo 'P2 2 1 1  0 1'; else echo 'P2 2 1 1  1 0'; fi
    done
"#;

fn check(script: &str, tasks: Vec<Task>) -> Report {
    check_within(Duration::from_secs(60), 0, script, tasks)
}

fn check_within(timeout: Duration, least_frames: u32, script: &str, tasks: Vec<Task>) -> Report {
    let board = Some(Board { width: 2, height: 1 });
    let exercise = Exercise {
        name: "dot".into(),
        title: "Dot".into(),
        own_skeletons: Vec::new(),
        given_files: Default::default(),
        layout: Layout { board, least_frames, ..Layout::default() },
        tasks,
        player: gifcast_exercise::Player::default(),
    };
    let command = || {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        command
    };
    let options = CheckOptions::new(7, timeout, Stop::default());
    exercise.check(command, &options).unwrap()
}

fn goes_right(driver: &Driver) -> Outcome {
    let mut run = driver.start()?;
    run.press(None)?;
    let expected = Raster::new(2, 1, vec![0, 0, 0, 255, 255, 255]).unwrap();
    if run.press(Some(Direction::Right.key()))? != expected {
        let diagnosis = Diagnosis::new("the dot stays", "add 1 to x");
        return Err(run.failure(diagnosis).expecting(expected));
    }
    Ok(())
}

fn complains(driver: &Driver) -> Outcome {
    Err(driver.start()?.failure(Diagnosis::new("it is wrong", "")))
}

fn details(report: &Report) -> Vec<String> {
    report.tasks.iter().map(|task| task.verdict.detail()).collect()
}

#[test]
fn a_right_program_gets_all_points_at_any_zoom() {
    let zoomed = DOT.replace("2 1 1  1 0", "4 2 1  1 1 0 0 1 1 0 0");
    let zoomed = zoomed.replace("2 1 1  0 1", "4 2 1  0 0 1 1 0 0 1 1");
    for script in [DOT, &zoomed] {
        let tasks = vec![Task::new("one", 0.1, goes_right), Task::new("two", 0.2, goes_right)];
        let report = check(script, tasks);
        assert_eq!((report.is_passed(), report.points(), report.worth()), (true, 0.3, 0.3));
    }
}

#[test]
fn a_failure_carries_all_that_a_replay_needs() {
    let report = check(&DOT.replace("right", "left"), vec![Task::new("moves", 2.0, goes_right)]);
    let failure = report.first_failure().unwrap();
    assert_eq!(report.points().to_string(), "0");
    assert_eq!((&failure.task[..], failure.seed, failure.tick), ("moves", Some(7), 2));
    assert_eq!(failure.keys, ["2 right".parse().unwrap()]);
    assert_eq!(failure.lead_up.len(), 2);
    assert_eq!(failure.detail(), "At tick 2: the dot stays; add 1 to x.");

    let pictures = failure.pictures.as_ref().unwrap();
    assert_eq!(pictures.differences, [Cell { x: 0, y: 0 }, Cell { x: 1, y: 0 }]);
    let text = pictures.to_text();
    assert!(text.contains("  0 · ██          0 ██·\n") && text.contains("█ #ffffff"), "{text}");
}

#[test]
fn a_failure_of_a_property_has_no_expected_picture() {
    let judge = |driver: &Driver| complains(driver).map_err(|it| it.marking([Cell { x: 1, y: 0 }]));
    let report = check(DOT, vec![Task::new("property", 1.0, judge)]);
    let text = report.first_failure().unwrap().pictures.as_ref().unwrap().to_text();
    assert!(!text.contains("Expected") && text.ends_with("Look at (1,0)."), "{text}");
}

#[test]
fn only_a_failure_that_is_returned_holds_up_other_tasks() {
    let notes = |driver: &Driver| {
        driver.note(*complains(driver).unwrap_err());
        Ok(())
    };
    let blames = |driver: &Driver| complains(driver).map_err(|failure| failure.against("blamed"));
    let tasks = vec![
        Task::new("notes", 1.0, notes),
        Task::new("goes on", 2.0, goes_right).needing("notes"),
        Task::new("returns", 1.0, complains),
        Task::new("waits", 1.0, goes_right).needing("returns"),
        Task::new("waits too", 1.0, goes_right).needing("waits"),
        Task::new("blamed", 1.0, goes_right),
        Task::new("blames", 1.0, blames),
    ];
    let wrong = "In the first frame: it is wrong.";
    let waits = "Not checked yet, because it needs returns.";
    let blames = "Not checked yet, because it needs blamed.";
    let report = check(DOT, tasks);
    assert_eq!(details(&report), [wrong, "Works.", wrong, waits, waits, wrong, blames]);
    assert_eq!((report.points(), report.worth()), (2.0, 8.0));
}

#[test]
fn a_program_without_a_first_frame_is_started_only_once() {
    let tasks = vec![Task::new("one", 1.0, goes_right), Task::new("two", 1.0, goes_right)];
    let report = check("echo oops >&2; exit 3", tasks);
    assert_eq!(report.first_failure().unwrap().last_words, "oops");
    assert!(matches!(&report.tasks[1].verdict, Verdict::Needs(task) if task == "one"));
}

#[test]
fn a_judge_reads_what_the_program_prints_when_its_input_ends() {
    let reads = |driver: &Driver| {
        let mut run = driver.start_with(42)?;
        run.press(None)?;
        let printed = run.finish()?;
        assert_eq!(printed.output.lines().count(), 20_001);
        assert!(printed.output.starts_with("1\n2\n") && printed.output.ends_with("seed 42\n"));
        assert_eq!(printed.errors, "early\nlate\n");
        Ok(())
    };
    let script = format!("echo early >&2; {DOT} seq 20000; echo seed $GIFCAST_SEED; echo late >&2");
    assert!(check(&script, vec![Task::new("prints", 1.0, reads)]).is_passed());
}

#[test]
fn a_program_that_crashes_or_goes_on_when_its_input_ends_fails() {
    let finishes = |driver: &Driver| driver.start()?.finish().map(drop);
    for (ending, words) in [
        ("exit 3", "crashed when its input ended"),
        ("while echo 'P2 2 1 1  1 0'; do sleep 0.1; done", "goes on although"),
    ] {
        let tasks = vec![Task::new("ends", 1.0, finishes)];
        let report = check_within(Duration::from_secs(5), 0, &format!("{DOT} {ending}"), tasks);
        assert!(details(&report)[0].contains(words), "{report:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_is_stuck_is_found_out_before_the_timeout() {
    for (script, words) in [
        (format!("read -r line; {DOT}"), "came only when"),
        (format!("read -r line || exit; {DOT}"), "waits for input"),
        (DOT.replace("; do", "; do read -r answer || exit 1;"), "waits for input"),
        (DOT.replace("; do", "; do (while :; do :; done);"), "the program hangs"),
    ] {
        let tasks = vec![Task::new("moves", 1.0, goes_right)];
        let report = check_within(Duration::from_secs(40), 100, &script, tasks);
        let failure = report.first_failure().unwrap();
        assert!(failure.detail().contains(words), "{}", failure.detail());
        assert_ne!(failure.breakdown, Some(Breakdown::OutOfTime), "{script}");
    }
}

#[test]
fn a_hang_before_the_first_frame_is_no_missing_flush() {
    let tasks = vec![Task::new("moves", 1.0, goes_right)];
    let report = check_within(Duration::from_millis(300), 100, "while :; do :; done", tasks);
    assert!(details(&report)[0].contains("endless loop"), "{report:?}");
}

#[test]
fn a_pause_is_not_taken_for_waiting_for_input() {
    for script in [format!("sleep 0.8; {DOT}"), DOT.replace("then", "then sleep 2.3;")] {
        let tasks = vec![Task::new("one", 1.0, goes_right), Task::new("two", 1.0, goes_right)];
        let report = check_within(Duration::from_secs(60), 100, &script, tasks);
        assert!(report.is_passed(), "{report:?}");
    }
}

#[test]
fn binary_frames_of_the_wrong_length_are_named() {
    for (pixels, words) in [("abc", "only 1 of 2 pixels"), (r"abcabc\0\0\1", "too many pixels")] {
        let script = format!(r"printf 'P6 2 1 255\n{pixels}'; cat >/dev/null");
        let report = check(&script, vec![Task::new("draws", 1.0, goes_right)]);
        assert!(details(&report)[0].contains(words), "{report:?}");
    }
}

#[test]
fn only_a_compilers_error_is_taken_for_one() {
    for (message, is_compilers) in [("dot.c(3): error C2143", true), ("free(): error 5", false)] {
        let script = format!("echo '{message}' >&2; exit 1");
        let report = check(&script, vec![Task::new("draws", 1.0, goes_right)]);
        let breakdown = report.first_failure().unwrap().breakdown;
        assert_eq!(breakdown == Some(Breakdown::NotCompiled), is_compilers, "{message}");
    }
}
