//! `gifcast maze` and `gifcast middle`

use gifcast_testing::decode_png;
use serde_json::json;

use crate::{Folder, assert_fails, succeeded};

fn printed(arguments: &str) -> String {
    String::from_utf8(succeeded(Folder::new().run(arguments))).unwrap()
}

#[test]
fn a_maze_goes_to_the_terminal_or_to_a_file_by_its_extension() {
    let folder = Folder::new();
    for name in ["a.txt", "a.PBM", "a.png", "a.svg"] {
        assert!(
            succeeded(folder.run(&format!("maze --size 5x3 --seed 2 --solve -o {name}")))
                .is_empty()
        );
    }
    assert_eq!(printed("maze --size 5x3 --seed 2 --solve").as_bytes(), folder.read("a.txt"));
    assert!(
        folder.read("a.PBM").starts_with(b"P4\n11 7\n")
            && folder.read("a.svg").starts_with(b"<svg")
    );
    assert_eq!(decode_png(&folder.read("a.png")).width, 103);
    assert_eq!(printed("maze --size 1 --seed 1"), "██  ██\n".repeat(3));

    succeeded(folder.run("maze --classic --seed 1 -o atari.pbm"));
    assert!(folder.read("atari.pbm") == include_bytes!("../../../maze/tests/data/seed-1.pbm"));
    assert_eq!(printed("maze --classic --seed 1").lines().next(), Some("██".repeat(125).as_str()));
}

#[test]
fn a_random_maze_tells_its_seed() {
    let output = Folder::new().run("maze");
    let message = String::from_utf8(output.stderr).unwrap();
    let again = printed(&format!("maze {}", message.split(" makes").next().unwrap()));
    assert_eq!(again.as_bytes(), output.stdout);
}

#[test]
fn the_game_digs_the_maze_that_the_command_prints() {
    let folder = Folder::new();
    let message =
        String::from_utf8(folder.run("maze --size 12x9 --seed 8 --solve").stderr).unwrap();
    folder.write("keys", "1 enter");
    let played = (100..).step_by(20).map(|ticks| {
        folder
            .status_of(&format!("play maze --seed 8 --demo --headless --keys keys --ticks {ticks}"))
            ["state"]
            .take()
    });
    let out = played.take(20).find(|state| state["phase"] == "out").unwrap();
    assert_eq!(message, format!("The way has {} steps.\n", out["steps"]));
}

#[test]
fn wrong_usage_is_explained_at_once() {
    let folder = Folder::new();
    for (arguments, cause) in [
        ("maze --size 0x5 -o a.png", "sides from 1"),
        ("maze --size 100000x100000 -o a.png", "at most 250000000 cells"),
        ("maze --size big -o a.png", "give WxH"),
        ("maze -o a.jpg", ".png, .svg, .txt or .pbm"),
        ("maze --classic --solve -o a.png", "--solve"),
        ("play maze --classic --size 9x9", "only one size"),
        ("middle odds --size 8", "no middle field"),
        ("play middle --size 8", "no middle field"),
        ("middle play --rounds 0", "from 1 to 200"),
        ("middle odds --penalty -4000", "without a sign"),
    ] {
        assert_fails(&folder.run(arguments), 2, &[cause]);
        assert!(!folder.path("a.png").exists());
    }
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_a_maze_quietly() {
    let output = Folder::new().shell("gifcast maze --size 500 | head -c 3").output().unwrap();
    assert_eq!((output.stdout, output.stderr), ("█".into(), vec![]));
}

#[test]
fn a_game_as_text_is_the_game_on_the_screen() {
    let folder = Folder::new();
    folder.write("keys", "1 enter");
    let screen =
        folder.status_of("play middle --headless --keys keys --seed 3 --start $9,000")["state"]
            .take();
    let game = folder.status_of("middle play --seed 3 --start 9000 --json");
    assert!(game["positions"].is_array() && game["payout"].is_number(), "{game}");
    assert_eq!([&game["positions"], &game["payout"]], [&screen["positions"], &screen["balance"]]);

    let text = printed("middle play --seed 3");
    assert!(text.contains("    2  (6,1)     edge       -$4,000       $8,500\n"), "{text}");
    assert!(text.ends_with(
        "Went broke. You leave with $0.\nPositions: (1,1) (6,1) (0,1) (6,5) (3,1) (2,0)\n"
    ));
}

#[test]
fn the_odds_as_json() {
    let odds = Folder::new().status_of("middle odds --json --simulate 1000 --seed 1");
    assert_eq!(odds["expected_payout"]["exact"], "886814994525000010000/79792266297612001");
    assert_eq!(odds["round_gain"], json!({ "exact": "0/1", "value": 0.0 }));
    for name in ["middle", "broke", "time_up", "expected_payout", "expected_rounds"] {
        let [low, exact, high] = [
            &odds["simulation"][name]["low"],
            &odds[name]["value"],
            &odds["simulation"][name]["high"],
        ]
        .map(|number| number.as_f64().unwrap());
        assert!(low < exact && exact < high && high < 1.4 * low, "{name}");
    }
}

#[test]
fn the_histogram_holds_every_payout_for_any_options() {
    for options in [
        "",
        "--size 1 --simulate 1",
        "--rounds 100 --bonus 2501",
        "--start 0 --jackpot 0 --bonus 0",
        "--size 99 --start 1000000000 --jackpot 1000000000 --bonus 1 --penalty 1",
    ] {
        let text = printed(&format!("middle odds {options}"));
        let histogram = text.split("Payouts").nth(1).unwrap().split("Is it fair?").next().unwrap();
        let shares = histogram
            .split_whitespace()
            .filter_map(|word| word.strip_suffix('%')?.parse::<f64>().ok());
        assert!(
            (shares.clone().sum::<f64>() - 100.0).abs() < 0.1 && shares.count() <= 17,
            "{text}"
        );
    }
}
