use gifcast_games::RunningGame;

use crate::{fact, is, number, numbers, play, play_demo, start};

fn play_to_the_end(game: &mut RunningGame, mut tick: impl FnMut(&mut RunningGame)) -> Vec<i64> {
    for _ in 0..200_000 {
        tick(game);
        if is(game, "over") {
            return numbers(game, "scores");
        }
    }
    panic!("the match never ends");
}

#[test]
fn a_paddle_follows_a_held_key_up_to_the_wall() {
    let mut game = start("pong", 1, &[]);
    play(&mut game, &["up", "", "", "", "-up", ""]);
    assert_eq!(numbers(&game, "paddles"), [61, 72]);
    play(&mut game, &["down"]);
    play(&mut game, &[""; 40]);
    assert_eq!(numbers(&game, "paddles")[0], 131);
}

#[test]
fn a_second_player_takes_the_computers_seat() {
    let mut game = start("pong", 1, &[]);
    assert!(is(&game, "computer"));
    play(&mut game, &["2:down up", "", "", ""]);
    assert_eq!((numbers(&game, "paddles"), is(&game, "computer")), (vec![61, 83], false));
    play(&mut game, &["r"]);
    assert!(is(&game, "computer"));
    assert!(!is(&start("pong", 1, &[("players", "2")]), "computer"));
}

#[test]
fn eleven_points_win_and_each_computer_can_be_beaten_but_not_by_doing_nothing() {
    for skill in ["easy", "normal", "hard"] {
        let mut game = start("pong", 1, &[("computer", skill)]);
        assert_eq!(play_to_the_end(&mut game, play_demo)[0], 11, "{skill}");
        assert_eq!(fact(&game, "winner"), "left");

        play(&mut game, &["-up -down space", "enter"]);
        assert_eq!(numbers(&game, "scores"), [0, 0]);
        assert_eq!(play_to_the_end(&mut game, |game| play(game, &[""]))[1], 11, "{skill}");
    }
}

#[test]
fn rallies_speed_up() {
    let mut game = start("pong", 1, &[("computer", "hard")]);
    let mut crossing_times = Vec::new();
    for rally in 1..6 {
        let ticks = (0..1000).take_while(|_| {
            play_demo(&mut game);
            number(&game, "rally") < rally
        });
        crossing_times.push(ticks.count());
        assert_eq!(number(&game, "rally"), rally);
    }
    assert!(crossing_times[1..].is_sorted_by(|a, b| a > b), "{crossing_times:?}");
}

#[test]
fn either_player_can_pause_and_restart() {
    let mut game = start("pong", 1, &[("players", "2")]);
    (0..80).for_each(|_| play_demo(&mut game));
    let ball = numbers(&game, "ball");
    play(&mut game, &["2:space", "up", ""]);
    assert_eq!((numbers(&game, "ball"), is(&game, "paused")), (ball, true));
    play(&mut game, &["r"]);
    assert!(is(&game, "waiting") && !is(&game, "paused"));
}
