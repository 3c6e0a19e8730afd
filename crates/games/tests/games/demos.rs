//! A demo goes on, whatever keys a person presses in between.

use std::sync::Arc;

use gifcast_games::ALL;
use gifcast_kit::{Fact, Facts, KeyEvent, Rng};
use gifcast_source::{Fps, GameSource, Pace, Session, SessionOptions, Stop};

use crate::start;

struct Demo {
    source: GameSource,
    session: Session,
}

impl Demo {
    fn new(name: &str, seed: u64) -> Demo {
        let pace = Pace::Headless(Fps::default());
        let mut session = Session::new(SessionOptions::new(pace), Stop::default()).unwrap();
        let mut source = GameSource::new(start(name, seed, &[]), true);
        source.show(&mut session).unwrap();
        Demo { source, session }
    }

    /// Plays one tick, with a person's key `words`.
    fn tick(&mut self, words: &str) {
        self.session.keys().push(&KeyEvent::parse_all(words).unwrap()).unwrap();
        assert!(self.source.step(&mut self.session).unwrap());
    }

    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(""));
    }

    fn facts(&self) -> Arc<Facts> {
        self.session.newest().unwrap().facts.clone()
    }

    fn has(&self, name: &'static str, value: impl Into<Fact>) -> bool {
        self.facts().contains(&(name, value.into()))
    }

    /// Does the game change again and again, while nobody but the demo player is there?
    fn goes_on(&mut self) -> bool {
        let changes = (0..500).filter(|_| {
            let before = self.facts();
            self.tick("");
            self.facts() != before
        });
        changes.take(5).count() == 5
    }
}

#[test]
fn no_key_at_any_early_tick_freezes_a_demo() {
    for entry in ALL {
        let keys = entry.controls.iter().flat_map(|control| control.keys);
        for (key, ticks) in keys.flat_map(|key| (0..4).map(move |ticks| (key, ticks))) {
            let mut demo = Demo::new(entry.name, 1);
            demo.wait(ticks);
            demo.tick(&format!("{key} -{key}"));
            if demo.has("paused", true) {
                demo.tick("space -space");
            }
            assert!(demo.goes_on(), "{} after {key} at tick {ticks}", entry.name);
        }
    }
}

#[test]
fn snake_starts_again_after_every_restart() {
    let (mut demo, mut rng) = (Demo::new("snake", 1), Rng::new(1));
    for _ in 0..100 {
        demo.wait(rng.range(0..12) as u32);
        demo.tick("r -r");
        assert!(demo.has("waiting", true));
        demo.tick("");
        assert!(demo.has("waiting", false));
    }
}

#[test]
fn the_maze_is_walked_although_a_person_lets_go_of_the_demos_keys() {
    for seed in 0..10 {
        let mut demo = Demo::new("maze", seed);
        demo.tick("enter -enter");
        (0..3).for_each(|_| demo.tick("-up -down -left -right"));
        assert!(demo.goes_on(), "seed {seed}");
    }
}

#[test]
fn quick_play_begins_although_a_person_undoes_the_demos_key() {
    let mut undisturbed = Demo::new("middle", 1);
    let has_begun = |_: &u32| {
        undisturbed.tick("");
        undisturbed.has("games", 4)
    };
    let ticks_before = (0..2000).find(has_begun).unwrap();

    let mut demo = Demo::new("middle", 1);
    demo.wait(ticks_before);
    demo.tick("f -f");
    assert!(demo.has("games", 3) && demo.goes_on());
}
