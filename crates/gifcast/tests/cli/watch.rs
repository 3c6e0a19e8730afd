//! `gifcast run --watch` on a folder that the program writes into.

use gifcast_testing::{Process, eventually};

use crate::Folder;

/// Runs a program that does one thing `at_start` and another `at_each_tick`.
fn watch(folder: &Folder, at_start: &str, at_each_tick: &str) -> Process {
    let frame = "echo 'P1 1 1 0'";
    let script =
        format!("{at_start}\n{frame}\nwhile read -r tick keys; do {at_each_tick}\n{frame}; done");
    folder.write("game.sh", script);
    folder.start("run --port 0 --fps 20 --watch . -- sh game.sh")
}

fn restarts(run: &Process) -> usize {
    run.output().matches("was saved").count()
}

/// A program that is started again and again never gets this far.
fn wait_until_it_stays(run: &Process) {
    eventually("it stays", || run.site().status()["tick"].as_u64() > Some(30));
}

#[test]
fn what_a_build_or_a_start_creates_is_no_save() {
    let folder = Folder::new();
    let build =
        "mkdir -p game.dSYM; date | tee game.obj game.d game.dSYM/Info.plist log-$$.txt >game.map";
    let run = watch(&folder, build, "echo $tick >>ticks.csv");
    wait_until_it_stays(&run);
    assert_eq!(restarts(&run), 0, "{}", run.output());
}

#[test]
fn what_the_program_writes_in_each_run_stops_restarting_it_and_saves_still_do() {
    for (at_start, at_each_tick) in [
        ("date >scores.txt", ":"),
        (":", "echo $tick >>scores.txt"),
        (":", "[ $tick = 12 ] && echo >frame-$$.ppm"),
        ("echo \"/* $$ */\" >version.h", ":"),
    ] {
        let folder = Folder::new();
        folder.write("scores.txt", "");
        folder.write("level.txt", "");
        let run = watch(&folder, at_start, at_each_tick);
        run.wait_for("The program seems to write");
        wait_until_it_stays(&run);

        for saved in ["level.txt", "helper.py", "level-2.txt"] {
            folder.write(saved, "new");
            run.wait_for(&format!("{saved} was saved"));
            eventually("it starts again", || run.site().status()["tick"].as_u64() < Some(30));
            wait_until_it_stays(&run);
        }
    }
}

#[test]
fn saves_count_however_regularly_they_come_to_a_crashed_program_or_to_its_own_file() {
    let folder = Folder::new();
    folder.write("level.txt", "");
    let run = watch(&folder, "exit 1", ":");
    for count in 1..=5 {
        eventually("it has crashed", || run.output().matches("crashed").count() == count);
        std::thread::sleep(std::time::Duration::from_millis(200));
        folder.write("level.txt", "new");
    }
    eventually("each save has counted", || restarts(&run) == 5);
    for count in 6..=12 {
        folder.write("game.sh", "while echo 'P1 1 1 0'; do read -r line || exit; done");
        eventually("the save has counted", || restarts(&run) >= count);
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
}

#[test]
fn a_person_who_was_taken_for_the_program_is_heard_again_after_a_pause() {
    let folder = Folder::new();
    let run = watch(&folder, "touch started; until test -e go; do sleep 0.05; done", ":");
    eventually("it has started", || folder.path("started").exists());
    folder.write("level.txt", "made while the program was starting");
    run.wait_for("The program seems to write level.txt");
    folder.write("go", "");
    wait_until_it_stays(&run);
    folder.write("level.txt", "saved later");
    run.wait_for("level.txt was saved");
}
