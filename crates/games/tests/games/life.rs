use gifcast_games::RunningGame;
use gifcast_kit::Color;

use crate::{fact, number, numbers, play, start};

fn lit_pixels(game: &mut RunningGame) -> usize {
    game.draw().indices().iter().filter(|&&index| index == Color::new(1, 3, 2).index()).count()
}

#[test]
fn it_starts_at_once_and_steps_as_told() {
    let mut game = start("life", 1, &[("shape", "r-pentomino"), ("step", "1103")]);
    play(&mut game, &[""]);
    assert_eq!((number(&game, "generation"), number(&game, "population")), (1103, 116));
    play(&mut game, &["space", "", "n -n", ""]);
    assert_eq!(number(&game, "generation"), 1104);
    play(&mut game, &["space r"]);
    assert_eq!((number(&game, "generation"), number(&game, "population")), (0, 5));
}

#[test]
fn the_built_in_shapes_are_what_they_are_called() {
    for (shape, generations, population) in [
        ("gun", 3000, 36 + 500),
        ("acorn", 5206, 633),
        ("pulsar", 300, 48),
        ("spaceship", 400, 9),
        ("glider", 400, 5),
    ] {
        let mut game = start("life", 1, &[("shape", shape), ("step", &generations.to_string())]);
        play(&mut game, &[""]);
        assert_eq!(number(&game, "population"), population, "{shape}");
    }
}

#[test]
fn the_view_follows_until_the_player_moves_it() {
    let mut game = start("life", 1, &[("shape", "glider"), ("step", "40")]);
    for _ in 0..50 {
        play(&mut game, &[""]);
        assert!(lit_pixels(&mut game) >= 4 * 49);
    }
    let center = numbers(&game, "center");
    play(&mut game, &["o left -left"]);
    play(&mut game, &[""; 20]);
    assert_eq!(
        (numbers(&game, "center"), fact(&game, "scale")),
        (vec![center[0] - 4, center[1]], "4:1".into())
    );
    assert_eq!(lit_pixels(&mut game), 0);
    play(&mut game, &["space f"]);
    assert_eq!(lit_pixels(&mut game), 5 * 49);
}

#[test]
fn the_first_view_fits_a_pattern_of_any_size() {
    for pattern in [
        "o319bo!",
        "o223$o!",
        "o2000000000bo!",
        "#Life 1.06\n-2000000000 -7\n2000000000 2000000001",
    ] {
        assert_eq!(lit_pixels(&mut start("life", 1, &[("pattern", pattern)])), 2, "{pattern}");
    }
}

#[test]
fn a_glider_goes_round_a_torus() {
    let mut game = start(
        "life",
        1,
        &[("pattern", "x = 3, y = 3, rule = B3/S23:T30,20\nbo$2bo$3o!"), ("step", "240")],
    );
    let mut cells = || {
        play(&mut game, &[""]);
        game.draw().indices()[320 * 14..].to_vec()
    };
    let first_round = cells();
    assert!(first_round == cells());
    assert_eq!((number(&game, "generation"), lit_pixels(&mut game)), (480, 5 * 49));
    assert_eq!(fact(&game, "rule"), "B3/S23:T30,20");
}

#[test]
fn the_web_can_name_no_file_and_ask_for_no_heavy_work() {
    let life = gifcast_games::find("life").unwrap();
    let from_web =
        |name: &str, value: &str| life.options_from_web([(name.into(), value.into())].into());
    for (name, value) in [
        ("pattern", "o!"),
        ("rule", "B1/S1"),
        ("step", "9"),
        ("size", "9x129"),
        ("size", "99999999999"),
    ] {
        assert!(from_web(name, value).is_err(), "{name} {value}");
    }
    assert!(from_web("size", "128x128").is_ok());

    let mut gun = life
        .start(
            &life
                .options_from_web(
                    [("shape".into(), "gun".into()), ("step".into(), "8".into())].into(),
                )
                .unwrap(),
            1,
        )
        .unwrap();
    play(&mut gun, &[""; 4500]);
    let generation = number(&gun, "generation");
    assert!(crate::is(&gun, "full") && (30_000..35_000).contains(&generation), "{generation}");
}

#[test]
fn a_spreading_pattern_is_followed_down_to_one_cell_a_pixel() {
    let mut game = start("life", 1, &[("shape", "acorn"), ("step", "100")]);
    play(&mut game, &[""; 53]);
    assert!(lit_pixels(&mut game) > 550 && fact(&game, "scale") == "1:1");
}

#[test]
fn a_rule_replaces_the_files_and_shapes_that_do_not_fit_it_are_left_out() {
    let game = start(
        "life",
        1,
        &[("pattern", "x = 1, y = 1, rule = B3/S23:P9,9\no!"), ("rule", "b36s23")],
    );
    assert_eq!(fact(&game, "rule"), "B36/S23");
    let mut game = start("life", 1, &[("rule", "B3/S23:T20,20")]);
    play(&mut game, &["enter"]);
    assert_eq!((fact(&game, "shape"), number(&game, "population")), ("r-pentomino".into(), 5));
}

/// Does the picture show a live cell at this pixel, or in the gap just beside it?
fn is_lit(game: &mut RunningGame, x: i32, y: i32) -> bool {
    let canvas = game.draw();
    let is_cell = |(x, y)| canvas.get(x, y) == Some(Color::new(1, 3, 2));
    [(x, y), (x - 1, y), (x, y - 1), (x - 1, y - 1)].into_iter().any(is_cell)
}

#[test]
fn a_click_toggles_the_cell_under_it_at_any_zoom_and_pan() {
    for keys in ["", "i", "o left", "o o o up", "o o o o o right down", &"o ".repeat(40)] {
        let mut game = start("life", 1, &[("shape", "glider")]);
        play(&mut game, &[keys, "-left -right -up -down", "@41,50 mouse1 -mouse1", ""]);
        assert!(is_lit(&mut game, 41, 50) && crate::is(&game, "paused"), "{keys}");
        assert_eq!(number(&game, "population"), 6);
        play(&mut game, &["mouse1 -mouse1", "@41,5 mouse1 -mouse1"]);
        assert!(!is_lit(&mut game, 41, 50) && number(&game, "population") == 5, "{keys}");
    }
}

#[test]
fn a_drag_draws_without_gaps_and_what_is_drawn_lives() {
    let mut game = start("life", 1, &[("shape", "glider")]);
    // At eight pixels a cell, this goes over ten cells and back. They become a pentadecathlon.
    play(&mut game, &["@8,40 mouse1", "@87,40 @8,40", "-mouse1 @200,200"]);
    assert_eq!(number(&game, "population"), 5 + 10);
    play(&mut game, &["space"]);
    assert_eq!(number(&game, "population"), 5 + 3 * 8);
    play(&mut game, &["@0,32 mouse3 @99,32 -mouse3"]);
    assert_eq!(number(&game, "population"), 5 + 2 * 8);
}

#[test]
fn from_far_away_a_click_erases_all_that_its_pixel_shows() {
    let mut game = start("life", 1, &[("pattern", "2o$2o!")]);
    play(&mut game, &["left", "-left o o o o o o o o"]);
    let lit = game.draw().indices().iter().position(|&index| index == Color::new(1, 3, 2).index());
    let (x, y) = (lit.unwrap() % 320, lit.unwrap() / 320);
    play(&mut game, &[&format!("@{x},{y} mouse1 @{x},{} -mouse1", y + 1)]);
    assert_eq!(number(&game, "population"), 0);
}

#[test]
fn the_wheel_zooms_around_the_pointer() {
    let mut game = start("life", 1, &[("shape", "glider")]);
    play(&mut game, &["@41,50 mouse1 -mouse1", "wheeldown wheeldown"]);
    assert!(is_lit(&mut game, 41, 50) && fact(&game, "scale") == "2:1");
    play(&mut game, &["wheelup wheelup wheelup"]);
    assert!(is_lit(&mut game, 41, 50) && fact(&game, "scale") == "16:1");
}
