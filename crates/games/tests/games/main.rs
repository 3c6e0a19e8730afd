//! The games, played through the registry as the command plays them.

mod blocks;
mod conformance;
mod demos;
mod guides;
mod life;
mod maze;
mod middle;
mod pong;
mod snake;

use gifcast_games::RunningGame;
use gifcast_kit::Event;
use serde_json::Value;

fn start(name: &str, seed: u64, chosen: &[(&str, &str)]) -> RunningGame {
    let entry = gifcast_games::find(name).unwrap();
    let chosen = chosen.iter().map(|&(name, value)| (name.into(), value.into()));
    entry.start(&entry.options(chosen.collect()).unwrap(), seed).unwrap()
}

/// Plays one tick for each line of key words.
fn play(game: &mut RunningGame, lines: &[&str]) {
    for words in lines {
        game.tick(&Event::parse_all(words, game.about.senses).unwrap());
    }
}

/// Lets the demo player play one tick.
fn play_demo(game: &mut RunningGame) {
    let events = game.demo_events();
    game.tick(&events);
}

/// A fact that is missing is a failure, and never passes for null or false.
fn fact(game: &RunningGame, name: &str) -> Value {
    game.facts().get_mut(name).expect(name).take()
}

fn is(game: &RunningGame, name: &str) -> bool {
    fact(game, name).as_bool().expect(name)
}

fn number(game: &RunningGame, name: &str) -> i64 {
    fact(game, name).as_i64().expect(name)
}

fn numbers(game: &RunningGame, name: &str) -> Vec<i64> {
    serde_json::from_value(fact(game, name)).expect(name)
}

/// A fact that lists cells, each as its x and y.
fn cells(game: &RunningGame, name: &str) -> Vec<[i64; 2]> {
    serde_json::from_value(fact(game, name)).expect(name)
}
