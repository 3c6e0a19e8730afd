//! A demo goes on, whatever keys a person presses in between.

use gifcast_games::{ALL, RunningGame};
use gifcast_kit::{Event, Rng};

use crate::{is, number, play_demo, start};

/// Plays one tick of the demo, with a person's key `words` behind the demo player's own.
fn disturb(game: &mut RunningGame, words: &str) {
    let mut events = game.demo_events();
    events.extend(Event::parse_all(words, game.about.senses).unwrap());
    game.tick(&events);
}

fn wait(game: &mut RunningGame, ticks: u32) {
    (0..ticks).for_each(|_| play_demo(game));
}

/// Does the game change again and again, while nobody but the demo player is there?
fn goes_on(game: &mut RunningGame) -> bool {
    let changes = (0..500).filter(|_| {
        let before = game.facts();
        play_demo(game);
        game.facts() != before
    });
    changes.take(5).count() == 5
}

#[test]
fn no_key_at_any_early_tick_freezes_a_demo() {
    for entry in ALL {
        assert!(!entry.controls.is_empty(), "{}", entry.name);
        let keys = entry.controls.iter().flat_map(|control| control.keys);
        for (key, ticks) in keys.flat_map(|key| (0..4).map(move |ticks| (key, ticks))) {
            let mut demo = start(entry.name, 1, &[]);
            wait(&mut demo, ticks);
            disturb(&mut demo, &format!("{key} -{key}"));
            if demo.facts()["paused"] == true {
                disturb(&mut demo, "space -space");
            }
            assert!(goes_on(&mut demo), "{} after {key} at tick {ticks}", entry.name);
        }
    }
}

#[test]
fn snake_starts_again_after_every_restart() {
    let mut demo = start("snake", 1, &[]);
    let mut rng = Rng::new(1);
    for _ in 0..100 {
        wait(&mut demo, rng.range(0..12) as u32);
        disturb(&mut demo, "r -r");
        assert!(is(&demo, "waiting"));
        play_demo(&mut demo);
        assert!(!is(&demo, "waiting"));
    }
}

#[test]
fn the_maze_is_walked_although_a_person_lets_go_of_the_demos_keys() {
    for seed in 0..10 {
        let mut demo = start("maze", seed, &[]);
        disturb(&mut demo, "enter -enter");
        (0..3).for_each(|_| disturb(&mut demo, "-up -down -left -right"));
        assert!(goes_on(&mut demo), "seed {seed}");
    }
}

#[test]
fn quick_play_begins_although_a_person_undoes_the_demos_key() {
    let mut undisturbed = start("middle", 1, &[]);
    let has_begun = |_: &u32| {
        play_demo(&mut undisturbed);
        number(&undisturbed, "games") == 4
    };
    let ticks_before = (0..2000).find(has_begun).unwrap();

    let mut demo = start("middle", 1, &[]);
    wait(&mut demo, ticks_before);
    disturb(&mut demo, "f -f");
    assert!(number(&demo, "games") == 3 && goes_on(&mut demo));
}
