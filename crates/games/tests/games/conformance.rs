//! What every game in the registry must do.

use gifcast_codec::{Frame, Layout, Palette, TRAILER};
use gifcast_games::{ALL, Entry, OptionError};
use gifcast_kit::{Canvas, Color, Event, Rng, Senses};
use gifcast_testing::decode;

use crate::{play_demo, start};

/// Presses and releases of all keys by both players, now and then many at once, and the pointer.
fn random_keys(entry: &Entry, rng: &mut Rng) -> Vec<Event> {
    let words = "up left down right up left down right space enter p r n h c x z e f i o 1 2 0";
    let own = entry.controls.iter().flat_map(|control| control.keys).map(ToString::to_string);
    let keys: Vec<String> = words.split(' ').map(String::from).chain(own).collect();
    let count = if rng.below(50) == 0 { 30 } else { rng.below(3) };
    let event = |_| {
        let prefix = rng.choose(&["", "", "", "-", "-", "2:", "2:-"]).unwrap();
        let word = format!("{prefix}{}", rng.choose(&keys).unwrap());
        Event::parse(&word, Senses::NONE).unwrap()
    };
    let mut events: Vec<Event> = (0..count).map(event).collect();
    if entry.senses.pointer && rng.below(10) == 0 {
        let (x, y) = (rng.range(0..320), rng.range(0..238));
        let word = rng.choose(&["mouse1", "-mouse1", "mouse3", "-mouse3", "wheelup", "wheeldown"]);
        events.extend([Event::Move { x, y }, Event::parse(word.unwrap(), entry.senses).unwrap()]);
    }
    events
}

fn frame(canvas: &Canvas) -> Frame {
    let palette = Palette::new(Color::all().map(Color::rgb).collect()).unwrap();
    let (width, height) = (canvas.width() as usize, canvas.height() as usize);
    Frame::new(width, height, palette, canvas.indices().to_vec()).unwrap()
}

#[test]
fn games_survive_random_keys_and_replay_exactly() {
    for (entry, seed) in ALL.iter().flat_map(|entry| [0, 1, u64::MAX].map(|seed| (entry, seed))) {
        let [mut game, mut replay] = [(); 2].map(|()| start(entry.name, seed, &[]));
        let mut rng = Rng::new(seed);
        for tick in 1..3000 {
            let keys = random_keys(entry, &mut rng);
            game.tick(&keys);
            replay.tick(&keys);
            // Only one of the two draws and asks the demo player each time, so that a game which
            // changed by being looked at would drift.
            game.demo_events();
            let picture = game.draw();
            if tick % 7 == 0 {
                assert!(picture == replay.draw(), "{} at tick {tick}", entry.name);
                assert_eq!(game.facts(), replay.facts());
            }
        }
    }
}

#[test]
fn demos_move_and_decode_exactly() {
    for entry in ALL {
        let mut game = start(entry.name, 7, &[]);
        let mut frames = vec![frame(game.draw())];
        let layout = Layout::new(&frames[0], Some(2)).unwrap();
        let mut gif = layout.header();
        layout.keyframe(&frames[0]).write(2, &mut gif);
        for tick in 1..200 {
            play_demo(&mut game);
            frames.push(frame(game.draw()));
            layout.delta(&frames[tick - 1], &frames[tick]).write(2, &mut gif);
        }
        gif.push(TRAILER);

        let changes = frames.windows(2).filter(|pair| pair[0] != pair[1]).count();
        assert!(changes > 20, "the demo of {} stands still", entry.name);
        let pictures: Vec<_> = decode(gif.as_slice()).collect();
        assert_eq!(pictures.len(), frames.len(), "{}", entry.name);
        for (picture, frame) in pictures.iter().zip(&frames) {
            let colors: Vec<_> = frame.colors().collect();
            assert!(picture.shows(frame.size().0, &colors), "{}", entry.name);
        }
    }
}

#[test]
fn wrong_options_are_refused_by_name() {
    for entry in ALL {
        let unknown = entry.options([("cheat".into(), "1".into())].into());
        assert_eq!(
            unknown.err(),
            Some(OptionError::Unknown { game: entry.name, name: "cheat".into() })
        );
        for setting in entry.settings {
            for value in ["nonsense", "99999999999999999999999"] {
                let options = entry.options([(setting.name.into(), value.into())].into()).unwrap();
                let refusal = entry.start(&options, 1).err().expect(value).to_string();
                assert!(refusal.contains(setting.name) && !refusal.contains("--"), "{refusal}");
            }
        }
    }
}

#[test]
fn refusals_name_no_flag_and_no_command() {
    let refusal = |game: &str, name: &str, value: &str| {
        let entry = gifcast_games::find(game).unwrap();
        let options = entry.options([(name.into(), value.into())].into());
        options.and_then(|options| entry.start(&options, 1)).err().unwrap().to_string()
    };
    assert_eq!(
        refusal("pong", "x", "1"),
        "pong has no option \"x\"; its options are players, computer"
    );
    assert_eq!(
        refusal("snake", "size", "3x9"),
        "size can't be \"3x9\"; give WxH with sides from 4 to 64"
    );
    assert!(refusal("life", "pattern", "?").starts_with("the pattern file can't be used: "));
}

#[test]
fn a_stranger_hears_of_all_wrong_options_with_the_ranges_for_strangers() {
    let refusals = |game: &str, chosen: &[(&str, &str)]| -> Vec<String> {
        let chosen = chosen.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let refusals = gifcast_games::find(game).unwrap().refusals_from_web(chosen);
        refusals.iter().map(ToString::to_string).collect()
    };
    assert_eq!(
        refusals("life", &[("size", "0x0"), ("step", "0"), ("shape", "soup")]),
        [
            "size can't be \"0x0\"; give WxH with sides from 1 to 128",
            "step can't be \"0\"; give a whole number from 1 to 8",
        ]
    );
    assert_eq!(refusals("middle", &[("size", "4"), ("rounds", "51"), ("bonus", "x")]).len(), 3);
    assert!(refusals("middle", &[("size", "5")]).is_empty());
}
