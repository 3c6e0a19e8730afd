use gifcast_kit::Fact;

use crate::{fact, number, play, start};

#[test]
fn space_plays_a_round_and_enter_the_rest() {
    let mut table = start("middle", 3, &[]);
    play(&mut table, &["", "space", ""]);
    assert_eq!((fact(&table, "positions"), number(&table, "balance")), ([[1, 1]].into(), 12_500));
    assert_eq!((fact(&table, "ending"), number(&table, "games")), (Fact::Nothing, 0));
    play(&mut table, &["enter", ""]);
    assert_eq!(
        ["round", "balance", "games", "broke"].map(|name| number(&table, name)),
        [6, 0, 1, 1]
    );
    play(&mut table, &["space"]);
    assert_eq!(number(&table, "round"), 1);
}

#[test]
fn many_games_bring_the_tally_near_the_odds() {
    let mut table = start("middle", 1, &[]);
    play(&mut table, &["f"]);
    play(&mut table, &[""; 250]);
    play(&mut table, &["f"]);
    let games = number(&table, "games");
    assert!(
        games > 100_000 && (number(&table, "broke") as f64 / games as f64 - 0.511845).abs() < 0.005
    );
    play(&mut table, &["", ""]);
    assert_eq!(number(&table, "games"), games);
    play(&mut table, &["r"]);
    assert_eq!(number(&table, "games"), 0);
}
