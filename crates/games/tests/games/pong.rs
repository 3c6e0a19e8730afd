use gifcast_kit::Table;

use crate::{fact, is, number, numbers, play, play_demo, start};

fn play_to_the_end(table: &mut Table, mut tick: impl FnMut(&mut Table)) -> Vec<i64> {
    for _ in 0..200_000 {
        tick(table);
        if is(table, "over") {
            return numbers(table, "scores");
        }
    }
    panic!("the match never ends");
}

#[test]
fn a_paddle_follows_a_held_key_up_to_the_wall() {
    let mut table = start("pong", 1, &[]);
    play(&mut table, &["up", "", "", "", "-up", ""]);
    assert_eq!(numbers(&table, "paddles"), [61, 72]);
    play(&mut table, &["down"]);
    play(&mut table, &[""; 40]);
    assert_eq!(numbers(&table, "paddles")[0], 131);
}

#[test]
fn a_second_player_takes_the_computers_seat() {
    let mut table = start("pong", 1, &[]);
    assert!(is(&table, "computer"));
    play(&mut table, &["2:down up", "", "", ""]);
    assert_eq!((numbers(&table, "paddles"), is(&table, "computer")), (vec![61, 83], false));
    play(&mut table, &["r"]);
    assert!(is(&table, "computer"));
    assert!(!is(&start("pong", 1, &[("players", "2")]), "computer"));
}

#[test]
fn eleven_points_win_and_each_computer_can_be_beaten_but_not_by_doing_nothing() {
    for skill in ["easy", "normal", "hard"] {
        let mut table = start("pong", 1, &[("computer", skill)]);
        assert_eq!(play_to_the_end(&mut table, play_demo)[0], 11, "{skill}");
        assert_eq!(fact(&table, "winner"), "left".into());

        play(&mut table, &["space", "enter"]);
        assert_eq!(numbers(&table, "scores"), [0, 0]);
        assert_eq!(play_to_the_end(&mut table, |table| play(table, &[""]))[1], 11, "{skill}");
    }
}

#[test]
fn rallies_speed_up() {
    let mut table = start("pong", 1, &[("computer", "hard")]);
    let mut crossing_times = Vec::new();
    for rally in 1..6 {
        let ticks = (0..).take_while(|_| {
            play_demo(&mut table);
            number(&table, "rally") < rally
        });
        crossing_times.push(ticks.count());
    }
    assert!(crossing_times[1..].is_sorted_by(|a, b| a > b), "{crossing_times:?}");
}

#[test]
fn either_player_can_pause_and_restart() {
    let mut table = start("pong", 1, &[("players", "2")]);
    (0..80).for_each(|_| play_demo(&mut table));
    let ball = numbers(&table, "ball");
    play(&mut table, &["2:space", "up", ""]);
    assert_eq!((numbers(&table, "ball"), is(&table, "paused")), (ball, true));
    play(&mut table, &["r"]);
    assert!(is(&table, "waiting") && !is(&table, "paused"));
}
