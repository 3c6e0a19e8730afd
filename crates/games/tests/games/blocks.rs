use std::collections::HashSet;

use gifcast_games::RunningGame;
use serde_json::json;

use crate::{cells, fact, is, number, play, play_demo, start};

fn piece(game: &RunningGame) -> String {
    fact(game, "piece").as_str().unwrap().to_owned()
}

fn with_first(letter: &str) -> RunningGame {
    (0..).map(|seed| start("blocks", seed, &[])).find(|game| fact(game, "piece") == letter).unwrap()
}

/// The least x and the least y of the falling piece.
fn corner(game: &RunningGame) -> [i64; 2] {
    [0, 1].map(|axis| cells(game, "cells").iter().map(|cell| cell[axis]).min().unwrap())
}

fn is_empty(game: &RunningGame) -> bool {
    fact(game, "well") == json!(vec![".........."; 20])
}

/// An O piece on the very tick that it reaches the floor.
fn landed() -> RunningGame {
    let mut game = with_first("O");
    while corner(&game)[1] < 18 {
        play(&mut game, &["down -down"]);
    }
    game
}

#[test]
fn every_bag_has_all_seven_also_after_a_restart() {
    let mut game = start("blocks", 1, &[]);
    play(&mut game, &["space"; 5]);
    play(&mut game, &["r", "space"]);
    for _ in 0..2 {
        let bag = (0..7).map(|number| {
            let piece = piece(&game);
            play(
                &mut game,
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
    let mut game = with_first("O");
    play(&mut game, &["", "", "enter"]);
    play(&mut game, &[""; 48]);
    assert_eq!(corner(&game), [4, 0]);
    play(&mut game, &[""]);
    assert_eq!(corner(&game), [4, 1]);
    play(&mut game, &["down -down"]);
    assert_eq!(corner(&game), [4, 2]);
    play(&mut game, &["down", "", "", "", "", ""]);
    assert_eq!(corner(&game), [4, 6]);
}

#[test]
fn a_held_key_repeats() {
    let mut game = with_first("O");
    let columns = ["left", "", "", "", "", "", "", "", "", "", "", "-left", "", ""].map(|keys| {
        play(&mut game, &[keys]);
        corner(&game)[0]
    });
    assert_eq!(columns, [3, 3, 3, 3, 3, 3, 3, 3, 2, 2, 1, 1, 1, 1]);
}

#[test]
fn a_landed_piece_locks_after_half_a_second() {
    let mut game = landed();
    play(&mut game, &[""; 24]);
    assert!(is_empty(&game));
    play(&mut game, &[""]);
    assert!(!is_empty(&game));
}

#[test]
fn moving_delays_the_lock_only_fifteen_times() {
    let mut game = landed();
    let moves = (0..100).take_while(|number| {
        play(&mut game, &[["left -left", "right -right"][number % 2]]);
        play(&mut game, &[""; 19]);
        is_empty(&game)
    });
    assert_eq!(moves.count(), 15);
}

#[test]
fn turning_at_a_wall_kicks_and_four_turns_come_back() {
    let mut game = with_first("T");
    play(&mut game, &["down -down", "down -down"]);
    let before = cells(&game, "cells");
    play(&mut game, &["up up x up", "z up"]);
    assert_eq!(cells(&game, "cells"), before);
    play(&mut game, &["up left left left left left -left", "z"]);
    assert_eq!(cells(&game, "cells"), [[1, 2], [0, 3], [1, 3], [2, 3]]);
}

#[test]
fn hold_swaps_once_for_each_piece() {
    let mut game = with_first("T");
    play(&mut game, &["space c"]);
    assert!(is_empty(&game));
    let second = piece(&game);
    play(&mut game, &["c"]);
    assert_eq!((piece(&game), fact(&game, "hold")), (second, "T".into()));
    play(&mut game, &["space c"]);
    assert_eq!(fact(&game, "piece"), "T");
}

#[test]
fn a_full_well_ends_the_game_and_pause_stops_it() {
    let mut game = with_first("O");
    play(&mut game, &["enter p"]);
    play(&mut game, &[""; 100]);
    assert_eq!((corner(&game), is(&game, "paused")), ([4, 0], true));
    play(&mut game, &["space"; 20]);
    assert!(is(&game, "over"));
    play(&mut game, &["r"]);
    assert!(is_empty(&game) && !is(&game, "over"));
}

#[test]
fn the_demo_clears_rows_that_score_by_their_number_times_the_level() {
    let mut seen = HashSet::new();
    for seed in 0..12 {
        let mut game = start("blocks", seed, &[("level", "2")]);
        for _ in 0..7000 {
            let [score, lines, level] = ["score", "lines", "level"].map(|name| number(&game, name));
            assert_eq!(level, 2 + lines / 10);
            play_demo(&mut game);
            let cleared = number(&game, "lines") - lines;
            assert_eq!(
                number(&game, "score") - score,
                [0, 100, 300, 500, 800][cleared as usize] * level
            );
            seen.insert(cleared);
            if lines >= 70 {
                break;
            }
        }
        assert!(number(&game, "lines") >= 70, "seed {seed}");
    }
    assert_eq!(seen.len(), 5, "{seen:?}");
}
