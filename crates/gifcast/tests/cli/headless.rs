//! Recording and replay.

use serde_json::json;

use crate::Folder;

#[test]
fn keys_from_a_file_steer_until_the_file_ends() {
    let folder = Folder::new();
    folder.write("turns", "# up on the third tick\n3 up\n5 left\n6\n");
    let status = folder.status_of("play snake --headless --seed 1 --keys turns");
    assert_eq!(
        (&status["name"], &status["tick"], &status["seed"]),
        (&json!("snake"), &json!(6), &json!(1))
    );
    assert_eq!(status["state"]["body"], json!([[13, 13], [14, 13]]));

    let status = folder.status_of("play --headless --ticks 8 snake --seed 1 --keys turns");
    assert_eq!(status["state"]["body"][0], json!([11, 13]));
}

#[test]
fn n_ticks_are_one_more_frame_at_real_speed() {
    let folder = Folder::new();
    // No frame is shorter than 2 cs, so at 60 fps two of every three are left.
    for (fps, frames) in [(10, 101), (30, 301), (60, 401), (100, 501)] {
        let ticks = 10 * fps;
        folder.status_of(&format!(
            "play snake --demo --headless --seed 1 --zoom 1 --fps {fps} --ticks {ticks} --record game.gif"
        ));
        let delays: Vec<u32> = folder.pictures("game.gif").iter().map(|p| p.delay.into()).collect();
        assert!(delays.iter().sum::<u32>().abs_diff(1000 + 100 / fps) <= 1, "{fps} fps");
        assert!(delays.iter().all(|&delay| delay >= 2));
        assert_eq!(delays.len(), frames, "{fps} fps");
    }
}

#[test]
fn a_saved_game_replays_to_the_same_recording() {
    let folder = Folder::new();
    let played = folder.status_of(
        "play snake --demo --headless --size 9x7 --fps 25 --zoom 1 --ticks 700 \
         --save-keys keys --record played.gif",
    );
    let replayed = folder.status_of("play snake --headless --keys keys --record replayed.gif");
    assert_eq!(played["tick"], 700);
    assert_eq!(played, replayed);
    assert!(folder.read("played.gif") == folder.read("replayed.gif"));
}

#[test]
fn a_key_file_replays_a_life_pattern_without_its_file() {
    let folder = Folder::new();
    let text = "\u{feff}#C 100% an R-pentomino\r\nx = 3, y = 3\r\nb2o$2o$\r\nbo!\r\n";
    folder.write("r.rle", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    let played =
        folder.status_of("play life --pattern r.rle --headless --ticks 1103 --save-keys keys");
    assert_eq!(
        (&played["state"]["generation"], &played["state"]["population"]),
        (&json!(1103), &json!(116))
    );

    crate::assert_fails(
        &folder.run("play life --pattern r.rle --record r.rle"),
        2,
        &["its own file"],
    );
    folder.write("r.rle", "x = 1, y = 1, rule = WireWorld\nA!");
    crate::assert_fails(&folder.run("play life --pattern r.rle"), 1, &["line 1", "WireWorld"]);
    assert_eq!(folder.status_of("play life --headless --keys keys"), played);
}

/// What users have stored must open, and play the same game, in every later release.
#[test]
fn a_key_file_of_format_1_replays() {
    let folder = Folder::new();
    folder.write("keys", include_str!("../data/format-1/snake.keys"));
    let status = folder.status_of("play snake --headless --keys keys");
    assert_eq!(
        (&status["tick"], &status["seed"], &status["fps"]),
        (&json!(120), &json!(1991), &json!(12.5))
    );
    let state = ["score", "best", "food"].map(|name| &status["state"][name]);
    assert_eq!(json!([state, status["state"]["body"][0]]), json!([[18, 18, [3, 9]], [3, 8]]));
}

#[test]
fn key_files_of_format_1_replay_in_the_other_games() {
    let folder = Folder::new();
    for (game, facts) in [
        ("maze", json!({ "level": 2, "mole": [1, 9], "depth": 54, "deepest": 104 })),
        ("middle", json!({ "games": 17837, "middle": 2610, "broke": 9238, "balance": 65000 })),
        ("pong", json!({ "paddles": [74, 72], "ball": [83, 52], "rally": 7 })),
        ("blocks", json!({ "score": 800, "lines": 7, "next": ["T", "L", "J", "Z"] })),
        ("life", json!({ "generation": 150, "population": 870 })),
    ] {
        let path = format!("{}/tests/data/format-1/{game}.keys", env!("CARGO_MANIFEST_DIR"));
        folder.write("keys", std::fs::read(path).unwrap());
        let status = folder.status_of(&format!("play {game} --headless --keys keys"));
        for (name, value) in facts.as_object().unwrap() {
            assert_eq!(&status["state"][name], value, "{name} in {game}");
        }
    }
}

#[test]
fn a_key_file_of_format_2_replays_what_was_drawn_in_life() {
    let folder = Folder::new();
    folder.write("keys", include_str!("../data/format-2/life.keys"));
    let status = folder.status_of("play life --headless --keys keys --save-keys again");
    // A glider, and the row of three cells that is left of five.
    let state = ["population", "scale", "paused"].map(|name| &status["state"][name]);
    assert_eq!(json!(state), json!([5 + 3, "4:1", false]));
    assert_eq!(folder.read("again"), folder.read("keys"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_recording_keeps_memory_flat_and_is_complete_after_ctrl_c() {
    let folder = Folder::new();
    let mut game = folder
        .start("play snake --demo --headless --size 4 --zoom 1 --record long.gif --save-keys keys");
    let peak_memory_at = |ticks: u64| {
        gifcast_testing::eventually("enough is recorded", || {
            std::thread::sleep(std::time::Duration::from_millis(100));
            let keys = std::fs::read_to_string(folder.path("keys")).unwrap_or_default();
            let tick =
                keys.lines().rev().nth(1).and_then(|line| line.split(' ').next()?.parse().ok());
            tick >= Some(ticks)
        });
        game.usage().peak_memory()
    };
    let (early, late) = (peak_memory_at(4_000), peak_memory_at(40_000));
    assert!(late < early + 1500, "from {early} to {late} KB");
    assert!(game.end_with("INT").success());

    let status: serde_json::Value = serde_json::from_str(&game.output()).unwrap();
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let file = std::fs::File::open(folder.path("long.gif")).unwrap();
    let images = options.read_info(file).unwrap().into_iter().map(Result::unwrap);
    let frames: u64 = images.map(|image| u64::from(image.delay) / 10).sum();
    assert_eq!(status["tick"], frames - 1);
}

#[test]
fn the_demo_player_does_not_undo_a_pause() {
    let folder = Folder::new();
    let game = folder.start("play snake --demo --size 64 --fps 200 --port 0 --token t");
    let site = game.site();
    gifcast_testing::eventually("it moves", || site.status()["state"]["waiting"] == false);
    for press in 0..20 {
        site.press("?token=t", "space -space");
        let tick = || site.status()["tick"].as_u64().unwrap();
        let pressed_at = tick();
        gifcast_testing::eventually("the key has counted", || tick() > pressed_at + 2);
        assert_eq!(site.status()["state"]["paused"], press % 2 == 0);
    }
}

#[test]
fn a_game_that_stands_still_takes_one_image_a_second() {
    let folder = Folder::new();
    folder.status_of("play middle --headless --ticks 49 --record game.gif");
    let delays: Vec<_> = folder.pictures("game.gif").iter().map(|picture| picture.delay).collect();
    assert_eq!(delays, [100, 100, 50]);
}
