//! The program's start, its end, and what stays of it.

use std::io::Write;

use gifcast_testing::eventually;

use super::{BLUE, CLOSE, GREEN, Hosted, RED, desk, has};
use crate::{Folder, GIFCAST, assert_fails};

const DOT: &str = "import turtle\nturtle.setup(200, 150)\nturtle.dot(80, 'red')\n";

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter and pygame"]
fn the_last_picture_stays_however_the_program_ends() {
    let pygame = "import pygame\n\
                  pygame.display.set_mode((200, 150)).fill('red')\n\
                  pygame.display.flip()\n";
    // By then nobody counts as watching.
    let late = "import time, turtle\nturtle.setup(200, 150)\nturtle.dot(5)\ntime.sleep(2.5)\n\
                turtle.dot(80, 'red')\nturtle.bye()";
    let programs = [DOT, late, pygame, &format!("{pygame}pygame.quit()")];
    for program in programs.map(|source| Hosted::python("", source)) {
        program.process.wait_for("The program has ended. Its last picture stays up.");
        let (status, picture) = (program.site.status(), program.site.still());
        assert_eq!(status["phase"], "ended");
        assert_eq!((picture.width, picture.height), (200, 150));
        assert!(has(&picture, RED));
    }
}

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn closing_the_window_ends_the_program_and_enter_starts_it_again() {
    let mut form = Hosted::focused("-- python3 form.py");
    form.find(GREEN);
    form.press(CLOSE);
    form.process.wait_for("Enter starts it again");
    assert!(has(&form.site.still(), GREEN));

    form.press("enter -enter");
    form.wait_for_phase("live");
    assert!(!form.process.output().contains("typed"), "that Enter was not the program's");
    form.type_text("again\n");
    form.process.wait_for("typed 'again'");
    assert!(form.process.end_with("INT").success());
}

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn the_program_prints_and_reads_and_the_page_says_that_it_has_no_window_yet() {
    let source = "import turtle\nprint('Which colour?')\nturtle.dot(80, input())\nturtle.done()";
    let mut program = Hosted::python("", source);
    program.process.wait_for("Which colour?");
    eventually("it says so", || program.site.status()["message"].to_string().contains("terminal"));
    program.process.input().write_all(b"blue\n").unwrap();
    program.find(BLUE);
}

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn a_crash_is_told_and_a_save_starts_it_again() {
    let mut program = Hosted::python("--watch program.py", &format!("{DOT}1 / 0"));
    program.process.wait_for("error: the program has failed");
    assert!(program.process.output().contains("ZeroDivisionError"));
    assert_eq!(program.site.status()["phase"], "failed");
    assert!(has(&program.site.still(), RED));

    for (name, color) in [("blue", BLUE), ("#00ff00", GREEN)] {
        program.folder.write("program.py", DOT.replace("red", name) + "turtle.done()");
        program.find(color);
    }
    assert!(program.process.end_with("TERM").success());
}

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn a_launcher_may_end_before_its_program_has_a_window() {
    let folder = desk();
    folder.write("launch.sh", "(sleep 1; python3 form.py) &\n");
    let form = Hosted::start_in(folder, "-- sh launch.sh");
    form.wait_for_phase("live");
    form.find(RED);
    form.press(CLOSE);
    form.wait_for_phase("ended");
}

#[test]
#[ignore = "needs Xvfb, and python3 with pygame"]
fn a_headless_run_records_for_its_seconds() {
    let folder = desk();
    let output = folder.run("window --headless --seconds 2 --record a.gif -- python3 keys.py");
    let printed = String::from_utf8(crate::succeeded(output)).unwrap();
    assert!(printed.lines().last().unwrap().contains(r#""width":200,"height":100,"zoom":1"#));
    let pictures = folder.pictures("a.gif");
    assert!(pictures.iter().map(|picture| u64::from(picture.delay)).sum::<u64>() >= 195);
    assert!(pictures.windows(2).any(|pair| pair[0].pixels != pair[1].pixels));
    assert!(has(pictures.last().unwrap(), BLUE));
}

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn a_recording_on_standard_output_holds_none_of_the_programs_text() {
    let folder = desk();
    folder.write("dot.py", format!("print('Hello')\n{DOT}"));
    let output = folder.run("window --headless --record /dev/stdout -- python3 dot.py");
    assert!(String::from_utf8_lossy(&output.stderr).contains("Hello"));
    let gif = crate::succeeded(output);
    assert!(has(&gifcast_testing::decode(gif.as_slice()).last().unwrap(), RED));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_headless_run_fails_without_a_window() {
    let run =
        |command: &str| Folder::new().run(&format!("window --headless --timeout 1 {command}"));
    assert_fails(&run("true"), 1, &["without opening a window"]);
    assert_fails(&run("false"), 1, &["has failed"]);
    assert_fails(&run("sleep 100"), 1, &["no window within 1 s"]);
    assert_fails(&run("no-such-program"), 1, &["can't start \"no-such-program\""]);
}

#[test]
fn without_xvfb_it_gives_the_command_that_installs_it() {
    let folder = Folder::new();
    folder.write("bin/dnf", "");
    for (path, command) in [("bin", "dnf install xorg"), ("none", "apt-get install xvfb")] {
        let output = folder.command(GIFCAST, "window true").env("PATH", folder.path(path)).output();
        assert_fails(&output.unwrap(), 1, &["needs Xvfb", command]);
    }
}

#[test]
fn wrong_options_are_refused() {
    let folder = Folder::new();
    assert_fails(&folder.run("window --seconds 0 true"), 2, &["above 0"]);
    assert_fails(&folder.run("window --screen 5000x10 true"), 2, &["4096"]);
    folder.write("game.py", "");
    assert_fails(&folder.run("window --record game.py python3 game.py"), 2, &["both name"]);
}
