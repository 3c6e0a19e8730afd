use serde_json::json;

use crate::{fact, number, play, start};

#[test]
fn space_plays_a_round_and_enter_the_rest() {
    let mut game = start("middle", 3, &[]);
    play(&mut game, &["", "space", ""]);
    assert_eq!((fact(&game, "positions"), number(&game, "balance")), (json!([[1, 1]]), 12_500));
    assert_eq!((fact(&game, "ending"), number(&game, "games")), (json!(null), 0));
    play(&mut game, &["enter", ""]);
    assert_eq!(
        ["round", "balance", "games", "broke"].map(|name| number(&game, name)),
        [6, 0, 1, 1]
    );
    play(&mut game, &["space"]);
    assert_eq!(number(&game, "round"), 1);
}

#[test]
fn many_games_bring_the_tally_near_the_odds() {
    let mut game = start("middle", 1, &[]);
    play(&mut game, &["f"]);
    play(&mut game, &[""; 250]);
    play(&mut game, &["f"]);
    let games = number(&game, "games");
    assert!(
        games > 100_000 && (number(&game, "broke") as f64 / games as f64 - 0.511845).abs() < 0.005
    );
    play(&mut game, &["", ""]);
    assert_eq!(number(&game, "games"), games);
    play(&mut game, &["r"]);
    assert_eq!(number(&game, "games"), 0);
}
