use gifcast_games::RunningGame;

use crate::{cells, is, number, numbers, play, play_demo, start};

fn snake() -> RunningGame {
    start("snake", 1, &[])
}

fn body(game: &RunningGame) -> Vec<[i64; 2]> {
    cells(game, "body")
}

fn head(game: &RunningGame) -> [i64; 2] {
    body(game)[0]
}

/// A snake that the demo player has fed, in the open and heading right in a straight line.
fn grown(length: usize) -> RunningGame {
    let straight = |body: &[[i64; 2]]| {
        let [x, y] = body[0];
        (5..27).contains(&y) && x < 27 && body.iter().zip(0..).all(|(&at, i)| at == [x - i, y])
    };
    let games = (0..100).filter_map(|seed| {
        let mut game = start("snake", seed, &[]);
        while body(&game).len() <= length {
            if body(&game).len() == length && straight(&body(&game)) {
                return Some(game);
            }
            play_demo(&mut game);
        }
        None
    });
    games.into_iter().next().unwrap()
}

#[test]
fn it_waits_for_the_first_key_which_acts_at_once() {
    let mut game = snake();
    play(&mut game, &["", "", "-up"]);
    assert_eq!(body(&game), [[15, 15], [14, 15]]);
    play(&mut game, &["up"]);
    assert_eq!(body(&game), [[15, 14], [15, 15]]);
}

#[test]
fn it_cannot_reverse() {
    let mut game = snake();
    play(&mut game, &["left", "left"]);
    assert_eq!(head(&game), [17, 15]);
}

#[test]
fn two_turns_in_one_tick_take_two_ticks() {
    let mut game = snake();
    play(&mut game, &["right", "up left"]);
    assert_eq!(head(&game), [16, 14]);
    play(&mut game, &[""]);
    assert_eq!((head(&game), is(&game, "over")), ([15, 14], false));
}

#[test]
fn at_most_three_turns_wait() {
    let mut game = snake();
    play(&mut game, &[&"up right ".repeat(10), "", "", "", ""]);
    assert_eq!(head(&game), [16, 11]);
}

#[test]
fn repeats_of_a_held_key_take_no_place() {
    let mut game = snake();
    play(&mut game, &["right", "right right right right up"]);
    assert_eq!(head(&game), [16, 14]);
}

#[test]
fn space_pauses_and_goes_on() {
    let mut game = snake();
    play(&mut game, &["right", "space", "", ""]);
    assert_eq!((head(&game), is(&game, "paused")), ([16, 15], true));
    play(&mut game, &["space"]);
    assert_eq!(head(&game), [17, 15]);
}

#[test]
fn each_wall_ends_the_game_just_past_the_last_cell() {
    let walls = [("right", [31, 15]), ("up", [15, 0]), ("down", [15, 31]), ("up left", [0, 14])];
    for (keys, last) in walls {
        let mut game = snake();
        play(&mut game, &[keys]);
        for _ in 0..16 {
            assert!(!is(&game, "over"));
            play(&mut game, &[""]);
            if head(&game) == last {
                break;
            }
        }
        assert!(!is(&game, "over"));
        play(&mut game, &[""]);
        assert_eq!((head(&game), is(&game, "over")), (last, true));
    }
}

#[test]
fn a_snake_of_four_can_circle_for_ever() {
    let mut game = grown(4);
    (0..5).for_each(|_| play(&mut game, &["up", "left", "down", "right"]));
    assert_eq!((body(&game).len(), is(&game, "over")), (4, false));
}

#[test]
fn a_snake_of_five_bites_itself_and_starts_again_with_its_best_score() {
    let mut game = grown(5);
    play(&mut game, &["up", "left", "down"]);
    assert_eq!((is(&game, "over"), number(&game, "score")), (true, 3));
    play(&mut game, &[""; 20]);
    assert_eq!(body(&game), [[15, 15], [14, 15]]);
    assert_eq!((is(&game, "over"), number(&game, "score"), number(&game, "best")), (false, 0, 3));
}

#[test]
fn eating_grows_it_by_one_until_a_full_board_wins() {
    let mut game = start("snake", 3, &[("size", "4x4")]);
    for _ in 0..5000 {
        let before = body(&game);
        let food: [i64; 2] = numbers(&game, "food").try_into().unwrap();
        let was_over = is(&game, "over");
        assert!(!before.contains(&food));
        play_demo(&mut game);
        if was_over {
            let length = if is(&game, "over") { before.len() } else { 2 };
            assert_eq!(body(&game).len(), length);
        } else {
            assert_eq!(body(&game).len(), before.len() + usize::from(head(&game) == food));
        }
        if is(&game, "won") {
            assert_eq!((body(&game).len(), is(&game, "over")), (16, true));
            return;
        }
    }
    panic!("the demo player never won");
}

#[test]
fn the_demo_player_is_decent() {
    for seed in 0..3 {
        let mut game = start("snake", seed, &[]);
        (0..8000).for_each(|_| play_demo(&mut game));
        assert!(number(&game, "score") > 150, "seed {seed}: {}", number(&game, "score"));
    }
}

#[test]
fn every_board_size_can_be_drawn_and_played() {
    for size in ["4", "64X4", "5×63", "64 x 64"] {
        let mut game = start("snake", 1, &[("size", size)]);
        let first = game.draw().clone();
        (0..200).for_each(|_| play_demo(&mut game));
        assert!(*game.draw() != first && number(&game, "best") > 0, "{size}");
    }
}

#[test]
fn r_starts_a_new_game() {
    let mut game = snake();
    play(&mut game, &["up", "", "r"]);
    assert!(is(&game, "waiting") && body(&game) == [[15, 15], [14, 15]]);
}
