//! `gifcast run`, with shell scripts as the programs.

use gifcast_testing::{Picture, eventually};

use crate::{Folder, GIFCAST, assert_fails, corners, succeeded};

/// Shows the tick's number as a grey pixel, and keeps the lines that it reads.
const COUNTER: &str = r#"
echo "P2 1 1 255 0"
while read -r tick keys; do
    echo "$tick $keys" >>lines
    echo "P2 1 1 255 $((tick % 256))"
done"#;

fn with_script(script: &str) -> Folder {
    let folder = Folder::new();
    folder.write("game.sh", script);
    folder
}

fn has_notice(picture: &Picture) -> bool {
    picture.places_of([255, 170, 0]).count() > 100
}

#[test]
fn a_program_gets_its_seed_and_one_line_for_each_frame() {
    let folder = with_script(&format!(
        "echo \"$GIFCAST_PROTOCOL $GIFCAST_SEED [$GIFCAST_TOKEN] $1\" >&2; {COUNTER}; echo done >>lines"
    ));
    folder.write("keys", "2 W left\n3 -up space 2:down\n4");
    let arguments = "run --headless --seed 7 --keys keys --record a.gif -- sh game.sh --seed";
    let output =
        folder.command(GIFCAST, arguments).env("GIFCAST_TOKEN", "secret").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "1 7 [] --seed\n");
    assert!(String::from_utf8(succeeded(output)).unwrap().contains("\"tick\":4"));
    assert_eq!(folder.text("lines"), "1 \n2 up left\n3 -up space 2:down\n4 \ndone\n");
    assert_eq!(corners(&folder.pictures("a.gif")), [0, 1, 2, 3, 4].map(|level| [level; 3]));
}

#[test]
fn keys_from_the_page_reach_it_and_replay() {
    let folder = with_script(COUNTER);
    let mut run = folder.start("run --port 0 --token t --fps 50 --save-keys keys -- sh game.sh");
    eventually("it runs", || !folder.text("lines").is_empty());
    run.site().press("?token=t", "x -x");
    eventually("the keys arrive", || folder.text("lines").contains(" x -x\n"));
    assert!(run.end_with("INT").success());

    let live = folder.text("lines");
    assert!(folder.text("keys").contains(" x -x\n") && !folder.text("keys").contains("game.sh"));
    folder.status_of("run --headless --keys keys -- sh game.sh");
    assert_eq!(folder.text("lines"), live.repeat(2));
}

#[test]
fn each_fault_is_named_with_its_cure() {
    let frame = "echo 'P1 1 1 0'";
    let endings = [
        (
            format!("{frame}; read a; {frame}; read a; exit 3"),
            ["crashed at tick 2", "exit status: 3"],
        ),
        (
            format!("{frame}; read a; printf 'P3 1'; kill -SEGV $$"),
            ["crashed at tick 1", "SIGSEGV"],
        ),
        (format!("{frame}; sleep 60 & read a; exit 1"), ["crashed at tick 1", "exit status: 1"]),
        (format!("{frame}; read a; echo score: 3; read a"), ["\"score: 3\"", "standard error"]),
        (format!("{frame}; read a; echo P1 2 1 00"), ["frame 2", "from 1×1 to 2×1"]),
        ("true".into(), ["ended without a frame", "at the start"]),
    ];
    let stalls = [
        (format!("{frame}; read a; sleep 60"), ["hangs: no frame for tick 1", "endless loop"]),
        (
            format!("{frame}; read a; printf 'P2 1 1 1 1'; read a"),
            ["frame 2 is still incomplete", "newline"],
        ),
        ("read a".into(), ["no first frame", "flush=True"]),
    ];
    // With a short timeout, a slow machine could turn an ending into a stall.
    let faults = endings.map(|fault| (fault, 40)).into_iter().chain(stalls.map(|fault| (fault, 2)));
    for ((script, words), timeout) in faults {
        let folder = with_script(&script);
        let output = folder.run(&format!(
            "run --headless --ticks 5 --timeout {timeout} --record a.gif -- sh game.sh"
        ));
        assert_fails(&output, 1, &words);
        assert_eq!(folder.path("a.gif").exists(), script.starts_with(frame));
        assert!(!script.starts_with(frame) || folder.pictures("a.gif")[0].pixels[0] == [255; 3]);
    }
    assert_fails(
        &Folder::new().run("run --port 0 -- no-such-game"),
        1,
        &["no-such-game", "./NAME"],
    );
}

#[test]
fn a_program_that_ignores_its_input_is_shown_with_a_warning() {
    let folder = with_script("while echo 'P1 1 1 0'; do :; done");
    let output = folder.run("run --headless --ticks 30000 -- sh game.sh");
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("no line asked for").count(), 1);
    succeeded(output);
}

#[test]
fn after_a_crash_viewers_see_a_notice_and_enter_starts_it_again() {
    let folder = with_script("echo 'P2 1 1 9 9'; read a; exit 1");
    let mut run = folder.start("run --port 0 --token t --record a.gif -- sh game.sh");
    let site = run.site();
    run.wait_for("crashed at tick 1");
    eventually("the notice shows", || has_notice(&site.still()));
    assert!(site.get("live.gif").pictures().take(5).any(|picture| has_notice(&picture)));
    assert!(site.get("clip.gif").pictures().any(|picture| has_notice(&picture)));

    folder.write("game.sh", COUNTER);
    eventually("it runs again", || {
        site.press("?token=t", "enter");
        site.status()["tick"].as_u64() > Some(1)
    });
    assert!(run.end_with("TERM").success());
    assert_eq!(corners(&folder.pictures("a.gif"))[..3], [[255; 3], [0; 3], [1; 3]]);
}

#[test]
fn the_status_says_how_the_program_is_doing() {
    let frame = "echo 'P1 1 1 0'";
    for (script, phase, words) in [
        (frame.to_owned(), "ended", "has ended"),
        (format!("{frame}; read a; exit 1"), "failed", "has crashed"),
        ("exit 1".into(), "failed", "doesn't compile"),
        (format!("{frame}; read a; echo secret; read a"), "failed", "not a frame"),
        (format!("{frame}; sleep 100"), "waiting", "hangs"),
    ] {
        let folder = with_script(&script);
        let run = folder.start("run --port 0 --token t -- sh game.sh");
        let site = run.site();
        let says = |phase: &str, words: &str| {
            let status = site.status();
            status["phase"] == phase && status["message"].as_str().unwrap().contains(words)
        };
        run.wait_for("Enter starts it again");
        assert!(says(phase, words) && !says(phase, "Enter") && !says(phase, "secret"), "{script}");
        assert_eq!(site.is_healthy(), phase == "ended");

        folder.write("game.sh", format!("until test -e go; do sleep 0.05; done; {COUNTER}"));
        site.press("?token=t", "enter");
        eventually("it starts again", || says("waiting", "starting again"));
        folder.write("go", "");
        eventually("it is live", || says("live", "") && site.status()["message"] == "");
    }
}

#[test]
fn a_slow_frame_is_reported_and_still_shown() {
    let folder = with_script(&format!("until test -e go; do sleep 0.1; done; {COUNTER}"));
    let run = folder.start("run --port 0 -- sh game.sh");
    run.wait_for("no first frame");
    eventually("the notice shows", || run.site().status()["width"].as_u64() > Some(0));
    assert!(has_notice(&run.site().still()));
    folder.write("go", "");
    eventually("the frame shows", || !has_notice(&run.site().still()));
}

#[test]
fn a_hang_ends_with_enter_or_with_a_timeout() {
    let folder = with_script("echo 'P1 1 1 0'; sleep 100");
    assert_fails(&folder.run("run --port 0 --ticks 5 --timeout 1 -- sh game.sh"), 1, &["hangs"]);

    let run = folder.start("run --port 0 --token t -- sh game.sh");
    run.wait_for("hangs");
    folder.write("game.sh", COUNTER);
    eventually("it runs again", || {
        run.site().press("?token=t", "enter");
        folder.path("lines").exists()
    });
}

#[test]
fn no_key_is_lost_during_a_slow_frame() {
    let script = r#"
    echo "P1 1 1 0"
    while read -r tick keys; do
        echo "$keys" >>lines
        if [ "$keys" = x ]; then until test -e go; do sleep 0.05; done; fi
        echo "P1 1 1 0"
    done"#;
    let folder = with_script(script);
    let run = folder.start("run --port 0 --token t -- sh game.sh");
    let press = |keys| run.site().press("?token=t", keys);
    eventually("it runs", || !folder.text("lines").is_empty());
    press("x");
    eventually("the slow frame has begun", || folder.text("lines").contains('x'));
    press("-x y");
    run.wait_for("Still waiting");
    press("-y");
    folder.write("go", "");
    eventually("the keys arrive", || folder.text("lines").contains("-y"));
    assert_eq!(folder.text("lines").split_whitespace().collect::<Vec<_>>(), ["x", "-x", "y", "-y"]);
}

#[test]
fn a_new_run_gets_no_release_of_a_key_that_it_never_saw_pressed() {
    let folder = with_script("exit 1");
    let run = folder.start("run --port 0 --token t -- sh game.sh");
    let press = |keys| run.site().press("?token=t", keys);
    run.wait_for("crashed");
    folder.write("game.sh", COUNTER);
    press("up enter");
    eventually("it runs again", || !folder.text("lines").is_empty());
    press("-enter -up x -x");
    eventually("the keys arrive", || folder.text("lines").contains("-x"));
    assert!(!folder.text("lines").contains("enter") && !folder.text("lines").contains("up"));
}

#[test]
fn a_slow_start_does_not_put_off_the_report_of_a_hang() {
    let folder = with_script("sleep 2.5; echo 'P1 1 1 0'; sleep 100");
    let run = folder.start("run --port 0 -- sh game.sh");
    assert!(run.wait_for("no frame for tick 1 after ").starts_with("3s."));
}

#[test]
fn a_program_with_wrong_output_gets_no_broken_pipe_on_top() {
    let script = "trap '' PIPE; echo hello; sleep 0.1; echo more || echo broken >&2";
    let output = with_script(script).run("run --headless -- sh game.sh");
    assert_fails(&output, 1, &["hello"]);
    assert_eq!(String::from_utf8_lossy(&output.stderr).lines().count(), 1);
}

#[test]
fn no_output_overwrites_the_program() {
    let folder = with_script(COUNTER);
    assert_fails(
        &folder.run("run --headless --ticks 1 --record ./game.sh -- sh game.sh"),
        2,
        &["its own file"],
    );
    assert_eq!(folder.text("game.sh"), COUNTER);
}

#[test]
fn a_save_restarts_it_at_a_new_size_while_viewers_stay() {
    let game = |frame: &str| format!("while echo '{frame}'; do read a || exit 0; done");
    for watched in ["game.sh", "."] {
        let folder = with_script(&game("P2 2 2 255 1 1 1 1"));
        let run = folder.start(&format!(
            "run --port 0 --zoom 6 --record a.gif --watch {watched} -- sh game.sh"
        ));
        let site = run.site();
        let mut stream = site.get("live.gif").pictures();
        assert!(stream.next().unwrap().shows(1, &[[1; 3]]));

        folder.write("game.sh", "exit 1");
        run.wait_for("crashed before its first frame");
        // Many editors save by replacing the file.
        folder.write(".game.sh.new", game("P2 3 3 255 2 2 2 2 2 2 2 2 2"));
        std::fs::rename(folder.path(".game.sh.new"), folder.path("game.sh")).unwrap();
        assert!(stream.by_ref().take(300).any(|picture| picture.shows(1, &[[2; 3]])));
        assert_eq!((site.still().width, &site.status()["width"]), (18, &3.into()));

        let restarts = run.output().matches("was saved").count();
        for tool_output in ["game", "game.o", ".game.sh.swp", "game.sh~"] {
            folder.write(tool_output, "");
        }
        stream.nth(15).unwrap();
        assert_eq!(run.output().matches("was saved").count(), restarts);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_program_and_its_children_never_outlive_gifcast() {
    let is_running = |id: &str| {
        std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
    };
    let script = format!(
        "trap '' TERM INT HUP PIPE; sleep 100 & a=$!; setsid sleep 100 & echo $$ $a $! >ids; {COUNTER}; sleep 100"
    );
    for ending in ["INT", "TERM", "KILL"] {
        let folder = with_script(&script);
        let mut run = folder.start("run --port 0 -- sh game.sh");
        eventually("it runs", || !folder.text("lines").is_empty());
        let ids = folder.text("ids");
        assert_eq!(ids.split_whitespace().filter(|id| is_running(id)).count(), 3);
        run.end_with(ending);
        eventually("all have ended", || !ids.split_whitespace().any(is_running));
    }
}

#[test]
#[ignore = "needs python3"]
fn a_python_program_that_forgets_to_flush_is_told_so() {
    let folder = Folder::new();
    folder.write(
        "game.py",
        "import sys\nprint('P1 1 1 0')\nfor line in sys.stdin: print('P1 1 1 0')",
    );
    let mut run =
        folder.command(GIFCAST, "run --headless --ticks 3 --timeout 2 -- python3 game.py");
    assert_fails(&run.env_remove("PYTHONUNBUFFERED").output().unwrap(), 1, &["flush=True"]);
}
