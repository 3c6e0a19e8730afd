//! No output destroys a file, is left half written, or holds up the picture.

use std::io::Write;
use std::time::Duration;

use gifcast_kit::Rng;
use gifcast_testing::{Process, decode, eventually};

use crate::{Folder, assert_fails, succeeded};

const SHORT_GAME: &str = "play snake --demo --seed 1 --headless --ticks 2 --zoom 1";

fn noise(side: usize, rng: &mut Rng) -> Vec<u8> {
    let header = format!("P5 {side} {side} 255\n").into_bytes();
    header.into_iter().chain((0..side * side).map(|_| rng.below(255) as u8)).collect()
}

#[test]
fn a_file_of_another_kind_is_left_alone() {
    let folder = Folder::new();
    for (command, name, contents) in [
        (format!("{SHORT_GAME} --record"), "game.py", "import sys\n"),
        (format!("{SHORT_GAME} --record"), "Makefile", "all:\n"),
        (format!("{SHORT_GAME} --record"), "photo.gif", "\u{89}PNG"),
        (format!("{SHORT_GAME} --save-keys"), "game.py", "import sys\n"),
        (format!("{SHORT_GAME} --save-keys"), "notes.txt", "# Only a heading\n"),
        (format!("{SHORT_GAME} --save-keys"), "results", "1\n2\n3\n"),
        ("maze -o".into(), "notes.txt", "Dear diary\n"),
    ] {
        folder.write(name, contents);
        assert_fails(&folder.run(&format!("{command} {name}")), 2, &[name]);
        assert_eq!(folder.text(name), contents);
    }
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let folder = Folder::new();
    for (option, name, cure) in [
        ("--record", "game.mp4", ".gif"),
        ("--record", "game.PNG", ".gif"),
        ("--record", "game.keys", ".gif"),
        ("--save-keys", "game.gif", ".keys"),
        ("--save-keys", "game.json", ".keys"),
    ] {
        assert_fails(&folder.run(&format!("{SHORT_GAME} {option} {name}")), 2, &[name, cure]);
        assert!(!folder.path(name).exists());
    }
    folder.status_of(&format!("{SHORT_GAME} --record GAME.GIF --save-keys run.1"));
}

#[test]
fn an_empty_file_and_one_of_the_same_kind_are_replaced() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    folder.write("a.gif", "");
    folder.write("keys", "\u{feff}# by hand\r\n3 UP\r\n");
    let private = std::fs::Permissions::from_mode(0o600);
    std::fs::set_permissions(folder.path("a.gif"), private).unwrap();
    symlink("a.gif", folder.path("link.gif")).unwrap();
    for ticks in [9, 4] {
        folder.status_of(&format!(
            "play snake --headless --ticks {ticks} --record link.gif --save-keys keys"
        ));
        assert_eq!(folder.pictures_by_tick("a.gif").len(), ticks + 1);
        assert_eq!(folder.status_of("play snake --headless --keys keys")["tick"], ticks);
        succeeded(folder.run("maze -o maze.txt"));
        succeeded(folder.run("maze --classic -o classic.txt"));
        for format in ["png", "svg", "pbm"] {
            succeeded(folder.run(&format!("maze -o maze.{format}")));
        }
    }
    assert_eq!(folder.path("a.gif").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_file_stays_whole_if_there_is_no_room_for_its_successor() {
    let folder = Folder::new();
    for (command, name) in [
        (format!("{SHORT_GAME} --record"), "a.gif"),
        (format!("{SHORT_GAME} --save-keys"), "a.keys"),
        ("maze -o".into(), "a.svg"),
    ] {
        succeeded(folder.run(&format!("{command} {name}")));
        let before = folder.read(name);
        let output = folder.shell(&format!("ulimit -f 0; gifcast {command} {name}")).output();
        assert_fails(&output.unwrap(), 1, &[name, "make room"]);
        assert!(folder.read(name) == before);
    }
    assert_eq!(folder.path("").read_dir().unwrap().count(), 3);
}

#[test]
fn a_second_run_cannot_take_a_file_from_the_first() {
    let folder = Folder::new();
    let mut first = folder.start("show --port 0 --record a.gif");
    first.site();
    let mut frames = first.input();
    let second = || folder.run(&format!("{SHORT_GAME} --record a.gif"));
    assert_fails(&second(), 1, &["a.gif", "another run"]);

    frames.write_all(b"P2 1 1 255 7\n").unwrap();
    eventually("the first has written", || !folder.read("a.gif").is_empty());
    assert_fails(&second(), 1, &["a.gif", "another run"]);
    assert!(first.end_with("INT").success());
    assert_eq!(crate::corners(&folder.pictures("a.gif")), [[7; 3]]);
    succeeded(second());
}

/// Whatever a kill could leave behind is there for a moment while the file is written, too.
#[test]
#[ignore = "needs strace"]
fn a_kill_at_any_write_leaves_readable_files() {
    let folder = Folder::new();
    let mut rng = Rng::new(1);
    folder.write("frames", (0..6).flat_map(|_| noise(300, &mut rng)).collect::<Vec<u8>>());
    let mut lengths = Vec::new();
    for write in 1..=24 {
        let kill =
            format!("strace -f -o /dev/null -P a.gif -e inject=write:signal=KILL:when={write}");
        folder.status_of(&format!("{SHORT_GAME} --record a.gif"));
        let script = format!("{kill} gifcast show frames --headless --zoom 1 --record a.gif");
        folder.shell(&script).output().unwrap();
        assert!(folder.read("a.gif").ends_with(b";"));
        lengths.push(folder.pictures("a.gif").len());
    }
    assert!(lengths.contains(&1) && lengths.contains(&3) && !lengths.contains(&0), "{lengths:?}");
}

#[test]
fn a_kill_in_the_middle_of_a_large_frame_leaves_a_readable_gif() {
    let folder = Folder::new();
    let mut rng = Rng::new(1);
    let frames = [noise(1500, &mut rng), noise(1500, &mut rng)].concat();
    folder.write("frames", frames.repeat(4));
    let size = || folder.path("a.gif").metadata().map_or(0, |found| found.len());
    for growths in [2, 2, 3, 3, 4] {
        let _ = std::fs::remove_file(folder.path("a.gif"));
        let mut show =
            folder.command(crate::GIFCAST, "show frames --headless --zoom 1 --record a.gif");
        let mut show = show.stdout(std::process::Stdio::null()).spawn().unwrap();
        // The file grows as a write begins, so this kill comes in the middle of one.
        for _ in 0..growths {
            let before = size();
            while size() <= before && show.try_wait().unwrap().is_none() {}
        }
        show.kill().unwrap();
        show.wait().unwrap();
        assert!(!folder.pictures("a.gif").is_empty() && folder.read("a.gif").ends_with(b";"));
    }
}

#[test]
fn a_pipe_that_nobody_reads_holds_up_no_game_and_a_late_reader_gets_it_all() {
    let folder = Folder::new();
    let script =
        "mkfifo pipe; exec gifcast play snake --demo --port 0 --fps 50 --zoom 1 --record pipe";
    let mut game = Process::spawn(&mut folder.shell(script));
    game.wait_for("pipe takes nothing");
    let ticks = game.site().status()["tick"].as_u64().unwrap();
    assert!(ticks > 10);

    let pipe = std::fs::File::open(folder.path("pipe")).unwrap();
    let reader = std::thread::spawn(|| {
        decode(pipe).map(|picture| u64::from(picture.delay) / 2).sum::<u64>()
    });
    assert!(game.end_with("INT").success());
    assert!(reader.join().unwrap() > ticks);
}

#[test]
fn a_signal_ends_it_even_when_an_output_is_blocked() {
    for options in ["--port 0", "--headless --demo"] {
        let folder = Folder::new();
        let script = format!(
            "mkfifo pipe; exec gifcast play snake {options} --save-keys keys --record pipe"
        );
        let mut game = Process::spawn(&mut folder.shell(&script));
        game.wait_for("pipe takes nothing");
        assert_eq!(game.end_with("TERM").code(), Some(1));
        assert!(game.output().contains("error: can't write pipe"), "{}", game.output());
        assert!(folder.status_of("play snake --headless --keys keys")["tick"].as_u64() > Some(0));
    }
}

#[test]
fn a_full_disk_ends_the_recording_and_not_the_producer() {
    for options in ["--port 0", "--headless"] {
        let folder = Folder::new();
        let script = format!("ulimit -f 200; exec gifcast show {options} --zoom 1 --record a.gif");
        let mut show = Process::spawn(&mut folder.shell(&script));
        let (mut frames, mut rng) = (show.input(), Rng::new(1));
        let mut produce = || {
            frames.write_all(&noise(200, &mut rng)).unwrap();
            std::thread::sleep(Duration::from_millis(20));
        };
        eventually("the disk is full", || {
            produce();
            show.output().contains("That file ends here")
        });
        (0..20).for_each(|_| produce());
        drop(frames);

        let status = if options == "--headless" {
            show.wait()
        } else {
            show.wait_for("The input has ended");
            assert!(show.site().is_healthy());
            show.end_with("INT")
        };
        assert_eq!(status.code(), Some(1));
        assert!(!folder.pictures("a.gif").is_empty());
    }
}
