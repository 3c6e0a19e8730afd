//! What the games say about their buttons and seats.

use gifcast_games::RunningGame;
use gifcast_kit::Key;

use crate::{fact, is, number, play, start};

/// Each key that has a button, with what the button reads just now.
fn buttons(game: &RunningGame) -> Vec<(Key, &'static str)> {
    let labels = game.guide().labels;
    let label = |key: Key| labels.iter().find(|(other, _)| *other == key).copied();
    let mut buttons = Vec::new();
    for control in game.about.controls {
        buttons.extend(control.keys.iter().map(|&key| label(key).unwrap_or((key, control.action))));
    }
    buttons
}

#[track_caller]
fn press(game: &mut RunningGame, label: &str) {
    let buttons = buttons(game);
    let (key, _) = buttons.iter().find(|(_, other)| *other == label).expect(label);
    play(game, &[&format!("{key} -{key}")]);
}

#[test]
fn pause_reads_resume_while_paused_and_resumes() {
    let games = [
        start("snake", 1, &[]),
        start("pong", 1, &[]),
        start("blocks", 1, &[]),
        start("life", 1, &[]),
        start("maze", 1, &[]),
        start("maze", 1, &[("classic", "true")]),
    ];
    for mut game in games {
        if game.facts()["waiting"] == true {
            press(&mut game, "Start");
        }
        for _ in 0..2 {
            press(&mut game, "Pause");
            assert!(is(&game, "paused"), "{}", game.about.name);
            press(&mut game, "Resume");
            assert!(!is(&game, "paused"), "{}", game.about.name);
        }
    }
}

#[test]
fn in_a_paused_maze_only_the_button_that_says_so_finishes_the_dig() {
    let mut game = start("maze", 1, &[]);
    press(&mut game, "Pause");
    assert!(buttons(&game).iter().all(|(_, label)| *label != "Go on"));
    press(&mut game, "Resume");
    assert_eq!(fact(&game, "phase"), "digging");
    press(&mut game, "Finish digging");
    assert_eq!(fact(&game, "phase"), "walking");
}

#[test]
fn every_button_of_the_classic_maze_does_something() {
    let after = |words: &str| {
        let mut game = start("maze", 1, &[("classic", "true")]);
        play(&mut game, &["", "", words, "", ""]);
        game.draw().clone()
    };
    for (key, label) in buttons(&start("maze", 1, &[("classic", "true")])) {
        assert!(after(&format!("{key} -{key}")) != after(""), "{label}");
    }
}

#[test]
fn middles_buttons_stop_the_many_games_and_start_all_over() {
    let mut game = start("middle", 1, &[]);
    press(&mut game, "Many games");
    press(&mut game, "Stop");
    assert_eq!(number(&game, "games"), 1);
    press(&mut game, "Restart");
    assert_eq!([number(&game, "games"), number(&game, "round")], [0, 0]);
}

#[test]
fn pongs_seats_know_their_paddle_and_when_the_computer_has_it() {
    let mut game = start("pong", 1, &[]);
    for (keys, has_computer) in [("", true), ("2:up", false), ("r", true), ("2:down", false)] {
        play(&mut game, &[keys]);
        let [first, second] = game.guide().for_seats;
        assert!(first.contains("on the left") && second.contains("on the right"));
        assert_eq!(second.contains("The computer plays it"), has_computer, "{keys}");
    }
}
