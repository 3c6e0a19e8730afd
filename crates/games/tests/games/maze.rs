use gifcast_kit::Color;
use serde_json::json;

use crate::{fact, is, number, play, play_demo, start};

#[test]
fn keys_pause_step_and_change_the_speed() {
    let mut game = start("maze", 1, &[]);
    play(&mut game, &["space", "", "", "", ""]);
    assert_eq!((number(&game, "depth"), is(&game, "paused")), (0, true));
    play(&mut game, &["n -n", "", "n -n n -n"]);
    assert_eq!(number(&game, "depth"), 3);
    play(&mut game, &["up up space"]);
    assert_eq!((number(&game, "depth"), number(&game, "speed")), (5, 50));
    play(&mut game, &[&"down ".repeat(20)]);
    assert_eq!(number(&game, "speed"), 1);
}

#[test]
fn the_mole_enters_each_cell_once_and_leaves_it_once() {
    let mut game = start("maze", 2, &[("size", "5x4")]);
    let mut depths = vec![0];
    while fact(&game, "phase") == "digging" {
        play(&mut game, &["n -n"]);
        depths.push(number(&game, "depth"));
    }
    let changes = |by| depths.windows(2).filter(|pair| pair[1] - pair[0] == by).count();
    assert_eq!([changes(1), changes(-1), changes(0)], [19, 19, 1]);
    assert_eq!(Some(number(&game, "deepest")), depths.into_iter().max());
}

#[test]
fn the_player_walks_to_the_exit_and_on_to_a_larger_level() {
    let mut game = start("maze", 3, &[]);
    play(&mut game, &["enter", "enter up -up left -left"]);
    assert_eq!((fact(&game, "player"), number(&game, "steps")), (json!([0, 0]), 0));

    let without_hint = game.draw().clone();
    play(&mut game, &["h"]);
    assert!(*game.draw() != without_hint);

    let mut steps = 0;
    while fact(&game, "phase") == "walking" {
        let before = fact(&game, "player");
        play_demo(&mut game);
        steps += i64::from(fact(&game, "player") != before);
    }
    assert_eq!((fact(&game, "player"), number(&game, "steps")), (json!([11, 8]), steps));
    play(&mut game, &["enter"]);
    assert_eq!((number(&game, "level"), fact(&game, "size")), (2, json!([16, 12])));

    while number(&game, "level") < 22 {
        play(&mut game, &["enter"]);
        play_demo(&mut game);
    }
    assert_eq!(fact(&game, "size"), json!([70, 70]));
}

#[test]
fn the_classic_draws_the_originals_lines_one_a_tick_and_nothing_else() {
    let mut game = start("maze", 1991, &[("classic", "true")]);
    let mut expected = game.draw().clone();
    for line in include_str!("../../../maze/tests/data/seed-1991.lines").lines() {
        let [a, b, c, d] =
            std::array::from_fn(|at| line.split(' ').nth(at).unwrap().parse().unwrap());
        expected.line((a, b), (c, d), Color::BLACK);
        play(&mut game, &[""]);
        assert!(*game.draw() == expected, "{line}");
    }
    play(&mut game, &["", "h", ""]);
    assert_eq!(fact(&game, "phase"), "finished");

    let screen = &include_bytes!("../../../maze/tests/data/seed-1991.pbm")[11..];
    let bits = screen.iter().flat_map(|byte| (0..8).map(move |bit| byte << bit >= 128));
    assert!(game.draw().indices().iter().map(|&index| index == Color::BLACK.index()).eq(bits));
}
