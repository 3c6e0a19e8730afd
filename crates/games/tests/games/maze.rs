use gifcast_kit::{Color, Fact};

use crate::{fact, is, number, play, play_demo, start};

#[test]
fn keys_pause_step_and_change_the_speed() {
    let mut table = start("maze", 1, &[]);
    play(&mut table, &["space", "", "", "", ""]);
    assert_eq!((number(&table, "depth"), is(&table, "paused")), (0, true));
    play(&mut table, &["n -n", "", "n -n n -n"]);
    assert_eq!(number(&table, "depth"), 3);
    play(&mut table, &["up up space"]);
    assert_eq!((number(&table, "depth"), number(&table, "speed")), (5, 50));
    play(&mut table, &[&"down ".repeat(20)]);
    assert_eq!(number(&table, "speed"), 1);
}

#[test]
fn the_mole_enters_each_cell_once_and_leaves_it_once() {
    let mut table = start("maze", 2, &[("size", "5x4")]);
    let mut depths = vec![0];
    while fact(&table, "phase") == "digging".into() {
        play(&mut table, &["n -n"]);
        depths.push(number(&table, "depth"));
    }
    let changes = |by| depths.windows(2).filter(|pair| pair[1] - pair[0] == by).count();
    assert_eq!([changes(1), changes(-1), changes(0)], [19, 19, 1]);
    assert_eq!(Some(number(&table, "deepest")), depths.into_iter().max());
}

#[test]
fn the_player_walks_to_the_exit_and_on_to_a_larger_level() {
    let mut table = start("maze", 3, &[]);
    play(&mut table, &["enter", "enter up -up left -left"]);
    assert_eq!((fact(&table, "player"), number(&table, "steps")), ([0, 0].into(), 0));

    let without_hint = table.draw().clone();
    play(&mut table, &["h"]);
    assert!(*table.draw() != without_hint);

    let mut steps = 0;
    while fact(&table, "phase") == "walking".into() {
        play_demo(&mut table);
        steps += 1;
    }
    assert_eq!((fact(&table, "player"), number(&table, "steps")), ([11, 8].into(), steps));
    play(&mut table, &["enter"]);
    assert_eq!((number(&table, "level"), fact(&table, "size")), (2, [16, 12].into()));

    while number(&table, "level") < 22 {
        play(&mut table, &["enter"]);
        play_demo(&mut table);
    }
    assert_eq!(fact(&table, "size"), [70, 70].into());
}

#[test]
fn the_classic_draws_the_originals_lines_one_a_tick_and_nothing_else() {
    let mut table = start("maze", 1991, &[("classic", "true")]);
    let mut expected = table.draw().clone();
    for line in include_str!("../../../maze/tests/data/seed-1991.lines").lines() {
        let [a, b, c, d] =
            std::array::from_fn(|at| line.split(' ').nth(at).unwrap().parse().unwrap());
        expected.line((a, b), (c, d), Color::BLACK);
        play(&mut table, &[""]);
        assert!(*table.draw() == expected, "{line}");
    }
    play(&mut table, &["", "h", ""]);
    assert_eq!(fact(&table, "phase"), Fact::from("finished"));

    let screen = &include_bytes!("../../../maze/tests/data/seed-1991.pbm")[11..];
    let bits = screen.iter().flat_map(|byte| (0..8).map(move |bit| byte << bit >= 128));
    assert!(table.draw().indices().iter().map(|&index| index == Color::BLACK.index()).eq(bits));
}
