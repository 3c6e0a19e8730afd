use gifcast_kit::{Fact, Table};

use crate::{fact, is, number, play, play_demo, start};

fn snake() -> Table {
    start("snake", 1, &[])
}

fn cell(fact: &Fact) -> [i64; 2] {
    match fact {
        Fact::List(xy) if let [Fact::Number(x), Fact::Number(y)] = xy[..] => [x, y],
        other => panic!("{other:?} is no cell"),
    }
}

fn body(table: &Table) -> Vec<[i64; 2]> {
    match fact(table, "body") {
        Fact::List(cells) => cells.iter().map(cell).collect(),
        other => panic!("{other:?} is no body"),
    }
}

fn head(table: &Table) -> [i64; 2] {
    body(table)[0]
}

/// A snake that the demo player has fed, in the open and heading right in a straight line.
fn grown(length: usize) -> Table {
    let straight = |body: &[[i64; 2]]| {
        let [x, y] = body[0];
        (5..27).contains(&y) && x < 27 && body.iter().zip(0..).all(|(&at, i)| at == [x - i, y])
    };
    let games = (0..100).filter_map(|seed| {
        let mut table = start("snake", seed, &[]);
        while body(&table).len() <= length {
            if body(&table).len() == length && straight(&body(&table)) {
                return Some(table);
            }
            play_demo(&mut table);
        }
        None
    });
    games.into_iter().next().unwrap()
}

#[test]
fn it_waits_for_the_first_key_which_acts_at_once() {
    let mut table = snake();
    play(&mut table, &["", "", "-up"]);
    assert_eq!(body(&table), [[15, 15], [14, 15]]);
    play(&mut table, &["up"]);
    assert_eq!(body(&table), [[15, 14], [15, 15]]);
}

#[test]
fn it_cannot_reverse() {
    let mut table = snake();
    play(&mut table, &["left", "left"]);
    assert_eq!(head(&table), [17, 15]);
}

#[test]
fn two_turns_in_one_tick_take_two_ticks() {
    let mut table = snake();
    play(&mut table, &["right", "up left"]);
    assert_eq!(head(&table), [16, 14]);
    play(&mut table, &[""]);
    assert_eq!((head(&table), is(&table, "over")), ([15, 14], false));
}

#[test]
fn at_most_three_turns_wait() {
    let mut table = snake();
    play(&mut table, &[&"up right ".repeat(10), "", "", "", ""]);
    assert_eq!(head(&table), [16, 11]);
}

#[test]
fn repeats_of_a_held_key_take_no_place() {
    let mut table = snake();
    play(&mut table, &["right", "right right right right up"]);
    assert_eq!(head(&table), [16, 14]);
}

#[test]
fn space_pauses_and_goes_on() {
    let mut table = snake();
    play(&mut table, &["right", "space", "", ""]);
    assert_eq!((head(&table), is(&table, "paused")), ([16, 15], true));
    play(&mut table, &["space"]);
    assert_eq!(head(&table), [17, 15]);
}

#[test]
fn each_wall_ends_the_game_just_past_the_last_cell() {
    let walls = [("right", [31, 15]), ("up", [15, 0]), ("down", [15, 31]), ("up left", [0, 14])];
    for (keys, last) in walls {
        let mut table = snake();
        play(&mut table, &[keys]);
        for _ in 0..16 {
            assert!(!is(&table, "over"));
            play(&mut table, &[""]);
            if head(&table) == last {
                break;
            }
        }
        assert!(!is(&table, "over"));
        play(&mut table, &[""]);
        assert_eq!((head(&table), is(&table, "over")), (last, true));
    }
}

#[test]
fn a_snake_of_four_can_circle_for_ever() {
    let mut table = grown(4);
    (0..5).for_each(|_| play(&mut table, &["up", "left", "down", "right"]));
    assert_eq!((body(&table).len(), is(&table, "over")), (4, false));
}

#[test]
fn a_snake_of_five_bites_itself_and_starts_again_with_its_best_score() {
    let mut table = grown(5);
    play(&mut table, &["up", "left", "down"]);
    assert_eq!((is(&table, "over"), number(&table, "score")), (true, 3));
    play(&mut table, &[""; 20]);
    assert_eq!(body(&table), [[15, 15], [14, 15]]);
    assert_eq!(
        (is(&table, "over"), number(&table, "score"), number(&table, "best")),
        (false, 0, 3)
    );
}

#[test]
fn eating_grows_it_by_one_until_a_full_board_wins() {
    let mut table = start("snake", 3, &[("size", "4x4")]);
    for _ in 0..5000 {
        let (before, food, was_over) =
            (body(&table), cell(&fact(&table, "food")), is(&table, "over"));
        assert!(!before.contains(&food));
        play_demo(&mut table);
        if !was_over {
            assert_eq!(body(&table).len(), before.len() + usize::from(head(&table) == food));
        }
        if is(&table, "won") {
            assert_eq!((body(&table).len(), is(&table, "over")), (16, true));
            return;
        }
    }
    panic!("the demo player never won");
}

#[test]
fn the_demo_player_is_decent() {
    for seed in 0..3 {
        let mut table = start("snake", seed, &[]);
        (0..8000).for_each(|_| play_demo(&mut table));
        assert!(number(&table, "score") > 150, "seed {seed}: {}", number(&table, "score"));
    }
}

#[test]
fn every_board_size_can_be_drawn_and_played() {
    for size in ["4", "64X4", "5×63", "64 x 64"] {
        let mut table = start("snake", 1, &[("size", size)]);
        let first = table.draw().clone();
        (0..200).for_each(|_| play_demo(&mut table));
        assert!(*table.draw() != first && number(&table, "best") > 0, "{size}");
    }
}

#[test]
fn r_starts_a_new_game() {
    let mut table = crate::start("snake", 1, &[]);
    crate::play(&mut table, &["up", "", "r"]);
    assert!(crate::is(&table, "waiting") && crate::numbers(&table, "body") == [15, 15, 14, 15]);
}
