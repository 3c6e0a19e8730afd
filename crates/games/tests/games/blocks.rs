use std::collections::HashSet;

use gifcast_kit::{Fact, Table};

use crate::{fact, is, number, numbers, play, play_demo, start};

fn piece(table: &Table) -> String {
    format!("{:?}", fact(table, "piece"))
}

fn with_first(letter: &str) -> Table {
    (0..)
        .map(|seed| start("blocks", seed, &[]))
        .find(|table| fact(table, "piece") == letter.into())
        .unwrap()
}

/// The least x and the least y of the falling piece.
fn corner(table: &Table) -> [i64; 2] {
    [0, 1].map(|axis| numbers(table, "cells").into_iter().skip(axis).step_by(2).min().unwrap())
}

fn is_empty(table: &Table) -> bool {
    fact(table, "well") == Fact::from([".........."; 20])
}

/// An O piece on the very tick that it reaches the floor.
fn landed() -> Table {
    let mut table = with_first("O");
    while corner(&table)[1] < 18 {
        play(&mut table, &["down -down"]);
    }
    table
}

#[test]
fn every_bag_has_all_seven_also_after_a_restart() {
    let mut table = start("blocks", 1, &[]);
    play(&mut table, &["space"; 5]);
    play(&mut table, &["r", "space"]);
    for _ in 0..2 {
        let bag = (0..7).map(|number| {
            let piece = piece(&table);
            play(
                &mut table,
                &[["left left left left space", "space", "right right right right space"]
                    [number % 3]],
            );
            piece
        });
        assert_eq!(bag.collect::<HashSet<_>>().len(), 7);
    }
}

#[test]
fn a_piece_falls_a_row_a_second_and_faster_with_down() {
    let mut table = with_first("O");
    play(&mut table, &["", "", "enter"]);
    play(&mut table, &[""; 48]);
    assert_eq!(corner(&table), [4, 0]);
    play(&mut table, &[""]);
    assert_eq!(corner(&table), [4, 1]);
    play(&mut table, &["down -down"]);
    assert_eq!(corner(&table), [4, 2]);
    play(&mut table, &["down", "", "", "", "", ""]);
    assert_eq!(corner(&table), [4, 6]);
}

#[test]
fn a_held_key_repeats() {
    let mut table = with_first("O");
    let columns = ["left", "", "", "", "", "", "", "", "", "", "", "-left", "", ""].map(|keys| {
        play(&mut table, &[keys]);
        corner(&table)[0]
    });
    assert_eq!(columns, [3, 3, 3, 3, 3, 3, 3, 3, 2, 2, 1, 1, 1, 1]);
}

#[test]
fn a_landed_piece_locks_after_half_a_second() {
    let mut table = landed();
    play(&mut table, &[""; 24]);
    assert!(is_empty(&table));
    play(&mut table, &[""]);
    assert!(!is_empty(&table));
}

#[test]
fn moving_delays_the_lock_only_fifteen_times() {
    let mut table = landed();
    let moves = (0..100).take_while(|number| {
        play(&mut table, &[["left -left", "right -right"][number % 2]]);
        play(&mut table, &[""; 19]);
        is_empty(&table)
    });
    assert_eq!(moves.count(), 15);
}

#[test]
fn turning_at_a_wall_kicks_and_four_turns_come_back() {
    let mut table = with_first("T");
    play(&mut table, &["down -down", "down -down"]);
    let before = numbers(&table, "cells");
    play(&mut table, &["up up x up", "z up"]);
    assert_eq!(numbers(&table, "cells"), before);
    play(&mut table, &["up left left left left left -left", "z"]);
    assert_eq!(numbers(&table, "cells"), [1, 2, 0, 3, 1, 3, 2, 3]);
}

#[test]
fn hold_swaps_once_for_each_piece() {
    let mut table = with_first("T");
    play(&mut table, &["space c"]);
    assert!(is_empty(&table));
    let second = piece(&table);
    play(&mut table, &["c"]);
    assert_eq!((piece(&table), fact(&table, "hold")), (second, "T".into()));
    play(&mut table, &["space c"]);
    assert_eq!(fact(&table, "piece"), "T".into());
}

#[test]
fn a_full_well_ends_the_game_and_pause_stops_it() {
    let mut table = with_first("O");
    play(&mut table, &["enter p"]);
    play(&mut table, &[""; 100]);
    assert_eq!((corner(&table), is(&table, "paused")), ([4, 0], true));
    play(&mut table, &["space"; 20]);
    assert!(is(&table, "over"));
    play(&mut table, &["r"]);
    assert!(is_empty(&table) && !is(&table, "over"));
}

#[test]
fn the_demo_clears_rows_that_score_by_their_number_times_the_level() {
    let mut seen = HashSet::new();
    for seed in 0..12 {
        let mut table = start("blocks", seed, &[("level", "2")]);
        for _ in 0..7000 {
            let [score, lines, level] =
                ["score", "lines", "level"].map(|name| number(&table, name));
            assert_eq!(level, 2 + lines / 10);
            play_demo(&mut table);
            let cleared = number(&table, "lines") - lines;
            assert_eq!(
                number(&table, "score") - score,
                [0, 100, 300, 500, 800][cleared as usize] * level
            );
            seen.insert(cleared);
            if lines >= 70 {
                break;
            }
        }
        assert!(number(&table, "lines") >= 70, "seed {seed}");
    }
    assert_eq!(seen.len(), 5, "{seen:?}");
}
