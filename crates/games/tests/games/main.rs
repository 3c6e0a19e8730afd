//! The games, played through the registry as the command plays them.

mod blocks;
mod conformance;
mod demos;
mod life;
mod maze;
mod middle;
mod pong;
mod snake;

use gifcast_kit::{Fact, KeyEvent, Table};

fn start(name: &str, seed: u64, chosen: &[(&str, &str)]) -> Table {
    let entry = gifcast_games::find(name).unwrap();
    let chosen = chosen.iter().map(|&(name, value)| (name.into(), value.into()));
    entry.start(&entry.options(chosen.collect()).unwrap(), seed).unwrap()
}

/// Plays one tick for each line of key words.
fn play(table: &mut Table, lines: &[&str]) {
    lines.iter().for_each(|words| table.tick(&KeyEvent::parse_all(words).unwrap()));
}

/// Lets the demo player tap its keys for one tick.
fn play_demo(table: &mut Table) {
    let keys = table.game().demo_keys().into_iter();
    table.tick(&keys.flat_map(|k| [KeyEvent::press(k), KeyEvent::release(k)]).collect::<Vec<_>>());
}

fn fact(table: &Table, name: &str) -> Fact {
    table.game().facts().into_iter().find(|fact| fact.0 == name).unwrap().1
}

fn is(table: &Table, name: &str) -> bool {
    fact(table, name) == Fact::Flag(true)
}

/// A fact that is a list of numbers, or of lists of numbers, in one row.
fn numbers(table: &Table, name: &str) -> Vec<i64> {
    fn flatten(fact: Fact) -> Vec<i64> {
        match fact {
            Fact::Number(number) => vec![number],
            Fact::List(items) => items.into_iter().flat_map(flatten).collect(),
            other => panic!("{other:?} is no number"),
        }
    }
    flatten(fact(table, name))
}

fn number(table: &Table, name: &str) -> i64 {
    match fact(table, name) {
        Fact::Number(number) => number,
        other => panic!("{name} is {other:?}"),
    }
}
